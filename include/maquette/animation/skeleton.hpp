#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "maquette/animation/affine_matrix.hpp"
#include "maquette/animation/animated_properties.hpp"
#include "maquette/animation/pose.hpp"

namespace maquette {

struct ModelData;

namespace detail {
struct AnimationAccess;
}

/// A model's hierarchy and rest pose, with the bone and mesh indices of its ModelData. It is immutable, so any thread
/// may use it, and it keeps nothing of the ModelData alive.
class Skeleton {
public:
    /// Throws ArgumentException unless each bone's parent is an earlier bone or -1. Several bones may have no parent.
    explicit Skeleton(const ModelData& model);

    int GetBoneCount() const { return static_cast<int>(parents_.size()); }
    /// A name may be empty, or repeat.
    std::span<const std::string> GetBoneNames() const { return names_; }
    /// Throws ArgumentOutOfRangeException.
    std::string_view GetBoneName(int bone) const;
    /// The first bone with this name. Throws KeyNotFoundException, whose message lists the bones.
    int GetBoneIndex(std::string_view name) const;
    /// For each bone, an earlier bone or -1.
    std::span<const int> GetParents() const { return parents_; }

    const Pose& GetRestPose() const { return *restPose_; }
    /// Each bone's transform to model space, at rest.
    std::span<const AffineMatrix> GetRestTransforms() const { return restTransforms_; }

    int GetMeshCount() const { return static_cast<int>(morphWeightOffsets_.size()) - 1; }
    std::span<const std::string> GetMeshNames() const { return meshNames_; }
    /// Over all meshes.
    int GetMorphWeightCount() const { return morphWeightOffsets_.back(); }
    /// Of one mesh. Throws ArgumentOutOfRangeException.
    int GetMorphWeightCount(int mesh) const;
    /// Where a mesh's weights start among those of all meshes. Throws ArgumentOutOfRangeException.
    int GetMorphWeightOffset(int mesh) const;
    std::span<const float> GetRestMorphWeights() const { return restPose_->GetMorphWeights(); }
    /// One for each morph weight. It is empty where the file gives none.
    std::span<const std::string> GetMorphTargetNames() const { return morphTargetNames_; }

    const AnimatedProperties& GetProperties() const { return properties_; }

    /// Writes each bone's transform to model space, in bone order. A bone with a BoneData::ExactTransform uses it,
    /// unless a clip that went into the pose animates that bone. Parents are read back from `absolute`, so it should
    /// not be GPU memory. Throws ArgumentException if the pose has another number of bones, or `absolute` is too short.
    void Compose(const Pose& pose, std::span<AffineMatrix> absolute) const;

private:
    friend class AnimationClip;
    friend struct detail::AnimationAccess;

    std::vector<std::string> names_;
    std::vector<std::string> meshNames_;
    std::vector<std::string> morphTargetNames_;
    std::vector<int> parents_;
    std::vector<std::uint8_t> composeOrder_;
    std::vector<int> exactBones_;  // Ascending.
    std::vector<AffineMatrix> exactTransforms_;
    AnimatedProperties properties_;
    std::vector<int> morphWeightOffsets_;   // One for each mesh, then the total.
    std::shared_ptr<const Pose> restPose_;  // Clips share it.
    std::vector<AffineMatrix> restTransforms_;
};

}  // namespace maquette
