#include "formats/gltf/write/stock_settings.hpp"

#include <map>

#include "formats/out_of_memory.hpp"
#include "maquette/core/exception.hpp"
#include "maquette/formats/image_codec.hpp"

namespace maquette::formats::gltf::write {
namespace {

TextureAlpha FindImageAlpha(const ImageData& image, const Limits& limits) try {
    return FindTextureAlpha(DecodeTexture(image.Encoded, image.Name, limits));
} catch (const ContentLoadException& failure) {
    if (IsExhaustion(failure)) throw;
    return TextureAlpha::Opaque;  // As its stand-in is.
}

}  // namespace

std::vector<StockSetting> FindStockSettings(const Writing& writing) {
    const ModelData& model = writing.Model;
    std::vector<StockSetting> settings(model.Materials.size());
    const auto draw = [&](int material, const PartData& part) {
        const VertexData& vertices = Get(model.VertexSets, part.Vertices);
        StockSetting& setting = Get(settings, material);
        setting.HasNormals |= vertices.Find(VertexElementUsage::Normal) != nullptr;
        setting.HasUvs |= vertices.Find(VertexElementUsage::TextureCoordinate, 0) != nullptr;
        setting.HasSecondUvs |= vertices.Find(VertexElementUsage::TextureCoordinate, 1) != nullptr;
    };
    for (const PartData& part : model.Parts) draw(part.Material, part);
    for (const VariantData& variant : model.Variants) {
        for (const VariantPart& entry : variant.Parts) draw(entry.Material, Get(model.Parts, entry.Part));
    }

    std::map<int, TextureAlpha> alphas;
    for (std::size_t index = 0; index < settings.size(); ++index) {
        const MaterialData& material = model.Materials[index];
        const int image = material.GetMap(PbrMap::BaseColor).Image;
        if (!material.Stock || image == None) continue;
        const auto [entry, isNew] = alphas.try_emplace(image, TextureAlpha::Opaque);
        if (isNew) entry->second = FindImageAlpha(Get(model.Images, image), writing.Context.GetLimits());
        settings[index].Alpha = entry->second;
    }
    return settings;
}

}  // namespace maquette::formats::gltf::write
