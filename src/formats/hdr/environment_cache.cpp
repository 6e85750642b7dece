// An entry is the texels of the diffuse, specular and sheen cubes. Its name fixes every size, so nothing is parsed.

#include "formats/hdr/environment_cache.hpp"

#include <fmt/core.h>

#include <cstring>
#include <vector>

#include "asset/environment/filter.hpp"

namespace maquette::hdr {
namespace {

constexpr EnvironmentMap EnvironmentMaps::*Cubes[] = {&EnvironmentMaps::Diffuse, &EnvironmentMaps::Specular,
                                                      &EnvironmentMaps::Sheen};

std::size_t GetByteSize(const EnvironmentMap& map) {
    return environment::CountHalves(map, map.Levels) * sizeof(std::uint16_t);
}

}  // namespace

CacheEntry::CacheEntry(std::string folder, std::string_view source, int cubeSize)
    : file_(std::move(folder), source, fmt::format("-{}.environment{}", cubeSize, environment::FilterVersion)) {}

bool CacheEntry::Read(EnvironmentMaps& data) const {
    std::size_t size = 0;
    for (const auto cube : Cubes) size += GetByteSize(data.*cube);
    const Bytes file = file_.Read(size);
    if (file.size() != size) return false;
    std::string_view rest(reinterpret_cast<const char*>(file.data()), file.size());
    for (const auto cube : Cubes) {
        const std::size_t bytes = GetByteSize(data.*cube);
        std::vector<std::uint16_t> halves(bytes / sizeof(std::uint16_t));
        std::memcpy(halves.data(), rest.data(), bytes);
        rest.remove_prefix(bytes);
        (data.*cube).Texels = std::move(halves);
    }
    return true;
}

void CacheEntry::Write(const EnvironmentMaps& data) const {
    std::string contents;
    for (const auto cube : Cubes) {
        contents.append(reinterpret_cast<const char*>((data.*cube).Texels.data()), GetByteSize(data.*cube));
    }
    file_.Write(std::move(contents));
}

}  // namespace maquette::hdr
