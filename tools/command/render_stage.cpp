#include "render_stage.hpp"

#include <algorithm>
#include <cmath>

#include "maquette/animation/posed_geometry.hpp"
#include "maquette/math/math_helper.hpp"
#include "posed_model.hpp"
#include "render_shadows.hpp"

namespace maquette::command {
namespace {

constexpr float TurntableSeconds = 4;

PlayOptions HoldAt(float time) { return {.Speed = 0, .StartTime = time, .Loop = false}; }

/// The exact box around what one copy shows, after turning it about +Y by `angle`.
std::optional<BoundingBox> MeasureShown(const Model& model, const ModelData& data, std::optional<int> clip, float time,
                                        float angle = 0) {
    const AnimationSet& animations = *model.GetAnimations();
    PosedModel pose(data, animations, clip, time);
    if (angle != 0) {
        const AffineMatrix turn = AffineMatrix::FromMatrix(Matrix::CreateRotationY(angle));
        for (AffineMatrix& bone : pose.Bones) bone = bone * turn;
    }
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

/// How far the box reaches from an upright axis, along X or Z.
float GetSideReach(const BoundingBox& box, const Vector3& axis) {
    return std::max({box.Max.X - axis.X, axis.X - box.Min.X, box.Max.Z - axis.Z, axis.Z - box.Min.Z});
}

/// `boxes` is not empty.
BoundingBox MergeBoxes(std::span<const BoundingBox> boxes) {
    BoundingBox all = boxes.front();
    for (const BoundingBox& box : boxes) all = BoundingBox::CreateMerged(all, box);
    return all;
}

/// A library's files that have no clips at all get a turntable, so that one run animates them all.
std::optional<int> ChooseClip(const ModelData& data, const RenderOptions& options) {
    if (data.Clips.empty() && options.Frames > 0 && WritesToFolder(options)) return std::nullopt;
    return ResolveChoice(data, "clip", data.Clips, options.Model.Clip);
}

}  // namespace

Choices::Choices(const ModelData& data, const RenderOptions& options)
    : Clip(ChooseClip(data, options)),
      Camera(ResolveChoice(data, "camera", data.Cameras, options.Camera.Name)),
      Variant(ResolveChoice(data, "variant", data.Variants, options.Model.Variant)) {}

Stage::Stage(Scene& scene, const GraphicsDevice& device, Model& model, const ModelData& data, const Choices& choices,
             const RenderOptions& options)
    : scene_(scene),
      model_(model),
      data_(data),
      choices_(choices),
      options_(options),
      duration_(choices.Clip ? data.Clips[static_cast<std::size_t>(*choices.Clip)].Duration : 0),
      turns_(options.Frames > 1 && duration_ == 0) {
    if (options.Shadows && !TurnOnShadows(model)) AddKeyLight(scene, device);
    const bool hasOwnTimes = choices.Clip && options.Instances > 1;
    const Grid grid(options.Instances, hasOwnTimes             ? MeasureSweep(model, data, *choices.Clip)
                                       : options.Instances > 1 ? MeasureShown(model, data, {}, 0)
                                                               : std::nullopt);
    for (int copy = 0; copy < options.Instances; ++copy) {
        copies_.push_back(scene.Spawn(model, Matrix::CreateTranslation(places_.emplace_back(grid.GetPosition(copy)))));
    }
    PoseCopies(0);
    std::vector<BoundingBox> boxes = MeasureCopies();
    const bool isCrowd = boxes.size() > LargestGroup;
    if (turns_ && !boxes.empty()) boxes = SetTurntable(boxes);

    if (options.Shadows && !boxes.empty()) {
        BoundingBox all = MergeBoxes(boxes);
        // The ground is where the lowest foot comes down, even if this pose is in mid-air.
        if (choices.Clip) {
            const float now = MeasureShown(model, data, choices.Clip, options.Model.Time).value_or(all).Min.Y;
            const float lowest = std::min(MeasureSweep(model, data, *choices.Clip).value_or(all).Min.Y, now);
            all.Min.Y = options.Frames > 1 && !isCrowd ? std::min(all.Min.Y, lowest) : lowest;
        }
        ground_ = AddGround(scene, device, all);
        for (BoundingBox& box : boxes) box = LeaveRoomForShadow(box);
    }
    const float aspectRatio = static_cast<float>(options.Width) / static_cast<float>(options.Height);
    if (!choices.Camera) camera_ = FrameCamera(options.Camera, boxes, isCrowd, ground_, aspectRatio);
}

Camera Stage::ShowFrame(int frame) {
    if (frame != frame_) PoseCopies(frame);
    if (!choices_.Camera) return camera_;
    const PosedModel first(data_, *model_.GetAnimations(), choices_.Clip, GetClipTime(0, frame));
    const CameraData& camera = first.Cameras[static_cast<std::size_t>(*choices_.Camera)];
    const Matrix placement = first.Bones[static_cast<std::size_t>(camera.Bone)].ToMatrix();
    return {CameraData::GetView(placement),
            camera.GetProjection(static_cast<float>(options_.Width) / static_cast<float>(options_.Height))};
}

float Stage::GetSeconds() const { return duration_ > 0 ? duration_ : TurntableSeconds; }

float Stage::GetClipTime(int copy, int frame) const {
    const float start = GetCopyTime(copy, options_.Model.Time, duration_);
    if (frame == 0 || duration_ == 0) return start;
    return static_cast<float>(std::fmod(start + double{duration_} * frame / options_.Frames, duration_));
}

void Stage::PoseCopies(int frame) {
    const float progress = frame == 0 ? 0 : static_cast<float>(frame) / static_cast<float>(options_.Frames);
    const Matrix turn = Matrix::CreateRotationY(progress * MathHelper::TwoPi) * Matrix::CreateTranslation(axis_);
    for (std::size_t copy = 0; copy < copies_.size(); ++copy) {
        if (turns_) copies_[copy].SetWorld(Matrix::CreateTranslation(places_[copy] - axis_) * turn);
        if (choices_.Clip) copies_[copy].Play(*choices_.Clip, HoldAt(GetClipTime(static_cast<int>(copy), frame)));
    }
    scene_.SetTime(options_.Model.Time + progress * GetSeconds());
    scene_.Update(0);
    frame_ = frame;
}

std::vector<BoundingBox> Stage::MeasureCopies() {
    const bool hasOwnTimes = choices_.Clip && copies_.size() > 1;
    // A few copies are worth measuring exactly. In a crowd the slack of a culling box does not show.
    const bool isRough = hasOwnTimes && copies_.size() > LargestGroup;
    std::vector<std::optional<BoundingBox>> sweeps(copies_.size());
    for (int frame = 0; frame < (turns_ ? 1 : std::max(options_.Frames, 1)); ++frame) {
        if (isRough && frame != frame_) PoseCopies(frame);
        std::optional<BoundingBox> own;
        for (std::size_t copy = 0; copy < copies_.size(); ++copy) {
            if (!isRough && (copy == 0 || hasOwnTimes)) {
                own = MeasureShown(model_, data_, choices_.Clip, GetClipTime(static_cast<int>(copy), frame));
            }
            if (isRough) own = copies_[copy].GetBounds();
            if (!own) continue;
            const Vector3 offset = isRough ? Vector3() : places_[copy];
            const BoundingBox box(own->Min + offset, own->Max + offset);
            sweeps[copy] = BoundingBox::CreateMerged(sweeps[copy].value_or(box), box);
        }
    }
    std::vector<BoundingBox> boxes;
    for (const std::optional<BoundingBox>& sweep : sweeps) {
        if (sweep) boxes.push_back(*sweep);
    }
    return boxes;
}

std::vector<BoundingBox> Stage::SetTurntable(std::span<const BoundingBox> boxes) {
    constexpr int sides = 32;
    constexpr float step = MathHelper::TwoPi / sides;
    const BoundingBox all = MergeBoxes(boxes);
    axis_ = (all.Min + all.Max) / 2;
    float radius = std::hypot(all.Max.X - axis_.X, all.Max.Z - axis_.Z);
    if (copies_.size() == 1) {
        // A round model reaches less far than its box's corners. Each turned box gives its reach in four directions.
        float reach = GetSideReach(all, axis_);
        for (int side = 1; side < sides / 4; ++side) {
            const float angle = step * static_cast<float>(side);
            const BoundingBox turned = MeasureShown(model_, data_, choices_.Clip, 0, angle).value_or(all);
            reach = std::max(reach, GetSideReach(turned, Vector3::Transform(axis_, Matrix::CreateRotationY(angle))));
        }
        radius = std::min(radius, reach / std::cos(step / 2));
    }
    std::vector<BoundingBox> edges;
    edges.reserve(sides);
    for (int side = 0; side < sides; ++side) {
        const float angle = step * static_cast<float>(side);
        const Vector3 at = axis_ + Vector3(std::cos(angle), 0, std::sin(angle)) * (radius / std::cos(step / 2));
        edges.emplace_back(Vector3(at.X, all.Min.Y, at.Z), Vector3(at.X, all.Max.Y, at.Z));
    }
    return edges;
}

}  // namespace maquette::command
