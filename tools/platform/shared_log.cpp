#include "shared_log.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <string_view>
#include <system_error>
#include <tuple>
#include <utility>

#include "maquette/core/exception.hpp"

namespace maquette::platform {

SharedLog::SharedLog(std::string path) : path_(std::move(path)) {
    std::error_code missing;
    // Whoever also reads a pipe never learns that its real reader has gone.
    const int access = std::filesystem::is_other(path_, missing) ? O_WRONLY : O_RDWR;
    descriptor_ = path_ == "-" ? fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0)
                               : open(path_.c_str(), access | O_APPEND | O_CREAT | O_CLOEXEC | O_NOCTTY, 0666);
    if (descriptor_ < 0) Fail(errno);
}

SharedLog::~SharedLog() { close(descriptor_); }

void SharedLog::Append(std::string line) const {
    // O_APPEND is enough on a local disk, which may have no locks. On NFS only the lock keeps lines apart.
    bool isLocked = false;
    do {
        isLocked = flock(descriptor_, LOCK_EX) == 0;
    } while (!isLocked && errno == EINTR);
    const off_t size = lseek(descriptor_, 0, SEEK_END);
    char last = '\n';
    if (size > 0 && pread(descriptor_, &last, 1, size - 1) == 1 && last != '\n') line = fmt::format("\n{}", line);
    line += '\n';
    for (std::string_view rest = line; !rest.empty();) {
        const ssize_t count = write(descriptor_, rest.data(), rest.size());
        if (const int error = errno; count < 0 && error != EINTR) {
            // Without the lock, what follows `size` may be another's line.
            if (isLocked && path_ != "-" && size >= 0) std::ignore = ftruncate(descriptor_, size);
            Fail(error);
        }
        if (count > 0) rest.remove_prefix(static_cast<std::size_t>(count));
    }
    flock(descriptor_, LOCK_UN);
}

void SharedLog::Fail(int error) const {
    throw Exception(fmt::format("{}: cannot write the report: {}", path_, std::generic_category().message(error)));
}

}  // namespace maquette::platform
