#pragma once

// What the sources of this folder share.

#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstddef>
#include <memory>
#include <string_view>
#include <system_error>
#include <utility>

namespace maquette::os {

using FileStatus = struct stat;

/// Some systems refuse a larger read or write.
inline constexpr std::size_t MaxTransfer = std::size_t{1} << 30;

#ifdef O_PATH
inline constexpr int OpenFolder = O_PATH | O_DIRECTORY | O_CLOEXEC;  // Needs no permission to list the folder.
#else
inline constexpr int OpenFolder = O_RDONLY | O_DIRECTORY | O_CLOEXEC;
#endif

[[noreturn]] inline void ThrowSystemError(int error = errno) {
    throw std::system_error(error, std::generic_category());
}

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

/// Calls `visit(folder, name)` for each entry of the folder `path`, which starts at the descriptor `from`. Returns
/// false if that cannot be listed, and throws only what `visit` does.
template <class Visit>
bool ForEachEntry(int from, const char* path, const Visit& visit) {
    const int opened = openat(from, path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (opened < 0) return false;
    const auto release = [](DIR* listing) { closedir(listing); };
    const std::unique_ptr<DIR, decltype(release)> folder(fdopendir(opened), release);
    if (!folder) {
        close(opened);
        return false;
    }
    while (const dirent* entry = readdir(folder.get())) {
        const std::string_view name = entry->d_name;
        if (name != "." && name != "..") visit(opened, entry->d_name);
    }
    return true;
}

}  // namespace maquette::os
