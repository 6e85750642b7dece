#pragma once

#include <any>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <shared_mutex>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "core/file_finder.hpp"
#include "maquette/core/report.hpp"
#include "maquette/formats/load_model_data.hpp"
#include "maquette/fx/fx_effect.hpp"
#include "maquette/graphics/graphics_device.hpp"
#include "model/texture_builder.hpp"

namespace maquette::detail {

class AssetCache;

/// How a ContentManager finds and loads one type of asset.
struct AssetType {
    std::string_view Noun;
    /// What is put after a name to find its file, in order.
    std::span<const std::string_view> Extensions;
    /// It may ask the cache for assets of a type that never leads back to this one.
    /// Null for a type whose every load brings a Loader.
    std::any (*Load)(AssetCache& cache, const std::string& file);
};

/// What a ContentManager has loaded since it was last unloaded. Safe on any thread.
class AssetCache {
public:
    using Loader = std::function<std::any(AssetCache& cache, const std::string& file)>;

    AssetCache(const GraphicsDevice& device, std::shared_ptr<const FileSource> source, LoadOptions options,
               EffectOptions effectOptions);

    /// Throws ContentLoadException.
    std::any Load(const AssetType& type, std::string_view name) { return Load(type, name, {}, type.Load); }
    /// For a type of which one file makes several assets, which `variant` tells apart.
    std::any Load(const AssetType& type, std::string_view name, const std::string& variant, const Loader& load);
    /// Throws ContentLoadException.
    std::string FindFile(const AssetType& type, std::string_view asset);

    /// The manager's, for a load with those options.
    EffectOptions GetEffectOptions(const LoadOptions& options) const;
    void AddReloadable(const FxEffect& effect);
    /// In the order of their loads, so that one which defines a render state precedes those that pick it.
    std::vector<FxEffect> GetReloadable();

    /// If `file` is compiled, reports each newer file that comes after it in the search for its name.
    void ReportHiddenSources(const AssetType& type, const std::string& file, Report& report);

    const GraphicsDevice Device;
    const std::shared_ptr<const FileSource> Source;
    const LoadOptions Options;
    TextureCache Textures;
    /// Shared by the loads that read or clone effects, and held alone by a reload, which changes every clone.
    std::shared_mutex EffectsMutex;

private:
    struct Entry {
        std::mutex Mutex;  ///< Held during the load, so that a second thread waits for it.
        std::any Asset;    ///< Empty until a load succeeds.
    };
    using Key = std::tuple<const AssetType*, std::string, std::string>;  // With a name and a variant.

    const EffectOptions effectOptions_;

    std::mutex mutex_;
    std::map<Key, Entry> byFile_;
    std::map<Key, const Entry*> byName_;  // Only those that have their asset.
    std::vector<FxEffect> reloadable_;

    std::mutex finderMutex_;
    FileFinder finder_;  // Kept between loads, so that many names in one large folder cost one listing.
};

}  // namespace maquette::detail
