#include "formats/cnj/build_materials.hpp"

#include <array>
#include <utility>

#include "formats/cnj/vocabulary.hpp"
#include "formats/gltf/materials.hpp"
#include "formats/out_of_memory.hpp"
#include "formats/text.hpp"

namespace maquette::formats::cnj {
namespace {

/// The stock effect that a mesh entry's own keys describe.
EffectDocument DescribeEntryEffect(const MaterialDescription& source, StockEffectKind kind) {
    StockMaterial stock{.Kind = kind, .VertexColorEnabled = source.VertexColorEnabled};
    if (source.Unlit || source.TintsStockEffect) {
        const Vector4& color = source.Pbr.BaseColor;
        stock.DiffuseColor = {color.X, color.Y, color.Z};
        stock.Alpha = color.W;
    }
    return {.Stock = stock,
            .Texture = source.Textures[0],
            .SecondTexture = kind == StockEffectKind::DualTexture ? source.SecondTexture : ""};
}

}  // namespace

PartMaterials::PartMaterials(LoadContext& context, const ModelDescription& description, ModelData& model)
    : context_(context),
      description_(description),
      model_(model),
      textures_(context, model),
      finder_(context.GetSource()) {
    AddLights();
}

void PartMaterials::AddLights() {
    for (std::size_t index = 0; index < description_.Lights.size(); ++index) {
        const StockLight& stored = description_.Lights[index];
        const Light light{.Direction = stored.Direction, .Color = stored.DiffuseColor};
        const char* fault = light.FindFault();
        if (index >= MostLights) fault = "only three count";
        if (!description_.IsLitLikeGltf) fault = "a version 1 model has no lights";
        if (fault != nullptr) {
            context_.Warn("light-dropped", At("lights", index), "{}; it was left out", fault);
            continue;
        }
        lights_.push_back(stored);
        model_.Lights.push_back({"", 0, light});
    }
}

int PartMaterials::Add(const PartDescription& part, bool isSkinnable) {
    const auto addStock = [&](StockEffectKind kind) {
        return Append(BuildStock(part, DescribeEntryEffect(part.Material, kind)), part.Place);
    };
    switch (part.Material.Effect) {
        case EffectKind::Basic: return addStock(StockEffectKind::Basic);
        case EffectKind::Skinned: return addStock(StockEffectKind::Skinned);
        case EffectKind::DualTexture: return addStock(StockEffectKind::DualTexture);
        case EffectKind::Pbr:
        case EffectKind::SkinnedPbr: return Append(BuildPbr(part), part.Place);
        case EffectKind::Asset: break;
    }

    EffectAsset& asset = OpenEffect(part.Material.EffectAsset, part.Place);
    if (asset.Document == nullptr) {
        const int standIn = addStock(isSkinnable ? StockEffectKind::Skinned : StockEffectKind::Basic);
        context_.Spend(asset.Name.size(), 1, part.Place);
        model_.Materials.back().CustomEffect = asset.Name;
        return standIn;
    }
    MaterialData material = BuildStock(part, *asset.Document);
    material.Name = asset.Name;
    if (asset.Material == -1 || model_.Materials[static_cast<std::size_t>(asset.Material)] != material) {
        asset.Material = Append(std::move(material), part.Place);
    }
    return asset.Material;
}

PartMaterials::EffectAsset& PartMaterials::OpenEffect(const std::string& reference, const Place& place) {
    const auto [entry, isNew] = effects_.try_emplace(reference);
    EffectAsset& asset = entry->second;
    if (!isNew) return asset;

    static constexpr std::array<std::string_view, 2> extensions{".cnj", ""};
    std::string why = "is the game's own";
    try {
        asset.Name = ResolveReference(description_.ReferencesFrom, reference);
        const std::optional<std::string> file = finder_.FindFirst(asset.Name, extensions);
        if (file && ToLower(*file).ends_with(extensions[0])) {
            // One file has many spellings.
            const auto [document, isUnread] = documents_.try_emplace(*file);
            if (isUnread) document->second = ReadEffectDocument(context_, context_.ReadFile(*file));
            asset.Document = document->second ? &*document->second : nullptr;
        }
    } catch (const ContentLoadException& failure) {
        if (IsExhaustion(failure)) throw;
        why = fmt::format("cannot be read ({}{}{})", failure.GetPlace(), failure.GetPlace().empty() ? "" : ": ",
                          failure.GetCause());
    }
    if (asset.Document == nullptr) {
        context_.Warn("custom-effect", place,
                      "its effect, {}, {}; a stock effect stands in until you give the part another",
                      Quote(asset.Name.empty() ? reference : asset.Name), why);
    }
    return asset;
}

MaterialData PartMaterials::BuildPbr(const PartDescription& part) {
    const MaterialDescription& source = part.Material;
    MaterialData material{.Pbr = gltf::RepairFactors(context_, source.Pbr, part.Place)};
    if (source.Unlit) material.Pbr.Shading = ShadingModel::Unlit;
    for (std::size_t slot = 0; slot < SlotMaps.size(); ++slot) {
        if (source.Textures[slot].empty()) continue;
        MapData& map = material.GetMap(SlotMaps[slot]);
        map = source.Maps[slot];
        map.Image = AddTexture(source.Textures[slot], part.Place);
    }
    return material;
}

MaterialData PartMaterials::BuildStock(const PartDescription& part, const EffectDocument& effect) {
    const MaterialDescription& source = part.Material;
    StockMaterial stock = effect.Stock;
    if (source.Unlit) {
        stock.Lighting = StockLighting::Unlit;
    } else if (description_.IsLitLikeGltf) {
        stock.Lighting = lights_.empty() ? StockLighting::Default : StockLighting::Stored;
        stock.Lights = lights_;
    }

    // A stock effect has no UV sets or transforms to choose, so only the samplers count.
    const auto sample = [&](std::size_t slot, const std::string& texture) {
        if (texture.empty()) return MapData();
        const MapData& stored = source.Maps[slot];
        MapData map{.Filter = stored.Filter, .AddressU = stored.AddressU, .AddressV = stored.AddressV};
        stock.HasSamplers |= map != MapData();
        map.Image = AddTexture(texture, part.Place);
        return map;
    };
    MaterialData material{.Pbr = {.DoubleSided = source.Pbr.DoubleSided}};
    material.GetMap(PbrMap::BaseColor) = sample(0, effect.Texture);
    stock.SecondMap = sample(1, effect.SecondTexture);
    material.Stock = std::move(stock);
    return material;
}

int PartMaterials::AddTexture(const std::string& reference, const Place& place) {
    return reference.empty() ? -1 : textures_.Add(description_.ReferencesFrom, reference, place);
}

int PartMaterials::Append(MaterialData material, const Place& place) {
    if (material.Stock && material.Stock->Kind == StockEffectKind::Skinned && material.Stock->VertexColorEnabled) {
        context_.Warn("vertex-colors-undrawn", place, "SkinnedEffect does not draw vertex colours");
    }
    context_.Spend(1, sizeof(MaterialData), place);
    return gltf::Add(model_.Materials, std::move(material));
}

}  // namespace maquette::formats::cnj
