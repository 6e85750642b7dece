#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "maquette/asset/material_data.hpp"
#include "maquette/core/shared_array.hpp"

namespace maquette {

/// What a channel animates. Ask GetTarget for a kind's group, since a later one may be added anywhere.
enum class ChannelKind : std::uint8_t {
    Translation,   ///< Of a bone; three floats a value.
    Rotation,      ///< Of a bone; a quaternion, X Y Z W, which may be slightly off unit length.
    Scale,         ///< Of a bone; three floats.
    MorphWeights,  ///< Of a mesh; a float for each of its weights.
    Visibility,    ///< Of a bone; one float, 0 for hidden. Its keys are steps.

    // Of a material: the field of PbrMaterial with this name, as one float for each component.
    BaseColor,
    Metallic,
    Roughness,
    NormalScale,
    OcclusionStrength,
    Emissive,
    AlphaCutoff,
    EmissiveStrength,
    Ior,
    Specular,
    SpecularColor,
    Glossiness,
    Clearcoat,
    ClearcoatRoughness,
    ClearcoatNormalScale,
    SheenColor,
    SheenRoughness,
    Iridescence,
    IridescenceIor,
    IridescenceThicknessMinimum,
    IridescenceThicknessMaximum,
    AnisotropyStrength,
    AnisotropyRotation,
    Transmission,
    Thickness,
    AttenuationColor,
    AttenuationDistance,
    Dispersion,

    // Of a material: a field of the TextureTransform of the map that ChannelData::Map names.
    MapOffset,
    MapRotation,
    MapScale,

    // Of a light: a field of Light.
    LightColor,
    LightIntensity,
    LightRange,
    LightInnerConeAngle,
    LightOuterConeAngle,

    // Of a camera: a field of CameraData.
    CameraFieldOfView,
    CameraAspectRatio,
    CameraWidth,
    CameraHeight,
    CameraNearPlane,
    CameraFarPlane,
};

/// Which of ModelData's arrays a channel's target is in.
enum class ChannelTarget : std::uint8_t { Bone, Mesh, Material, Light, Camera };

constexpr ChannelTarget GetTarget(ChannelKind kind) {
    if (kind == ChannelKind::MorphWeights) return ChannelTarget::Mesh;
    if (kind <= ChannelKind::Visibility) return ChannelTarget::Bone;
    if (kind <= ChannelKind::MapScale) return ChannelTarget::Material;
    return kind <= ChannelKind::LightOuterConeAngle ? ChannelTarget::Light : ChannelTarget::Camera;
}

enum class Interpolation : std::uint8_t {
    Step,
    Linear,       ///< Spherical for rotations, along the short arc.
    CubicSpline,  ///< Hermite. A key has three values: in-tangent, value, out-tangent. Tangents are per second.
};

/// Keys for one property. Before the first key and after the last, that key's value holds.
struct ChannelData {
    ChannelKind Kind = ChannelKind::Translation;
    maquette::Interpolation Interpolation = maquette::Interpolation::Linear;
    int Target = 0;             ///< An index into the array that GetTarget names.
    SharedArray<float> Times;   ///< Seconds: at least one, from 0 up, never decreasing. Two equal times make a jump.
    SharedArray<float> Values;  ///< Key by key, in the units of what it animates. A bone's are relative to its parent.
    PbrMap Map = PbrMap::BaseColor;  ///< For the kinds that move a map. The others leave it as it is.
};

/// An animation. No two of its channels have the same kind, target and map.
struct ClipData {
    std::string Name;
    float Duration = 0;  ///< Seconds from 0. It may be 0, for a single pose.
    std::vector<ChannelData> Channels;
};

}  // namespace maquette
