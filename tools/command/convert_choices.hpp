#pragma once

#include "maquette/asset/model_data.hpp"

namespace maquette::command {

/// Makes a variant the model's own materials, and drops all variants.
void KeepVariant(ModelData& model, int variant);

/// Drops the other clips.
void KeepClip(ModelData& model, int clip);

/// Makes all that the first clip animates rest as it is at `time`, which is clamped, and drops all clips.
void FreezeClip(ModelData& model, float time);

}  // namespace maquette::command
