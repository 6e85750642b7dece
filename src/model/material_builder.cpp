#include "model/material_builder.hpp"

#include "asset/tag_images.hpp"
#include "maquette/effects/pbr_effect.hpp"
#include "maquette/formats/image_codec.hpp"

namespace maquette::detail {

MaterialBuilder::MaterialBuilder(const GraphicsDevice& device, const ModelData& model, const LoadOptions& options,
                                 Report& report)
    : device_(device), model_(model), images_(DecodeImages(model, options, report)) {}

Effect MaterialBuilder::GetEffect(int material, int skin) {
    Effect& shared = effects_[{material, skin}];
    if (shared) return shared;

    const MaterialData& data = model_.Materials[static_cast<std::size_t>(material)];
    PbrEffect effect(device_, data.Pbr);
    for (std::size_t index = 0; index < PbrMapCount; ++index) {
        const auto slot = static_cast<PbrMap>(index);
        const MapData& map = data.GetMap(slot);
        if (map.Image < 0) continue;
        const SamplerState sampler{
            .Filter = map.Filter, .AddressU = map.AddressU, .AddressV = map.AddressV, .UseMipMaps = map.UseMipMaps};
        Texture2D texture = GetTexture(map.Image, IsColor(slot));
        // An emissive map says where the factor glows, so without it the neutral choice is nowhere.
        if (!texture && slot == PbrMap::Emissive) texture = Texture2D(device_, {1, 1, {Color::Black}});
        effect.SetMap(slot, {texture, sampler, map.TextureCoordinate, map.Transform});
    }
    shared = effect;
    return shared;
}

TagValue MaterialBuilder::ResolveImages(const TagValue& tags) {
    if (tags.GetKind() == TagKind::Image) {
        // Nothing says what it holds, so its mip maps are plain means, as XNA's are.
        const Texture2D texture = GetTexture(tags.GetImage(), false);
        if (!texture && !white_) white_ = Texture2D(device_, {1, 1, {Color::White}});
        return TagValue::FromObject(Texture(texture ? texture : white_));
    }
    const void* contents = IdentifyContents(tags);
    if (contents == nullptr || images_.empty()) return tags;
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

Texture2D MaterialBuilder::GetTexture(int image, bool isColor) {
    const std::optional<Image>& pixels = images_[static_cast<std::size_t>(image)];
    if (!pixels) return {};
    // An image that is both colour and data is uploaded twice, because their mip maps differ.
    Texture2D& texture = textures_[{image, isColor}];
    if (!texture) texture = Texture2D(device_, *pixels, {.IsColor = isColor});
    return texture;
}

}  // namespace maquette::detail
