#include "picture.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "maquette/core/file_output.hpp"
#include "maquette/formats/image_codec.hpp"

namespace maquette::viewer {

bool Picture::Refresh(Session& session) {
    const Contents contents{session.Look, session.GetLens(), session.Selected, session.GetRevision()};
    if (drawn_ == contents) return false;
    drawn_ = contents;

    const Viewport& size = contents.Lens.Viewport;
    if (!target_ || target_.GetBounds() != size.GetBounds()) {
        target_ = RenderTarget2D(device_, size.Width, size.Height, false, SurfaceFormat::Color,
                                 DepthFormat::Depth24Stencil8, 4);
    }
    device_.SetRenderTarget(target_);
    device_.SetBlendState(BlendState::Opaque);
    device_.SetDepthStencilState(DepthStencilState::Default);
    device_.SetRasterizerState(RasterizerState::CullCounterClockwise);
    device_.SetSamplerState(0, SamplerState::LinearWrap);
    device_.SetTexture(0, {});
    device_.Clear(session.Look.Background);
    try {
        session.GetStage()->GetScene().Draw(contents.Lens.View, contents.Lens.Projection);
        if (session.Look.Grid) DrawGrid(*session.GetStage(), contents.Lens);
        DrawOverlays(session, contents.Lens);
    } catch (const Exception& error) {
        session.Problem = error.what();
    }
    device_.SetRenderTarget(nullptr);
    return true;
}

void Picture::DrawGrid(const Stage& stage, const Lens& lens) {
    const BoundingBox box = stage.Spread(stage.GetModel().RestBounds);
    const float size = (box.Max - box.Min).Length();
    const float step = size > 0 ? std::pow(10.0F, std::floor(std::log10(size / 2))) : 1;
    const int reach = static_cast<int>(std::ceil(size / step));
    const Vector3 middle = (box.Min + box.Max) / (2 * step);
    const Vector3 center(std::round(middle.X) * step, box.Min.Y, std::round(middle.Z) * step);
    const float edge = static_cast<float>(reach) * step;
    const Color color(122, 128, 142);
    lines_.Clear();
    for (int line = -reach; line <= reach; ++line) {
        const float offset = static_cast<float>(line) * step;
        lines_.AddLine(center + Vector3(offset, 0, -edge), center + Vector3(offset, 0, edge), color);
        lines_.AddLine(center + Vector3(-edge, 0, offset), center + Vector3(edge, 0, offset), color);
    }
    lines_.Draw(lens.View, lens.Projection);
}

void Picture::DrawOverlays(Session& session, const Lens& lens) {
    const Stage& stage = *session.GetStage();
    const std::span<const Object> all = stage.GetCopies();
    // In a large crowd, more lines than this would show nothing more.
    const auto each = static_cast<std::size_t>(all.front().GetBoneCount() + all.front().GetMeshCount()) + 1;
    const std::span<const Object> copies = all.first(std::clamp<std::size_t>(100000 / each, 1, all.size()));

    lines_.Clear();
    if (session.Look.Bounds) {
        for (const Object& copy : copies) lines_.AddBounds(copy, Color(130, 225, 140));
        lines_.Draw(lens.View, lens.Projection);
        lines_.Clear();
    }
    if (session.Look.Skeleton) {
        for (const Object& copy : copies) lines_.AddSkeleton(copy, Color(90, 230, 255));
    }
    if (const Selection& selected = session.Selected; selected.Bone >= 0) {
        const BoundingBox& rest = stage.GetModel().RestBounds;
        lines_.AddBox(MeasureSelection(stage, session.Tree, selected), Color(255, 176, 64));
        // A bone's scale would hide its axes, or fill the picture with them.
        const Matrix world = all[selected.Copy].GetBone(selected.Bone).GetWorld();
        const Matrix unscaled = Matrix::Invert(CameraData::GetView(world));
        lines_.AddAxes(unscaled, (rest.Max - rest.Min).Length() / 12);
    }
    lines_.Draw(lens.View, lens.Projection, {.OnTop = true});
}

std::filesystem::path Picture::Save(const std::filesystem::path& folder, const std::string& name) const {
    Image image{target_.GetWidth(), target_.GetHeight()};
    image.Pixels.resize(static_cast<std::size_t>(image.Width) * static_cast<std::size_t>(image.Height));
    target_.GetData(image.Pixels);
    // An effect may write any alpha, as a window ignores it.
    for (Color& pixel : image.Pixels) pixel.A = 255;
    for (int number = 1;; ++number) {
        std::filesystem::path path = folder / fmt::format("{}-{:03}.png", name, number);
        std::error_code unknown;
        if (std::filesystem::exists(std::filesystem::symlink_status(path, unknown))) continue;
        WriteFileAtomically(path.string(), EncodePng(image));
        return path;
    }
}

}  // namespace maquette::viewer
