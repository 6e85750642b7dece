#pragma once

#include <memory>
#include <span>
#include <vector>

#include "maquette/animation/affine_matrix.hpp"
#include "maquette/animation/animation_set.hpp"
#include "maquette/animation/pose.hpp"

namespace maquette {

struct PlayOptions {
    /// Seconds over which the clip takes over from what shows now, whatever the speed.
    float FadeIn = 0;
    /// Seconds of the clip for each second advanced. It may be 0, or negative to play backwards.
    float Speed = 1;
    /// Seconds into the clip, wrapped if it loops and clamped if not. To play once backwards, start at the duration.
    float StartTime = 0;
    /// Without it the clip holds at its end.
    bool Loop = true;
};

/// Working memory for Animator::Evaluate. Keep one for each thread. It serves any skeleton, and stops allocating once
/// it has met the largest.
class PoseScratch {
private:
    friend class Animator;

    Pose blended_;
    Pose sampled_;
};

/// What one object is playing. It holds clocks and no pose, so advancing it is cheap and evaluating it is optional.
/// A call that throws changes nothing.
class Animator {
public:
    /// Starts at rest. Throws ArgumentNullException.
    explicit Animator(std::shared_ptr<const AnimationSet> animations);

    /// Starts a clip, fading from whatever shows now, which plays on meanwhile. Up to eight clips show at once; beyond
    /// that the faintest is dropped. Throws ArgumentOutOfRangeException for a clip that does not exist, a negative
    /// fade, or an option that is not finite.
    void Play(int clip, const PlayOptions& options = {});

    /// Returns to the rest pose over `fadeOut` seconds. Throws ArgumentOutOfRangeException unless that is finite and
    /// not negative.
    void Stop(float fadeOut = 0);

    /// Moves clips and fades on. Throws ArgumentOutOfRangeException unless `seconds` is finite and not negative.
    void Advance(float seconds);

    const AnimationSet& GetAnimations() const { return *animations_; }
    /// The clip last played, or -1 before Play and after Stop.
    int GetClip() const { return current_.Clip; }
    /// Seconds into that clip.
    float GetTime() const { return current_.Time; }
    /// False when Advance would not alter the pose, so that the last evaluation still holds.
    bool IsChanging() const;

    /// Writes each bone's transform to model space, as Skeleton::Compose does, and the morph weights of all meshes.
    /// Unless `propertyValues` is empty, it gets what Skeleton::GetProperties applies. Throws ArgumentException if a
    /// span is too short.
    void Evaluate(PoseScratch& scratch, std::span<AffineMatrix> absolute, std::span<float> morphWeights,
                  std::span<float> propertyValues = {}) const;

private:
    /// A clip, or the rest pose, that is blended over all earlier tracks.
    struct Track {
        int Clip = -1;
        float Duration = 0;
        float Time = 0;
        float Speed = 0;
        float Weight = 1;
        float FadeIn = 0;
        bool Loop = false;

        void Seek(double time);
        void Advance(float seconds);
    };

    void Start(Track track);
    void DropFaintest();
    void Sample(const Track& track, Pose& pose) const;

    std::shared_ptr<const AnimationSet> animations_;
    Track current_;
    std::vector<Track> earlier_;  // What still shows through current_, oldest first. Only the first has weight 1.
};

}  // namespace maquette
