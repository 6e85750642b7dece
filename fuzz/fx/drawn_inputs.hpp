#pragma once

#include <cstdint>
#include <string_view>

namespace maquette::fuzz {

/// Whether an input goes on through glslang, which is slow and gives no coverage, and is drawn. One in 32 does, by its
/// FNV-1a hash.
inline bool IsDrawn(std::string_view input) {
    std::uint32_t hash = 2166136261U;
    for (const char character : input) hash = (hash ^ static_cast<unsigned char>(character)) * 16777619U;
    return hash >> 27 == 0;
}

}  // namespace maquette::fuzz
