#include "render_stage.hpp"

#include <algorithm>
#include <cmath>

#include "maquette/animation/posed_geometry.hpp"
#include "posed_model.hpp"
#include "render_shadows.hpp"

namespace maquette::command {
namespace {

PlayOptions HoldAt(float time) { return {.Speed = 0, .StartTime = time, .Loop = false}; }

/// The exact box around what one copy shows.
std::optional<BoundingBox> MeasureShown(const Model& model, const ModelData& data, std::optional<int> clip,
                                        float time) {
    const AnimationSet& animations = *model.GetAnimations();
    const PosedModel pose(data, animations, clip, time);
    std::optional<ModelData> trimmed;
    for (std::size_t mesh = 0; mesh < data.Meshes.size(); ++mesh) {
        if (pose.Shows(data.Meshes[mesh])) continue;
        if (!trimmed) trimmed = data;
        trimmed->Meshes[mesh].PartCount = 0;
    }
    return MeasureGeometry(trimmed ? *trimmed : data, animations, pose.Bones, pose.MorphWeights).Bounds;
}

/// Steps of the golden ratio spread any number of copies evenly over the clip, with neighbours far apart.
float GetCopyTime(int copy, float firstTime, float duration) {
    const float start = std::clamp(firstTime, 0.0F, duration);
    if (copy == 0 || duration == 0) return start;
    return static_cast<float>(std::fmod(start + copy * 0.6180339887498949 * duration, duration));
}

/// The room that a copy takes up in the course of its clip.
std::optional<BoundingBox> MeasureSweep(const Model& model, const ModelData& data, int clip) {
    constexpr int steps = 8;
    const float duration = data.Clips[static_cast<std::size_t>(clip)].Duration;
    std::optional<BoundingBox> sweep;
    for (int step = 0; step <= steps; ++step) {
        const auto bounds = MeasureShown(model, data, clip, duration * static_cast<float>(step) / steps);
        if (bounds) sweep = BoundingBox::CreateMerged(sweep.value_or(*bounds), *bounds);
    }
    return sweep;
}

/// Rows of about equal length and depth on the ground, centred on the origin. The front row is filled first.
class Grid {
public:
    Grid(int count, const std::optional<BoundingBox>& copy) {
        const Vector3 size = copy ? copy->Max - copy->Min : Vector3();
        const float largest = std::max({size.X, size.Y, size.Z});
        // Thin and flat things get more room than their footprint, so that each can be told from the next.
        const auto step = [largest](float extent) {
            return largest > 0 ? std::max(extent * 1.15F, largest * 0.4F) : 1;
        };
        stepX_ = step(size.X);
        stepZ_ = step(size.Z);
        columns_ =
            std::clamp(static_cast<int>(std::ceil(std::sqrt(static_cast<float>(count) * stepZ_ / stepX_))), 1, count);
        rows_ = (count + columns_ - 1) / columns_;
    }

    Vector3 GetPosition(int copy) const {
        const int row = copy / columns_;
        return {(static_cast<float>(copy % columns_) - static_cast<float>(columns_ - 1) / 2) * stepX_, 0,
                (static_cast<float>(rows_ - 1) / 2 - static_cast<float>(row)) * stepZ_};
    }

private:
    float stepX_;
    float stepZ_;
    int columns_;
    int rows_;
};

/// Returns the box around each copy that shows anything.
std::vector<BoundingBox> SpawnCopies(Scene& scene, const Model& model, const ModelData& data, const Choices& choices,
                                     const RenderOptions& options) {
    const bool moves = choices.Clip && options.Instances > 1;
    const std::optional<BoundingBox> room =
        moves ? MeasureSweep(model, data, *choices.Clip) : MeasureShown(model, data, choices.Clip, options.Model.Time);
    const Grid grid(options.Instances, room);
    std::vector<Object> copies;
    for (int copy = 0; copy < options.Instances; ++copy) {
        Object object = scene.Spawn(model, Matrix::CreateTranslation(grid.GetPosition(copy)));
        if (choices.Clip) {
            const float duration = data.Clips[static_cast<std::size_t>(*choices.Clip)].Duration;
            object.Play(*choices.Clip, HoldAt(GetCopyTime(copy, options.Model.Time, duration)));
        }
        copies.push_back(std::move(object));
    }
    scene.Update(0);

    std::vector<BoundingBox> boxes;
    for (const Object& object : copies) {
        // A few copies are worth measuring exactly. In a crowd the slack of a culling box does not show.
        if (moves && copies.size() > LargestGroup) {
            if (const std::optional<BoundingBox> box = object.GetBounds()) boxes.push_back(*box);
            continue;
        }
        const std::optional<BoundingBox> box = moves ? MeasureShown(model, data, choices.Clip, object.GetTime()) : room;
        if (box) boxes.emplace_back(box->Min + object.GetPosition(), box->Max + object.GetPosition());
    }
    return boxes;
}

}  // namespace

Choices::Choices(const ModelData& data, const RenderOptions& options)
    : Clip(ResolveChoice(data, "clip", data.Clips, options.Model.Clip)),
      Camera(ResolveChoice(data, "camera", data.Cameras, options.Camera.Name)),
      Variant(ResolveChoice(data, "variant", data.Variants, options.Model.Variant)) {}

Stage SetStage(Scene& scene, const GraphicsDevice& device, Model model, const ModelData& data, const Choices& choices,
               const RenderOptions& options) {
    if (options.Shadows && !TurnOnShadows(model)) AddKeyLight(scene, device);
    std::vector<BoundingBox> boxes = SpawnCopies(scene, model, data, choices, options);

    std::optional<BoundingBox> ground;
    if (options.Shadows && !boxes.empty()) {
        BoundingBox all = boxes.front();
        for (const BoundingBox& box : boxes) all = BoundingBox::CreateMerged(all, box);
        // The ground is where the lowest foot comes down, even if this pose is in mid-air.
        if (choices.Clip) {
            const float now = MeasureShown(model, data, choices.Clip, options.Model.Time).value_or(all).Min.Y;
            all.Min.Y = std::min(MeasureSweep(model, data, *choices.Clip).value_or(all).Min.Y, now);
        }
        ground = AddGround(scene, device, all);
        for (BoundingBox& box : boxes) box = LeaveRoomForShadow(box);
    }

    const float aspectRatio = static_cast<float>(options.Width) / static_cast<float>(options.Height);
    if (!choices.Camera) return {FrameCamera(options.Camera, boxes, ground, aspectRatio), ground.has_value()};
    const PosedModel first(data, *model.GetAnimations(), choices.Clip, options.Model.Time);
    const CameraData& camera = first.Cameras[static_cast<std::size_t>(*choices.Camera)];
    const Matrix placement = first.Bones[static_cast<std::size_t>(camera.Bone)].ToMatrix();
    return {{CameraData::GetView(placement), camera.GetProjection(aspectRatio)}, ground.has_value()};
}

}  // namespace maquette::command
