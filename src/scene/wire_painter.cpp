#include "effects/stock_state.hpp"
#include "scene/debug_painters.hpp"
#include "scene/flat_color.hpp"

namespace maquette::detail {
namespace {

/// A line's samples lie up to a pixel from the edge whose depth they take, and the triangle rises by its slope there.
constexpr float WireSlopeBias = 1.5F;
/// For triangles that face the eye: a few steps of a 24-bit depth, which covers rounding in another vertex shader.
constexpr float WireDepthBias = 4.0F / (1 << 24);

}  // namespace

void WirePainter::Paint(const RenderQueue::Batch& /*batch*/, const PartRun& run) {
    if (!IsTriangles(run.Geometry.PrimitiveType)) return;
    DeviceState& device = run.Effect.GetDevice();
    FlatColor flat{.ViewProjection = viewProjection_, .Color = color_, .Palette = run.Effect.Palette};
    const auto* stock = dynamic_cast<const StockState*>(&run.Effect);
    if (stock != nullptr && channel_ == DebugChannel::None) flat.WeightsPerVertex = stock->Values.WeightsPerVertex;

    AppliedPass::Settings& options = ApplyFlatColor(device, flat);
    options.DoubleSided = GetShownMaterial(run).GetPartMaterial().DoubleSided;
    const float nearer = HasReversedDepth(device) ? 1 : -1;
    RasterizerState wire = device.States.Rasterizer;
    wire.FillMode = FillMode::WireFrame;
    wire.DepthBias += nearer * WireDepthBias;
    wire.SlopeScaleDepthBias += nearer * WireSlopeBias;
    options.Rasterizer = wire;
    DrawApplied(run);
}

}  // namespace maquette::detail
