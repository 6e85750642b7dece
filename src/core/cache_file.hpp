#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "maquette/core/shared_array.hpp"

namespace maquette::detail {

/// Where results are kept between runs unless the user names a folder. Empty if none of its variables is set.
std::string GetDefaultCacheFolder();

/// The place on disk for something that is slow to make. Nothing that goes wrong with it is an error.
class CacheFile {
public:
    /// It is named after a hash of `key`, and then `suffix`. With an empty `folder` nothing is read or written.
    CacheFile(std::string folder, std::string_view key, std::string_view suffix);

    /// What was written. Empty if the file is absent, damaged or longer than `maxBytes`.
    Bytes Read(std::size_t maxBytes) const;
    /// Does nothing if the folder cannot be made or written to.
    void Write(std::string contents) const;

private:
    std::string GetPath() const { return folder_ + '/' + name_; }
    std::string Seal(std::string_view contents) const;

    std::string folder_;
    std::string name_;
};

}  // namespace maquette::detail
