#pragma once

#include <any>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "maquette/content/content_future.hpp"
#include "maquette/core/file_source.hpp"
#include "maquette/core/handle.hpp"
#include "maquette/formats/load_clip.hpp"
#include "maquette/formats/load_model_data.hpp"
#include "maquette/fx/fx_effect.hpp"
#include "maquette/graphics/graphics_device.hpp"
#include "maquette/model/model.hpp"
#include "maquette/model/skinned_model.hpp"

namespace maquette {

namespace detail {
struct ContentState;
}

/// Finds, loads and caches what is below a content root. Safe to call from several threads. It keeps its device
/// and its source alive. An asset's name is relative to the root, with '/' between folders.
class ContentManager : public Handle<detail::ContentState> {
public:
    /// What one load of an asset may be given instead of the manager's options.
    template <class Asset>
    using OptionsFor = std::conditional_t<std::is_base_of_v<Effect, Asset>, EffectOptions, LoadOptions>;

    /// `rootDirectory` may be relative to the working directory. `effectOptions` are for every .fx file, with the
    /// Strict and the Limits of `options` in place of their own.
    ContentManager(const GraphicsDevice& device, std::string rootDirectory, LoadOptions options = {},
                   EffectOptions effectOptions = {});
    /// Loads from an archive, from memory, or from mapped files. Throws ArgumentNullException.
    ContentManager(const GraphicsDevice& device, std::shared_ptr<const FileSource> source, LoadOptions options = {},
                   EffectOptions effectOptions = {});

    /// Loads the first file that exists of those listed below for the type, else the first that just one file has in
    /// another case. A file that was loaded before as this type gives the same object, however its path is spelled, and
    /// threads that ask for it together load it once. Throws ContentLoadException, and then caches nothing.
    template <class Asset>
    Asset Load(std::string_view name) = delete;

    /// Load, with options of its own. A Model or a SkinnedModel is then a new one, which is not cached, though its
    /// textures and effects are. An effect is cached once for each list of macros and include folders.
    template <class Asset>
    Asset Load(std::string_view name, const OptionsFor<Asset>& options) = delete;

    /// Load, on one of a few threads that the manager starts. It returns at once, and any failure comes from the
    /// future. Whichever goes last, of the manager and its futures, waits for the loads that have begun.
    template <class Asset>
    ContentFuture<Asset> LoadAsync(std::string_view name) {
        ContentFuture<Asset> future;
        Enqueue([asset = std::string(name)](ContentManager& content) { return content.Load<Asset>(asset); }, future);
        return future;
    }
    template <class Asset>
    ContentFuture<Asset> LoadAsync(std::string_view name, const OptionsFor<Asset>& options) {
        ContentFuture<Asset> future;
        Enqueue([asset = std::string(name),
                 options](ContentManager& content) { return content.Load<Asset>(asset, options); },
                future);
        return future;
    }

    /// FxEffect::Reload for each cached effect whose file or includes have changed, those of models too. It reads them
    /// all, so call it now and then, and on the drawing thread. An effect that no longer compiles stays as it was, and
    /// its error is returned once for each edit.
    std::vector<ContentLoadException> ReloadEffects();

    /// Empties the cache. What the program still holds keeps working.
    void Unload();

    GraphicsDevice GetGraphicsDevice() const;

private:
    explicit ContentManager(std::shared_ptr<detail::ContentState> state) : Handle(std::move(state)) {}

    void Enqueue(std::function<std::any(ContentManager&)> load, detail::AnyFuture& future);
};

/// `name`.xnb, `name`.cnb, `name`, `name`.cnj, `name`.gltf, `name`.glb. Its report says if it hides a newer one of
/// these.
template <>
Model ContentManager::Load<Model>(std::string_view name);
template <>
Model ContentManager::Load<Model>(std::string_view name, const LoadOptions& options);

/// `name`.skinnedmodel.json, `name`.
template <>
SkinnedModel ContentManager::Load<SkinnedModel>(std::string_view name);
template <>
SkinnedModel ContentManager::Load<SkinnedModel>(std::string_view name, const LoadOptions& options);

/// `name`, `name`.fx, and `name`.cnj for a stock effect. A compiled effect is refused, unless its .fx is beside it.
template <>
Effect ContentManager::Load<Effect>(std::string_view name);
template <>
Effect ContentManager::Load<Effect>(std::string_view name, const EffectOptions& options);

/// The same object, and a stock effect is refused.
template <>
FxEffect ContentManager::Load<FxEffect>(std::string_view name);
template <>
FxEffect ContentManager::Load<FxEffect>(std::string_view name, const EffectOptions& options);

/// `name`.cnb, `name`, `name`.cnj, `name`.clip.bin. Each call gives a copy, which shares the keys.
template <>
ClipAsset ContentManager::Load<ClipAsset>(std::string_view name);

/// `name`.xnb, `name`.cnb, `name`, then with .png, .jpg, .jpeg, .webp, .dds, .tga and .bmp. It is the object that the
/// stock effects of the manager's models have for that file. An image gets mip maps if it stores none and is not DXT.
template <>
Texture ContentManager::Load<Texture>(std::string_view name);

// The same, and a texture of another shape is refused.

template <>
Texture2D ContentManager::Load<Texture2D>(std::string_view name);
template <>
Texture3D ContentManager::Load<Texture3D>(std::string_view name);
template <>
TextureCube ContentManager::Load<TextureCube>(std::string_view name);

}  // namespace maquette
