#pragma once

#include <any>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "core/file_finder.hpp"
#include "maquette/core/report.hpp"
#include "maquette/formats/load_model_data.hpp"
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
    std::any (*Load)(AssetCache& cache, const std::string& file);
};

/// What a ContentManager has loaded since it was last unloaded. Safe on any thread.
class AssetCache {
public:
    AssetCache(const GraphicsDevice& device, std::shared_ptr<const FileSource> source, LoadOptions options);

    /// Throws ContentLoadException.
    std::any Load(const AssetType& type, std::string_view name);

    /// If `file` is compiled, reports each newer file that comes after it in the search for its name.
    void ReportHiddenSources(const AssetType& type, const std::string& file, Report& report);

    const GraphicsDevice Device;
    const std::shared_ptr<const FileSource> Source;
    const LoadOptions Options;
    TextureCache Textures;

private:
    struct Entry {
        std::mutex Mutex;  ///< Held during the load, so that a second thread waits for it.
        std::any Asset;    ///< Empty until a load succeeds.
    };
    using Key = std::pair<const AssetType*, std::string>;

    std::string FindFile(const AssetType& type, const std::string& name);

    std::mutex mutex_;
    std::map<Key, Entry> byFile_;
    std::map<Key, const Entry*> byName_;  // Only those that have their asset.

    std::mutex finderMutex_;
    FileFinder finder_;  // Kept between loads, so that many names in one large folder cost one listing.
};

}  // namespace maquette::detail
