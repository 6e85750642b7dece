#pragma once

#include "maquette/scene/scene.hpp"

namespace maquette::command {

/// A shadow map in which a soft edge looks about as wide on each of this many copies.
int ChooseShadowMapSize(int instances, int pictureSide);

/// Makes the model's directional and spot lights cast shadows. Returns whether it has any.
bool TurnOnShadows(Model& model);

/// Adds the light that casts shadows for a model with none of its own: from where the studio's key light is.
void AddKeyLight(Scene& scene, const GraphicsDevice& device);

/// The box, with room for the key light's shadow of it.
BoundingBox LeaveRoomForShadow(const BoundingBox& box);

/// Adds an invisible ground that catches the shadows of what stands in `subject`, and returns its bounds.
BoundingBox AddGround(Scene& scene, const GraphicsDevice& device, const BoundingBox& subject);

}  // namespace maquette::command
