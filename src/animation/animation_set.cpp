#include "maquette/animation/animation_set.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "animation/arguments.hpp"
#include "animation/bind_clips.hpp"
#include "animation/bone_reach.hpp"
#include "core/name_lookup.hpp"
#include "maquette/asset/model_data.hpp"

namespace maquette {

AnimationSet::AnimationSet(const ModelData& model)
    : skeleton_(model), reaches_(std::make_shared<detail::ReachCache>()) {
    skins_.reserve(model.Skins.size());
    for (const SkinData& skin : model.Skins) skins_.emplace_back(skin);
    clips_.reserve(model.Clips.size());
    for (const ClipData& clip : model.Clips) clips_.emplace_back(clip, skeleton_);
}

int AnimationSet::GetClipIndex(std::string_view name) const {
    return detail::FindByName(clips_, name, "clip", &AnimationClip::GetName);
}

int AnimationSet::AddClip(const ClipData& clip) {
    // Copies share the cache only while an index means the same clip in each.
    reaches_ = std::make_shared<detail::ReachCache>();
    clips_.emplace_back(clip, skeleton_);
    return static_cast<int>(clips_.size()) - 1;
}

Report AnimationSet::AddClips(const ModelData& source, const AddClipsOptions& options) {
    Report report;
    std::vector<AnimationClip> clips = clips_;
    for (ClipData& clip : detail::BindClips(source, *this, report)) {
        clip.Name.insert(0, options.Prefix);
        if (std::ranges::count(clips, clip.Name, &AnimationClip::GetName) > 0) {
            report.Add(
                Severity::Warning, "clip-name-taken", clip.Name,
                fmt::format("An earlier clip has this name, so this one is reached only as clip {}. Give a prefix.",
                            clips.size()));
        }
        clips.emplace_back(clip, skeleton_);
        ++report.Counts.Clips;
    }
    reaches_ = std::make_shared<detail::ReachCache>();
    clips_ = std::move(clips);
    return report;
}

void AnimationSet::SetEvents(NameOrIndex clip, std::vector<ClipEvent> events) {
    AnimationClip& target = clips_[static_cast<std::size_t>(detail::ResolveClip(*this, clip))];
    for (const ClipEvent& event : events) {
        if (event.Time >= 0 && event.Time <= target.GetDuration()) continue;
        throw ArgumentOutOfRangeException(
            fmt::format("The event \"{}\" is at {} seconds, but the clip \"{}\" runs from 0 to {}.", event.Name,
                        event.Time, target.GetName(), target.GetDuration()));
    }
    std::ranges::stable_sort(events, {}, &ClipEvent::Time);
    target.events_ = events.empty() ? nullptr : std::make_shared<const std::vector<ClipEvent>>(std::move(events));
}

}  // namespace maquette
