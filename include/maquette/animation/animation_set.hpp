#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "maquette/animation/animation_clip.hpp"
#include "maquette/animation/name_or_index.hpp"
#include "maquette/animation/skeleton.hpp"
#include "maquette/animation/skin.hpp"
#include "maquette/core/report.hpp"

namespace maquette {

namespace detail {
struct ReachCache;
}

struct AddClipsOptions {
    /// Goes before each clip's name, for files whose clips are all called the same.
    std::string Prefix;
};

/// A model's skeleton, skins and clips, with the indices of its ModelData, of which it keeps nothing alive. Add clips
/// and events first; any number of objects and threads may then share it. Copies share the keys of their clips.
class AnimationSet {
public:
    /// Throws ArgumentException only for data that ModelData::Validate refuses.
    explicit AnimationSet(const ModelData& model);

    const Skeleton& GetSkeleton() const { return skeleton_; }
    std::span<const Skin> GetSkins() const { return skins_; }
    /// Lasts until a clip is added.
    std::span<const AnimationClip> GetClips() const { return clips_; }

    /// The first clip with this name. Throws KeyNotFoundException, whose message lists the clips.
    int GetClipIndex(std::string_view name) const;

    // These change nothing if they throw.

    /// Appends a clip whose targets are this skeleton's, and returns its index. Throws as AnimationClip does.
    int AddClip(const ClipData& clip);
    /// Appends all the clips of another model, in order. Bones, meshes and morph targets are matched by name, and keys
    /// are taken as they are. The report lists what did not match, and was left out. Throws ArgumentException only for
    /// data that ModelData::Validate refuses.
    Report AddClips(const ModelData& source, const AddClipsOptions& options = {});
    /// Replaces a clip's events. Throws KeyNotFoundException for an unknown name, and ArgumentOutOfRangeException for
    /// an unknown index or a time outside the clip.
    void SetEvents(NameOrIndex clip, std::vector<ClipEvent> events);

private:
    friend struct detail::AnimationAccess;

    Skeleton skeleton_;
    std::vector<Skin> skins_;
    std::vector<AnimationClip> clips_;
    std::shared_ptr<detail::ReachCache> reaches_;
};

}  // namespace maquette
