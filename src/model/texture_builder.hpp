#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "maquette/formats/load_model_data.hpp"
#include "maquette/graphics/graphics_device.hpp"

namespace maquette::detail {

/// What a texture is for. An image with several roles is uploaded for each, because their texels or mip maps differ.
enum class TextureRole : std::uint8_t {
    Plain,  ///< For an effect that reads texels unchanged. A compiled texture has only the mip maps that it stores.
    Color,  ///< A PbrEffect's sRGB colours, with straight alpha.
    Data,   ///< A PbrEffect's other maps.
};

/// The textures that are alive, by the files that they came from. It keeps none alive. Safe on any thread.
class TextureCache {
public:
    /// Null if there is none.
    Texture Find(const std::string& file, TextureRole role);
    /// Returns the one to use, which is another if a second thread came first.
    Texture Add(const std::string& file, TextureRole role, const Texture& texture);

private:
    std::mutex mutex_;
    std::map<std::pair<std::string, TextureRole>, std::weak_ptr<TextureState>> textures_;
};

/// Uploads what was decoded from the file `encoded`.
Texture MakeTexture(const GraphicsDevice& device, TextureData data, const Bytes& encoded, TextureRole role);

/// Makes a model's textures, each once.
class TextureBuilder {
public:
    /// Decodes the images that `cache`, which may be null, lacks, and adds to `report` those that it cannot.
    TextureBuilder(const GraphicsDevice& device, const ModelData& model, const LoadOptions& options, Report& report,
                   TextureCache* cache);

    /// Null for -1, and if the image could not be read.
    Texture Get(int image, TextureRole role);
    // These are also null, with a warning, for a texture of another shape.
    Texture2D GetFlat(int image, TextureRole role);
    TextureCube GetCube(int image);

    /// One texel, to stand in for a texture.
    Texture GetSolid(Color color, TextureShape shape = TextureShape::Flat);

private:
    Texture Make(std::size_t image, TextureRole role);
    Texture GetShaped(int image, TextureRole role, TextureShape shape);

    const GraphicsDevice& device_;
    const ModelData& model_;
    const Limits& limits_;
    Report& report_;
    TextureCache* cache_;
    std::map<std::pair<std::size_t, TextureRole>, Texture> textures_;
    std::vector<bool> cached_;  // By image: whether it was left undecoded because the cache has it in some role.
    std::vector<bool> misshapen_;
    std::vector<std::optional<TextureData>> decoded_;
    std::map<std::pair<std::uint32_t, TextureShape>, Texture> solids_;
};

}  // namespace maquette::detail
