#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/file_finder.hpp"
#include "formats/cnj/description.hpp"
#include "formats/cnj/effect_document.hpp"
#include "formats/texture_references.hpp"

namespace maquette::formats::cnj {

/// Adds the materials of a model's parts, and its lights.
class PartMaterials {
public:
    /// Borrows all three.
    PartMaterials(LoadContext& context, const ModelDescription& description, ModelData& model);

    /// The index of a part's material. Parts share one only if they name the same stock effect asset.
    /// The stand-in for a custom effect is a SkinnedEffect if the part `isSkinnable`.
    int Add(const PartDescription& part, bool isSkinnable);

private:
    struct EffectAsset {
        std::string Name;                          ///< From the content root. Empty if it is outside.
        const EffectDocument* Document = nullptr;  ///< Null unless it is a stock effect.
        int Material = -1;                         ///< The last that was made from the document.
    };

    void AddLights();
    EffectAsset& OpenEffect(const std::string& reference, const Place& place);
    MaterialData BuildPbr(const PartDescription& part);
    /// The effect with the lights, sides and samplers that the part has.
    MaterialData BuildStock(const PartDescription& part, const EffectDocument& effect);
    int AddTexture(const std::string& reference, const Place& place);
    int Append(MaterialData material, const Place& place);

    LoadContext& context_;
    const ModelDescription& description_;
    ModelData& model_;
    TextureReferences textures_;
    FileFinder finder_;
    std::vector<StockLight> lights_;
    std::map<std::string, EffectAsset> effects_;                      // By reference.
    std::map<std::string, std::optional<EffectDocument>> documents_;  // By file.
};

}  // namespace maquette::formats::cnj
