#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "maquette/animation/animation_set.hpp"
#include "model/mesh_extent.hpp"
#include "model/mesh_instances.hpp"

namespace maquette::backend {
class Backend;
}

namespace maquette::detail {

class PartLevels;
struct MeshNode;
struct ModelGraph;

/// All that drawing and culling need to know of one pose of a model, in model space.
struct ModelPose {
    std::vector<AffineMatrix> Bones;
    std::vector<float> MorphWeights;
    std::vector<AffineMatrix> Palettes;  ///< Of the skins that meshes use, one after another.
    std::vector<float> PropertyValues;
    std::vector<std::uint8_t> Hidden;     ///< By bone, its ancestors counted. Empty if none ever is.
    std::vector<BoundingBox> MeshBounds;  ///< A hidden mesh's are empty.
    BoundingBox Bounds = EmptyBox;

    bool IsHidden(std::size_t bone) const { return !Hidden.empty() && Hidden[bone] != 0; }
};

/// The immutable half of a Model: its hierarchy, clips and rest pose, and where its meshes hang.
class Blueprint {
public:
    struct Mesh {
        std::string Name;
        std::size_t Bone = 0;
        std::size_t VisibilityBone = 0;
        int Skin = -1;
        std::uint32_t FirstJoint = 0;  ///< In ModelPose::Palettes.
        std::uint32_t FirstMorphWeight = 0;
        std::uint32_t MorphWeightCount = 0;
        std::shared_ptr<const MeshExtent> Extent;        ///< Placements of one mesh share it.
        std::shared_ptr<const MeshInstances> Instances;  ///< Null if it is drawn once.
        BoundingBox InstancesBox;  ///< Around them all, relative to the bone, if it has no morph targets.
        /// Of one instance, if the program's MeshModels bound it; else empty. Extent holds this, but loosely.
        BoundingBox KindsBox = EmptyBox;

        std::span<const float> GetWeights(const ModelPose& pose) const {
            return std::span(pose.MorphWeights).subspan(FirstMorphWeight, MorphWeightCount);
        }
    };

    /// With the meshes' bones and extents, and the bones' visibility, as they stand.
    explicit Blueprint(const ModelGraph& graph);

    const std::shared_ptr<const AnimationSet>& GetAnimations() const { return animations_; }
    const std::vector<Mesh>& GetMeshes() const { return meshes_; }
    /// For each of the model's bones, its place in ModelPose::Bones.
    const std::vector<std::size_t>& GetSkeletonIndices() const { return skeletonIndices_; }
    /// Their bones are places in ModelPose::Bones.
    const std::vector<LightData>& GetLights() const { return lights_; }
    /// Their bones are the model's.
    const std::vector<CameraData>& GetCameras() const { return cameras_; }
    const AnimatedProperties& GetProperties() const { return animations_->GetSkeleton().GetProperties(); }
    const ModelPose& GetRestPose() const { return rest_; }
    std::span<const AffineMatrix> GetPalette(const ModelPose& pose, const Mesh& mesh) const;

    bool HasChangingMeshes() const { return changes_; }
    /// Brings its MeshModels to `time`, and their levels and its meshes' extents with them. Its rest pose keeps the old
    /// bounds: Complete gives the new. Call it on the drawing thread. Throws what a MeshModel throws, and
    /// ArgumentException for one that breaks its rules.
    void UpdateMeshes(double time) const;

    /// Brings a copy of the rest pose up to date with its bones, morph weights and property values. It allocates
    /// nothing.
    void Complete(ModelPose& pose) const;

private:
    struct UsedSkin {
        const maquette::Skin* Skin;
        std::size_t FirstJoint;
    };

    /// A mesh with parts that the program's MeshModels bound.
    struct KindedMesh {
        std::size_t Index = 0;
        std::vector<std::shared_ptr<PartLevels>> Kinds;
        BoundingBox OtherParts = EmptyBox;
        std::vector<float> RestMorphWeights;
        std::size_t JointCount = 0;
        std::shared_ptr<MeshExtent> Extent;  ///< The mesh's.
    };

    void TakeKinds(const MeshNode& node, std::size_t index);
    void FitToKinds(const KindedMesh& kinded) const;
    void TakeVisibility(const ModelGraph& graph);
    void FindHidden(ModelPose& pose) const;
    BoundingBox GetBounds(const ModelPose& pose, const Mesh& mesh) const;

    std::shared_ptr<const AnimationSet> animations_;
    mutable std::vector<Mesh> meshes_;  // Only the bounds of those in kinded_ change.
    std::vector<KindedMesh> kinded_;
    const backend::Backend* device_;  // Only ever compared.
    bool changes_ = false;
    std::vector<std::size_t> skeletonIndices_;
    std::vector<LightData> lights_;
    std::vector<CameraData> cameras_;
    std::vector<std::uint8_t> invisible_;  // Each bone's own. Empty if none is ever hidden.
    std::vector<UsedSkin> skins_;
    ModelPose rest_;
};

}  // namespace maquette::detail
