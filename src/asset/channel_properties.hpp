#pragma once

#include <cstddef>
#include <span>

#include "maquette/asset/camera_data.hpp"
#include "maquette/asset/clip_data.hpp"
#include "maquette/asset/light_data.hpp"
#include "maquette/asset/material_data.hpp"

// The fields that channels animate, as floats. A kind must be a known one.
namespace maquette {

inline constexpr std::size_t ChannelKindCount = static_cast<std::size_t>(ChannelKind::CameraFarPlane) + 1;

/// The floats in one value: at most four. 0 for morph weights, whose number is the mesh's.
int GetComponentCount(ChannelKind kind);

/// Whether its values change with the unit of length.
bool IsLength(ChannelKind kind);

/// Whether it animates the TextureTransform of a material's map.
constexpr bool MovesMap(ChannelKind kind) { return kind >= ChannelKind::MapOffset && kind <= ChannelKind::MapScale; }

/// The nearest number that this component of the property can have.
float ClampComponent(ChannelKind kind, std::size_t component, float value);

// The kind must be one of the object's, and the span must have room for its components.

void ReadProperty(const PbrMaterial& material, ChannelKind kind, std::span<float> value);
void ReadProperty(const TextureTransform& transform, ChannelKind kind, std::span<float> value);
void ReadProperty(const Light& light, ChannelKind kind, std::span<float> value);
/// An absent aspect ratio or far plane reads as infinity.
void ReadProperty(const CameraData& camera, ChannelKind kind, std::span<float> value);

// A spline overshoots its keys, so these clamp each component, and leave one as it is for a NaN. They do not keep two
// fields in order: a light's cone angles, or a camera's planes.

void WriteProperty(PbrMaterial& material, ChannelKind kind, std::span<const float> value);
void WriteProperty(TextureTransform& transform, ChannelKind kind, std::span<const float> value);
void WriteProperty(Light& light, ChannelKind kind, std::span<const float> value);
/// Infinity removes the aspect ratio or the far plane.
void WriteProperty(CameraData& camera, ChannelKind kind, std::span<const float> value);

}  // namespace maquette
