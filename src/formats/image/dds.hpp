#pragma once

#include <array>
#include <cstdint>

#include "maquette/asset/texture_data.hpp"

namespace maquette::image_formats {

/// Texels of whole bytes, with a bit mask for each of red, green, blue and alpha.
struct MaskedLayout {
    std::uint32_t Bits = 0;
    std::array<std::uint32_t, 4> Masks{};

    bool operator==(const MaskedLayout&) const = default;
};

/// A DirectDraw Surface whose header has been read. Its methods throw DecodeError.
class DdsFile {
public:
    explicit DdsFile(const Bytes& file);

    /// What the header claims, unchecked and without texels.
    const TextureData& GetHeader() const { return texture_; }

    /// The header must have passed CheckTexture. Texels in a SurfaceFormat are a slice of the file, and others become
    /// Color.
    TextureData Decode() const;

private:
    void ReadLegacyFormat();
    void ReadExtendedHeader();
    void SetLayout(const MaskedLayout& layout);

    Bytes file_;
    std::size_t start_ = 128;
    TextureData texture_;
    MaskedLayout converted_;  // No bits, unless the texels are in no SurfaceFormat.
};

}  // namespace maquette::image_formats
