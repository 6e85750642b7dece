#pragma once

#include <any>
#include <memory>
#include <string>
#include <string_view>

#include "maquette/content/content_future.hpp"
#include "maquette/core/file_source.hpp"
#include "maquette/core/handle.hpp"
#include "maquette/formats/load_clip.hpp"
#include "maquette/formats/load_model_data.hpp"
#include "maquette/graphics/graphics_device.hpp"
#include "maquette/model/model.hpp"
#include "maquette/model/skinned_model.hpp"

namespace maquette {

namespace detail {
struct ContentState;
}

/// Finds, loads and caches what is below a content root. Safe to call from several threads.
class ContentManager : public Handle<detail::ContentState> {
public:
    /// `rootDirectory` may be relative to the working directory.
    ContentManager(const GraphicsDevice& device, std::string rootDirectory, LoadOptions options = {});
    /// Loads from an archive, from memory, or from mapped files. Throws ArgumentNullException.
    ContentManager(const GraphicsDevice& device, std::shared_ptr<const FileSource> source, LoadOptions options = {});

    /// Loads the first file that exists of those listed below for the type, else the first that just one file has in
    /// another case. A file that was loaded before as this type gives the same object, however its path is spelled, and
    /// threads that ask for it together load it once. Throws ContentLoadException, and then caches nothing.
    template <class Asset>
    Asset Load(std::string_view name) = delete;

    /// Load, on one of a few threads that the manager starts. It returns at once, and any failure comes from the
    /// future. Whichever goes last, of the manager and its futures, waits for the loads that have begun.
    template <class Asset>
    ContentFuture<Asset> LoadAsync(std::string_view name) {
        ContentFuture<Asset> future;
        Enqueue(
            name, [](ContentManager& content, std::string_view asset) { return std::any(content.Load<Asset>(asset)); },
            future);
        return future;
    }

    /// Empties the cache. What the program still holds keeps working.
    void Unload();

    GraphicsDevice GetGraphicsDevice() const;

private:
    explicit ContentManager(std::shared_ptr<detail::ContentState> state) : Handle(std::move(state)) {}

    void Enqueue(std::string_view name, std::any (*load)(ContentManager&, std::string_view), detail::AnyFuture& future);
};

/// `name`.xnb, `name`.cnb, `name`, `name`.cnj, `name`.gltf, `name`.glb. Its report says if it hides a newer one of
/// these.
template <>
Model ContentManager::Load<Model>(std::string_view name);

/// `name`.skinnedmodel.json, `name`.
template <>
SkinnedModel ContentManager::Load<SkinnedModel>(std::string_view name);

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
