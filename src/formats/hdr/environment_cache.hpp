#pragma once

#include <string>
#include <string_view>

#include "asset/environment/environment_maps.hpp"
#include "core/cache_file.hpp"

namespace maquette::hdr {

/// The place on disk for the filtered cubes of one file. The panorama is not kept: it is large, and quick to decode.
class CacheEntry {
public:
    /// With an empty `folder` nothing is read or written.
    CacheEntry(std::string folder, std::string_view source, int cubeSize);

    /// Gives texels to the cubes, which must have their shapes. False if the entry is absent or damaged.
    bool Read(EnvironmentMaps& data) const;
    /// Does nothing if the folder cannot be made or written to.
    void Write(const EnvironmentMaps& data) const;

private:
    detail::CacheFile file_;
};

}  // namespace maquette::hdr
