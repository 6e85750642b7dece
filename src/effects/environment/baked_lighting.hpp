#pragma once

// Defined in the source that bake_lighting.cpp writes. Neither copies its texels.

#include "asset/environment/environment_maps.hpp"

namespace maquette::detail {

EnvironmentMaps GetBakedStudio();
EnvironmentMap GetBakedAlbedoTable();

}  // namespace maquette::detail
