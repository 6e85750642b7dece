#pragma once

#include <array>
#include <cstdint>
#include <string>

namespace maquette::platform {

/// One version of one file. It is all zeros for a path that leads nowhere.
struct FileStamp {
    /// The same for every path that leads to the file.
    std::array<std::uint64_t, 2> Identity{};
    /// Changes when the file does.
    std::array<std::int64_t, 3> Version{};

    bool operator==(const FileStamp&) const = default;
};

FileStamp GetFileStamp(const std::string& path);

}  // namespace maquette::platform
