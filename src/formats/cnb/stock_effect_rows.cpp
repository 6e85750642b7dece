#include "formats/cnb/stock_effect_rows.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include "formats/texture_references.hpp"

namespace maquette::formats::cnb {
namespace {

/// Each kind uses some of the fields. Reading one clears it, so that what is left must be as in a row with none.
struct EffectRow {
    std::uint32_t Kind = 0;
    std::uint32_t Flags = 0;
    std::uint32_t Texture = None;
    std::uint32_t SecondTexture = None;
    std::uint32_t Cube = None;
    std::array<std::uint32_t, 3> Integers{};
    std::array<Vector3, 3> Vectors{};
    std::array<float, 7> Scalars{};
};
using EffectRowWords = std::array<std::uint32_t, 24>;

template <class T>
T TakeField(T& field) {
    return std::exchange(field, {});
}

/// All but the textures.
StockMaterial TakeStockValues(StockEffectKind kind, EffectRow& row) {
    StockMaterial stock{.Kind = kind, .DiffuseColor = TakeField(row.Vectors[0])};
    if (kind != StockEffectKind::Skinned && kind != StockEffectKind::EnvironmentMap) {
        stock.VertexColorEnabled = (row.Flags & 1) != 0;
        row.Flags &= ~1U;
    }
    switch (kind) {
        case StockEffectKind::Skinned:
            stock.WeightsPerVertex = static_cast<int>(TakeField(row.Integers[0]));
            [[fallthrough]];
        case StockEffectKind::Basic:
            stock.EmissiveColor = TakeField(row.Vectors[1]);
            stock.SpecularColor = TakeField(row.Vectors[2]);
            stock.SpecularPower = TakeField(row.Scalars[0]);
            stock.Alpha = TakeField(row.Scalars[1]);
            break;
        case StockEffectKind::AlphaTest:
            // A number beyond a byte stays unknown, for validation to refuse.
            stock.AlphaFunction = static_cast<CompareFunction>(std::min(TakeField(row.Integers[0]), 0xFFU));
            stock.ReferenceAlpha = static_cast<int>(TakeField(row.Integers[1]));
            [[fallthrough]];
        case StockEffectKind::DualTexture: stock.Alpha = TakeField(row.Scalars[0]); break;
        case StockEffectKind::EnvironmentMap:
            stock.EmissiveColor = TakeField(row.Vectors[1]);
            stock.EnvironmentMapSpecular = TakeField(row.Vectors[2]);
            stock.EnvironmentMapAmount = TakeField(row.Scalars[0]);
            stock.FresnelFactor = TakeField(row.Scalars[1]);
            stock.Alpha = TakeField(row.Scalars[2]);
            break;
    }
    return stock;
}

}  // namespace

void ReadStockEffectRows(LoadContext& context, const Container& container, std::uint32_t count, ModelData& model) {
    context.CheckCount(count, {"M2FX"});
    std::vector<EffectRow> rows = container.Open("M2FX").ReadRows<EffectRow>(count);
    context.Spend(count, sizeof(MaterialData), {"M2FX"});
    const std::vector<Reference>& references = container.GetReferences();
    TextureReferences textures(context, model);
    for (EffectRow& row : rows) {
        const Place place = At("M2FX", model.Materials.size());
        const auto takeImage = [&](std::uint32_t& field, AssetType type) {
            const std::uint32_t index = std::exchange(field, None);
            if (index == None) return -1;
            if (index >= references.size() || references[index].ExpectedType != type) {
                context.Fail("cnb-invalid", place, "reference {} is not there, or is to another type of asset", index);
            }
            return textures.Add("", references[index].Name, place);
        };
        if (row.Kind > static_cast<std::uint32_t>(StockEffectKind::EnvironmentMap)) {
            context.Fail("cnb-invalid", place, "its kind of effect, {}, is unknown", row.Kind);
        }
        const auto kind = static_cast<StockEffectKind>(TakeField(row.Kind));
        MaterialData material{.Stock = TakeStockValues(kind, row)};
        material.GetMap(PbrMap::BaseColor).Image = takeImage(row.Texture, AssetType::Texture2D);
        int& second = material.Stock->SecondMap.Image;
        if (kind == StockEffectKind::DualTexture) second = takeImage(row.SecondTexture, AssetType::Texture2D);
        if (kind == StockEffectKind::EnvironmentMap) second = takeImage(row.Cube, AssetType::TextureCube);
        if (std::bit_cast<EffectRowWords>(row) != std::bit_cast<EffectRowWords>(EffectRow{})) {
            context.Fail("cnb-invalid", place, "a field that its kind of effect does not use is set");
        }
        model.Materials.push_back(std::move(material));
    }
}

}  // namespace maquette::formats::cnb
