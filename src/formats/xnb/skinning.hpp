#pragma once

#include "formats/load_context.hpp"
#include "formats/xnb/animations.hpp"

namespace maquette::formats::xnb {

/// Gives the model the skin and the clips, and binds to the skin each mesh whose vertices have weights.
void AddSkinning(LoadContext& context, StoredAnimations animations, ModelData& model);

}  // namespace maquette::formats::xnb
