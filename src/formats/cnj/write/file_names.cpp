#include "formats/cnj/write/file_names.hpp"

#include <fmt/core.h>

#include <cstddef>
#include <cstdint>

#include "formats/json_output.hpp"
#include "formats/text.hpp"

namespace maquette::formats::cnj {
namespace {

// A stem, a skin's name, a clip's name and their numbers stay within the 255 bytes of a file name.
constexpr std::size_t MaxSafeNameLength = 48;
constexpr std::size_t MaxStemLength = 120;

/// Windows takes these for devices, whatever follows a dot.
bool IsDeviceName(std::string_view name) {
    const std::string first = ToLower(TrimEnd(name.substr(0, name.find('.'))));
    if (first == "con" || first == "prn" || first == "aux" || first == "nul") return true;
    return first.size() == 4 && (first.starts_with("com") || first.starts_with("lpt")) && first[3] >= '0' &&
           first[3] <= '9';
}

/// 32-bit FNV-1a, which unlike std::hash is the same everywhere.
std::uint32_t HashName(std::string_view name) {
    std::uint32_t hash = 2166136261U;
    for (const char c : name) hash = (hash ^ static_cast<unsigned char>(c)) * 16777619U;
    return hash;
}

}  // namespace

std::string MakeNameSafe(std::string_view text) {
    std::string safe(text.substr(0, MaxSafeNameLength));
    for (char& c : safe) {
        const bool isKept = (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '-';
        if (!isKept) c = '_';
    }
    return safe;
}

std::string ChooseStem(std::string_view name) {
    const bool isUsable = !name.empty() && name.size() <= MaxStemLength && !IsDeviceName(name) &&
                          name.find_first_of(":*?<>|") == std::string_view::npos && NeedsNoEscapes(name);
    // The hash keeps apart two models in one folder whose names differ only in what was replaced.
    return isUsable ? std::string(name) : fmt::format("{}-{:08x}", MakeNameSafe(name), HashName(name));
}

bool NeedsNoEscapes(std::string_view text) { return JsonOutput(text).GetText() == fmt::format("\"{}\"", text); }

std::string UniqueNames::Claim(const std::string& stem, std::string_view ending) {
    const auto take = [&](const std::string& name) { return lastNumbers_.emplace(ToLower(name) + ToLower(ending), 1); };
    const auto [first, isFree] = take(stem);
    if (isFree) return stem;
    while (true) {
        std::string numbered = fmt::format("{}_{}", stem, ++first->second);
        if (take(numbered).second) return numbered;
    }
}

}  // namespace maquette::formats::cnj
