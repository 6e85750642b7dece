#pragma once

#include <string>
#include <string_view>

#include "content/asset_cache.hpp"

namespace maquette::detail {

struct EffectAsset {
    Effect Shared;
    /// A clone that the program never sees, so that it keeps the file's values and can be cloned on any thread.
    Effect Untouched;
};

bool HasFxExtension(std::string_view name);
/// The file with .fx in place of its extension.
std::string ReplaceWithFx(const std::string& file);

/// The caller shares AssetCache::EffectsMutex. Throws ContentLoadException.
EffectAsset LoadEffect(AssetCache& cache, std::string_view name, const EffectOptions& options);

}  // namespace maquette::detail
