#include "maquette/animation/animation_set.hpp"

#include "core/name_lookup.hpp"
#include "maquette/asset/model_data.hpp"

namespace maquette {

AnimationSet::AnimationSet(const ModelData& model) : skeleton_(model) {
    skins_.reserve(model.Skins.size());
    for (const SkinData& skin : model.Skins) skins_.emplace_back(skin);
    clips_.reserve(model.Clips.size());
    for (const ClipData& clip : model.Clips) clips_.emplace_back(clip, skeleton_);
}

int AnimationSet::GetClipIndex(std::string_view name) const {
    return detail::FindByName(clips_, name, "clip", &AnimationClip::GetName);
}

}  // namespace maquette
