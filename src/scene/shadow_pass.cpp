#include "scene/shadow_pass.hpp"

#include <algorithm>

#include "effects/shadow_caster.hpp"
#include "graphics/offscreen_pass.hpp"

namespace maquette::detail {
namespace {

/// Behind anything, where no caster was drawn.
constexpr float NoCaster = 1e30F;

/// The stored depth is the distance along the light's axis, as a share of the far plane's.
Vector4 GetDepthPlane(const ShadowCamera& camera) {
    const Matrix& view = camera.View;
    return Vector4(view.M13, view.M23, view.M33, view.M43) / -camera.FarPlane;
}

LightBlock::ShadowMap DescribeMap(const ShadowCamera& camera, const Viewport& tile, int atlasSize) {
    const auto toAtlas = [atlasSize](int texels) { return static_cast<float>(texels) / static_cast<float>(atlasSize); };
    const float half = toAtlas(tile.Width) / 2;
    Matrix fromWorld = camera.View * camera.Projection * Matrix::CreateScale(half, -half, 1) *
                       Matrix::CreateTranslation(toAtlas(tile.X) + half, toAtlas(tile.Y) + half, 0);
    const Vector4 depth = GetDepthPlane(camera);
    fromWorld.M13 = depth.X;
    fromWorld.M23 = depth.Y;
    fromWorld.M33 = depth.Z;
    fromWorld.M43 = depth.W;
    // A read takes the texels on both sides of a corner, so it keeps one texel inside the tile.
    const Vector4 inside(toAtlas(tile.X + 1), toAtlas(tile.Y + 1), toAtlas(tile.X + tile.Width - 1),
                         toAtlas(tile.Y + tile.Height - 1));
    return {fromWorld, inside, camera.TexelSize, 1 / camera.FarPlane};
}

class CasterPainter final : public RenderQueue::Painter {
public:
    CasterPainter(DeviceState& device, const ShadowCamera& camera) : device_(device), camera_(camera) {}

    void Paint(const RenderQueue::Batch& /*batch*/, const PartRun& run) override {
        // A part that its material cuts out keeps those holes under another effect.
        const bool cutOut = run.KeptMaterial != nullptr && run.KeptMaterial->GetPartMaterial().AlphaCutoff > 0;
        ApplyShadowCaster(device_, (cutOut ? *run.KeptMaterial : run.Effect).GetShadowShape(), run.Effect.Palette,
                          camera_.View * camera_.Projection, GetDepthPlane(camera_));
        DrawApplied(run);
    }

private:
    DeviceState& device_;
    const ShadowCamera& camera_;
};

}  // namespace

Texture2D ShadowPass::Draw(ObjectStore& objects, const ShadowReceivers& receivers, const LevelChooser& levels,
                           FrameLights& lights, LightBlock& block, SceneStatistics& statistics) {
    const std::span<FrameLights::Entry> entries = lights.GetEntries();
    const auto wanted = std::ranges::count_if(entries, &FrameLights::Entry::WantsShadow);
    if (wanted == 0 || receivers.Bounds.empty()) return {};
    const GraphicsDevice& device = objects.GetDevice();
    const int tilesASide = wanted == 1 ? 1 : wanted <= 4 ? 2 : 3;
    const int atlasSize = mapSize_ * std::min(tilesASide, 2);
    const int tileSize = atlasSize / tilesASide;
    if (!atlas_ || atlas_.GetWidth() != atlasSize) {
        atlas_ = RenderTarget2D(device, atlasSize, atlasSize, false, SurfaceFormat::Single, DepthFormat::Depth24);
    }

    DeviceState& state = Access::Get(device);
    const OffscreenPass pass(state, atlas_, Vector4(NoCaster));
    state.States = {.Scissor = state.States.Scissor};
    int count = 0;
    for (FrameLights::Entry& entry : entries) {
        if (!entry.WantsShadow() || count == LightBlock::MaxShadows) continue;
        const ShadowFit fit(entry.Light, receivers, tileSize);
        casters_.Fill(objects, {fit.GetCasterVolume(), fit.GetView(), levels});
        const std::optional<ShadowCamera> camera = fit.GetCamera(casters_.GetBounds());
        if (!camera) continue;
        state.States.Viewport = {count % tilesASide * tileSize, count / tilesASide * tileSize, tileSize, tileSize};
        block.Shadows[static_cast<std::size_t>(count)] = DescribeMap(*camera, state.States.Viewport, atlasSize);
        entry.Shadow = count++;

        statistics.ShadowCasters += casters_.GetMeshCount();
        CasterPainter painter(state, *camera);
        casters_.Draw(Stage::Opaque, painter, statistics);
    }
    return count > 0 ? static_cast<const Texture2D&>(atlas_) : Texture2D();
}

}  // namespace maquette::detail
