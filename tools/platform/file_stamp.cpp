#include "file_stamp.hpp"

#include <sys/stat.h>

namespace maquette::platform {

FileStamp GetFileStamp(const std::string& path) {
    struct stat facts {};
    if (stat(path.c_str(), &facts) != 0) return {};
    return {{facts.st_dev, facts.st_ino}, {facts.st_ctim.tv_sec, facts.st_ctim.tv_nsec, facts.st_size}};
}

}  // namespace maquette::platform
