#include "maquette/animation/animation_clip.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "animation/clip_facts.hpp"
#include "animation/kernels.hpp"
#include "animation/packed_clip.hpp"
#include "maquette/asset/clip_data.hpp"
#include "maquette/core/exception.hpp"

namespace maquette {

AnimationClip::AnimationClip(const ClipData& clip, const Skeleton& skeleton)
    : name_(clip.Name),
      duration_(clip.Duration),
      restPose_(skeleton.restPose_),
      packed_(std::make_shared<const PackedClip>(PackClip(clip, skeleton, skeleton.exactBones_))),
      facts_(std::make_shared<detail::LazyClipFacts>()) {
    if (!std::isfinite(duration_) || duration_ < 0) {
        throw ArgumentException(fmt::format("The clip \"{}\" lasts {} seconds.", name_, duration_));
    }
}

std::size_t AnimationClip::GetSizeInBytes() const {
    return packed_->GetSizeInBytes() + sizeof(*facts_) + facts_->Get(*packed_, *restPose_).CountHeapBytes();
}

void AnimationClip::Sample(float seconds, Pose& pose) const {
    if (std::isnan(seconds)) {
        throw ArgumentOutOfRangeException(fmt::format("The time to sample the clip \"{}\" at is NaN.", name_));
    }
    animation_kernels::Sample(*packed_, std::clamp(seconds, 0.0F, duration_), *restPose_, pose);
}

}  // namespace maquette
