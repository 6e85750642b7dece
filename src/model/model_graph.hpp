#pragma once

// The mutable half of a Model. Its rules are checked where it is built or changed, and drawing relies on them.

#include <any>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "effects/effect_state.hpp"
#include "maquette/model/model.hpp"
#include "model/instance_draws.hpp"
#include "model/mesh_extent.hpp"
#include "model/node_store.hpp"
#include "model/part_levels.hpp"

namespace maquette::detail {

struct Prototype;
class TextureCache;

struct BoneNode : Node {
    std::string Name;
    Matrix Transform = Matrix::Identity;  ///< In a graph, a change must be counted in its PoseRevision.
    BoneNode* Parent = nullptr;
    std::vector<BoneNode*> Children;
    ModelGraph* Graph = nullptr;
    std::size_t Index = 0;          ///< In the graph's bones.
    std::size_t SkeletonIndex = 0;  ///< In its AnimationSet's.
    bool Visible = true;
    bool Shown = true;  ///< In a graph: whether it and all its ancestors are visible.
    TagValue Tags;

    /// It walks up through all its ancestors.
    Matrix GetAbsoluteTransform() const;
    /// Whether it and all its ancestors are visible.
    bool IsShown() const;
};

/// What a part has under one variant.
struct PartChoice {
    int Variant = -1;
    int Material = -1;
    maquette::Effect Effect;
    VertexBuffer Vertices;
    std::shared_ptr<const MorphBuffer> Morphs;
    maquette::Effect KeptMaterial;       ///< As a PartNode's.
    std::shared_ptr<PartLevels> Levels;  ///< Over Vertices. May be null.
};

struct PartNode : Node {
    PartGeometry Geometry;  ///< If its kind changes, as that was when it was set.
    /// What the program's MeshModel gives, or null. Geometry.Levels is the same, unless there is one fixed level.
    std::shared_ptr<PartLevels> Kind;
    maquette::Effect Effect;
    /// The last effect of its that IsMaterial, while Effect is not. It gives that one its colours and maps.
    maquette::Effect KeptMaterial;
    int Material = -1;  ///< In the ModelData, under the model's variant. -1 for a part that was built by hand.
    int Choices = -1;   ///< An index into ModelGraph::PartChoices, if any variant lists it.
    TagValue Tags;      ///< Without its material's.
    std::any Tag;
    MeshNode* Mesh = nullptr;

    TagValue GetTags() const;
    /// Sets Effect and KeptMaterial.
    void ReplaceEffect(const maquette::Effect& effect);
    /// Whether it has an effect, and primitives now or perhaps later.
    bool IsDrawn() const { return Effect && (Geometry.PrimitiveCount > 0 || Geometry.Levels); }
    /// Its finest level as it is now. Throws as PartLevels::Refresh does.
    const PartGeometry& ReadGeometry() const;
    PartLevels::Site GetLevelSite() const;
};

/// How a direct draw places a part.
struct DirectDraw {
    /// Each is the mesh's bone times a world. With none, the effect's World places it. For a built-in effect, one that
    /// projects must be the only one.
    std::span<const Matrix> Worlds;
    /// If this is known it decides the winding. If not, each of Worlds decides its own.
    std::optional<bool> BoneMirrors;
    const TechniqueState* Technique = nullptr;  ///< Null for the effect's current one.
};

struct MeshNode : Node {
    std::string Name;
    BoneNode* ParentBone = nullptr;
    BoneNode* VisibilityBone = nullptr;              ///< Null if that is its placing bone.
    BoundingSphere Sphere;                           ///< Holds all its instances.
    std::shared_ptr<const MeshExtent> Extent;        ///< Of one instance.
    std::shared_ptr<const MeshInstances> Instances;  ///< Null if it is drawn once.
    int Skin = -1;
    std::vector<PartNode*> Parts;
    std::vector<Effect> Effects;  ///< The distinct effects of the parts.
    std::uint64_t EffectsVersion = 0;
    std::vector<float> MorphWeights;
    std::vector<float> RestMorphWeights;
    std::vector<std::string> MorphTargetNames;
    TagValue Tags;
    std::any Tag;
    ModelGraph* Graph = nullptr;

    /// Its parent bone, else its model's bone 0. Null if there is neither.
    const BoneNode* GetPlacingBone() const;
    /// Sphere, or else one that follows the parts' kinds.
    BoundingSphere GetSphere() const;
    /// Whether it has a part that no MeshModel bounds.
    bool HasPlainParts() const;
    /// The bone that hides it. Null if there is none.
    const BoneNode* GetVisibilityBone() const { return VisibilityBone != nullptr ? VisibilityBone : GetPlacingBone(); }
    bool IsShown() const { return GetVisibilityBone() == nullptr || GetVisibilityBone()->IsShown(); }
    /// What skins a part that has an effect: the effect's palette, else the skin's own. Empty if nothing does.
    std::span<const AffineMatrix> GetPalette(const PartNode& part) const;
    /// The joint of that palette that stands for the whole mesh. Null if there is none.
    const AffineMatrix* FindLeadingJoint(const PartNode& part) const;
    void RefreshEffects();
    /// Its centre, where that joint puts it.
    Vector3 GetSortingPoint(const PartNode& part) const;
    /// Draws one of its parts, with every pass.
    void Draw(const PartNode& part, const DirectDraw& draw, DrawContext context) const;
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

    /// Brings ParentsFirst and each bone's Shown up to date with the bones' links.
    void OrderBones();
    void RefreshShown();
    void ComputeAbsoluteTransforms(std::span<Matrix> destination) const;
    /// For direct draws. It remembers the bone's and its ancestors', so that asking for every bone is linear.
    const Matrix& FindAbsoluteTransform(const BoneNode& bone);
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
    /// Whether a SkinnedModel may have handed out references to its clips, which must then outlast a change.
    bool LendsClips = false;
    std::vector<std::shared_ptr<const AnimationSet>> FormerAnimations;
    maquette::Report Report;
    TagValue Tags;
    std::vector<TagValue> MaterialTags;  ///< By material. Empty if none has any.

    std::vector<std::string> Variants;
    int Variant = -1;
    /// Each is in the order of the variants, after the default. Placements of a part share one.
    std::vector<std::vector<PartChoice>> PartChoices;

    /// Counts the changes to the meshes and parts that a later Spawn must see, other than a change of variant.
    std::uint64_t Revision = 0;
    std::mutex PrototypeMutex;
    std::shared_ptr<const Prototype> LastPrototype;
    /// The last for the default and then for each variant, so that objects which have the same one share draws.
    std::vector<std::shared_ptr<const Prototype>> Prototypes;

    /// Counts the changes to the bones' transforms and links.
    std::uint64_t PoseRevision = 1;

    // Working memory for direct draws.
    struct QueuedPart {
        float Depth;
        std::size_t Order;
        const PartNode* Part;
        const Matrix* World;
    };
    std::vector<Matrix> AbsoluteTransforms;
    std::vector<std::uint64_t> AbsoluteRevisions;  ///< By bone: the PoseRevision at FindAbsoluteTransform.
    std::vector<const BoneNode*> Lineage;
    std::vector<EffectState*> PaletteTakers;
    std::vector<const PartNode*> OpaqueParts;
    std::vector<QueuedPart> BlendedParts;
    std::vector<Matrix> BlendedWorlds;
    std::vector<Matrix> PlacedWorlds;
    detail::InstanceDraws InstanceDraws;
};

/// What a `std::any` tag starts as.
std::any ToAny(const TagValue& tags);

/// The one way from ModelData to the GPU. Models that are built with one `cache`, which may be null, share textures.
Model BuildModel(const GraphicsDevice& device, const ModelData& data, const LoadOptions& options, TextureCache* cache);

/// Checks a hand-built graph, as Model's constructor says, and takes it over.
std::shared_ptr<ModelGraph> AssembleModel(const GraphicsDevice& device, const std::vector<ModelBone>& bones,
                                          const std::vector<ModelMesh>& meshes,
                                          const std::vector<ModelBone>& meshParentBones, int rootBoneIndex);

std::shared_ptr<ModelGraph> CloneModel(const ModelGraph& original);

}  // namespace maquette::detail
