#include "scene/flat_color.hpp"

#include "effects/stock_inputs.hpp"

namespace maquette::detail {
namespace {

constexpr std::uint32_t FlatVertexCode[] = {
#include "flat.vert.inc"
};
constexpr std::uint32_t FlatFragmentCode[] = {
#include "flat.frag.inc"
};

/// The uniform block of shaders/debug/flat.vert, which also gives the meaning of the feature bits.
struct FlatConstants {
    Matrix ViewProjection;
    Vector4 Color;
    std::uint32_t JointCount;
    std::uint32_t Padding[3];
};

constexpr std::uint64_t VertexColoredFeature = 8;

backend::ProgramDescription DescribeFlatColor() {
    return {.VertexCode = FlatVertexCode,
            .FragmentCode = FlatFragmentCode,
            .Inputs = GetStockInputs(),
            .ConstantsSize = sizeof(FlatConstants)};
}

}  // namespace

AppliedPass::Settings& ApplyFlatColor(DeviceState& device, const FlatColor& flat) {
    AppliedPass& applied = device.BeginPass();
    AppliedPass::Settings& options = applied.Options;
    options.EffectName = "A debug line";
    options.RequiredInputs = PositionInput;
    options.Features = static_cast<std::uint64_t>(flat.WeightsPerVertex) | (flat.Color ? 0 : VertexColoredFeature);
    options.Blend = BlendState::AlphaBlend;
    options.DepthStencil = {
        .DepthBufferEnable = !flat.OnTop,
        .DepthBufferWriteEnable = false,
        .DepthBufferFunction = HasReversedDepth(device) ? CompareFunction::GreaterEqual : CompareFunction::LessEqual};
    options.Rasterizer = {.ScissorTestEnable = device.States.Rasterizer.ScissorTestEnable};
    options.RasterizerSetsCullMode = false;
    applied.SetConstants(FlatConstants{flat.ViewProjection, flat.Color.value_or(Color::White).ToVector4(),
                                       static_cast<std::uint32_t>(flat.Palette.size())});
    applied.Palette.assign(flat.Palette.begin(), flat.Palette.end());
    applied.Program = device.GetProgram(DescribeFlatColor);
    return options;
}

bool HasReversedDepth(const DeviceState& device) {
    const CompareFunction test = device.States.DepthStencil.DepthBufferFunction;
    return test == CompareFunction::Greater || test == CompareFunction::GreaterEqual;
}

}  // namespace maquette::detail
