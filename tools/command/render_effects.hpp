#pragma once

// The .fx effects that `render` draws with. Each function throws Exception.

#include <string>

#include "effect_file.hpp"
#include "maquette/effects/effect.hpp"
#include "maquette/model/model.hpp"
#include "render.hpp"

namespace maquette::command {

/// The effect of --effect, with its technique and settings.
Effect MakeChosenEffect(const GraphicsDevice& device, const EffectFile& file, const RenderOptions& options);

/// The model of `data`, which came from `file` and the other `inputs`, with the effects that it names or that
/// --find-effects finds.
Model BuildModel(const GraphicsDevice& device, const std::string& file, const ModelData& data, const InputFiles& inputs,
                 const RenderOptions& options);

/// Gives every part `chosen`. If that is null, gives the technique and settings to the effects that the model has.
void DressModel(const Model& model, const std::string& file, const Effect& chosen, const RenderOptions& options);

}  // namespace maquette::command
