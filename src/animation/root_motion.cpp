#include "animation/root_motion.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "animation/animator_state.hpp"
#include "animation/pose_layout.hpp"
#include "maquette/core/exception.hpp"

namespace maquette::detail {
namespace {

/// Where the movements of several clips are mixed, a step is cut into slices about this long.
constexpr double SliceSeconds = 1.0 / 50;
constexpr double MaxSlices = 1024;
/// Keeps the movement of an absurd step finite.
constexpr double MaxMotionLaps = 1e12;

std::complex<double> ToTurn(double yaw) { return yaw == 0 ? 1 : std::polar(1.0, yaw); }

/// As the product of their matrices.
RootStep Chain(const RootStep& first, const RootStep& second) {
    return {first.Yaw + second.Yaw, first.Across * ToTurn(second.Yaw) + second.Across, first.Up + second.Up};
}

RootStep Undo(const RootStep& step) { return {-step.Yaw, -step.Across * ToTurn(-step.Yaw), -step.Up}; }

RootStep Repeat(RootStep step, double times) {
    RootStep all;
    for (auto left = static_cast<std::uint64_t>(std::min(times, MaxMotionLaps)); left > 0; left /= 2) {
        if (left % 2 == 1) all = Chain(all, step);
        step = Chain(step, step);
    }
    return all;
}

bool MovesRoot(const MotionRoot& root, const ClipFacts& clip) {
    return clip.Animates(clip.GetSlot(PoseLayout::Translation, root.Bone));
}

bool TurnsRoot(const MotionRoot& root, const ClipFacts& clip) {
    return root.Options.Turn && clip.Animates(clip.GetSlot(PoseLayout::Rotation, root.Bone));
}

/// How far a rotation of the root has turned about Up since the clip's start, in its parent's space.
float FindTwist(const MotionRoot& root, const ClipFacts& clip, const Quaternion& rotation) {
    const Quaternion change = rotation * Quaternion::Conjugate(clip.SampleRotation(root.Bone, 0));
    return 2 * std::atan2(Vector3::Dot({change.X, change.Y, change.Z}, Vector3::Normalize(root.Up)), change.W);
}

/// The movement from the clip's start to a time. It turns about where the root starts.
RootStep FindPlace(const MotionRoot& root, const ClipFacts& clip, float seconds) {
    const Vector3 start = root.Parent.Transform(clip.SampleTranslation(root.Bone, 0));
    const Vector3 now = root.Parent.Transform(clip.SampleTranslation(root.Bone, seconds));
    RootStep place{.Up = root.Options.Vertical ? static_cast<double>(now.Y) - start.Y : 0};
    if (TurnsRoot(root, clip)) {
        place.Yaw = FindTwist(root, clip, clip.SampleRotation(root.Bone, seconds));
        if (root.Parent.Determinant() < 0) place.Yaw = -place.Yaw;
    }
    place.Across = std::complex<double>(now.Z, now.X) - std::complex<double>(start.Z, start.X) * ToTurn(place.Yaw);
    return place;
}

RootStep FindClipMotion(const MotionRoot& root, const AnimationClip& clip, const Playhead& head, const Travel& travel) {
    const ClipFacts& facts = AnimationAccess::GetFacts(clip);
    RootStep step = FindPlace(root, facts, ToClipTime(head, travel.To, clip));
    if (travel.Wraps > 0) {
        const RootStep lap = FindPlace(root, facts, clip.GetDuration());
        step = Chain(step, Repeat(travel.IsForward ? lap : Undo(lap), travel.Wraps));
    }
    step = Chain(step, Undo(FindPlace(root, facts, ToClipTime(head, travel.From, clip))));
    step.Yaw = std::remainder(step.Yaw, 2 * std::numbers::pi);
    return step;
}

/// Of the slice that starts `from` seconds ahead.
RootStep MixSlice(const AnimationSet& animations, const AnimatorState& state, double from, double seconds) {
    const MotionRoot& root = *state.Root;
    RootStep mixed;
    for (const AnimatorLayer& layer : state.Layers) {
        if (layer.Mode != LayerMode::Replace) continue;
        const float mask = layer.Mask.empty() ? 1 : layer.Mask[static_cast<std::size_t>(root.Bone)];
        mixed = layer.Mix(mixed, mask, from + seconds / 2, [&](Playhead head, int index) {
            const AnimationClip& clip = GetClipAt(animations, index);
            const ClipFacts& facts = AnimationAccess::GetFacts(clip);
            if (!MovesRoot(root, facts) && !TurnsRoot(root, facts)) return mixed;
            Move(head, from);
            const Travel travel = Move(head, seconds);
            return FindClipMotion(root, clip, head, travel);
        });
    }
    return mixed;
}

}  // namespace

Matrix RootStep::ToMatrix() const {
    const auto cosine = static_cast<float>(std::cos(Yaw));
    const auto sine = static_cast<float>(std::sin(Yaw));
    const Vector3 move(static_cast<float>(Across.imag()), static_cast<float>(Up), static_cast<float>(Across.real()));
    return {cosine, 0, -sine, 0, 0, 1, 0, 0, sine, 0, cosine, 0, move.X, move.Y, move.Z, 1};
}

MotionRoot::MotionRoot(const Skeleton& skeleton, int bone, const RootMotionOptions& options)
    : Bone(bone), Options(options) {
    const int parent = skeleton.GetParents()[static_cast<std::size_t>(bone)];
    if (parent >= 0) Parent = skeleton.GetRestTransforms()[static_cast<std::size_t>(parent)];
    Up = Vector3::Cross({Parent.Z.X, Parent.Z.Y, Parent.Z.Z}, {Parent.X.X, Parent.X.Y, Parent.X.Z}) /
         Parent.Determinant();
    if (!std::isnormal(Up.LengthSquared())) {
        throw ArgumentException(fmt::format("The bone \"{}\" can give no root motion: its parent is scaled to nothing.",
                                            skeleton.GetBoneName(bone)));
    }
}

void MotionRoot::Remove(const ClipFacts& clip, Pose& pose) const {
    const auto write = [&](std::size_t plane, std::initializer_list<float> values) {
        for (const float value : values) PoseLayout::GetPlanes(pose)[clip.GetSlot(plane++, Bone)] = value;
    };
    if (MovesRoot(*this, clip)) {
        Vector3 place = clip.SampleTranslation(Bone, 0);
        if (!Options.Vertical) {
            place += Up * Vector3::Dot(pose.GetTranslation(Bone) - place, {Parent.Y.X, Parent.Y.Y, Parent.Y.Z});
        }
        write(PoseLayout::Translation, {place.X, place.Y, place.Z});
    }
    if (TurnsRoot(*this, clip)) {
        const Quaternion rotation = pose.GetRotation(Bone);
        const Quaternion left =
            Quaternion::CreateFromAxisAngle(Vector3::Normalize(Up), -FindTwist(*this, clip, rotation)) * rotation;
        write(PoseLayout::Rotation, {left.X, left.Y, left.Z, left.W});
    }
}

RootStep FindRootMotion(const AnimationSet& animations, const AnimatorState& state, double seconds) {
    // Steps can be averaged whole only while the weights hold still, and turns only if there is one clip in full.
    double fadeSeconds = 0;
    bool mixes = false;
    for (const AnimatorLayer& layer : state.Layers) {
        if (layer.Mode != LayerMode::Replace || layer.IsEmpty()) continue;
        fadeSeconds = std::max<double>({fadeSeconds, layer.Weight.SecondsLeft, layer.Tracks.back().Weight.SecondsLeft});
        mixes = mixes || layer.Tracks.back().MemberCount > 1 || &layer != state.Layers.data();
    }
    RootStep all;
    const auto add = [&](double from, double length, bool sliced) {
        if (length <= 0) return;
        const int count = sliced ? static_cast<int>(std::min(std::ceil(length / SliceSeconds), MaxSlices)) : 1;
        for (int slice = 0; slice < count; ++slice) {
            all = Chain(MixSlice(animations, state, from + length * slice / count, length / count), all);
        }
    };
    fadeSeconds = std::min(fadeSeconds, seconds);
    add(0, fadeSeconds, true);
    add(fadeSeconds, seconds - fadeSeconds, mixes && state.Root->Options.Turn);
    return all;
}

}  // namespace maquette::detail
