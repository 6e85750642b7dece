#include "core/operating_system.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <charconv>
#include <climits>
#include <cstdlib>
#include <limits>
#include <optional>
#include <string_view>
#include <system_error>
#include <utility>

#include "core/huge_pages.hpp"
#include "maquette/core/exception.hpp"
#include "maquette/core/file_output.hpp"

namespace maquette {
namespace {

using FileStatus = struct stat;

/// Some systems refuse a larger read or write.
constexpr std::size_t MaxTransfer = std::size_t{1} << 30;

#ifdef O_PATH
constexpr int OpenFolder = O_PATH | O_DIRECTORY | O_CLOEXEC;  // Needs no permission to list the folder.
#else
constexpr int OpenFolder = O_RDONLY | O_DIRECTORY | O_CLOEXEC;
#endif

[[noreturn]] void ThrowSystemError(int error = errno) { throw std::system_error(error, std::generic_category()); }

/// Passes on the result of a call that gives -1 and sets errno when it fails.
template <class Result>
Result Checked(Result result) {
    if (result < 0) ThrowSystemError();
    return result;
}

class Descriptor {
public:
    explicit Descriptor(int opened) : value_(Checked(opened)) {}
    Descriptor(Descriptor&& other) noexcept : value_(std::exchange(other.value_, -1)) {}
    Descriptor& operator=(Descriptor&& other) noexcept {
        std::swap(value_, other.value_);
        return *this;
    }
    ~Descriptor() {
        if (value_ >= 0) close(value_);
    }

    int Get() const { return value_; }

    /// A network file system may report a failed write only here.
    void Close() { Checked(close(std::exchange(value_, -1))); }

private:
    int value_;
};

std::string GetRealPath(const std::string& path) {
    std::array<char, PATH_MAX> buffer{};
    if (realpath(path.c_str(), buffer.data()) == nullptr) ThrowSystemError();
    return buffer.data();
}

void RequireRegularFile(const FileStatus& status, const std::string& path) {
    if (S_ISREG(status.st_mode)) return;
    throw ContentLoadException(
        "file-unreadable", path, "",
        S_ISDIR(status.st_mode) ? "it is a folder, not a file" : "it is a pipe, socket or device, not a regular file");
}

/// With a last slash, so that it is the start of no sibling's path.
std::string GetRealRoot(const std::string& root) {
    const std::string real = GetRealPath(root.empty() ? "." : root);
    return real.ends_with('/') ? real : real + '/';
}

Descriptor OpenBelow(const os::ReadRequest& request) {
    const std::string root = GetRealRoot(request.Root);
    const std::string real = GetRealPath(request.Path);
    if (!(real + '/').starts_with(root)) {
        throw ContentLoadException(
            "outside-root", request.Path, "",
            fmt::format("a symbolic link leads out of the content root {}; copy the file in, or choose a root that "
                        "holds it",
                        root));
    }
    // Merely opening a pipe or a device can have effects.
    FileStatus status{};
    Checked(lstat(real.c_str(), &status));
    RequireRegularFile(status, request.Path);

    // The real path holds no link, so refusing one at each step closes the gap between the check and the opening.
    Descriptor folder(open(root.c_str(), OpenFolder));
    std::size_t first = root.size();
    for (std::size_t slash = real.find('/', first); slash != std::string::npos; slash = real.find('/', first)) {
        folder = Descriptor(openat(folder.Get(), real.substr(first, slash - first).c_str(), OpenFolder | O_NOFOLLOW));
        first = slash + 1;
    }
    return Descriptor(
        openat(folder.Get(), real.substr(first).c_str(), O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_NOCTTY | O_CLOEXEC));
}

/// Uninitialised memory.
std::shared_ptr<std::byte> AllocateForReading(std::size_t size) {
    auto* memory = static_cast<std::byte*>(std::malloc(size));
    if (memory == nullptr) ThrowSystemError(ENOMEM);
    PreferHugePages(memory, size);
    return {memory, [](std::byte* owned) { std::free(owned); }};
}

Bytes ReadAll(const Descriptor& file, std::size_t size, const std::string& path) {
    const std::shared_ptr<std::byte> memory = AllocateForReading(size);
    for (std::size_t done = 0; done < size;) {
        const ssize_t count = read(file.Get(), memory.get() + done, std::min(size - done, MaxTransfer));
        if (count < 0 && errno == EINTR) continue;
        if (count == 0) throw ContentLoadException("file-unreadable", path, "", "it shrank while it was being read");
        done += static_cast<std::size_t>(Checked(count));
    }
    return {memory, std::span<const std::byte>(memory.get(), size)};
}

/// Empty if the file system cannot map files.
std::optional<Bytes> MapAll(const Descriptor& file, std::size_t size) {
    void* address = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, file.Get(), 0);
    if (address == MAP_FAILED) return std::nullopt;  // NOLINT(performance-no-int-to-ptr): the system's own macro.
    const std::shared_ptr<void> owner(address, [size](void* mapped) { munmap(mapped, size); });
    return Bytes(owner, std::span(static_cast<const std::byte*>(address), size));
}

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

/// With its last slash. Empty for a bare name.
std::string GetFolder(const std::string& path) { return path.substr(0, path.rfind('/') + 1); }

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

[[noreturn]] void ThrowWriteFailure(const std::string& path, const std::error_code& error) {
    const bool noFolder = error.value() == ENOENT && !GetFolder(path).empty();
    throw Exception(
        fmt::format("{}: cannot write the file: {}", path, noFolder ? "its folder does not exist" : error.message()));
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
    if (const std::optional<int> descriptor = ParseDescriptorPath(target))
        return WriteAll(*descriptor, output.Contents);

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

std::vector<std::string> os::ListFolderBelow(const std::string& root, const std::string& path) try {
    const std::string real = GetRealPath(path);
    if (!(real + '/').starts_with(GetRealRoot(root))) return {};

    std::vector<std::string> names;
    const auto close = [](DIR* opened) { closedir(opened); };
    const std::unique_ptr<DIR, decltype(close)> folder(opendir(real.c_str()), close);
    if (!folder) return names;
    while (const dirent* entry = readdir(folder.get())) {
        const std::string_view name = entry->d_name;
        if (name != "." && name != "..") names.emplace_back(name);
    }
    return names;
} catch (const std::system_error&) {
    return {};
}

bool os::IsRegularFile(const std::string& path) {
    FileStatus status{};
    return stat(path.c_str(), &status) == 0 && S_ISREG(status.st_mode);
}

std::optional<std::int64_t> os::GetModificationTime(const std::string& path) {
    FileStatus status{};
    if (stat(path.c_str(), &status) < 0) return std::nullopt;
    return status.st_mtime;
}

Bytes os::ReadFileBelow(const ReadRequest& request) try {
    const Descriptor file = OpenBelow(request);
    FileStatus status{};
    Checked(fstat(file.Get(), &status));
    RequireRegularFile(status, request.Path);

    const std::uint64_t limit = std::min<std::uint64_t>(request.MaxBytes, std::numeric_limits<std::size_t>::max());
    if (static_cast<std::uint64_t>(status.st_size) > limit) {
        throw ContentLoadException(
            "limit-exceeded", request.Path, "",
            fmt::format("the file has {} bytes, and Limits::MaxFileBytes allows {}", status.st_size, limit));
    }
    const auto size = static_cast<std::size_t>(status.st_size);
    if (size == 0) return {};
    if (request.Map) {
        if (std::optional<Bytes> mapped = MapAll(file, size)) return *std::move(mapped);
    }
    return ReadAll(file, size, request.Path);
} catch (const std::system_error& error) {
    if (error.code().value() == ENOENT || error.code().value() == ENOTDIR) {
        throw ContentLoadException("file-not-found", request.Path, "", "there is no such file");
    }
    throw ContentLoadException("file-unreadable", request.Path, "", "cannot read the file: " + error.code().message());
}

void WriteFilesAtomically(std::span<const OutputFile> files) {
    StagedFiles staged;
    for (const OutputFile& file : files) {
        try {
            StageOrStream(file, staged);
        } catch (const std::system_error& error) {
            ThrowWriteFailure(file.Path, error.code());
        }
    }
    staged.Commit();
}

void WriteFileAtomically(const std::string& path, std::span<const std::byte> contents) {
    const OutputFile file{path, contents};
    WriteFilesAtomically({&file, 1});
}

}  // namespace maquette
