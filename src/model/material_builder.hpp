#pragma once

#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "maquette/effects/effect.hpp"
#include "maquette/formats/load_model_data.hpp"

namespace maquette::detail {

/// Makes a model's effects and textures, each once.
class MaterialBuilder {
public:
    /// Decodes the images, and adds to `report` those that it cannot.
    MaterialBuilder(const GraphicsDevice& device, const ModelData& model, const LoadOptions& options, Report& report);

    /// Parts with the same material and skin share an effect, since it holds the skin's palette.
    Effect GetEffect(int material, int skin);

    /// Checked tags, with an object that holds a Texture in place of each image.
    TagValue ResolveImages(const TagValue& tags);

private:
    /// Null if the image could not be read.
    Texture2D GetTexture(int image, bool isColor);
    /// A list or a dictionary, which is shared if there is no image in it.
    TagValue ResolveContents(const TagValue& tags);

    const GraphicsDevice& device_;
    const ModelData& model_;
    std::vector<std::optional<Image>> images_;
    std::map<std::pair<int, bool>, Texture2D> textures_;
    std::map<std::pair<int, int>, Effect> effects_;
    std::map<const void*, TagValue> resolvedTags_;  // By IdentifyContents.
    Texture2D white_;
};

}  // namespace maquette::detail
