#pragma once

// What is computed while the library is built. None of this code is in the library.

#include "asset/environment/environment_maps.hpp"

namespace maquette::baking {

/// The studio's radiance from a unit direction.
Vector3 GetStudioLight(const Vector3& direction);

/// What LookUpAlbedo of shaders/environment/sampling.glsl reads.
EnvironmentMap MakeAlbedoTable();

}  // namespace maquette::baking
