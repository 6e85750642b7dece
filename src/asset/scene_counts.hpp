#pragma once

#include "maquette/asset/model_data.hpp"

namespace maquette {

/// Of valid data. Two meshes are the same one if they have the same range of parts.
SceneCounts CountScene(const ModelData& model);

}  // namespace maquette
