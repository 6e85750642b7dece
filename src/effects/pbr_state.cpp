#include "effects/pbr_state.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "effects/field_parameters.hpp"
#include "effects/map_names.hpp"
#include "effects/stock_inputs.hpp"

namespace maquette::detail {
namespace {

constexpr std::uint32_t VertexCode[] = {
#include "pbr.vert.inc"
};
constexpr std::uint32_t FragmentCode[] = {
#include "pbr.frag.inc"
};
constexpr std::uint32_t CoreVertexCode[] = {
#include "pbr_core.vert.inc"
};
constexpr std::uint32_t CoreFragmentCode[] = {
#include "pbr_core.frag.inc"
};

/// What the core shaders can draw: glTF without extensions or shadows. Lavapipe compiles them four times as fast as the
/// whole ones, although both come to the same code. shaders/pbr/constants.glsl and maps.glsl are the other side.
constexpr std::uint64_t CoreFeatures = ((std::uint64_t{2} << static_cast<int>(PbrMap::Emissive)) - 1) |
                                       pbr::MapsArePlaced | pbr::AlphaMasked | pbr::AlphaBlended | pbr::HasLights |
                                       std::uint64_t{3} << pbr::ToneMappingShift;

backend::ProgramDescription DescribeProgram() {
    std::vector textures(pbr::BackdropSlot + 1, backend::TextureKind::Flat);
    std::copy(EnvironmentTextureKinds.begin(), EnvironmentTextureKinds.end(), &textures[pbr::FirstEnvironmentSlot]);
    return {.VertexCode = VertexCode,
            .FragmentCode = FragmentCode,
            .Inputs = GetStockInputs(),
            .Textures = std::move(textures),
            .ConstantsSize = sizeof(pbr::Constants)};
}

backend::ProgramDescription DescribeCoreProgram() {
    backend::ProgramDescription description = DescribeProgram();
    description.VertexCode = CoreVertexCode;
    description.FragmentCode = CoreFragmentCode;
    return description;
}

void CheckEnumerator(int value, int last, const char* type) {
    if (value < 0 || value > last) throw ArgumentOutOfRangeException(fmt::format("There is no {} {}.", type, value));
}

void CheckAlphaMode(int mode) { CheckEnumerator(mode, static_cast<int>(AlphaMode::Blend), "AlphaMode"); }

void CheckShading(int model) { CheckEnumerator(model, static_cast<int>(ShadingModel::Unlit), "ShadingModel"); }

void AddCoreParameters(FieldParameters& list, PbrMaterial& material) {
    list.Add({"BaseColor", "BaseColor"}, material.BaseColor);
    list.Add({"Metallic", "Metallic"}, material.Metallic);
    list.Add({"Roughness", "Roughness"}, material.Roughness);
    list.Add({"NormalScale"}, material.NormalScale);
    list.Add({"OcclusionStrength"}, material.OcclusionStrength);
    list.Add({"Emissive", "Emissive"}, material.Emissive);
    list.Add({"AlphaMode"}, material.AlphaMode, CheckAlphaMode);
    list.Add({"AlphaCutoff"}, material.AlphaCutoff);
    list.Add({"DoubleSided"}, material.DoubleSided);
}

void AddExtensionParameters(FieldParameters& list, PbrMaterial& material) {
    list.Add({"Shading"}, material.Shading, CheckShading);
    list.Add({"EmissiveStrength"}, material.EmissiveStrength);
    list.Add({"Ior"}, material.Ior);
    list.Add({"Specular"}, material.Specular);
    list.Add({"SpecularColor"}, material.SpecularColor);
    list.Add({"Glossiness"}, material.Glossiness);
    list.Add({"Clearcoat"}, material.Clearcoat);
    list.Add({"ClearcoatRoughness"}, material.ClearcoatRoughness);
    list.Add({"ClearcoatNormalScale"}, material.ClearcoatNormalScale);
    list.Add({"SheenColor"}, material.SheenColor);
    list.Add({"SheenRoughness"}, material.SheenRoughness);
    list.Add({"Iridescence"}, material.Iridescence);
    list.Add({"IridescenceIor"}, material.IridescenceIor);
    list.Add({"IridescenceThicknessMinimum"}, material.IridescenceThicknessMinimum);
    list.Add({"IridescenceThicknessMaximum"}, material.IridescenceThicknessMaximum);
    list.Add({"AnisotropyStrength"}, material.AnisotropyStrength);
    list.Add({"AnisotropyRotation"}, material.AnisotropyRotation);
    list.Add({"Transmission"}, material.Transmission);
    list.Add({"Thickness"}, material.Thickness);
    list.Add({"AttenuationColor"}, material.AttenuationColor);
    list.Add({"AttenuationDistance"}, material.AttenuationDistance);
    list.Add({"Dispersion"}, material.Dispersion);
}

}  // namespace

PbrState::PbrState(const GraphicsDevice& device, const PbrMaterial& material)
    : EffectState(device, "PbrEffect"),
      Material(material),
      program_(GetDevice().GetProgram(DescribeProgram)),
      coreProgram_(GetDevice().GetProgram(DescribeCoreProgram)) {}

void PbrState::CheckToneMapping(int mode) {
    CheckEnumerator(mode, static_cast<int>(ToneMapping::Linear), "ToneMapping");
}

void PbrState::CheckExposure(float exposure) {
    if (!std::isfinite(exposure) || exposure < 0) {
        throw ArgumentOutOfRangeException(fmt::format("Exposure cannot be {}.", exposure));
    }
}

ShadowShape PbrState::GetShadowShape() const {
    // A metal transmits nothing, but a map may say that only some of it is metal.
    const bool evenlyMetallic = Material.Shading == ShadingModel::MetallicRoughness &&
                                !Maps[static_cast<std::size_t>(PbrMap::MetallicRoughness)].Texture;
    const float transmitted = Material.Transmission * (evenlyMetallic ? 1 - Material.Metallic : 1);
    if (Refracts() && transmitted > 0.5F) return {.Casts = false};
    if (Material.AlphaMode == AlphaMode::Opaque) return {};

    const TextureMap& map = Maps[static_cast<std::size_t>(PbrMap::BaseColor)];
    return {.Alpha = Material.BaseColor.W,
            .Cutoff = Material.AlphaMode == AlphaMode::Mask ? Material.AlphaCutoff : 0.5F,
            .Map = map.Texture,
            .Sampler = map.Sampler,
            .TextureCoordinate = map.TextureCoordinate,
            .Transform = map.Transform,
            .Fades = Material.AlphaMode == AlphaMode::Blend};
}

std::uint32_t PbrState::GetRequiredInputs() const { return PositionInput | (Palette.empty() ? 0U : SkinInputs); }

std::uint64_t PbrState::GetPipelineBits() const {
    std::uint64_t bits = pbr::GetFeatures(Material);
    for (std::size_t slot = 0; slot < PbrMapCount; ++slot) {
        if (Maps[slot].Texture) bits |= std::uint64_t{1} << slot;
    }
    return bits;
}

void PbrState::Describe(const PassState& /*pass*/, const DrawContext& context, AppliedPass& applied) const {
    AppliedPass::Settings& options = applied.Options;
    options.RequiredInputs = GetRequiredInputs();
    options.DoubleSided = Material.DoubleSided;
    const ToneMapping tone = context.IsBackdrop ? ToneMapping::Linear : context.Tone.value_or(Tone);
    options.Features = pbr::GetFeatures(Material) | static_cast<std::uint64_t>(tone) << pbr::ToneMappingShift;

    const bool refracts = Refracts() && context.Backdrop;
    GetDevice().Textures[pbr::BackdropSlot] = refracts ? context.Backdrop : Texture2D();
    if (refracts) {
        options.Features |= pbr::HasBackdrop;
        options.Slots[pbr::BackdropSlot].Sampler = SamplerState::LinearClamp;
    }
    if (refracts ? Material.AlphaMode == AlphaMode::Blend : Blends()) {
        options.Blend = BlendState::AlphaBlend;
        options.KeepsDepthUnwritten = true;
    }

    pbr::Constants constants{.World = transforms_.World,
                             .WorldViewProjection = transforms_.GetWorldViewProjection(),
                             .ViewProjection = refracts ? transforms_.View * transforms_.Projection : Matrix(),
                             .Eye = transforms_.GetEye(),
                             .Exposure = context.IsBackdrop ? 1 : Exposure * context.Exposure,
                             .JointCount = static_cast<std::uint32_t>(Palette.size()),
                             .Material = pbr::ToBlock(Material)};
    BindMaps(options, constants);
    BindLight(context, applied, constants);
    applied.SetConstants(constants);
    applied.Program = (options.Features & ~CoreFeatures) == 0 ? coreProgram_ : program_;
}

void PbrState::BindMaps(AppliedPass::Settings& options, pbr::Constants& constants) const {
    auto& textures = GetDevice().Textures;
    for (std::size_t slot = 0; slot < PbrMapCount; ++slot) {
        const TextureMap& map = Maps[slot];
        if (!map.Texture || !pbr::Reads(options.Features, static_cast<PbrMap>(slot))) {
            textures[slot] = {};
            continue;
        }
        textures[slot] = map.Texture;
        options.Slots[slot] = {map.Sampler, IsColor(static_cast<PbrMap>(slot))};
        options.Features |= std::uint64_t{1} << slot;
        if (map.TextureCoordinate == 0 && map.Transform == TextureTransform()) continue;
        options.Features |= pbr::MapsArePlaced;
        const std::array<Vector3, 2> rows = map.Transform.GetRows();
        constants.Placements[slot] = {rows[0], static_cast<std::uint32_t>(map.TextureCoordinate), rows[1]};
    }
}

void PbrState::BindLight(const DrawContext& context, AppliedPass& applied, pbr::Constants& constants) const {
    const maquette::Environment& environment = context.Environment != nullptr ? *context.Environment : Environment;
    constants.Environment = BindEnvironment(Device, environment, applied, pbr::FirstEnvironmentSlot);
    GetDevice().Textures[pbr::ShadowAtlasSlot] = context.ShadowAtlas;
    if (Material.Shading == ShadingModel::Unlit) return;

    if (context.Lights != nullptr && context.Lights->Count > 0) constants.Punctual = *context.Lights;
    for (const Light& light : Lights) constants.Punctual.Add(light);
    if (constants.Punctual.Count == 0) return;
    applied.Options.Features |= pbr::HasLights;
    if (!context.ShadowAtlas) return;
    applied.Options.Features |= pbr::HasShadows;
    applied.Options.Slots[pbr::ShadowAtlasSlot].Sampler = SamplerState::PointClamp;
}

ParameterList PbrState::MakeParameters() {
    FieldParameters list(*this);
    AddCoreParameters(list, Material);
    AddExtensionParameters(list, Material);
    static_assert(static_cast<std::size_t>(PbrMap::BaseColor) == 0);
    list.AddBaseColorMap(MapNames[0], Maps[0].Texture);
    for (std::size_t slot = 1; slot < PbrMapCount; ++slot) list.Add({MapNames[slot]}, Maps[slot].Texture);
    list.Add({"ToneMapping"}, Tone, CheckToneMapping);
    list.Add({"Exposure"}, Exposure, CheckExposure);
    return list.Take();
}

}  // namespace maquette::detail
