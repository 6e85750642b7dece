#include "asset/texture_blocks.hpp"

#include <algorithm>
#include <cstdint>
#include <cstring>

namespace maquette {
namespace {

/// Half of a Dxt3 or Dxt5 block, or all of a Dxt1 block.
std::uint64_t ReadBlockWord(const std::byte* bytes) {
    std::uint64_t word = 0;
    std::memcpy(&word, bytes, sizeof(word));
    return word;
}

int GetBlockField(std::uint64_t word, std::size_t shift, unsigned bits) {
    return static_cast<int>(word >> shift & ((1U << bits) - 1));
}

Color ExpandEndpoint(int packed) {
    const int r = packed >> 11;
    const int g = packed >> 5 & 63;
    const int b = packed & 31;
    return {r << 3 | r >> 2, g << 2 | g >> 4, b << 3 | b >> 2};
}

int MixEndpoints(int first, int firstShare, int second, int secondShare) {
    const int total = firstShare + secondShare;
    return (first * firstShare + second * secondShare + total / 2) / total;
}

bool HasThreeColors(std::uint64_t word) { return GetBlockField(word, 0, 16) <= GetBlockField(word, 16, 16); }

std::array<Color, 16> DecodeBlockColors(std::uint64_t word, bool hasClearEntry) {
    const Color first = ExpandEndpoint(GetBlockField(word, 0, 16));
    const Color second = ExpandEndpoint(GetBlockField(word, 16, 16));
    const auto mix = [&](int a, int b) {
        return Color(MixEndpoints(first.R, a, second.R, b), MixEndpoints(first.G, a, second.G, b),
                     MixEndpoints(first.B, a, second.B, b));
    };
    const std::array palette = {first, second, hasClearEntry ? mix(1, 1) : mix(2, 1),
                                hasClearEntry ? Color() : mix(1, 2)};
    std::array<Color, 16> texels;
    for (std::size_t texel = 0; texel < 16; ++texel) texels[texel] = palette[word >> (32 + 2 * texel) & 3];
    return texels;
}

std::array<std::uint8_t, 16> DecodeBlockAlphas(SurfaceFormat format, std::uint64_t word) {
    std::array<std::uint8_t, 16> alphas{};
    if (format == SurfaceFormat::Dxt3) {
        for (std::size_t texel = 0; texel < 16; ++texel) {
            alphas[texel] = static_cast<std::uint8_t>(GetBlockField(word, 4 * texel, 4) * 17);
        }
        return alphas;
    }
    std::array<int, 8> palette = {GetBlockField(word, 0, 8), GetBlockField(word, 8, 8), 0, 0, 0, 0, 0, 255};
    const int steps = palette[0] > palette[1] ? 7 : 5;
    for (int step = 1; step < steps; ++step) {
        palette[static_cast<std::size_t>(step) + 1] = MixEndpoints(palette[0], steps - step, palette[1], step);
    }
    for (std::size_t texel = 0; texel < 16; ++texel) {
        alphas[texel] = static_cast<std::uint8_t>(palette[word >> (16 + 3 * texel) & 7]);
    }
    return alphas;
}

}  // namespace

std::array<Color, 16> DecodeBlock(SurfaceFormat format, const std::byte* block) {
    const std::uint64_t word = ReadBlockWord(block);
    if (format == SurfaceFormat::Dxt1) return DecodeBlockColors(word, HasThreeColors(word));

    std::array<Color, 16> texels = DecodeBlockColors(ReadBlockWord(block + 8), false);
    const std::array<std::uint8_t, 16> alphas = DecodeBlockAlphas(format, word);
    for (std::size_t texel = 0; texel < 16; ++texel) texels[texel].A = alphas[texel];
    return texels;
}

bool IsBlockOpaque(SurfaceFormat format, const std::byte* block) {
    const std::uint64_t word = ReadBlockWord(block);
    if (format == SurfaceFormat::Dxt1) return !HasThreeColors(word) || (word >> 32 & word >> 33 & 0x55555555) == 0;
    return std::ranges::min(DecodeBlockAlphas(format, word)) == 255;
}

}  // namespace maquette
