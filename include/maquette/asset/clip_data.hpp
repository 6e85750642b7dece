#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "maquette/core/shared_array.hpp"

namespace maquette {

/// What a channel animates.
enum class ChannelKind : std::uint8_t {
    Translation,   ///< Of a bone; three floats a value.
    Rotation,      ///< Of a bone; a quaternion, X Y Z W, which may be slightly off unit length.
    Scale,         ///< Of a bone; three floats.
    MorphWeights,  ///< Of a mesh; a float for each of its weights.
};

enum class Interpolation : std::uint8_t {
    Step,
    Linear,       ///< Spherical for rotations, along the short arc.
    CubicSpline,  ///< Hermite. A key has three values: in-tangent, value, out-tangent. Tangents are per second.
};

/// Keys for one property. Before the first key and after the last, that key's value holds.
struct ChannelData {
    ChannelKind Kind = ChannelKind::Translation;
    maquette::Interpolation Interpolation = maquette::Interpolation::Linear;
    int Target = 0;            ///< An index into ModelData::Bones, or into ModelData::Meshes for morph weights.
    SharedArray<float> Times;  ///< Seconds: at least one, from 0 up, never decreasing. Two equal times make a jump.
    SharedArray<float> Values;
};

/// An animation. No two of its channels have the same kind and target.
struct ClipData {
    std::string Name;
    float Duration = 0;  ///< Seconds from 0. It may be 0, for a single pose.
    std::vector<ChannelData> Channels;
};

}  // namespace maquette
