#pragma once

#include "content/asset_cache.hpp"
#include "maquette/model/model.hpp"

namespace maquette::detail {

// Each gives an object of the type that it is named after.

extern const AssetType ModelAssets;
extern const AssetType SkinnedModelAssets;
extern const AssetType ClipAssets;
extern const AssetType TextureAssets;

/// A new model, with the effects that the options and its file ask for. Throws ContentLoadException.
Model ReadAndBuildModel(AssetCache& cache, const std::string& file, const LoadOptions& options);

}  // namespace maquette::detail
