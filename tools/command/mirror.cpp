#include "mirror.hpp"

#include <fmt/core.h>

#include <cstdint>
#include <optional>
#include <system_error>

#include "maquette/core/exception.hpp"

namespace maquette::command {
namespace {

namespace fs = std::filesystem;

/// FNV-1a, then MurmurHash3's last step, without which the low bits are poorly mixed.
std::uint64_t HashName(std::string_view name) {
    std::uint64_t hash = 0xCBF29CE484222325;
    for (const char byte : name) hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001B3;
    hash = (hash ^ hash >> 33) * 0xFF51AFD7ED558CCD;
    return hash ^ hash >> 33;
}

fs::path FollowLinks(const fs::path& path) {
    std::error_code missing;
    const fs::path real = fs::canonical(path, missing);
    return missing ? path : real;
}

/// Absolute and without "." or "..". Links keep their names, but for one that a ".." steps out of.
fs::path Straighten(const fs::path& path) {
    fs::path straight;
    for (const fs::path& step : fs::current_path() / path) {
        if (step == "..") {
            std::error_code missing;
            straight = (fs::is_symlink(straight, missing) ? FollowLinks(straight) : straight).parent_path();
        } else if (!step.empty() && step != ".") {
            straight /= step;
        }
    }
    return straight;
}

std::optional<std::string> GetPathBelow(const fs::path& file, const fs::path& folder) {
    const fs::path relative = file.lexically_relative(folder);
    if (relative.empty() || *relative.begin() == "..") return std::nullopt;
    return relative.string();
}

/// File systems allow a name 255 bytes, and an extension is still to come.
std::string ShortenLastStep(std::string name) {
    const std::size_t start = name.rfind('/') + 1;
    if (name.size() - start <= 240) return name;
    const std::uint64_t hash = HashName(std::string_view(name).substr(start));
    // Still over 240, so that it cannot be a name that was left alone.
    std::size_t end = start + 230;
    while (end > start + 227 && (static_cast<unsigned char>(name[end]) & 0xC0) == 0x80) --end;
    return fmt::format("{}~{:016x}", name.substr(0, end), hash);
}

/// A folder "fox.glb.png" makes way for the picture of "fox.glb" as "fox.glb.png_", that as "fox.glb.png__", and so on.
std::string KeepFoldersFromPictures(std::string_view name) {
    std::string kept;
    for (const char letter : name) {
        if (letter == '/') {
            const std::string_view bare = std::string_view(kept).substr(0, kept.find_last_not_of('_') + 1);
            if (bare.ends_with(".png") || bare.ends_with(".webp")) kept += '_';
        }
        kept += letter;
    }
    return kept;
}

}  // namespace

Mirror::Mirror(const std::string& base) : spelledBase_(Straighten(base)), realBase_(FollowLinks(spelledBase_)) {
    std::error_code missing;
    if (!fs::is_directory(realBase_, missing)) throw Exception(base + ": --base is not a folder");
}

std::string Mirror::GetName(const std::string& file) const {
    const fs::path path = Straighten(file);
    std::optional<std::string> name = GetPathBelow(path, spelledBase_);
    if (!name) name = GetPathBelow(path, realBase_);
    if (!name) name = GetPathBelow(FollowLinks(path.parent_path()) / path.filename(), realBase_);
    if (!name) return ShortenLastStep(KeepFoldersFromPictures("_root" + path.string()));
    // The base's own "_root" makes way as "__root", that as "___root", and so on.
    const std::string first = name->substr(0, name->find('/'));
    const bool makesWay = first.ends_with("_root") && first.find_first_not_of('_') == first.size() - 4;
    return ShortenLastStep(fmt::format("{}{}", makesWay ? "_" : "", KeepFoldersFromPictures(*name)));
}

bool IsInShard(std::string_view name, const Shard& shard) {
    return HashName(name) % static_cast<std::uint64_t>(shard.Count) == static_cast<std::uint64_t>(shard.Number - 1);
}

}  // namespace maquette::command
