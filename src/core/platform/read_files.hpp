#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "maquette/core/shared_array.hpp"

namespace maquette::os {

/// Whether the path leads, through any links, to a regular file.
bool IsRegularFile(const std::string& path);

/// In seconds from 1970. Empty if the path leads nowhere.
std::optional<std::int64_t> GetModificationTime(const std::string& path);

/// The names in a folder, in no order. Empty if it cannot be read, or if a link takes it out of `root`.
std::vector<std::string> ListFolderBelow(const std::string& root, const std::string& path);

struct ReadRequest {
    std::string Root;  ///< The folder that the file must really be in.
    std::string Path;  ///< The root, then the file's name. Messages call the file this.
    std::uint64_t MaxBytes = 0;
    bool Map = false;
};

/// Throws ContentLoadException, with the codes of FileSource::Read.
Bytes ReadFileBelow(const ReadRequest& request);

}  // namespace maquette::os
