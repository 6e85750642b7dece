#pragma once

#include "maquette/asset/texture_filter.hpp"

namespace maquette {

/// How a texture is read: XNA's fields, defaults and presets.
struct SamplerState {
    TextureFilter Filter = TextureFilter::Linear;
    TextureAddressMode AddressU = TextureAddressMode::Wrap;
    TextureAddressMode AddressV = TextureAddressMode::Wrap;
    TextureAddressMode AddressW = TextureAddressMode::Wrap;
    int MaxAnisotropy = 4;  ///< For TextureFilter::Anisotropic.
    int MaxMipLevel = 0;    ///< The largest, most detailed level that is read.
    float MipMapLevelOfDetailBias = 0;
    bool UseMipMaps = true;  ///< False reads only MaxMipLevel, as some glTF samplers ask.

    static const SamplerState PointWrap;
    static const SamplerState PointClamp;
    static const SamplerState LinearWrap;
    static const SamplerState LinearClamp;
    static const SamplerState AnisotropicWrap;
    static const SamplerState AnisotropicClamp;

    bool operator==(const SamplerState&) const = default;
};

inline constexpr SamplerState SamplerState::PointWrap{TextureFilter::Point};
inline constexpr SamplerState SamplerState::PointClamp{TextureFilter::Point, TextureAddressMode::Clamp,
                                                       TextureAddressMode::Clamp, TextureAddressMode::Clamp};
inline constexpr SamplerState SamplerState::LinearWrap{};
inline constexpr SamplerState SamplerState::LinearClamp{TextureFilter::Linear, TextureAddressMode::Clamp,
                                                        TextureAddressMode::Clamp, TextureAddressMode::Clamp};
inline constexpr SamplerState SamplerState::AnisotropicWrap{TextureFilter::Anisotropic};
inline constexpr SamplerState SamplerState::AnisotropicClamp{TextureFilter::Anisotropic, TextureAddressMode::Clamp,
                                                             TextureAddressMode::Clamp, TextureAddressMode::Clamp};

}  // namespace maquette
