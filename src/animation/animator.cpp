// What an Animator plays, and on which layers.

#include "maquette/animation/animator.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "animation/animator_state.hpp"
#include "animation/arguments.hpp"
#include "animation/pose_layout.hpp"
#include "maquette/core/exception.hpp"

namespace maquette {
namespace detail {
namespace {

// These bound the cost of an evaluation when fades keep interrupting each other.
constexpr float InvisibleShare = 1e-3F;
constexpr std::size_t MaxTracks = 64;
/// A fade, and one that interrupts it. Room for these is taken at once.
constexpr std::size_t UsualTracks = 3;

std::size_t RequireLayer(const Animator& animator, int layer) {
    if (layer >= 0 && layer < animator.GetLayerCount()) return static_cast<std::size_t>(layer);
    throw ArgumentOutOfRangeException(fmt::format("There is no layer {} among {}.", layer, animator.GetLayerCount()));
}

std::size_t RequireAddedLayer(const Animator& animator, int layer) {
    if (layer == 0) throw ArgumentOutOfRangeException("Layer 0 has no weight or mask to set.");
    return RequireLayer(animator, layer);
}

void RequireOptions(const Animator& animator, const PlayOptions& options, std::string_view clip) {
    RequireNotNegative("FadeIn", options.FadeIn, clip);
    RequireFinite("Speed", options.Speed, clip);
    RequireFinite("StartTime", options.StartTime, clip);
    RequireLayer(animator, options.Layer);
}

void RequireSomeWeight(double total) {
    if (total == 0) throw ArgumentException("A blend needs a clip whose weight is above 0.");
}

/// Clips with no duration have no pace to give.
void TakeShares(const AnimationSet& animations, std::span<const BlendMember> members, Playhead& head) {
    double seconds = 0;
    double shares = 0;
    for (const BlendMember& member : members) {
        const double duration = GetClipAt(animations, member.Clip).GetDuration();
        seconds += duration * member.Share;
        shares += duration > 0 ? member.Share : 0;
    }
    head.Duration = shares > 0 ? static_cast<float>(seconds / shares) : 0;
    head.Clip = std::ranges::max_element(members, {}, &BlendMember::Share)->Clip;
}

std::size_t CountEvents(const AnimationSet& animations, std::span<const BlendMember> members) {
    std::size_t most = 0;
    for (const BlendMember& member : members)
        most = std::max(most, GetClipAt(animations, member.Clip).GetEvents().size());
    return most;
}

void PutAtTime(Playhead& head, double seconds) {
    PutAt(head, head.Duration > 0 ? seconds * (static_cast<double>(head.Length) / head.Duration) : 0);
}

Playhead MakePlayhead(const AnimationSet& animations, std::span<const BlendMember> members, const PlayOptions& options,
                      const Playhead& former) {
    Playhead head{.Speed = options.Speed, .Loop = options.Loop, .IsFresh = CountEvents(animations, members) > 0};
    for (const BlendMember& member : members) {
        head.Length = std::max(head.Length, GetClipAt(animations, member.Clip).GetDuration());
    }
    TakeShares(animations, members, head);
    if (options.KeepPhase && former.Length > 0) {
        PutAt(head, former.Position / former.Length * head.Length);
    } else {
        PutAtTime(head, options.StartTime);
    }
    return head;
}

/// Drops the track that shows least, if it cannot be seen or there are too many. The last one stays.
void DropFaintest(AnimatorLayer& layer) {
    std::size_t faintest = 0;
    float leastShare = 2;
    float uncovered = 1;
    for (std::size_t index = layer.Tracks.size() - 1; index-- > 0;) {
        const float share = uncovered * layer.Tracks[index].Weight.Value;
        uncovered -= share;
        if (share < leastShare) {
            leastShare = share;
            faintest = index;
        }
    }
    if (leastShare < InvisibleShare || layer.Tracks.size() > MaxTracks) layer.EraseTracks(faintest, 1);
}

void StartTrack(AnimatorLayer& layer, const Playhead& head, std::span<const BlendMember> members, float fade) {
    layer.Tracks.reserve(UsualTracks);
    layer.Members.reserve(UsualTracks * members.size());
    layer.Tracks.push_back({head, {0, 1, fade}, layer.Members.size(), members.size()});
    layer.Members.insert(layer.Members.end(), members.begin(), members.end());
    if (fade == 0 || layer.IsEmpty()) {
        layer.EraseTracks(0, layer.Tracks.size() - 1);
    } else {
        DropFaintest(layer);
    }
}

void StartClips(const AnimationSet& animations, AnimatorState& state, std::span<const BlendMember> members,
                const PlayOptions& options) {
    AnimatorLayer& layer = state.Layers[static_cast<std::size_t>(options.Layer)];
    StartTrack(layer, MakePlayhead(animations, members, options, layer.Tracks.back().Head), members, options.FadeIn);
    state.EventRoom = std::max(state.EventRoom, 2 * CountEvents(animations, members) * state.Layers.size());
}

std::vector<float> MakeMask(const Skeleton& skeleton, const std::vector<MaskedBone>& entries) {
    if (entries.empty()) return {};
    std::vector<float> mask(PoseLayout::GetStride(skeleton.GetRestPose()));
    const std::span<const int> parents = skeleton.GetParents();
    for (const MaskedBone& entry : entries) {
        const auto top = static_cast<std::size_t>(ResolveBone(skeleton, Borrow(entry.Bone)));
        RequireShare("The weight in a mask", entry.Weight, skeleton.GetBoneNames()[top]);
        mask[top] = entry.Weight;
        if (!entry.Descendants) continue;
        std::vector<bool> isBelow(parents.size());
        isBelow[top] = true;
        for (std::size_t bone = top + 1; bone < parents.size(); ++bone) {
            isBelow[bone] = parents[bone] >= 0 && isBelow[static_cast<std::size_t>(parents[bone])];
            if (isBelow[bone]) mask[bone] = entry.Weight;
        }
    }
    return mask;
}

std::string_view NameClip(const AnimationSet& animations, int clip) {
    return clip < 0 ? std::string_view() : GetClipAt(animations, clip).GetName();
}

}  // namespace
}  // namespace detail

Animator::Animator(std::shared_ptr<const AnimationSet> animations) : animations_(std::move(animations)) {
    if (!animations_) throw ArgumentNullException("An Animator needs an AnimationSet.");
}

Animator::Animator(const Animator& other)
    : animations_(other.animations_),
      state_(other.state_ ? std::make_unique<detail::AnimatorState>(*other.state_) : nullptr),
      only_(other.only_),
      isPaused_(other.isPaused_) {}

Animator::Animator(Animator&& other) noexcept = default;
Animator& Animator::operator=(const Animator& other) { return *this = Animator(other); }
Animator& Animator::operator=(Animator&& other) noexcept = default;
Animator::~Animator() = default;

detail::AnimatorState& Animator::NeedState() {
    if (!state_) {
        auto state = std::make_unique<detail::AnimatorState>();
        const detail::BlendMember member{only_.Clip};
        if (only_.Clip >= 0) detail::StartTrack(state->Layers[0], only_, {&member, 1}, 0);
        state_ = std::move(state);
    }
    return *state_;
}

const detail::Playhead& Animator::GetPlayhead(int layer) const {
    const std::size_t index = detail::RequireLayer(*this, layer);
    return state_ ? state_->Layers[index].Tracks.back().Head : only_;
}

detail::Playhead& Animator::GetPlayhead(int layer) {
    const std::size_t index = detail::RequireLayer(*this, layer);
    return state_ ? state_->Layers[index].Tracks.back().Head : only_;
}

void Animator::Play(NameOrIndex clip, const PlayOptions& options) {
    const detail::BlendMember member{detail::ResolveClip(*animations_, clip)};
    const AnimationClip& played = detail::GetClipAt(*animations_, member.Clip);
    detail::RequireOptions(*this, options, played.GetName());
    if (state_ || options.FadeIn > 0 || !played.GetEvents().empty()) {
        detail::StartClips(*animations_, NeedState(), {&member, 1}, options);
    } else {
        only_ = detail::MakePlayhead(*animations_, {&member, 1}, options, only_);
    }
}

void Animator::PlayBlend(std::span<const WeightedClip> clips, const PlayOptions& options) {
    std::vector<detail::BlendMember> members;
    members.reserve(clips.size());
    double total = 0;
    for (const WeightedClip& clip : clips) {
        members.push_back({detail::ResolveClip(*animations_, detail::Borrow(clip.Clip)), clip.Weight});
        detail::RequireNotNegative("The weight", clip.Weight, detail::NameClip(*animations_, members.back().Clip));
        total += clip.Weight;
    }
    detail::RequireSomeWeight(total);
    detail::RequireOptions(*this, options, detail::NameClip(*animations_, members[0].Clip));
    for (detail::BlendMember& member : members) member.Share = static_cast<float>(member.Share / total);
    detail::StartClips(*animations_, NeedState(), members, options);
}

void Animator::SetBlendWeights(std::span<const float> weights, int layer) {
    detail::Playhead& head = GetPlayhead(layer);
    detail::BlendMember only{head.Clip};
    std::span<detail::BlendMember> members(&only, head.Clip < 0 ? 0 : 1);
    if (state_) {
        detail::AnimatorLayer& playing = state_->Layers[static_cast<std::size_t>(layer)];
        members = std::span(playing.Members).last(playing.Tracks.back().MemberCount);
    }
    if (weights.size() != members.size()) {
        throw ArgumentException(
            fmt::format("Layer {} plays {} clips, but there are {} weights.", layer, members.size(), weights.size()));
    }
    double total = 0;
    for (std::size_t index = 0; index < weights.size(); ++index) {
        detail::RequireNotNegative("The weight", weights[index], detail::NameClip(*animations_, members[index].Clip));
        total += weights[index];
    }
    detail::RequireSomeWeight(total);
    for (std::size_t index = 0; index < weights.size(); ++index) {
        members[index].Share = static_cast<float>(weights[index] / total);
    }
    detail::TakeShares(*animations_, members, head);
}

void Animator::Stop(float fadeOut, int layer) {
    detail::RequireNotNegative("The time to fade out", fadeOut);
    const std::size_t index = detail::RequireLayer(*this, layer);
    if (state_ || (fadeOut > 0 && only_.Clip >= 0)) {
        detail::StartTrack(NeedState().Layers[index], {}, {}, fadeOut);
    } else {
        only_ = {};
    }
}

int Animator::GetClip(int layer) const { return GetPlayhead(layer).Clip; }

float Animator::GetTime(int layer) const {
    const detail::Playhead& head = GetPlayhead(layer);
    return head.Length > 0 ? static_cast<float>(head.Position * (static_cast<double>(head.Duration) / head.Length)) : 0;
}

float Animator::GetDuration(int layer) const { return GetPlayhead(layer).Duration; }

float Animator::GetPhase(int layer) const {
    const detail::Playhead& head = GetPlayhead(layer);
    return head.Length > 0 ? static_cast<float>(head.Position / head.Length) : 0;
}

void Animator::Seek(float seconds, int layer) {
    detail::Playhead& head = GetPlayhead(layer);
    detail::RequireFinite("The time to seek", seconds, detail::NameClip(*animations_, head.Clip));
    detail::PutAtTime(head, seconds);
    if (!state_) return;
    const detail::AnimatorLayer& playing = state_->Layers[static_cast<std::size_t>(layer)];
    head.IsFresh = detail::CountEvents(*animations_, playing.GetMembers(playing.Tracks.back())) > 0;
}

float Animator::GetSpeed(int layer) const { return GetPlayhead(layer).Speed; }

void Animator::SetSpeed(float speed, int layer) {
    detail::Playhead& head = GetPlayhead(layer);
    detail::RequireFinite("The speed", speed, detail::NameClip(*animations_, head.Clip));
    if (head.Clip >= 0) head.Speed = speed;
}

bool Animator::GetLoop(int layer) const { return GetPlayhead(layer).Loop; }

void Animator::SetLoop(bool loop, int layer) {
    detail::Playhead& head = GetPlayhead(layer);
    if (head.Clip >= 0) head.Loop = loop;
}

bool Animator::IsFinished(int layer) const { return detail::IsAtEnd(GetPlayhead(layer)); }

int Animator::AddLayer(const LayerOptions& options) {
    detail::RequireShare("The weight of a layer", options.Weight);
    if (options.Mode > LayerMode::AdditiveFromRest) {
        throw ArgumentOutOfRangeException(fmt::format("There is no LayerMode {}.", static_cast<int>(options.Mode)));
    }
    detail::AnimatorLayer layer{.Mask = detail::MakeMask(animations_->GetSkeleton(), options.Mask),
                                .Weight = {options.Weight, options.Weight},
                                .Mode = options.Mode};
    NeedState().Layers.push_back(std::move(layer));
    return GetLayerCount() - 1;
}

int Animator::GetLayerCount() const { return state_ ? static_cast<int>(state_->Layers.size()) : 1; }

float Animator::GetLayerWeight(int layer) const {
    const std::size_t index = detail::RequireLayer(*this, layer);
    return state_ ? state_->Layers[index].Weight.Value : 1;
}

void Animator::SetLayerWeight(int layer, float weight, float fade) {
    const std::size_t index = detail::RequireAddedLayer(*this, layer);
    detail::RequireShare("The weight of a layer", weight);
    detail::RequireNotNegative("The time to fade a layer", fade);
    detail::FadingWeight& fading = state_->Layers[index].Weight;
    fading = {fade > 0 ? fading.Value : weight, weight, fading.Value == weight ? 0 : fade};
}

void Animator::SetLayerMask(int layer, const std::vector<MaskedBone>& mask) {
    const std::size_t index = detail::RequireAddedLayer(*this, layer);
    state_->Layers[index].Mask = detail::MakeMask(animations_->GetSkeleton(), mask);
}

}  // namespace maquette
