#pragma once

#include <cstdint>

#include "maquette/asset/texture_filter.hpp"

namespace maquette::formats::gltf {

/// The values of a sampler's members.
enum GlConstant : std::uint32_t {
    Unset = 0,
    Nearest = 9728,
    Bilinear = 9729,
    NearestMipmapNearest = 9984,
    LinearMipmapNearest = 9985,
    NearestMipmapLinear = 9986,
    LinearMipmapLinear = 9987,
    Repeat = 10497,
    ClampToEdge = 33071,
    MirroredRepeat = 33648,
};

/// By whether it takes the nearest texel to shrink, the nearest texel to enlarge, and the nearest level.
inline constexpr TextureFilter FiltersByPointMinMagMip[2][2][2] = {
    {{TextureFilter::Linear, TextureFilter::LinearMipPoint},
     {TextureFilter::MinLinearMagPointMipLinear, TextureFilter::MinLinearMagPointMipPoint}},
    {{TextureFilter::MinPointMagLinearMipLinear, TextureFilter::MinPointMagLinearMipPoint},
     {TextureFilter::PointMipLinear, TextureFilter::Point}}};

}  // namespace maquette::formats::gltf
