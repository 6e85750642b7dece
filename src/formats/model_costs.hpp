#pragma once

#include "formats/load_context.hpp"

// A ModelData is small where a file names one thing many times, but a Model makes or measures it each time. These
// charge for that, whatever the format, so that such a file is refused before anything takes the time or the memory.
namespace maquette::formats {

/// For parts that are placed more than once. Checking a model visits each placement, so this takes an unchecked one.
void SpendOnPlacements(LoadContext& context, const ModelData& model);

/// For morph targets without data, effects of further skins, and vertices that several meshes measure.
/// The model must be valid.
void SpendOnSharing(LoadContext& context, const ModelData& model);

}  // namespace maquette::formats
