#include "playback.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace maquette::viewer {
namespace {

std::vector<Playback::Morph> ListMorphs(const Skeleton& skeleton) {
    std::vector<Playback::Morph> morphs;
    morphs.reserve(static_cast<std::size_t>(skeleton.GetMorphWeightCount()));
    for (int mesh = 0; mesh < skeleton.GetMeshCount(); ++mesh) {
        for (int target = 0; target < skeleton.GetMorphWeightCount(mesh); ++target) {
            const std::string& name = skeleton.GetMorphTargetNames()[morphs.size()];
            morphs.push_back({mesh, target, name.empty() ? "Target " + std::to_string(target) : name});
        }
    }
    return morphs;
}

}  // namespace

void Playback::SetAnimations(std::shared_ptr<const AnimationSet> animations) {
    if (clip_ >= 0) {
        const std::span<const AnimationClip> clips = animations->GetClips();
        const auto index = static_cast<std::size_t>(clip_);
        const std::string& name = GetClips()[index].GetName();
        // Names may be empty or repeat, so the same place is tried first.
        if (index >= clips.size() || clips[index].GetName() != name) {
            const auto found = std::ranges::find(clips, name, &AnimationClip::GetName);
            clip_ = found == clips.end() ? -1 : static_cast<int>(found - clips.begin());
        }
    }
    std::vector<Morph> morphs = ListMorphs(animations->GetSkeleton());
    for (const Morph& old : morphs_) {
        if (!old.Held) continue;
        const auto found = std::ranges::find_if(morphs, [&](const Morph& morph) {
            return morph.Mesh == old.Mesh && morph.Name == old.Name && !morph.Held;
        });
        if (found != morphs.end()) found->Held = old.Held;
    }
    morphs_ = std::move(morphs);
    animations_ = std::move(animations);
}

void Playback::SetCopies(std::vector<Object> copies) {
    const float time = GetTime();
    copies_ = std::move(copies);
    Start(time, 0);
    for (std::size_t morph = 0; morph < morphs_.size(); ++morph) {
        if (morphs_[morph].Held) HoldWeight(morph, morphs_[morph].Held);
    }
}

std::span<const AnimationClip> Playback::GetClips() const {
    return animations_ ? animations_->GetClips() : std::span<const AnimationClip>();
}

void Playback::Start(float time, float fade) {
    ++revision_;
    const float duration = GetDuration();
    double start = std::clamp(time, 0.0F, duration);
    for (Object& copy : copies_) {
        if (clip_ < 0) {
            copy.Stop(fade);
            continue;
        }
        // A loop would wrap the very end to the start.
        const float last = loops_ ? std::nextafter(duration, 0.0F) : duration;
        copy.Play(
            clip_,
            {.FadeIn = fade, .Speed = speed_, .StartTime = std::min(static_cast<float>(start), last), .Loop = loops_});
        // Steps of the golden ratio spread any number of copies evenly.
        if (duration > 0) start = std::fmod(start + 0.6180339887498949 * duration, duration);
    }
}

void Playback::Play(int clip) {
    clip_ = clip;
    isPaused_ = false;
    Start(speed_ < 0 ? GetDuration() : 0, FadeSeconds);
}

void Playback::Hold(int clip, float time) {
    clip_ = clip;
    isPaused_ = true;
    Start(time, 0);
}

void Playback::PlayNext(int step) {
    const int count = static_cast<int>(GetClips().size());
    if (count > 0) Play(clip_ < 0 && step < 0 ? count - 1 : (clip_ + step + count) % count);
}

void Playback::Toggle() {
    const bool isOver = clip_ < 0 || copies_.front().GetAnimator()->IsFinished();
    if (isOver && !GetClips().empty()) {
        Play(std::max(clip_, 0));
    } else {
        isPaused_ = !isPaused_;
    }
}

bool Playback::IsPlaying() const {
    return !isPaused_ &&
           std::ranges::any_of(copies_, [](const Object& copy) { return copy.GetAnimator()->IsChanging(); });
}

float Playback::GetTime() const { return copies_.empty() ? 0 : copies_.front().GetTime(); }

float Playback::GetDuration() const {
    return clip_ < 0 ? 0 : GetClips()[static_cast<std::size_t>(clip_)].GetDuration();
}

void Playback::SetSpeed(float speed) {
    speed_ = speed;
    for (const Object& copy : copies_) copy.GetAnimator()->SetSpeed(speed);
}

void Playback::SetLoop(bool loops) {
    loops_ = loops;
    for (const Object& copy : copies_) copy.GetAnimator()->SetLoop(loops);
}

float Playback::GetWeight(const Morph& morph) const {
    return morph.Held ? *morph.Held : copies_.front().GetAnimator()->GetMorphWeight(morph.Mesh, morph.Target);
}

void Playback::HoldWeight(std::size_t morph, std::optional<float> weight) {
    ++revision_;
    Morph& changed = morphs_[morph];
    changed.Held = weight;
    for (const Object& copy : copies_) {
        if (weight) {
            copy.GetAnimator()->SetMorphWeight(changed.Mesh, changed.Target, *weight);
        } else {
            copy.GetAnimator()->ResetMorphWeight(changed.Mesh, changed.Target);
        }
    }
}

}  // namespace maquette::viewer
