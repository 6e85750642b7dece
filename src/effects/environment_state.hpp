#pragma once

#include <array>
#include <cstddef>

#include "graphics/device_state.hpp"
#include "maquette/effects/environment.hpp"

namespace maquette::detail {

/// The EnvironmentBlock of shaders/environment/block.glsl. In std140 it starts on a multiple of 16 bytes.
struct EnvironmentBlock {
    float Scale = 1;
    float LastSpecularLevel = 0;
    float LastSheenLevel = 0;
    float Padding = 0;
};

/// The textures of shaders/environment/sampling.glsl: diffuse, specular and sheen light, and the albedo table.
inline constexpr std::size_t EnvironmentSlotCount = 4;
inline constexpr std::array<backend::TextureKind, EnvironmentSlotCount> EnvironmentTextureKinds = {
    backend::TextureKind::Cube, backend::TextureKind::Cube, backend::TextureKind::Cube, backend::TextureKind::Flat};

struct EnvironmentState {
    std::shared_ptr<backend::Backend> Backend;
    EnvironmentBlock Block;
    std::array<Texture, EnvironmentSlotCount> Slots;
    Texture Panorama;
};

/// The studio's state if `environment` is null. Throws ArgumentException for an environment of another device.
const EnvironmentState& GetEnvironmentState(const GraphicsDevice& device, const Environment& environment);

/// Sets the device's textures and the pass's samplers from `firstSlot`, and allocates nothing once the device has its
/// studio. Null is the studio. Throws ArgumentException for an environment of another device.
EnvironmentBlock BindEnvironment(const GraphicsDevice& device, const Environment& environment, AppliedPass& applied,
                                 std::size_t firstSlot);

}  // namespace maquette::detail
