#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "maquette/core/file_source.hpp"
#include "maquette/core/handle.hpp"
#include "maquette/formats/load_model_data.hpp"
#include "maquette/graphics/graphics_device.hpp"
#include "maquette/model/model.hpp"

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

    /// A Model is the first that exists of `name`, `name`.gltf and `name`.glb, else the first that just one file
    /// has in another case. A name that was loaded before gives the same object, however its path is spelled.
    /// Throws ContentLoadException, and then caches nothing.
    template <class Asset>
    Asset Load(std::string_view name) = delete;

    /// Empties the cache. What the program still holds keeps working.
    void Unload();

    GraphicsDevice GetGraphicsDevice() const;
};

template <>
Model ContentManager::Load<Model>(std::string_view name);

}  // namespace maquette
