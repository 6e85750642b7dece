#include "model/material_builder.hpp"

#include <fmt/core.h>

#include "asset/tag_images.hpp"
#include "maquette/effects/pbr_effect.hpp"

namespace maquette::detail {

MaterialBuilder::MaterialBuilder(const GraphicsDevice& device, const ModelData& model, const LoadOptions& options,
                                 Report& report, TextureCache* cache)
    : device_(device),
      model_(model),
      options_(options),
      report_(report),
      textures_(device, model, options, report, cache) {}

Effect MaterialBuilder::GetEffect(const PartData& part, int skin) {
    const MaterialData& data = model_.Materials[static_cast<std::size_t>(part.Material)];
    MissingElements missing;
    if (data.Stock && part.PrimitiveCount > 0) {
        missing = FindMissingElements(*data.Stock, data, model_.VertexSets[static_cast<std::size_t>(part.Vertices)]);
    }
    Effect& shared = effects_[{part.Material, skin, missing}];
    if (shared) return shared;

    // A stand-in only guesses what the game's own effect reads, and may never be drawn.
    if (std::string loss = missing.DescribeLoss(data); !loss.empty() && data.CustomEffect.empty()) {
        report_.Add(Severity::Warning, "vertex-element-missing", fmt::format("materials[{}]", part.Material),
                    std::move(loss));
    }
    shared =
        data.Stock ? BuildStockEffect(device_, *data.Stock, data, missing, options_, textures_) : BuildPbrEffect(data);
    return shared;
}

Effect MaterialBuilder::BuildPbrEffect(const MaterialData& data) {
    PbrEffect effect(device_, data.Pbr);
    for (std::size_t index = 0; index < PbrMapCount; ++index) {
        const auto slot = static_cast<PbrMap>(index);
        const MapData& map = data.GetMap(slot);
        if (map.Image < 0) continue;
        Texture2D texture = textures_.GetFlat(map.Image, IsColor(slot) ? TextureRole::Color : TextureRole::Data);
        // An emissive map says where the factor glows, so without it the neutral choice is nowhere.
        if (!texture && slot == PbrMap::Emissive) texture = Texture2D(textures_.GetSolid(Color::Black));
        effect.SetMap(slot, {texture, ToSampler(map), map.TextureCoordinate, map.Transform});
    }
    return effect;
}

TagValue MaterialBuilder::ResolveImages(const TagValue& tags) {
    if (tags.GetKind() == TagKind::Image) {
        const Texture texture = textures_.Get(tags.GetImage(), TextureRole::Plain);
        return TagValue::FromObject(texture ? texture : textures_.GetSolid(Color::White));
    }
    const void* contents = IdentifyContents(tags);
    if (contents == nullptr || model_.Images.empty()) return tags;
    const auto [entry, isNew] = resolvedTags_.try_emplace(contents);
    // The recursion is no deeper than ModelData::Validate lets tags be.
    if (isNew) entry->second = ResolveContents(tags);
    return entry->second;
}

TagValue MaterialBuilder::ResolveContents(const TagValue& tags) {
    bool changed = false;
    const auto resolve = [&](TagValue& value) {
        TagValue resolved = ResolveImages(value);
        changed = changed || value.GetKind() == TagKind::Image || IdentifyContents(resolved) != IdentifyContents(value);
        value = std::move(resolved);
    };
    if (tags.GetKind() == TagKind::List) {
        std::vector<TagValue> items(tags.GetList().begin(), tags.GetList().end());
        for (TagValue& item : items) resolve(item);
        return changed ? TagValue::FromList(std::move(items)) : tags;
    }
    std::vector<Tag> entries(tags.GetTags().begin(), tags.GetTags().end());
    for (Tag& entry : entries) resolve(entry.Value);
    return changed ? TagValue::FromTags(std::move(entries)) : tags;
}

}  // namespace maquette::detail
