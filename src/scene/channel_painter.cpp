// Gives shaders/debug/channel.frag any kind of material, in the constants and slots of a PbrEffect.

#include "effects/pbr_state.hpp"
#include "effects/stock_inputs.hpp"
#include "effects/stock_state.hpp"
#include "graphics/resource_state.hpp"
#include "scene/debug_painters.hpp"

namespace maquette::detail {
namespace {

constexpr std::uint32_t ChannelVertexCode[] = {
#include "pbr.vert.inc"
};
constexpr std::uint32_t ChannelFragmentCode[] = {
#include "channel.frag.inc"
};

/// Above those of pbr::Feature.
constexpr int ChannelShift = 48;
enum ChannelFeature : std::uint64_t {
    IsStock = 1ULL << 51,
    IgnoresVertexColor = 1ULL << 52,
    IsPremultiplied = 1ULL << 53,
    DropsLess = 1ULL << 54,
    DropsEqual = 1ULL << 55,
    DropsGreater = 1ULL << 56,
};

/// A part that blends is shown solid, so that values do not mix, except where its alpha is below this.
constexpr float LeastShownAlpha = 0.02F;

backend::ProgramDescription DescribeChannel() {
    return {.VertexCode = ChannelVertexCode,
            .FragmentCode = ChannelFragmentCode,
            .Inputs = GetStockInputs(),
            .Textures = std::vector(PbrMapCount, backend::TextureKind::Flat),
            .ConstantsSize = sizeof(pbr::Constants)};
}

bool ShowsMap(DebugChannel channel, PbrMap map) {
    switch (map) {
        case PbrMap::BaseColor: return true;
        case PbrMap::Normal: return channel == DebugChannel::Normals;
        case PbrMap::MetallicRoughness: return channel == DebugChannel::Roughness || channel == DebugChannel::Metallic;
        case PbrMap::SpecularGlossiness: return channel == DebugChannel::Roughness;
        case PbrMap::Occlusion: return channel == DebugChannel::Occlusion;
        case PbrMap::Emissive: return channel == DebugChannel::Emissive;
        default: return false;
    }
}

void DescribePbrChannel(const PbrState& effect, DebugChannel channel, AppliedPass::Settings& options,
                        pbr::Constants& constants) {
    const PbrMaterial& material = effect.Material;
    const std::uint64_t features = pbr::GetFeatures(material);
    options.Features |= features & (pbr::AlphaBlended | pbr::IsSpecularGlossiness);
    if (material.AlphaMode != AlphaMode::Opaque) options.Features |= DropsLess;
    options.DoubleSided = material.DoubleSided;
    constants.Material = pbr::ToBlock(material);
    if (material.AlphaMode == AlphaMode::Blend) constants.Material.AlphaCutoff = LeastShownAlpha;

    for (std::size_t slot = 0; slot < PbrMapCount; ++slot) {
        const TextureMap& map = effect.Maps[slot];
        const auto which = static_cast<PbrMap>(slot);
        if (!map.Texture || !ShowsMap(channel, which) || !pbr::Reads(features, which)) continue;
        effect.GetDevice().Textures[slot] = map.Texture;
        options.Slots[slot] = {map.Sampler, IsColor(which)};
        options.Features |= std::uint64_t{1} << slot | pbr::MapsArePlaced;
        const std::array<Vector3, 2> rows = map.Transform.GetRows();
        constants.Placements[slot] = {rows[0], static_cast<std::uint32_t>(map.TextureCoordinate), rows[1]};
    }
}

std::uint64_t GetDroppedAlphas(CompareFunction kept) {
    switch (kept) {
        case CompareFunction::Always: return 0;
        case CompareFunction::Never: return DropsLess | DropsEqual | DropsGreater;
        case CompareFunction::Less: return DropsEqual | DropsGreater;
        case CompareFunction::LessEqual: return DropsGreater;
        case CompareFunction::Equal: return DropsLess | DropsGreater;
        case CompareFunction::GreaterEqual: return DropsLess;
        case CompareFunction::Greater: return DropsLess | DropsEqual;
        case CompareFunction::NotEqual: return DropsEqual;
    }
    return 0;
}

void DescribeStockChannel(const StockState& effect, AppliedPass::Settings& options, pbr::Constants& constants) {
    const StockValues& values = effect.Values;
    options.Features |= IsStock;
    if (!values.VertexColorEnabled) options.Features |= IgnoresVertexColor;
    if (effect.Blends()) options.Features |= pbr::AlphaBlended;
    options.DoubleSided = values.DoubleSided;
    pbr::MaterialBlock& material = constants.Material;
    material = {.BaseColor = Vector4(values.DiffuseColor, values.Alpha),
                .Emissive = values.EmissiveColor,
                .Roughness = effect.GetPartMaterial().Roughness};

    if (values.TextureEnabled) {
        effect.GetDevice().Textures[0] = values.Texture;
        options.Slots[0].Sampler = values.Samplers[0];
        options.Features |= std::uint64_t{1} << static_cast<int>(PbrMap::BaseColor);
    }
    if (effect.Kind == StockKind::AlphaTest) {
        options.Features |= GetDroppedAlphas(values.AlphaFunction);
        material.AlphaCutoff = static_cast<float>(values.ReferenceAlpha);
    } else if (const Texture2D clearTexture = effect.GetShadowShape().Map) {
        const TextureState& texture = Access::Get(clearTexture);
        options.Features |= DropsLess;
        if (texture.Premultiplied) options.Features |= IsPremultiplied;
        material.BaseColor.W = 1;
        material.AlphaCutoff = 255 * (texture.Alpha == TextureAlpha::Cutout ? 0.5F : LeastShownAlpha);
    }
}

}  // namespace

void ChannelPainter::Paint(const RenderQueue::Batch& /*batch*/, const PartRun& run) {
    DeviceState& device = run.Effect.GetDevice();
    AppliedPass& applied = device.BeginPass();
    AppliedPass::Settings& options = applied.Options;
    options.EffectName = "A debug channel";
    options.RequiredInputs = PositionInput;
    options.Features = static_cast<std::uint64_t>(channel_) << ChannelShift;
    options.Blend = BlendState::Opaque;
    std::fill_n(device.Textures.begin(), PbrMapCount, Texture());

    pbr::Constants constants{.World = camera_.World,
                             .WorldViewProjection = camera_.GetWorldViewProjection(),
                             .Eye = camera_.GetEye(),
                             .JointCount = static_cast<std::uint32_t>(run.Effect.Palette.size())};
    const EffectState& material = GetShownMaterial(run);
    if (const auto* physical = dynamic_cast<const PbrState*>(&material)) {
        DescribePbrChannel(*physical, channel_, options, constants);
    } else if (const auto* stock = dynamic_cast<const StockState*>(&material)) {
        DescribeStockChannel(*stock, options, constants);
    } else {
        constants.Material = {.BaseColor = Vector4::One, .Roughness = 1};
    }
    applied.SetConstants(constants);
    applied.Palette = run.Effect.Palette;
    applied.Program = device.GetProgram(DescribeChannel);
    DrawApplied(run);
}

}  // namespace maquette::detail
