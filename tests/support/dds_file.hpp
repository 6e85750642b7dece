#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "maquette/core/shared_array.hpp"

namespace maquette::test {

/// A DirectDraw Surface. By default its texels are Color, a word each.
struct DdsParts {
    static constexpr std::uint32_t FourCcFlag = 0x4;
    static constexpr std::uint32_t Dxt1 = 0x31545844;
    static constexpr std::uint32_t Dx10 = 0x30315844;
    static constexpr std::uint32_t CubeCaps = 0xFE00;
    static constexpr std::uint32_t VolumeCaps = 0x200000;

    std::uint32_t Width = 1;
    std::uint32_t Height = 1;
    std::uint32_t Depth = 0;
    std::uint32_t Levels = 0;
    std::uint32_t Caps = 0;
    std::uint32_t PixelFlags = 0x41;
    std::uint32_t FourCc = 0;
    std::uint32_t Bits = 32;
    std::array<std::uint32_t, 4> Masks = {0xFF, 0xFF00, 0xFF0000, 0xFF000000};
    std::vector<std::uint32_t> Words;  ///< The DX10 header, if there is one, then the texels.

    Bytes Write() const {
        std::vector<std::uint32_t> file = {0x20534444, 124, 0x1007, Height, Width, 0, Depth, Levels};
        file.resize(19);
        file.insert(file.end(), {32, FourCc != 0 ? FourCcFlag : PixelFlags, FourCc, Bits});
        file.insert(file.end(), Masks.begin(), Masks.end());
        file.insert(file.end(), {0x1000, Caps, 0, 0, 0});
        file.insert(file.end(), Words.begin(), Words.end());
        return ToBytes(std::move(file));
    }
};

}  // namespace maquette::test
