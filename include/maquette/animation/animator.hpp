#pragma once

#include <array>
#include <initializer_list>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "maquette/animation/affine_matrix.hpp"
#include "maquette/animation/animation_event.hpp"
#include "maquette/animation/animation_set.hpp"
#include "maquette/animation/animator_options.hpp"
#include "maquette/animation/name_or_index.hpp"
#include "maquette/animation/pose.hpp"

namespace maquette {

namespace detail {
struct AnimatorState;

/// The clock of a clip or a blend.
struct Playhead {
    double Position = 0;  ///< From 0 to Length.
    float Length = 0;     ///< The duration of its longest clip. It never changes, so neither do the places of events.
    float Duration = 0;   ///< The seconds that one lap takes at a speed of 1.
    float Speed = 0;
    int Clip = -1;  ///< The heaviest.
    bool Loop = false;
    bool IsFresh = false;  ///< It was put here, and has yet to fire the events at this very place.
};
}  // namespace detail

/// Working memory for Animator::Evaluate. Keep one for each thread. It serves any skeleton, and stops allocating once
/// it has met the largest.
class PoseScratch {
private:
    friend struct detail::AnimationAccess;

    std::array<Pose, 5> poses_;
};

/// What one object is playing. It holds clocks and no pose, so advancing it is cheap and evaluating it is optional.
/// A copy plays on by itself, and keeps the AnimationSet alive too. Fades are in seconds.
///
/// A call that throws changes nothing. An unknown name throws KeyNotFoundException, which lists the names. An index or
/// a layer that does not exist, or a number that is out of its range or not finite, throws ArgumentOutOfRangeException.
class Animator {
public:
    /// Starts at rest. Throws ArgumentNullException.
    explicit Animator(std::shared_ptr<const AnimationSet> animations);
    Animator(const Animator& other);
    Animator(Animator&& other) noexcept;
    Animator& operator=(const Animator& other);
    Animator& operator=(Animator&& other) noexcept;
    ~Animator();

    const AnimationSet& GetAnimations() const { return *animations_; }

    /// Starts a clip, fading from whatever its layer shows now, which plays on meanwhile.
    void Play(NameOrIndex clip, const PlayOptions& options = {});
    /// Starts several clips as one. They keep the same phase, and a lap takes the weighted mean of their durations.
    /// Throws ArgumentException unless some weight is above 0.
    void PlayBlend(std::span<const WeightedClip> clips, const PlayOptions& options = {});
    void PlayBlend(std::initializer_list<WeightedClip> clips, const PlayOptions& options = {}) {
        PlayBlend(std::span(clips), options);
    }
    /// One for each clip of the blend that the layer plays, whose phase stays. It does not allocate. Throws
    /// ArgumentException for another count, or unless some weight is above 0.
    void SetBlendWeights(std::span<const float> weights, int layer = 0);
    void SetBlendWeights(std::initializer_list<float> weights, int layer = 0) {
        SetBlendWeights(std::span(weights), layer);
    }
    /// Fades a layer to what is beneath it, which for layer 0 is the rest pose.
    void Stop(float fadeOut = 0, int layer = 0);

    /// Holds all clips and fades, on every layer, until Resume.
    void Pause() { isPaused_ = true; }
    void Resume() { isPaused_ = false; }
    bool IsPaused() const { return isPaused_; }

    // These are about the clip or blend last played on a layer. With none, the setters do nothing.

    /// The heaviest clip, if it is a blend. -1 before Play and after Stop.
    int GetClip(int layer = 0) const;
    /// Seconds into it.
    float GetTime(int layer = 0) const;
    /// The seconds that one lap takes at a speed of 1.
    float GetDuration(int layer = 0) const;
    /// Its time as a share of its duration, from 0 to 1.
    float GetPhase(int layer = 0) const;
    /// Jumps to a time, wrapped if it loops and clamped if not. What is skipped gives no events and no root motion.
    void Seek(float seconds, int layer = 0);
    /// As PlayOptions::Speed.
    float GetSpeed(int layer = 0) const;
    void SetSpeed(float speed, int layer = 0);
    /// Negates its speed.
    void Reverse(int layer = 0) { SetSpeed(-GetSpeed(layer), layer); }
    bool GetLoop(int layer = 0) const;
    void SetLoop(bool loop, int layer = 0);
    /// Whether it does not loop, and holds at the end that it plays towards. True if there is none.
    bool IsFinished(int layer = 0) const;

    /// Puts an empty layer over all the others, and returns its number. Layer 0 is always there, with no mask and a
    /// weight of 1, which cannot be set.
    int AddLayer(const LayerOptions& options = {});
    /// With layer 0.
    int GetLayerCount() const;
    float GetLayerWeight(int layer) const;
    /// Goes evenly to a weight from 0 to 1 over `fade` seconds. The layer's clips play on at any weight.
    void SetLayerWeight(int layer, float weight, float fade = 0);
    /// As LayerOptions::Mask.
    void SetLayerMask(int layer, const std::vector<MaskedBone>& mask);

    /// Holds a morph target at a weight, whatever the clips say, in every mesh that has a target of this name.
    void SetMorphWeight(std::string_view target, float weight);
    void SetMorphWeight(NameOrIndex mesh, NameOrIndex target, float weight);
    /// Gives it back to the clips.
    void ResetMorphWeight(std::string_view target);
    void ResetMorphWeight(NameOrIndex mesh, NameOrIndex target);
    /// What Evaluate would give, in the first mesh that has such a target. It makes no pose.
    float GetMorphWeight(std::string_view target) const;
    float GetMorphWeight(NameOrIndex mesh, NameOrIndex target) const;

    // A bone has one override at a time, which comes after all clips and which its descendants follow. These throw
    // ArgumentException, with the bone's name, unless the matrix is finite and has no projection.

    /// Replaces the bone's transform to its parent.
    void SetBoneTransform(NameOrIndex bone, const Matrix& transform);
    /// Makes that transform `offset` times what the clips give.
    void SetBoneOffset(NameOrIndex bone, const Matrix& offset);
    void ResetBone(NameOrIndex bone);

    /// Takes a bone's travel out of the pose, and gives it through GetRootMotion. The bone's ancestors count as being
    /// at rest, so name the topmost one that moves. Throws ArgumentException if they scale it to nothing.
    void EnableRootMotion(NameOrIndex bone, const RootMotionOptions& options = {});
    void DisableRootMotion();
    bool HasRootMotion() const;
    /// The movement of the last Advance, in model space: `transform = GetRootMotion() * transform`.
    Matrix GetRootMotion() const;

    /// Moves clips and fades on by 0 or more seconds, and finds the events and the root motion. It makes no pose.
    void Advance(float seconds);
    /// What the last Advance reached, in the order of time, until the next one. On each layer only GetClip fires, and
    /// not while the layer's weight is 0 or on its way there. A step fires the events of at most 1,000 whole laps.
    std::span<const AnimationEvent> GetEvents() const;
    /// False when Advance would neither alter the pose nor fire an event, so that the last evaluation still holds.
    bool IsChanging() const;

    /// Writes each bone's transform to model space, as Skeleton::Compose does, and the morph weights of all meshes.
    /// Unless `propertyValues` is empty, it gets what Skeleton::GetProperties applies. Throws ArgumentException if a
    /// span is too short.
    void Evaluate(PoseScratch& scratch, std::span<AffineMatrix> absolute, std::span<float> morphWeights,
                  std::span<float> propertyValues = {}) const;

private:
    friend struct detail::AnimationAccess;

    const detail::Playhead& GetPlayhead(int layer) const;
    detail::Playhead& GetPlayhead(int layer);
    detail::AnimatorState& NeedState();

    std::shared_ptr<const AnimationSet> animations_;
    std::unique_ptr<detail::AnimatorState> state_;  // Null until more than one clip's clock is needed.
    detail::Playhead only_;                         // That clock.
    bool isPaused_ = false;
};

}  // namespace maquette
