// Turns a stock effect's properties into what its shaders read. shaders/stock/constants.glsl is the other side.

#include "effects/stock_inputs.hpp"
#include "effects/stock_state.hpp"
#include "graphics/resource_state.hpp"

namespace maquette::detail {
namespace {

using backend::TextureKind;

constexpr std::uint32_t StockVertexCode[] = {
#include "stock.vert.inc"
};
constexpr std::uint32_t SingleTextureCode[] = {
#include "single_texture.frag.inc"
};
constexpr std::uint32_t DualTextureCode[] = {
#include "dual_texture.frag.inc"
};
constexpr std::uint32_t EnvironmentMapCode[] = {
#include "environment_map.frag.inc"
};

struct LightConstants {
    Vector4 ToLight;
    Vector4 Diffuse;
    Vector4 Specular;
};

struct StockConstants {
    Matrix World;
    Matrix WorldViewProjection;
    Vector4 FogPlane;
    Vector4 BaseColor;
    Vector3 Eye;
    std::uint32_t JointCount;
    Vector3 FogColor;
    float ReferenceAlpha;
    Vector3 EnvironmentSpecular;
    float EnvironmentAmount;
    float FresnelFactor;
    float SpecularPower;
    float Padding[2];
    std::array<LightConstants, 3> Lights;
};

enum Feature : std::uint32_t {
    TexturedFeature = 1 << 0,
    VertexColorFeature = 1 << 1,
    FogFeature = 1 << 2,
    LitFeature = 1 << 3,
    PerPixelFeature = 1 << 4,
    HighlightFeature = 1 << 5,
    ReflectiveFeature = 1 << 6,
    AlwaysSkinnedFeature = 1 << 7,
    BackdropFeature = 1 << 16,
    SharedUvFeature = 1 << 17,
    StraightTextureFeature = 1 << 18,
    DropsClearFeature = 1 << 19,
    SolidTextureFeature = 1 << 20,
    FadesFeature = 1 << 21,
};
constexpr int LightCountShift = 8;
constexpr int InfluencesShift = 10;
constexpr int AlphaFunctionShift = 13;

backend::ProgramDescription DescribeStockProgram(std::span<const std::uint32_t> fragmentCode,
                                                 std::vector<TextureKind> textures) {
    return {.VertexCode = StockVertexCode,
            .FragmentCode = fragmentCode,
            .Inputs = GetStockInputs(),
            .Textures = std::move(textures),
            .ConstantsSize = sizeof(StockConstants)};
}

/// Its product with a position, before World, is the amount of fog there.
Vector4 GetFogPlane(const StockValues& values, const Matrix& worldView) {
    if (values.FogStart == values.FogEnd) return {0, 0, 0, 1};
    const Vector4 depth(-worldView.M13, -worldView.M23, -worldView.M33, -worldView.M43);
    return (depth - Vector4(0, 0, 0, values.FogStart)) / (values.FogEnd - values.FogStart);
}

/// Packs the lights that are on, with the material's colours multiplied in. Returns their feature bits.
std::uint32_t PackLights(const StockValues& values, bool mayHighlight, StockConstants& constants) {
    std::uint32_t count = 0;
    std::uint32_t features = LitFeature | (values.PreferPerPixelLighting ? PerPixelFeature : 0U);
    for (const LightValues& light : values.Lights) {
        if (!light.Enabled) continue;
        const Vector3 specular = light.SpecularColor * values.SpecularColor;
        if (mayHighlight && specular != Vector3::Zero) features |= HighlightFeature;
        constants.Lights[count++] = {Vector4(-light.Direction, 0),
                                     Vector4(light.DiffuseColor * values.DiffuseColor * values.Alpha, 0),
                                     Vector4(specular, 0)};
    }
    return features | count << LightCountShift;
}

/// All but the lights' bits.
std::uint32_t GetFeatures(const StockValues& values, StockKind kind) {
    std::uint32_t features = static_cast<std::uint32_t>(values.WeightsPerVertex) << InfluencesShift |
                             static_cast<std::uint32_t>(values.AlphaFunction) << AlphaFunctionShift;
    if (values.TextureEnabled) features |= TexturedFeature;
    if (values.VertexColorEnabled) features |= VertexColorFeature;
    if (values.FogEnabled) features |= FogFeature;
    if (values.SharesUvs) features |= SharedUvFeature;
    if (kind == StockKind::EnvironmentMap) features |= ReflectiveFeature;
    if (kind == StockKind::Skinned) features |= AlwaysSkinnedFeature;
    return features;
}

}  // namespace

std::shared_ptr<backend::Program> GetStockProgram(DeviceState& device, StockKind kind) {
    if (kind == StockKind::DualTexture) {
        return device.GetProgram([] {
            return DescribeStockProgram(DualTextureCode, {TextureKind::Flat, TextureKind::Flat});
        });
    }
    if (kind == StockKind::EnvironmentMap) {
        return device.GetProgram([] {
            return DescribeStockProgram(EnvironmentMapCode, {TextureKind::Flat, TextureKind::Cube});
        });
    }
    return device.GetProgram([] { return DescribeStockProgram(SingleTextureCode, {TextureKind::Flat}); });
}

std::uint32_t StockState::GetRequiredInputs() const {
    std::uint32_t inputs = PositionInput;
    if (Values.LightingEnabled) inputs |= NormalInput;
    if (Values.TextureEnabled) inputs |= FirstUvInput;
    if (Values.VertexColorEnabled) inputs |= ColorInput;
    if (Kind == StockKind::DualTexture && !Values.SharesUvs) inputs |= SecondUvInput;
    if (Kind == StockKind::Skinned || !Palette.empty()) inputs |= SkinInputs;
    return inputs;
}

std::uint64_t StockState::GetPipelineBits() const {
    return GetFeatures(Values, Kind) | (Values.LightingEnabled ? LitFeature : 0U);
}

TextureAlpha StockState::GetTextureAlpha() const {
    const bool counts =
        Values.TextureEnabled && Values.Texture && !Values.IgnoresTextureAlpha && Kind != StockKind::AlphaTest;
    return counts ? Access::Get(Values.Texture).Alpha : TextureAlpha::Opaque;
}

void StockState::ShowAlpha(AppliedPass::Settings& options) const {
    // Any other state is the game's own choice.
    const BlendState& chosen = GetDevice().States.Blend;
    if (chosen != BlendState::Opaque && chosen != BlendState::AlphaBlend) return;
    if (Blends()) options.Blend = BlendState::AlphaBlend;

    const TextureAlpha alpha = GetTextureAlpha();
    if (alpha != TextureAlpha::Opaque) options.Features |= DropsClearFeature;
    if (alpha == TextureAlpha::Cutout || Values.IgnoresTextureAlpha) options.Features |= SolidTextureFeature;
    if (alpha != TextureAlpha::Opaque && !Access::Get(Values.Texture).Premultiplied)
        options.Features |= StraightTextureFeature;
}

ShadowShape StockState::GetShadowShape() const {
    if (GetTextureAlpha() != TextureAlpha::Opaque) {
        return {.Alpha = Values.Alpha,
                .Cutoff = 0.5F,
                .Map = Values.Texture,
                .Sampler = Values.Samplers[0],
                .Fades = Blends()};
    }
    const bool keepsHighAlpha =
        Values.AlphaFunction == CompareFunction::Greater || Values.AlphaFunction == CompareFunction::GreaterEqual;
    if (!keepsHighAlpha)
        return {.Casts = Values.AlphaFunction != CompareFunction::Never && Values.Alpha >= 0.5F, .Fades = Blends()};
    const float margin = Values.AlphaFunction == CompareFunction::Greater ? 0.5F : -0.5F;
    return {.Alpha = Values.Alpha,
            .Cutoff = (static_cast<float>(Values.ReferenceAlpha) + margin) / 255,
            .Map = Values.Texture,
            .Sampler = Values.Samplers[0],
            .Fades = Blends()};
}

void StockState::Describe(const PassState& /*pass*/, const DrawContext& context, AppliedPass& applied) const {
    const Matrix worldView = transforms_.World * transforms_.View;
    const Vector3 ambient = Values.LightingEnabled ? Values.AmbientLightColor : Vector3::One;
    StockConstants constants{
        .World = transforms_.World,
        .WorldViewProjection = worldView * transforms_.Projection,
        .BaseColor = Vector4(Values.DiffuseColor * ambient + Values.EmissiveColor, 1) * Values.Alpha,
        .JointCount = static_cast<std::uint32_t>(Palette.size()),
        .FogColor = Values.FogColor,
        .ReferenceAlpha = static_cast<float>(Values.ReferenceAlpha),
        .EnvironmentSpecular = Values.EnvironmentMapSpecular,
        .EnvironmentAmount = Values.EnvironmentMapAmount,
        .FresnelFactor = Values.FresnelFactor,
        .SpecularPower = Values.SpecularPower};
    applied.Options.Features = GetFeatures(Values, Kind);
    if (Values.FogEnabled) constants.FogPlane = GetFogPlane(Values, worldView);
    if (Values.LightingEnabled) {
        // As in XNA, the eye is a point even under an orthographic projection.
        constants.Eye = Matrix::Invert(transforms_.View).GetTranslation();
        applied.Options.Features |= PackLights(Values, Kind != StockKind::EnvironmentMap, constants);
    }
    applied.Options.RequiredInputs = GetRequiredInputs();
    applied.SetConstants(constants);
    if (context.IsBackdrop) applied.Options.Features |= BackdropFeature;
    if (context.IsSorted) ShowAlpha(applied.Options);
    if (context.IsSorted && Blends()) applied.Options.Features |= FadesFeature;
    applied.Options.DoubleSided = Values.DoubleSided;
    applied.Options.Slots[0].Sampler = Values.Samplers[0];
    applied.Options.Slots[1].Sampler = Values.Samplers[1];
    applied.Program = program_;

    auto& textures = GetDevice().Textures;
    textures[0] = Values.TextureEnabled ? Values.Texture : Texture2D();
    if (Kind == StockKind::DualTexture) textures[1] = Values.Texture2;
    if (Kind == StockKind::EnvironmentMap) textures[1] = Values.EnvironmentMap;
}

}  // namespace maquette::detail
