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

private:
    /// Null if the image could not be read.
    Texture2D GetTexture(int image, bool isColor);

    const GraphicsDevice& device_;
    const ModelData& model_;
    std::vector<std::optional<Image>> images_;
    std::map<std::pair<int, bool>, Texture2D> textures_;
    std::map<std::pair<int, int>, Effect> effects_;
};

}  // namespace maquette::detail
