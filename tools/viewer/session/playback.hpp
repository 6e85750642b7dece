#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "maquette/scene/object.hpp"

namespace maquette::viewer {

/// What the copies of the model play. It outlives them, so that a reload or another count goes on from the same place.
/// The first copy has the time that shows, and the others are spread over the clip.
class Playback {
public:
    struct Morph {
        int Mesh = 0;
        int Target = 0;
        std::string Name;
        std::optional<float> Held;  ///< Empty while the clips drive it.
    };

    /// Keeps the clip and the held weights whose names the new set has too. Call SetCopies next.
    void SetAnimations(std::shared_ptr<const AnimationSet> animations);
    /// Brings them to where the last ones were, which must still be in their scene.
    void SetCopies(std::vector<Object> copies);

    std::span<const AnimationClip> GetClips() const;
    /// -1 at rest.
    int GetClip() const { return clip_; }
    /// Fades to a clip, or with -1 to the rest pose, and resumes.
    void Play(int clip);
    /// Holds a clip at a time, at once.
    void Hold(int clip, float time);
    /// Goes round the clips.
    void PlayNext(int step);
    /// Pauses or resumes. At rest it starts the first clip, and at the end of one it starts that again.
    void Toggle();
    bool IsPaused() const { return isPaused_; }
    /// Whether time should pass for the clips.
    bool IsPlaying() const;

    float GetTime() const;
    float GetDuration() const;
    float GetSpeed() const { return speed_; }
    void SetSpeed(float speed);
    bool GetLoop() const { return loops_; }
    void SetLoop(bool loops);

    std::span<const Morph> GetMorphs() const { return morphs_; }
    float GetWeight(const Morph& morph) const;
    void HoldWeight(std::size_t morph, std::optional<float> weight);

    /// Counts the changes that show without time passing.
    int GetRevision() const { return revision_; }

    float FadeSeconds = 0.3F;

private:
    void Start(float time, float fade);

    std::shared_ptr<const AnimationSet> animations_;
    std::vector<Object> copies_;
    std::vector<Morph> morphs_;
    int clip_ = -1;
    float speed_ = 1;
    bool loops_ = true;
    bool isPaused_ = false;
    int revision_ = 0;
};

}  // namespace maquette::viewer
