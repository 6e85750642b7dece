#pragma once

// Defined in the source that bake_lighting.cpp writes. Neither copies its texels.

#include "maquette/asset/environment_data.hpp"

namespace maquette::detail {

EnvironmentData GetBakedStudio();
EnvironmentMap GetBakedAlbedoTable();

}  // namespace maquette::detail
