#include "core/platform/read_files.hpp"

#include <fmt/core.h>
#include <sys/mman.h>

#include <algorithm>
#include <array>
#include <climits>
#include <cstdlib>
#include <limits>

#include "core/huge_pages.hpp"
#include "core/platform/posix.hpp"
#include "maquette/core/exception.hpp"

namespace maquette::os {
namespace {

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

Descriptor OpenBelow(const ReadRequest& request) {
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

/// `status` is the file's from before. Half of one version and half of the next might pass a parser's checks.
Bytes ReadAll(const Descriptor& file, const FileStatus& status, const std::string& path) {
    const auto size = static_cast<std::size_t>(status.st_size);
    const std::shared_ptr<std::byte> memory = AllocateForReading(size);
    std::size_t done = 0;
    while (done < size) {
        const ssize_t count = read(file.Get(), memory.get() + done, std::min(size - done, MaxTransfer));
        if (count < 0 && errno == EINTR) continue;
        if (count == 0) break;
        done += static_cast<std::size_t>(Checked(count));
    }
    FileStatus after{};
    Checked(fstat(file.Get(), &after));
    if (done < size || after.st_size != status.st_size || after.st_mtim.tv_sec != status.st_mtim.tv_sec ||
        after.st_mtim.tv_nsec != status.st_mtim.tv_nsec) {
        throw ContentLoadException("file-unreadable", path, "", "it changed while it was being read");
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

}  // namespace

std::vector<std::string> ListFolderBelow(const std::string& root, const std::string& path) try {
    const std::string real = GetRealPath(path);
    if (!(real + '/').starts_with(GetRealRoot(root))) return {};

    std::vector<std::string> names;
    ForEachEntry(AT_FDCWD, real.c_str(), [&](int /*folder*/, const char* name) { names.emplace_back(name); });
    return names;
} catch (const std::system_error&) {
    return {};
}

bool IsRegularFile(const std::string& path) {
    FileStatus status{};
    return stat(path.c_str(), &status) == 0 && S_ISREG(status.st_mode);
}

std::optional<std::int64_t> GetModificationTime(const std::string& path) {
    FileStatus status{};
    if (stat(path.c_str(), &status) < 0) return std::nullopt;
    return status.st_mtime;
}

Bytes ReadFileBelow(const ReadRequest& request) try {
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
    return ReadAll(file, status, request.Path);
} catch (const std::system_error& error) {
    if (error.code().value() == ENOENT || error.code().value() == ENOTDIR) {
        throw ContentLoadException("file-not-found", request.Path, "", "there is no such file");
    }
    if (error.code().value() == ENOMEM) {
        throw ContentLoadException("out-of-memory", request.Path, "", "there is not enough memory to read the file");
    }
    throw ContentLoadException("file-unreadable", request.Path, "", "cannot read the file: " + error.code().message());
}

}  // namespace maquette::os
