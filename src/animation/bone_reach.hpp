#pragma once

#include <cstdint>
#include <memory>
#include <shared_mutex>
#include <span>
#include <vector>

#include "animation/clip_facts.hpp"
#include "maquette/animation/animator.hpp"

namespace maquette::detail {

/// Holds every transform to model space that a bone can come to.
struct BoneReach {
    /// The bone's origin is within Radius of this box.
    BoundingBox Origin;
    float Radius = 0;
    /// No length grows by more than this factor.
    float Stretch = 1;
    /// Whether it only slides. Its radius is then 0, and Linear is its transform without the translation.
    bool IsSteady = true;
    AffineMatrix Linear = AffineMatrix::Identity;

    /// Holds a box of the bone's space wherever the bone takes it.
    BoundingBox Sweep(const BoundingBox& box) const;
    /// The same for a box that `toBone` takes to the bone's space.
    BoundingBox Sweep(const BoundingBox& box, const AffineMatrix& toBone) const;
};

/// What a skinned mesh sweeps before it is morphed.
struct SkinReach {
    std::weak_ptr<const void> Extent;  ///< With the next two, what it was found from.
    BoundingBox ExtentBox;
    int Skin = -1;
    BoundingBox Box;
    float Stretch = 0;  ///< From mesh space.
};

/// The reach of all the animators that play the same clips with like overrides, whatever their times and weights.
struct SharedReach {
    std::vector<std::uint32_t> Key;
    std::vector<BoneReach> Bones;
    bool AnimatesVisibility = false;
    std::vector<SkinReach> Skins;  ///< By mesh. Whoever knows the meshes fills it.
};

/// Belongs to an AnimationSet.
struct ReachCache {
    /// Null if it is not there. It needs a shared lock.
    SharedReach* Find(const Animator& animator);
    /// Finds it, or else computes it, in place of the oldest if there are many. It needs the exclusive lock.
    SharedReach& Get(const Animator& animator);

    std::shared_mutex Mutex;

private:
    std::vector<std::uint64_t> hashes_;
    std::vector<SharedReach> reaches_;
    std::size_t oldest_ = 0;
};

/// Holds every value that one of the weights of all meshes can come to by Advance alone.
ValueRange FindMorphRange(const Animator& animator, std::size_t index);

/// No length grows by more than this factor. It is exact if the rows or the columns are at right angles.
float BoundStretch(const AffineMatrix& transform);

}  // namespace maquette::detail
