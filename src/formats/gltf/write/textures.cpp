#include "formats/gltf/write/textures.hpp"

#include "formats/gltf/sampler_constants.hpp"

namespace maquette::formats::gltf::write {
namespace {

std::uint32_t ToWrapMode(TextureAddressMode mode) {
    if (mode == TextureAddressMode::Wrap) return Repeat;
    return mode == TextureAddressMode::Clamp ? ClampToEdge : MirroredRepeat;
}

JsonOutput DescribeSampler(const MapData& map) {
    // glTF leaves anisotropic filtering to the viewer, so that filter stays at these.
    std::uint32_t min = map.UseMipMaps ? LinearMipmapLinear : Bilinear;
    std::uint32_t mag = Bilinear;
    for (std::uint32_t choice = 0; choice < 8; ++choice) {
        const std::uint32_t isMinPoint = choice >> 2, isMagPoint = choice >> 1 & 1, isMipPoint = choice & 1;
        if (FiltersByPointMinMagMip[isMinPoint][isMagPoint][isMipPoint] != map.Filter) continue;
        constexpr std::uint32_t mipMapped[2][2] = {{LinearMipmapLinear, LinearMipmapNearest},
                                                   {NearestMipmapLinear, NearestMipmapNearest}};
        constexpr std::uint32_t plain[2] = {Bilinear, Nearest};
        min = map.UseMipMaps ? mipMapped[isMinPoint][isMipPoint] : plain[isMinPoint];
        mag = plain[isMagPoint];
    }
    return ObjectWith("magFilter", mag)
        .Set("minFilter", min)
        .Set("wrapS", ToWrapMode(map.AddressU))
        .Set("wrapT", ToWrapMode(map.AddressV));
}

}  // namespace

int TextureTable::DistinctList::Add(const JsonOutput& item) {
    const auto [entry, isNew] = Indices.try_emplace(item.GetText(), Items.GetCount());
    if (isNew) Items.Add(item);
    return entry->second;
}

int TextureTable::Add(const MapData& map) {
    const EmbeddedImage image = writing_->Embed(map.Image);
    JsonOutput texture = ObjectWith("sampler", samplers_.Add(DescribeSampler(map)));
    if (image.IsWebp) {
        texture.Set("extensions", ObjectWith(writing_->Require("EXT_texture_webp"), ObjectWith("source", image.Index)));
    } else {
        texture.Set("source", image.Index);
    }
    return textures_.Add(texture);
}

void TextureTable::AddTo(JsonOutput& document) const {
    document.SetUnlessEmpty("textures", textures_.Items).SetUnlessEmpty("samplers", samplers_.Items);
}

}  // namespace maquette::formats::gltf::write
