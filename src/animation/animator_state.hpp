#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <vector>

#include "animation/clip_facts.hpp"
#include "animation/kernels.hpp"
#include "animation/playhead.hpp"
#include "animation/root_motion.hpp"
#include "maquette/animation/animator.hpp"

namespace maquette::detail {

/// A weight that goes evenly to its goal.
struct FadingWeight {
    float Value = 1;
    float Goal = 1;
    float SecondsLeft = 0;

    float After(double seconds) const {
        // Steps that add up to a fade's length must end it, although their sum is rounded.
        if (seconds >= SecondsLeft * (1 - 1e-3)) return Goal;
        return static_cast<float>(Value + (static_cast<double>(Goal) - Value) * seconds / SecondsLeft);
    }

    void Advance(float seconds) {
        Value = After(seconds);
        SecondsLeft = Value == Goal ? 0 : SecondsLeft - seconds;
    }
};

struct BlendMember {
    int Clip = 0;
    float Share = 1;  ///< Those of a track add up to 1.
};

/// A clip, a blend or nothing, which fades in over all the earlier tracks of its layer.
struct LayerTrack {
    Playhead Head;
    FadingWeight Weight;
    std::size_t FirstMember = 0;
    std::size_t MemberCount = 0;
};

struct AnimatorLayer {
    /// Oldest first, and never empty. The first has a weight of 1, and the last is the one last played.
    std::vector<LayerTrack> Tracks = std::vector<LayerTrack>(1);
    std::vector<BlendMember> Members;  ///< In the order of their tracks.
    std::vector<float> Mask;           ///< Empty, or as long as a plane of a pose.
    FadingWeight Weight;
    LayerMode Mode = LayerMode::Replace;

    std::span<const BlendMember> GetMembers(const LayerTrack& track) const {
        return std::span(Members).subspan(track.FirstMember, track.MemberCount);
    }

    bool IsEmpty() const { return Members.empty(); }

    void EraseTracks(std::size_t first, std::size_t count) {
        if (count == 0) return;
        const std::size_t firstMember = Tracks[first].FirstMember;
        const LayerTrack& last = Tracks[first + count - 1];
        const std::size_t memberCount = last.FirstMember + last.MemberCount - firstMember;
        const auto erase = [](auto& items, std::size_t from, std::size_t size) {
            const auto begin = items.begin() + static_cast<std::ptrdiff_t>(from);
            items.erase(begin, begin + static_cast<std::ptrdiff_t>(size));
        };
        erase(Members, firstMember, memberCount);
        erase(Tracks, first, count);
        for (LayerTrack& track : std::span(Tracks).subspan(first)) track.FirstMember -= memberCount;
        Tracks.front().Weight = {};
    }

    /// Mixes one value as Evaluate mixes poses, with the weights that there will be in `seconds`. `get` takes a
    /// playhead and one of its clips.
    template <class Value, class Get>
    Value Mix(const Value& beneath, float mask, double seconds, const Get& get) const {
        const float weight = Weight.After(seconds) * mask;
        if (weight == 0 || IsEmpty()) return beneath;
        const auto lerp = [](const Value& from, const Value& to, float amount) {
            return from * (1 - amount) + to * amount;
        };
        Value mixed = beneath;
        for (const LayerTrack& track : Tracks) {
            Value sum = track.MemberCount == 0 ? beneath : Value{};
            for (const BlendMember& member : GetMembers(track)) {
                if (member.Share > 0) sum = sum + get(track.Head, member.Clip) * member.Share;
            }
            mixed = lerp(mixed, sum, track.Weight.After(seconds));
        }
        return lerp(beneath, mixed, weight);
    }
};

struct MorphOverride {
    std::size_t Index = 0;  ///< Among the weights of all meshes.
    float Weight = 0;
};

/// All of an Animator that does more than play one clip with no events.
struct AnimatorState {
    std::vector<AnimatorLayer> Layers = std::vector<AnimatorLayer>(1);
    std::vector<AnimationEvent> Events;
    std::size_t EventRoom = 0;  ///< What Advance reserves, so that no later step of usual length allocates.
    std::vector<animation_kernels::BoneOverride> Bones;  ///< Ascending.
    std::vector<MorphOverride> Morphs;                   ///< Ascending.
    std::optional<MotionRoot> Root;
    RootStep RootMotion;

    const MorphOverride* FindMorph(std::size_t index) const {
        const auto found = std::ranges::lower_bound(Morphs, index, {}, &MorphOverride::Index);
        return found != Morphs.end() && found->Index == index ? &*found : nullptr;
    }
};

/// The private parts of the layer's public classes.
struct AnimationAccess {
    static const AnimatorState* GetState(const Animator& animator) { return animator.state_.get(); }
    static std::array<Pose, 5>& GetPoses(PoseScratch& scratch) { return scratch.poses_; }
    static ReachCache& GetReaches(const AnimationSet& animations) { return *animations.reaches_; }
    static const PackedClip& GetPacked(const AnimationClip& clip) { return *clip.packed_; }

    static const ClipFacts& GetFacts(const AnimationClip& clip) {
        return clip.facts_->Get(*clip.packed_, *clip.restPose_);
    }

    static animation_kernels::Hierarchy GetHierarchy(const Skeleton& skeleton) {
        return {skeleton.parents_, skeleton.composeOrder_.data(), skeleton.exactBones_,
                skeleton.exactTransforms_.data()};
    }

    static void KeepName(AnimationEvent& event, const AnimationClip& clip) { event.name_ = clip.events_; }
};

inline const AnimationClip& GetClipAt(const AnimationSet& animations, int clip) {
    return animations.GetClips()[static_cast<std::size_t>(clip)];
}

}  // namespace maquette::detail
