#pragma once

#include <span>
#include <string>
#include <vector>

#include "content/asset_cache.hpp"

namespace maquette::detail {

struct ModelGraph;

/// Removes the `custom-effect` entries from a report.
std::vector<Diagnostic> TakeCustomEffectWarnings(Report& report);

/// Gives the parts of a model that was just built from `data`, and their variants, the effects that the options or
/// their materials name. Of the warnings in `withheld`, its report gets back those whose stand-ins remain.
/// Throws ContentLoadException if LoadOptions::Effect cannot be loaded.
void AssignEffects(AssetCache& cache, const std::string& file, const LoadOptions& options, const ModelData& data,
                   std::span<const Diagnostic> withheld, ModelGraph& graph);

}  // namespace maquette::detail
