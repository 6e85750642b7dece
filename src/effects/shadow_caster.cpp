#include "effects/shadow_caster.hpp"

#include "effects/stock_inputs.hpp"

namespace maquette::detail {
namespace {

constexpr std::uint32_t CasterVertexCode[] = {
#include "caster.vert.inc"
};
constexpr std::uint32_t CasterFragmentCode[] = {
#include "caster.frag.inc"
};

/// The uniform block of shaders/shadow/caster_constants.glsl, which also gives the meaning of the feature bits.
struct CasterConstants {
    Matrix ViewProjection;
    Vector4 DepthPlane;
    Vector3 URow;
    float Alpha;
    Vector3 VRow;
    float Cutoff;
    std::uint32_t JointCount;
    std::uint32_t Padding[3];
};

constexpr std::uint32_t MaskedFeature = 1;
constexpr std::uint32_t MappedFeature = 2;
constexpr std::uint32_t SecondUvFeature = 4;
constexpr std::uint32_t CasterFadesFeature = 8;

backend::ProgramDescription DescribeCaster() {
    return {.VertexCode = CasterVertexCode,
            .FragmentCode = CasterFragmentCode,
            .Inputs = GetStockInputs(),
            .Textures = {backend::TextureKind::Flat},
            .ConstantsSize = sizeof(CasterConstants)};
}

}  // namespace

void ApplyShadowCaster(DeviceState& device, const ShadowShape& shape, std::span<const AffineMatrix> palette,
                       const Matrix& viewProjection, const Vector4& depthPlane) {
    AppliedPass& applied = device.BeginPass();
    AppliedPass::Settings& options = applied.Options;
    options.EffectName = "A shadow";
    options.RequiredInputs = PositionInput;
    options.DoubleSided = true;
    const bool mapped = shape.Cutoff > 0 && shape.Map;
    if (shape.Cutoff > 0) options.Features |= MaskedFeature;
    if (mapped) options.Features |= shape.TextureCoordinate == 0 ? MappedFeature : MappedFeature | SecondUvFeature;
    if (shape.Fades) options.Features |= CasterFadesFeature;
    options.Slots[0].Sampler = shape.Sampler;
    device.Textures[0] = mapped ? shape.Map : Texture2D();
    const std::array<Vector3, 2> rows = shape.Transform.GetRows();
    applied.SetConstants(CasterConstants{viewProjection, depthPlane, rows[0], shape.Alpha, rows[1], shape.Cutoff,
                                         static_cast<std::uint32_t>(palette.size())});
    applied.Palette.assign(palette.begin(), palette.end());
    applied.Program = device.GetProgram(DescribeCaster);
}

}  // namespace maquette::detail
