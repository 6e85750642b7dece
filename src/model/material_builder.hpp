#pragma once

#include <map>
#include <tuple>

#include "maquette/effects/effect.hpp"
#include "maquette/formats/load_model_data.hpp"
#include "model/stock_builder.hpp"
#include "model/texture_builder.hpp"

namespace maquette::detail {

/// Makes a model's effects and textures, each once.
class MaterialBuilder {
public:
    /// Takes what a TextureBuilder does.
    MaterialBuilder(const GraphicsDevice& device, const ModelData& model, const LoadOptions& options, Report& report,
                    TextureCache* cache);

    /// Parts with the same material and skin share an effect, since it holds the skin's palette. A part whose
    /// vertices lack what a stock effect reads has another.
    Effect GetEffect(const PartData& part, int skin);

    /// Checked tags, with an object that holds a Texture in place of each image.
    TagValue ResolveImages(const TagValue& tags);

private:
    Effect BuildPbrEffect(const MaterialData& data);
    /// A list or a dictionary, which is shared if there is no image in it.
    TagValue ResolveContents(const TagValue& tags);

    const GraphicsDevice& device_;
    const ModelData& model_;
    const LoadOptions& options_;
    Report& report_;
    TextureBuilder textures_;
    std::map<std::tuple<int, int, MissingElements>, Effect> effects_;  // By material and skin.
    std::map<const void*, TagValue> resolvedTags_;                     // By IdentifyContents.
};

}  // namespace maquette::detail
