// An entry is the texels of the diffuse, specular and sheen cubes, and then a seal: the entry's name and a hash of
// those texels. The name fixes every size, so nothing in an entry is parsed.

#include "formats/hdr/environment_cache.hpp"

#include <fmt/core.h>

#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <vector>

#include "asset/environment/filter.hpp"
#include "core/operating_system.hpp"
#include "maquette/core/file_output.hpp"

namespace maquette::hdr {
namespace {

constexpr EnvironmentMap EnvironmentData::*Cubes[] = {&EnvironmentData::Diffuse, &EnvironmentData::Specular,
                                                      &EnvironmentData::Sheen};

std::string GetVariable(const char* name) {
    const char* value = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): the library never sets one.
    return value == nullptr ? "" : value;
}

/// Another standard library may hash differently, which only makes its programs keep entries of their own.
std::string Hash(std::string_view bytes) { return fmt::format("{:016x}", std::hash<std::string_view>()(bytes)); }

std::size_t GetByteSize(const EnvironmentMap& map) {
    return environment::CountHalves(map, map.Levels) * sizeof(std::uint16_t);
}

}  // namespace

std::string GetDefaultCacheFolder() {
    if (std::string own = GetVariable("MAQUETTE_CACHE_DIR"); !own.empty()) return own;
    // The XDG Base Directory Specification has a relative path ignored.
    if (const std::string shared = GetVariable("XDG_CACHE_HOME"); shared.starts_with('/')) return shared + "/maquette";
    const std::string home = GetVariable("HOME");
    return home.empty() ? "" : home + "/.cache/maquette";
}

CacheEntry::CacheEntry(std::string folder, std::string_view source, int cubeSize)
    : folder_(std::move(folder)),
      name_(fmt::format("{}-{}-{}.environment{}", Hash(source), source.size(), cubeSize, environment::FilterVersion)) {}

std::string CacheEntry::Seal(std::string_view texels) const { return name_ + Hash(texels); }

bool CacheEntry::Read(EnvironmentData& data) const {
    if (folder_.empty()) return false;
    std::size_t size = 0;
    for (const auto cube : Cubes) size += GetByteSize(data.*cube);
    Bytes file;
    try {
        file = os::ReadFileBelow({.Root = folder_, .Path = GetPath(), .MaxBytes = size + Seal("").size()});
    } catch (const ContentLoadException&) {
        return false;
    }
    std::string_view rest(reinterpret_cast<const char*>(file.data()), file.size());
    if (rest.size() < size || rest.substr(size) != Seal(rest.substr(0, size))) return false;
    for (const auto cube : Cubes) {
        const std::size_t bytes = GetByteSize(data.*cube);
        std::vector<std::uint16_t> halves(bytes / sizeof(std::uint16_t));
        std::memcpy(halves.data(), rest.data(), bytes);
        rest.remove_prefix(bytes);
        (data.*cube).Texels = std::move(halves);
    }
    return true;
}

void CacheEntry::Write(const EnvironmentData& data) const {
    if (folder_.empty()) return;
    std::string contents;
    for (const auto cube : Cubes) {
        contents.append(reinterpret_cast<const char*>((data.*cube).Texels.data()), GetByteSize(data.*cube));
    }
    contents += Seal(contents);

    std::error_code ignored;
    std::filesystem::create_directories(folder_, ignored);
    // Writing would follow a link out of a shared folder, and wait on a pipe.
    const std::filesystem::file_status status = std::filesystem::symlink_status(GetPath(), ignored);
    if (std::filesystem::exists(status) && !std::filesystem::is_regular_file(status)) return;
    try {
        WriteFileAtomically(GetPath(), std::as_bytes(std::span(contents)));
    } catch (const Exception&) {  // NOLINT(bugprone-empty-catch): the next load filters again.
    }
}

}  // namespace maquette::hdr
