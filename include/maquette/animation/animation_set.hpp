#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "maquette/animation/animation_clip.hpp"
#include "maquette/animation/skeleton.hpp"
#include "maquette/animation/skin.hpp"

namespace maquette {

/// A model's skeleton, skins and clips, with the indices of its ModelData. It is immutable, so any number of objects
/// and threads may share it, and it keeps nothing of the ModelData alive.
class AnimationSet {
public:
    /// Throws ArgumentException only for data that ModelData::Validate refuses.
    explicit AnimationSet(const ModelData& model);

    const Skeleton& GetSkeleton() const { return skeleton_; }
    std::span<const Skin> GetSkins() const { return skins_; }
    std::span<const AnimationClip> GetClips() const { return clips_; }

    /// The first clip with this name. Throws KeyNotFoundException, whose message lists the clips.
    int GetClipIndex(std::string_view name) const;

private:
    Skeleton skeleton_;
    std::vector<Skin> skins_;
    std::vector<AnimationClip> clips_;
};

}  // namespace maquette
