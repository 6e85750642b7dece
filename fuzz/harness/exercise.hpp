#pragma once

#include <memory>
#include <string_view>

#include "maquette/core/file_source.hpp"
#include "maquette/formats/load_model_data.hpp"
#include "maquette/fx/effect_options.hpp"
#include "maquette/graphics/graphics_device.hpp"
#include "maquette/model/model.hpp"

namespace maquette::fuzz {

/// One thread, and limits so low that no input which obeys them is slow.
LoadOptions GetLoadOptions();
/// The same limits, and no cache.
EffectOptions GetEffectOptions();

/// On the recording back end. All inputs share it.
GraphicsDevice GetDevice();

/// Draws it directly, then in a scene under a shadow-casting light, posed by its clips, and picks it with a ray.
void PoseAndDraw(const Model& model);

/// Loads the model `name`, poses it and draws it.
void ExerciseModel(const std::shared_ptr<const FileSource>& source, std::string_view name);

}  // namespace maquette::fuzz
