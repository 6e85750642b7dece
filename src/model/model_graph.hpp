#pragma once

// The mutable half of a Model. Its rules are checked where it is built or changed, and drawing relies on them.

#include <any>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "effects/effect_state.hpp"
#include "maquette/model/model.hpp"
#include "model/mesh_extent.hpp"
#include "model/node_store.hpp"
#include "model/part_geometry.hpp"

namespace maquette::detail {

struct Prototype;

struct BoneNode : Node {
    std::string Name;
    Matrix Transform = Matrix::Identity;
    BoneNode* Parent = nullptr;
    std::vector<BoneNode*> Children;
    ModelGraph* Graph = nullptr;
    std::size_t Index = 0;          ///< In the graph's bones.
    std::size_t SkeletonIndex = 0;  ///< In its AnimationSet's.

    Matrix GetAbsoluteTransform() const;
};

struct PartNode : Node {
    PartGeometry Geometry;
    maquette::Effect Effect;
    std::any Tag;
    MeshNode* Mesh = nullptr;

    bool IsDrawn() const { return Effect && Geometry.PrimitiveCount > 0; }
};

struct MeshNode : Node {
    std::string Name;
    BoneNode* ParentBone = nullptr;
    BoundingSphere Sphere;
    std::shared_ptr<const MeshExtent> Extent;
    int Skin = -1;
    std::vector<PartNode*> Parts;
    std::vector<Effect> Effects;  ///< The distinct effects of the parts.
    std::uint64_t EffectsVersion = 0;
    std::vector<float> MorphWeights;
    std::vector<float> RestMorphWeights;
    std::any Tag;
    ModelGraph* Graph = nullptr;

    /// Its parent bone, else its model's bone 0. Null if there is neither.
    const BoneNode* GetPlacingBone() const;
    /// What skins a part that has an effect: the effect's palette, else the skin's own. Empty if nothing does.
    std::span<const AffineMatrix> GetPalette(const PartNode& part) const;
    /// The joint of that palette that stands for the whole mesh. Null if there is none.
    const AffineMatrix* FindLeadingJoint(const PartNode& part) const;
    void RefreshEffects();
    /// Draws one of its parts, once a pass. `mirrored` says whether its bone does. `lights` may be null.
    void Draw(const PartNode& part, bool mirrored, const LightBlock* lights) const;
};

struct SkinNode : Node {
    std::size_t Index = 0;
    std::vector<BoneNode*> Joints;
    std::vector<MeshNode*> Meshes;
    std::vector<AffineMatrix> Palette;  ///< As last updated.
    ModelGraph* Graph = nullptr;

    /// `absolute` has each bone's transform to model space.
    void UpdatePalette(std::span<const AffineMatrix> absolute);
};

struct CameraNode : Node {
    CameraData Data;
    BoneNode* Bone = nullptr;
};

struct ModelGraph : Node {
    explicit ModelGraph(const GraphicsDevice& device) : Device(DeviceState::Borrow(device)) {}

    /// Brings ParentsFirst up to date with the bones' links.
    void OrderBones();
    void ComputeAbsoluteTransforms(std::span<Matrix> destination) const;
    /// Makes the nodes of the skins and cameras, once the bones and meshes are there.
    void AddSkins();
    void AddCamera(const CameraData& data);

    const GraphicsDevice Device;
    std::vector<BoneNode*> Bones;
    std::vector<BoneNode*> ParentsFirst;
    BoneNode* Root = nullptr;
    std::vector<MeshNode*> Meshes;
    std::vector<SkinNode*> Skins;
    std::vector<CameraNode*> Cameras;
    std::vector<LightData> Lights;
    std::shared_ptr<const AnimationSet> Animations;
    maquette::Report Report;

    /// Counts the changes to the meshes and parts that a later Spawn must see.
    std::uint64_t Revision = 0;
    std::mutex PrototypeMutex;
    std::shared_ptr<const Prototype> LastPrototype;

    // Working memory for Model::Draw.
    struct QueuedPart {
        float Depth;
        std::size_t Order;
        const PartNode* Part;
    };
    std::vector<Matrix> AbsoluteTransforms;
    std::vector<QueuedPart> BlendedParts;
};

/// The one way from ModelData to the GPU.
std::shared_ptr<ModelGraph> BuildModel(const GraphicsDevice& device, const ModelData& data, const LoadOptions& options);

/// Checks a hand-built graph, as Model's constructor says, and takes it over.
std::shared_ptr<ModelGraph> AssembleModel(const GraphicsDevice& device, const std::vector<ModelBone>& bones,
                                          const std::vector<ModelMesh>& meshes,
                                          const std::vector<ModelBone>& meshParentBones, int rootBoneIndex);

std::shared_ptr<ModelGraph> CloneModel(const ModelGraph& original);

}  // namespace maquette::detail
