#include <fmt/core.h>
#include <poll.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <climits>
#include <optional>
#include <string_view>
#include <vector>

#include "core/platform/posix.hpp"
#include "core/platform/writing.hpp"
#include "maquette/core/exception.hpp"

namespace maquette {
namespace os {
namespace {

/// The descriptor of this process that a path such as /dev/stdout names.
std::optional<int> ParseDescriptorPath(std::string_view path) {
    if (path == "/dev/stdout") return STDOUT_FILENO;
    if (path == "/dev/stderr") return STDERR_FILENO;
    for (const std::string_view prefix : {"/dev/fd/", "/proc/self/fd/"}) {
        if (!path.starts_with(prefix)) continue;
        int descriptor = 0;
        const char* end = path.data() + path.size();
        const std::from_chars_result parsed = std::from_chars(path.data() + prefix.size(), end, descriptor);
        if (parsed.ec == std::errc() && parsed.ptr == end) return descriptor;
    }
    return std::nullopt;
}

/// Where a chain of links ends, even if nothing is there yet.
std::string FollowLinks(std::string path) {
    constexpr int maxLinks = 40;
    for (int step = 0; step < maxLinks; ++step) {
        if (ParseDescriptorPath(path)) return path;
        std::array<char, PATH_MAX> buffer{};
        if (readlink(path.c_str(), buffer.data(), buffer.size() - 1) < 0) return path;
        path = (buffer[0] == '/' ? "" : GetFolder(path)) + buffer.data();
    }
    ThrowSystemError(ELOOP);
}

/// Files written beside their targets. Unless Commit succeeds, the targets stay as they were and nothing else remains.
class StagedFiles {
public:
    StagedFiles() = default;
    StagedFiles(const StagedFiles&) = delete;
    StagedFiles& operator=(const StagedFiles&) = delete;
    ~StagedFiles() {
        for (const Entry& entry : entries_) {
            if (!entry.Temporary.empty()) unlink(entry.Temporary.c_str());
            if (!entry.Backup.empty()) unlink(entry.Backup.c_str());
        }
    }

    /// `permissions` are those of the file that it will replace, if there is one.
    void Add(const OutputFile& output, const std::string& target, std::optional<mode_t> permissions) {
        Entry& entry = entries_.emplace_back(Entry{output.Path, target, permissions.has_value()});
        if (AddUnnamed(entry, output.Contents, permissions)) return;
        Descriptor file(MakeBeside(target, entry.Temporary, [](const char* name) {
            return open(name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        }));
        if (permissions) fchmod(file.Get(), *permissions);  // Not every file system has them.
        WriteAll(file.Get(), output.Contents);
        file.Close();
    }

    void Commit() {
        // A second name for each old file lets it be put back. It also keeps the renames quick: none frees a file.
        for (Entry& entry : entries_) {
            if (!entry.Replaces || entries_.size() == 1) continue;
            MakeBeside(entry.Target, entry.Backup, [&](const char* name) { return link(entry.Target.c_str(), name); });
        }
        for (std::size_t index = 0; index < entries_.size(); ++index) {
            Entry& entry = entries_[index];
            if (rename(entry.Temporary.c_str(), entry.Target.c_str()) < 0) {
                const std::error_code error(errno, std::generic_category());
                Restore(index);
                ThrowWriteFailure(entry.Path, error);
            }
            entry.Temporary.clear();
        }
    }

private:
    struct Entry {
        std::string Path;    // As the caller spelled it.
        std::string Target;  // Where its links lead.
        bool Replaces = false;
        std::string Temporary;
        std::string Backup;
    };

    /// Gives the file a name only once it is whole, so that a kill leaves nothing. False where that cannot be done.
    bool AddUnnamed(Entry& entry, std::span<const std::byte> contents, std::optional<mode_t> permissions) {
#ifdef O_TMPFILE
        const int opened = open((GetFolder(entry.Target) + '.').c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
        if (opened < 0) return false;
        Descriptor file(opened);
        if (permissions) fchmod(opened, *permissions);
        WriteAll(opened, contents);
        const std::string self = fmt::format("/proc/self/fd/{}", opened);
        const auto name = [&](const char* path) {
            return linkat(AT_FDCWD, self.c_str(), AT_FDCWD, path, AT_SYMLINK_FOLLOW);
        };
        if (MakeBeside(entry.Target, entry.Temporary, name) < 0) return false;
        file.Close();
        return true;
#else
        return false;
#endif
    }

    /// Calls `make` with unused names beside `path` until one is free. If that succeeds, the name is put in `made`.
    template <class Make>
    int MakeBeside(const std::string& path, std::string& made, Make make) {
        while (true) {
            std::string name = fmt::format("{}.maquette-{}-{}.tmp", GetFolder(path), getpid(), nextNumber_++);
            const int result = make(name.c_str());
            if (result >= 0) made = std::move(name);
            if (result >= 0 || errno != EEXIST) return result;
        }
    }

    void Restore(std::size_t renamedCount) const {
        for (const Entry& entry : std::span(entries_).first(renamedCount)) {
            if (!entry.Replaces) unlink(entry.Target.c_str());
            if (!entry.Backup.empty()) rename(entry.Backup.c_str(), entry.Target.c_str());
        }
    }

    std::vector<Entry> entries_;
    std::size_t nextNumber_ = 0;
};

void StageOrStream(const OutputFile& output, StagedFiles& staged) {
    const std::string& path = output.Path;
    if (path.empty() || path.find('\0') != std::string::npos) ThrowSystemError(ENOENT);
    const std::string target = FollowLinks(path);
    if (const std::optional<int> descriptor = ParseDescriptorPath(target)) {
        return WriteAll(*descriptor, output.Contents);
    }

    FileStatus status{};
    if (stat(path.c_str(), &status) < 0) return staged.Add(output, target, std::nullopt);
    if (S_ISREG(status.st_mode)) {
        Checked(access(target.c_str(), W_OK));  // Renaming would replace even a read-only file.
        return staged.Add(output, target, status.st_mode & (S_IRWXU | S_IRWXG | S_IRWXO));
    }
    // A pipe or a device must stay what it is. A folder fails to open.
    Descriptor stream(open(path.c_str(), O_WRONLY | O_NOCTTY | O_CLOEXEC));
    WriteAll(stream.Get(), output.Contents);
    stream.Close();
}

}  // namespace

void WriteAll(int descriptor, std::span<const std::byte> contents) {
    while (!contents.empty()) {
        const ssize_t count = write(descriptor, contents.data(), std::min(contents.size(), MaxTransfer));
        if (count < 0 && errno == EINTR) continue;
        if (count < 0 && errno == EAGAIN) {  // An inherited pipe may be non-blocking.
            pollfd writable{descriptor, POLLOUT, 0};
            poll(&writable, 1, -1);
            continue;
        }
        contents = contents.subspan(static_cast<std::size_t>(Checked(count)));
    }
}

void ThrowWriteFailure(const std::string& path, const std::error_code& error) {
    const bool noFolder = error.value() == ENOENT && !GetFolder(path).empty();
    throw Exception(
        fmt::format("{}: cannot write the file: {}", path, noFolder ? "its folder does not exist" : error.message()));
}

}  // namespace os

void WriteFilesAtomically(std::span<const OutputFile> files) {
    if (files.size() > 1 && os::SwitchFiles(files)) return;
    os::StagedFiles staged;
    for (const OutputFile& file : files) {
        try {
            os::StageOrStream(file, staged);
        } catch (const std::system_error& error) {
            os::ThrowWriteFailure(file.Path, error.code());
        }
    }
    staged.Commit();
}

void WriteFileAtomically(const std::string& path, std::span<const std::byte> contents) {
    const OutputFile file{path, contents};
    WriteFilesAtomically({&file, 1});
}

}  // namespace maquette
