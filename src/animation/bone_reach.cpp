#include "animation/bone_reach.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <limits>

#include "animation/animator_state.hpp"
#include "animation/pose_layout.hpp"
#include "animation/property_layout.hpp"

namespace maquette::detail {
namespace {

using animation_kernels::BoneOverride;

constexpr std::size_t MaxSharedReaches = 256;
/// Over all of them. A huge skeleton keeps fewer, but enough for some fades and layers.
constexpr std::size_t MaxSharedBones = std::size_t{1} << 20;
constexpr std::size_t MinSharedReaches = 8;

/// How a clip takes part in a pose. Layer 0 starts from nothing, and the others from what is beneath them.
enum class ClipRole : std::uint8_t { Base, Replace, Additive, AdditiveFromRest };

/// Visits every clip that can show, from the lowest layer up. On layer 0, -1 is the rest pose.
template <class Visit>
void ForEachClip(const Animator& animator, const Visit& visit) {
    const AnimatorState* state = AnimationAccess::GetState(animator);
    if (state == nullptr) return visit(animator.GetClip(), ClipRole::Base);
    const AnimatorLayer& base = state->Layers[0];
    if (std::ranges::count(base.Tracks, 0U, &LayerTrack::MemberCount) > 0) visit(-1, ClipRole::Base);
    for (const BlendMember& member : base.Members) visit(member.Clip, ClipRole::Base);
    for (const AnimatorLayer& layer : std::span(state->Layers).subspan(1)) {
        if (layer.Weight.Value == 0 && layer.Weight.Goal == 0) continue;
        const auto role = static_cast<ClipRole>(static_cast<int>(layer.Mode) + 1);
        for (const BlendMember& member : layer.Members) visit(member.Clip, role);
    }
}

/// Every mix is a weighted mean, so it stays in the range of what it mixes. `get` gives a clip's own range.
template <class Get>
ValueRange MixRanges(const Animator& animator, std::size_t slot, float rest, const Get& get) {
    ValueRange all{std::numeric_limits<float>::max(), std::numeric_limits<float>::lowest()};
    const auto include = [&all](ValueRange range) {
        all = {std::min(all.Low, range.Low), std::max(all.High, range.High)};
    };
    ForEachClip(animator, [&](int clip, ClipRole role) {
        const ClipFacts* facts =
            clip < 0 ? nullptr : &AnimationAccess::GetFacts(GetClipAt(animator.GetAnimations(), clip));
        if (facts == nullptr || !facts->Animates(slot)) {
            if (role == ClipRole::Base) include({rest, rest});
        } else if (role <= ClipRole::Replace) {
            include(get(*facts));
        } else {
            const float reference = role == ClipRole::Additive ? facts->GetStart(slot) : rest;
            const ValueRange range = facts->GetRange(slot);
            include({all.Low + (range.Low - reference), all.High + (range.High - reference)});
        }
    });
    return all;
}

ValueRange MixRanges(const Animator& animator, std::size_t slot, float rest) {
    return MixRanges(animator, slot, rest, [slot](const ClipFacts& facts) { return facts.GetRange(slot); });
}

float GetFarthest(const BoundingBox& box) { return Vector3::Max(box.Max, -box.Min).Length(); }

Vector3 GetOrigin(const AffineMatrix& transform) { return {transform.X.W, transform.Y.W, transform.Z.W}; }

/// Up to the next float that has only this many bits of fraction.
float RoundUpTo(int bits, float value) {
    const std::uint32_t dropped = (1U << (23 - bits)) - 1;
    if (!(value < 1e30F)) return std::numeric_limits<float>::infinity();
    return std::bit_cast<float>((std::bit_cast<std::uint32_t>(value) + dropped) & ~dropped);
}

/// An override as any rotation with a rounded stretch and shift, so that one which changes each frame keeps its key.
struct OverrideSize {
    float Stretch;
    float Shift;  ///< From the bone's place at rest, if it replaces the transform.
};

OverrideSize MeasureOverride(const Skeleton& skeleton, const BoneOverride& change) {
    const Vector3 rest = skeleton.GetRestPose().GetTranslation(change.Bone);
    const float shift = (GetOrigin(change.Transform) - (change.IsOffset ? Vector3() : rest)).Length();
    // The factor keeps rotations, whose stretch is 1 but for rounding, on one side of a step.
    return {RoundUpTo(5, BoundStretch(change.Transform) * 1.001F), RoundUpTo(1, std::max(shift, rest.Length() / 64))};
}

/// Visits the words that say all that the reach of the bones depends on.
template <class Visit>
void ForEachKeyWord(const Animator& animator, const Visit& visit) {
    constexpr std::uint32_t rootMark = 4;
    constexpr std::uint32_t overrideMark = 6;
    const auto visitMarked = [&](int index, std::uint32_t mark) {
        visit(static_cast<std::uint32_t>(index) * 8 + mark);
    };
    ForEachClip(animator, [&](int clip, ClipRole role) { visitMarked(clip + 1, static_cast<std::uint32_t>(role)); });
    const AnimatorState* state = AnimationAccess::GetState(animator);
    if (state == nullptr) return;
    if (state->Root) visitMarked(state->Root->Bone, rootMark + (state->Root->Options.Vertical ? 1 : 0));
    for (const BoneOverride& change : state->Bones) {
        const OverrideSize size = MeasureOverride(animator.GetAnimations().GetSkeleton(), change);
        visitMarked(change.Bone, overrideMark + (change.IsOffset ? 1 : 0));
        visit(std::bit_cast<std::uint32_t>(size.Stretch) | std::bit_cast<std::uint32_t>(size.Shift) >> 16);
    }
}

/// The words of a key, without allocating unless there are very many.
class ReachKey {
public:
    explicit ReachKey(const Animator& animator) {
        ForEachKeyWord(animator, [this](std::uint32_t word) {
            if (size_ < first_.size()) first_[size_] = word;
            ++size_;
            hash_ = (hash_ ^ word) * 0x100000001B3U;
        });
    }

    std::uint64_t GetHash() const { return hash_; }

    bool Matches(const Animator& animator, std::span<const std::uint32_t> words) const {
        if (words.size() != size_) return false;
        if (size_ <= first_.size()) return std::equal(words.begin(), words.end(), first_.begin());
        bool same = true;
        auto next = words.begin();
        ForEachKeyWord(animator, [&](std::uint32_t word) { same = *next++ == word && same; });
        return same;
    }

private:
    std::array<std::uint32_t, 16> first_{};
    std::size_t size_ = 0;
    std::uint64_t hash_ = 0xCBF29CE484222325U;
};

/// Finds the reach of bones in their parents' spaces.
class LocalReachFinder {
public:
    explicit LocalReachFinder(const Animator& animator)
        : animator_(animator),
          skeleton_(animator.GetAnimations().GetSkeleton()),
          state_(AnimationAccess::GetState(animator)),
          stride_(PoseLayout::GetStride(skeleton_.GetRestPose())) {}

    BoneReach Find(int bone) const {
        BoneReach reach = FindAnimated(bone);
        if (state_ == nullptr) return reach;
        const auto change = std::ranges::lower_bound(state_->Bones, bone, {}, &BoneOverride::Bone);
        if (change == state_->Bones.end() || change->Bone != bone) return reach;
        const OverrideSize size = MeasureOverride(skeleton_, *change);
        if (change->IsOffset) return {reach.Origin, size.Shift * reach.Stretch, size.Stretch * reach.Stretch, false};
        const Vector3 rest = skeleton_.GetRestPose().GetTranslation(bone);
        return {{rest, rest}, size.Shift, size.Stretch, false};
    }

private:
    std::size_t GetSlot(std::size_t plane, int bone) const { return plane * stride_ + static_cast<std::size_t>(bone); }
    float GetRest(std::size_t slot) const { return PoseLayout::GetPlanes(skeleton_.GetRestPose())[slot]; }

    ValueRange GetRange(std::size_t plane, int bone) const {
        const std::size_t slot = GetSlot(plane, bone);
        const bool isRoot = state_ != nullptr && state_->Root && state_->Root->Bone == bone;
        if (!isRoot || plane >= PoseLayout::Scale) return MixRanges(animator_, slot, GetRest(slot));
        return MixRanges(animator_, slot, GetRest(slot),
                         [&](const ClipFacts& clip) { return GetRootRange(clip, plane); });
    }

    /// What MotionRoot::Remove leaves of one axis of the root's translation.
    ValueRange GetRootRange(const ClipFacts& clip, std::size_t axis) const {
        const MotionRoot& root = *state_->Root;
        const float up = root.Options.Vertical ? 0 : std::array{root.Up.X, root.Up.Y, root.Up.Z}[axis];
        const std::array toHeight{root.Parent.Y.X, root.Parent.Y.Y, root.Parent.Y.Z};
        const float start = clip.GetStart(GetSlot(axis, root.Bone));
        ValueRange left{start, start};
        for (std::size_t from = 0; from < toHeight.size(); ++from) {
            const std::size_t slot = GetSlot(PoseLayout::Translation + from, root.Bone);
            const float one = (clip.GetRange(slot).Low - clip.GetStart(slot)) * toHeight[from] * up;
            const float other = (clip.GetRange(slot).High - clip.GetStart(slot)) * toHeight[from] * up;
            left = {left.Low + std::min(one, other), left.High + std::max(one, other)};
        }
        return left;
    }

    BoundingBox GetBox(std::size_t plane, int bone) const {
        const std::array ranges{GetRange(plane, bone), GetRange(plane + 1, bone), GetRange(plane + 2, bone)};
        return {{ranges[0].Low, ranges[1].Low, ranges[2].Low}, {ranges[0].High, ranges[1].High, ranges[2].High}};
    }

    bool IsAnimated(int bone) const {
        bool animated = false;
        ForEachClip(animator_, [&](int clip, ClipRole) {
            animated = animated || (clip >= 0 && AnimationAccess::GetFacts(GetClipAt(animator_.GetAnimations(), clip))
                                                     .Animates(GetSlot(PoseLayout::Animated, bone)));
        });
        return animated;
    }

    BoneReach FindAnimated(int bone) const {
        const BoundingBox scale = GetBox(PoseLayout::Scale, bone);
        const BoundingBox axis = GetBox(PoseLayout::Rotation, bone);
        const ValueRange w = GetRange(PoseLayout::Rotation + 3, bone);
        const Vector3 largest = Vector3::Max(scale.Max, -scale.Min);
        BoneReach reach{.Origin = GetBox(PoseLayout::Translation, bone),
                        .Stretch = std::max({largest.X, largest.Y, largest.Z}),
                        .IsSteady = scale.Min == scale.Max && axis.Min == axis.Max && w.Low == w.High};
        if (reach.IsSteady) {
            reach.Linear =
                AffineMatrix::FromMatrix(Matrix::CreateScale(scale.Min) *
                                         Matrix::CreateFromQuaternion({axis.Min.X, axis.Min.Y, axis.Min.Z, w.Low}));
        }
        const animation_kernels::Hierarchy hierarchy = AnimationAccess::GetHierarchy(skeleton_);
        const auto found = std::ranges::lower_bound(hierarchy.ExactBones, bone);
        if (found == hierarchy.ExactBones.end() || *found != bone) return reach;

        AffineMatrix exact = hierarchy.ExactTransforms[found - hierarchy.ExactBones.begin()];
        const Vector3 origin = GetOrigin(exact);
        exact.X.W = exact.Y.W = exact.Z.W = 0;
        if (!IsAnimated(bone)) return {{origin, origin}, 0, BoundStretch(exact), true, exact};
        return {{Vector3::Min(reach.Origin.Min, origin), Vector3::Max(reach.Origin.Max, origin)},
                0,
                std::max(reach.Stretch, BoundStretch(exact)),
                false};
    }

    const Animator& animator_;
    const Skeleton& skeleton_;
    const AnimatorState* state_;
    std::size_t stride_;
};

BoneReach Attach(const BoneReach& local, const BoneReach& parent) {
    BoneReach reach{parent.Origin, parent.Radius + local.Radius * parent.Stretch, local.Stretch * parent.Stretch,
                    local.IsSteady && parent.IsSteady};
    if (parent.IsSteady) {
        reach.Origin = parent.Sweep(local.Origin);
    } else {
        reach.Radius += GetFarthest(local.Origin) * parent.Stretch;
    }
    if (reach.IsSteady) {
        reach.Linear = local.Linear * parent.Linear;
        reach.Stretch = std::min(reach.Stretch, BoundStretch(reach.Linear));
    }
    return reach;
}

bool AnimatesVisibility(const Animator& animator) {
    const Skeleton& skeleton = animator.GetAnimations().GetSkeleton();
    bool animates = false;
    ForEachClip(animator, [&](int clip, ClipRole) {
        if (clip < 0) return;
        const ClipFacts& facts = AnimationAccess::GetFacts(GetClipAt(animator.GetAnimations(), clip));
        for (const AnimatedProperty& property : PropertyLayout::GetAll(skeleton.GetProperties())) {
            const std::size_t slot = facts.GetScalarSlot(skeleton.GetRestMorphWeights().size() + property.FirstValue);
            animates = animates || (property.Kind == ChannelKind::Visibility && facts.Animates(slot));
        }
    });
    return animates;
}

}  // namespace

BoundingBox BoneReach::Sweep(const BoundingBox& box) const {
    if (IsSteady) {
        const BoundingBox turned = Linear.Transform(box);
        return {Origin.Min + turned.Min, Origin.Max + turned.Max};
    }
    const Vector3 margin(Radius + Stretch * GetFarthest(box));
    return {Origin.Min - margin, Origin.Max + margin};
}

BoundingBox BoneReach::Sweep(const BoundingBox& box, const AffineMatrix& toBone) const {
    if (IsSteady) {
        const BoundingBox turned = (toBone * Linear).Transform(box);
        return {Origin.Min + turned.Min, Origin.Max + turned.Max};
    }
    float farthest = 0;
    for (const Vector3& corner : box.GetCorners()) farthest = std::max(farthest, toBone.Transform(corner).Length());
    const Vector3 margin(Radius + Stretch * farthest);
    return {Origin.Min - margin, Origin.Max + margin};
}

SharedReach* ReachCache::Find(const Animator& animator) {
    const ReachKey key(animator);
    for (std::size_t index = 0; index < hashes_.size(); ++index) {
        if (hashes_[index] == key.GetHash() && key.Matches(animator, reaches_[index].Key)) return &reaches_[index];
    }
    return nullptr;
}

SharedReach& ReachCache::Get(const Animator& animator) {
    if (SharedReach* found = Find(animator)) return *found;
    const std::span<const int> parents = animator.GetAnimations().GetSkeleton().GetParents();
    const std::size_t most = std::clamp(MaxSharedBones / (parents.size() + 1), MinSharedReaches, MaxSharedReaches);
    const std::size_t index = reaches_.size() < most ? reaches_.size() : oldest_++ % most;
    if (index == reaches_.size()) reaches_.emplace_back();
    hashes_.resize(reaches_.size());
    SharedReach& reach = reaches_[index];
    // The key comes last, so that nothing matches an entry that was left half made.
    reach.Key.clear();
    reach.Skins.clear();
    reach.Bones.clear();
    reach.AnimatesVisibility = AnimatesVisibility(animator);
    reach.Bones.reserve(parents.size());
    const LocalReachFinder finder(animator);
    for (const int parent : parents) {
        const BoneReach local = finder.Find(static_cast<int>(reach.Bones.size()));
        reach.Bones.push_back(parent < 0 ? local : Attach(local, reach.Bones[static_cast<std::size_t>(parent)]));
    }
    ForEachKeyWord(animator, [&](std::uint32_t word) { reach.Key.push_back(word); });
    hashes_[index] = ReachKey(animator).GetHash();
    return reach;
}

ValueRange FindMorphRange(const Animator& animator, std::size_t index) {
    const AnimatorState* state = AnimationAccess::GetState(animator);
    if (const MorphOverride* held = state != nullptr ? state->FindMorph(index) : nullptr) {
        return {held->Weight, held->Weight};
    }
    const Pose& rest = animator.GetAnimations().GetSkeleton().GetRestPose();
    return MixRanges(animator, PoseLayout::GetStride(rest) * PoseLayout::PlaneCount + index,
                     rest.GetMorphWeights()[index]);
}

float BoundStretch(const AffineMatrix& m) {
    // The largest absolute row sum of a Gram matrix bounds its largest eigenvalue (Gershgorin).
    const auto bound = [](const Vector3& a, const Vector3& b, const Vector3& c) {
        const float ab = std::abs(Vector3::Dot(a, b));
        const float ac = std::abs(Vector3::Dot(a, c));
        const float bc = std::abs(Vector3::Dot(b, c));
        return std::max({a.LengthSquared() + ab + ac, b.LengthSquared() + ab + bc, c.LengthSquared() + ac + bc});
    };
    return std::sqrt(std::min(bound({m.X.X, m.X.Y, m.X.Z}, {m.Y.X, m.Y.Y, m.Y.Z}, {m.Z.X, m.Z.Y, m.Z.Z}),
                              bound({m.X.X, m.Y.X, m.Z.X}, {m.X.Y, m.Y.Y, m.Z.Y}, {m.X.Z, m.Y.Z, m.Z.Z})));
}

}  // namespace maquette::detail
