#pragma once

#include "content/asset_cache.hpp"

namespace maquette::detail {

// Each gives an object of the type that it is named after.

extern const AssetType ModelAssets;
extern const AssetType SkinnedModelAssets;
extern const AssetType ClipAssets;
extern const AssetType TextureAssets;

}  // namespace maquette::detail
