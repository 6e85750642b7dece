#include "maquette/animation/animation_set.hpp"

#include <fmt/core.h>

#include <string>

#include "maquette/asset/model_data.hpp"
#include "maquette/core/exception.hpp"

namespace maquette {

AnimationSet::AnimationSet(const ModelData& model) : skeleton_(model) {
    skins_.reserve(model.Skins.size());
    for (const SkinData& skin : model.Skins) skins_.emplace_back(skin);
    clips_.reserve(model.Clips.size());
    for (const ClipData& clip : model.Clips) clips_.emplace_back(clip, skeleton_);
}

int AnimationSet::GetClipIndex(std::string_view name) const {
    for (std::size_t index = 0; index < clips_.size(); ++index) {
        if (clips_[index].GetName() == name) return static_cast<int>(index);
    }
    std::string known = clips_.empty() ? "The model has no clips" : "The clips are";
    for (std::size_t index = 0; index < clips_.size(); ++index) {
        known += fmt::format("{} {} \"{}\"", index == 0 ? "" : ",", index, clips_[index].GetName());
    }
    throw KeyNotFoundException(fmt::format("There is no clip \"{}\". {}.", name, known));
}

}  // namespace maquette
