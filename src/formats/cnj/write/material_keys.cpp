#include "formats/cnj/write/material_keys.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <initializer_list>
#include <limits>
#include <span>

#include "asset/srgb.hpp"
#include "formats/cnj/vocabulary.hpp"

namespace maquette::formats::cnj {
namespace {

/// Builds the keys of one material.
struct MaterialKeysBuilder {
    Export& Output;
    TextureFiles& Textures;
    const std::string& Stem;
    int Index;
    const MaterialData& Material;
    bool IsSkinned;
    MaterialKeys Result;

    void Set(std::string_view key, JsonOutput value) { Result.Keys.emplace_back(key, std::move(value)); }

    template <class Value>
    void SetUnless(std::string_view key, const Value& value, const Value& usual) {
        if (value != usual) Set(key, value);
    }

    /// Warns of those features that the material has.
    void ReportLosses(std::string_view code, std::string_view fate,
                      std::initializer_list<std::pair<bool, std::string_view>> features) const {
        std::string list;
        for (const auto& [isPresent, name] : features) {
            if (isPresent) list.append(list.empty() ? "" : ", ").append(name);
        }
        if (!list.empty())
            Output.Context.Warn(code, At("materials", Index), "{} {}: {}", Quote(Material.Name), fate, list);
    }

    void SetSampler(std::size_t slot, const MapData& map) {
        SetUnless(fmt::format("sampler{}Filter", slot), static_cast<int>(map.Filter), 0);
        SetUnless(fmt::format("sampler{}AddressU", slot), static_cast<int>(map.AddressU), 0);
        SetUnless(fmt::format("sampler{}AddressV", slot), static_cast<int>(map.AddressV), 0);
    }

    void SetMapPlacements(const SlotGroup& group) {
        std::vector<int> sets;
        std::vector<float> transforms;
        bool isTransformed = false;
        for (const PbrMap kind : std::span(SlotMaps).subspan(group.First, group.Count)) {
            const MapData map = Material.GetMap(kind).Image < 0 ? MapData() : Material.GetMap(kind);
            const TextureTransform& move = map.Transform;
            sets.push_back(map.TextureCoordinate);
            transforms.insert(transforms.end(),
                              {move.Offset.X, move.Offset.Y, move.Scale.X, move.Scale.Y, move.Rotation});
            isTransformed = isTransformed || move != TextureTransform();
        }
        if (std::ranges::count(sets, 1) > 0) Set(group.SetsKey, JsonOutput::ArrayOf(sets));
        if (isTransformed) Set(group.TransformsKey, JsonOutput::ArrayOf(transforms));
    }

    void SetAlphaMode(const PbrMaterial& pbr) {
        if (pbr.AlphaMode != AlphaMode::Opaque) Set("alphaMode", GetWord(AlphaModeWords, pbr.AlphaMode));
        SetUnless("alphaCutoff", pbr.AlphaCutoff, PbrMaterial().AlphaCutoff);
    }

    /// The nearest that the metallic-roughness model with KHR_materials_specular comes.
    PbrMaterial SimplifyPbr() const {
        PbrMaterial pbr = Material.Pbr;
        const bool isGlossy = pbr.Shading == ShadingModel::SpecularGlossiness;
        if (isGlossy) {
            constexpr float usualReflectance = 0.04F;
            const bool isMapped = Material.GetMap(PbrMap::SpecularGlossiness).Image >= 0;
            pbr.Metallic = 0;
            // Without its map, a factor of 1 would make a mirror.
            pbr.Roughness = 1 - pbr.Glossiness * (isMapped ? 0.5F : 1);
            if (!isMapped) pbr.SpecularColor = Vector3::Min(pbr.SpecularColor, Vector3::One) / usualReflectance;
        }
        if (pbr.Transmission > 0) {
            // A quarter remains, or clear glass would lose its highlights and vanish.
            const float alpha = pbr.AlphaMode == AlphaMode::Opaque ? 1 : pbr.BaseColor.W;
            pbr.BaseColor.W = alpha * (1 - 0.75F * std::min(pbr.Transmission, 1.0F) * (1 - pbr.Metallic));
            pbr.AlphaMode = AlphaMode::Blend;
        }
        const auto lacksMipMaps = [](const MapData& map) { return map.Image >= 0 && !map.UseMipMaps; };
        ReportLosses(
            "cnj-material-approximated", "is approximated",
            {{isGlossy, "specular-glossiness by a dielectric, without its map"},
             {pbr.Transmission > 0, "transmission by alpha blending"},
             {std::ranges::any_of(Material.Maps, lacksMipMaps), "a sampler without mip maps by one with them"}});
        ReportLosses("cnj-material-feature-dropped", "loses what CNJ cannot hold",
                     {{pbr.Clearcoat > 0, "clearcoat"},
                      {pbr.SheenColor != Vector3(), "sheen"},
                      {pbr.Iridescence > 0, "iridescence"},
                      {pbr.AnisotropyStrength > 0, "anisotropy"},
                      {pbr.Thickness > 0, "volume"},
                      {pbr.Dispersion > 0, "dispersion"}});
        return pbr;
    }

    void BuildPbr() {
        const PbrMaterial pbr = SimplifyPbr();
        const PbrMaterial usual;
        Set("effect", GetWord(BuiltInEffects, IsSkinned ? EffectKind::SkinnedPbr : EffectKind::Pbr));
        for (std::size_t slot = 0; slot < SlotMaps.size(); ++slot) {
            const MapData& map = Material.GetMap(SlotMaps[slot]);
            const std::string file = Textures.Refer(map, Stem);
            if (file.empty()) continue;
            Set(SlotTextureKeys[slot], file);
            SetSampler(slot, map);
        }
        for (const SlotGroup& group : SlotGroups) SetMapPlacements(group);

        Set("diffuseColor", Vector3(pbr.BaseColor.X, pbr.BaseColor.Y, pbr.BaseColor.Z));
        Set("alpha", pbr.BaseColor.W);
        Set("metallicFactor", pbr.Metallic);
        Set("roughnessFactor", pbr.Roughness);
        const Vector3 brightest(std::numeric_limits<float>::max());
        SetUnless("emissiveFactor", Vector3::Clamp(pbr.Emissive * pbr.EmissiveStrength, -brightest, brightest),
                  usual.Emissive);
        SetUnless("normalScale", pbr.NormalScale, usual.NormalScale);
        SetUnless("occlusionStrength", pbr.OcclusionStrength, usual.OcclusionStrength);
        SetUnless("ior", pbr.Ior, usual.Ior);
        SetUnless("specularFactor", pbr.Specular, usual.Specular);
        SetUnless("specularColorFactor", pbr.SpecularColor, usual.SpecularColor);
        SetAlphaMode(pbr);
        Result.Needs = {
            .Normals = true, .Tangents = true, .MakeUpTangents = true, .SecondCoordinates = true, .Colors = true};
        Result.HasNormalMap = Material.GetMap(PbrMap::Normal).Image >= 0;
    }

    /// CNA's PBR effects have no unlit mode, so its converter too makes such a material a stock effect.
    void BuildUnlit() {
        const PbrMaterial& pbr = Material.Pbr;
        const MapData& map = Material.GetMap(PbrMap::BaseColor);
        const bool emits = pbr.Shading != ShadingModel::Unlit && pbr.Emissive != Vector3();
        ReportLosses("cnj-material-feature-dropped", "is unlit, so it becomes a stock effect and loses",
                     {{pbr.AlphaMode != AlphaMode::Opaque, "its alpha mode"},
                      {map.Image >= 0 && map.Transform != TextureTransform(), "its texture's transform"},
                      {map.Image >= 0 && map.TextureCoordinate != 0, "its texture's UV set"},
                      {emits && Material.GetMap(PbrMap::Emissive).Image >= 0, "its emissive map"}});
        Vector3 color(pbr.BaseColor.X, pbr.BaseColor.Y, pbr.BaseColor.Z);
        if (emits) color += pbr.Emissive * pbr.EmissiveStrength;
        color = Vector3::Clamp(color, Vector3::Zero, Vector3::One);
        BuildStock({.DiffuseColor = {EncodeSrgb(color.X), EncodeSrgb(color.Y), EncodeSrgb(color.Z)},
                    .Alpha = pbr.AlphaMode == AlphaMode::Opaque ? 1 : pbr.BaseColor.W,
                    .VertexColorEnabled = true,
                    .HasSamplers = true},
                   true);
        Result.Needs.EncodeColors = true;
    }

    std::string WriteEffectDocument(const StockMaterial& stock, std::string_view type) {
        const bool isCube = stock.Kind == StockEffectKind::EnvironmentMap;
        JsonOutput document = StartDocument(1, type);
        document.SetUnlessEmpty("texture", Textures.Refer(Material.GetMap(PbrMap::BaseColor), Stem));
        document.SetUnlessEmpty(isCube ? "environmentMap" : "texture2", Textures.Refer(stock.SecondMap, Stem, isCube));
        document.Set("diffuseColor", stock.DiffuseColor).Set("alpha", stock.Alpha);
        document.Set("vertexColorEnabled", stock.VertexColorEnabled);
        if (stock.Kind <= StockEffectKind::Skinned || isCube) document.Set("emissiveColor", stock.EmissiveColor);
        if (stock.Kind <= StockEffectKind::Skinned) {
            document.Set("specularColor", stock.SpecularColor).Set("specularPower", stock.SpecularPower);
        }
        if (stock.Kind == StockEffectKind::Skinned) document.Set("weightsPerVertex", stock.WeightsPerVertex);
        if (stock.Kind == StockEffectKind::AlphaTest) {
            document.Set("alphaFunction", GetWord(CompareWords, stock.AlphaFunction));
            document.Set("referenceAlpha", stock.ReferenceAlpha);
        }
        if (isCube) {
            document.Set("environmentMapAmount", stock.EnvironmentMapAmount).Set("fresnelFactor", stock.FresnelFactor);
            document.Set("environmentMapSpecular", stock.EnvironmentMapSpecular);
        }
        return Output.AddFile(fmt::format("{}_effect{}", Stem, Index), ".cnj", FinishDocument(document));
    }

    /// Whether a mesh entry can state all of it. If not, it needs an effect document.
    static bool FitsInEntry(const StockMaterial& stock, bool isUnlit) {
        const StockMaterial usual;
        return stock.Kind <= StockEffectKind::DualTexture && stock.EmissiveColor == usual.EmissiveColor &&
               stock.WeightsPerVertex == usual.WeightsPerVertex &&
               (isUnlit || (stock.SpecularColor == usual.SpecularColor && stock.SpecularPower == usual.SpecularPower &&
                            stock.DiffuseColor == usual.DiffuseColor && stock.Alpha == usual.Alpha));
    }

    void BuildStock(StockMaterial stock, bool isUnlit) {
        // In CNA only SkinnedEffect skins, and it cannot draw without a skeleton. It lights as BasicEffect does.
        if (IsSkinned && stock.Kind > StockEffectKind::Skinned) {
            ReportLosses("cnj-material-approximated", "is skinned, so SkinnedEffect replaces its effect",
                         {{true, GetDocumentType(stock.Kind)}});
            isUnlit = isUnlit || stock.Kind != StockEffectKind::EnvironmentMap;
            stock.SecondMap = {};
        }
        if (IsSkinned || stock.Kind == StockEffectKind::Skinned) {
            stock.Kind = IsSkinned ? StockEffectKind::Skinned : StockEffectKind::Basic;
        }
        const std::string_view type = GetDocumentType(stock.Kind);
        const bool isDual = stock.Kind == StockEffectKind::DualTexture;
        const bool isCustom = !Material.CustomEffect.empty();
        const MapData& map = Material.GetMap(PbrMap::BaseColor);
        if (isCustom || FitsInEntry(stock, isUnlit)) {
            Set("effect", isCustom ? std::string_view(Material.CustomEffect) : type);
            SetUnless("texture", Textures.Refer(map, Stem), {});
            if (isDual) SetUnless("texture2", Textures.Refer(stock.SecondMap, Stem), {});
        } else {
            Set("effect", WriteEffectDocument(stock, type));
        }
        if (stock.HasSamplers) SetSampler(0, map);
        if (stock.HasSamplers && isDual) SetSampler(1, stock.SecondMap);
        if (isUnlit) {
            Set("unlit", true);
            Set("diffuseColor", stock.DiffuseColor);
            Set("alpha", stock.Alpha);
        }
        Result.Needs = {.Normals = isCustom || (!isDual && stock.Kind != StockEffectKind::AlphaTest),

                        .Tangents = isCustom,
                        .SecondCoordinates = isDual || isCustom,
                        .Colors = stock.VertexColorEnabled};
    }

    void Build(bool hasNormals) {
        if (!Material.CustomEffect.empty()) {
            Output.Context.Warn("cnj-material-feature-dropped", At("materials", Index),
                                "it names the effect {}, which is not copied, and CNJ cannot hold its parameters",
                                Quote(Material.CustomEffect));
            BuildStock(Material.Stock.value_or(StockMaterial()), !hasNormals);
        } else if (Material.Stock) {
            const bool isLit = Material.Stock->Kind != StockEffectKind::DualTexture &&
                               Material.Stock->Kind != StockEffectKind::AlphaTest;
            BuildStock(*Material.Stock, Material.Stock->Lighting == StockLighting::Unlit || (isLit && !hasNormals));
        } else if (Material.Pbr.Shading == ShadingModel::Unlit || !hasNormals) {
            BuildUnlit();
        } else {
            BuildPbr();
        }
        SetUnless("doubleSided", Material.Pbr.DoubleSided, false);
    }
};

}  // namespace

const MaterialKeys& MaterialWriter::Write(int material, bool isSkinned, bool hasNormals, const std::string& stem) {
    const auto [entry, isNew] = written_.try_emplace({material, isSkinned, hasNormals});
    if (isNew) {
        MaterialKeysBuilder builder{*output_, textures_, stem, material, ElementAt(output_->Model.Materials, material),
                                    isSkinned};
        builder.Build(hasNormals);
        entry->second = std::move(builder.Result);
    }
    return entry->second;
}

}  // namespace maquette::formats::cnj
