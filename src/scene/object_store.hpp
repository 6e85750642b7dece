#pragma once

#include <cstdint>
#include <memory>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "maquette/core/executor.hpp"
#include "scene/animated_object.hpp"
#include "scene/appearances.hpp"
#include "scene/scene_tree.hpp"
#include "scene/spatial_graph.hpp"
#include "scene/species_table.hpp"
#include "scene/wide_transform.hpp"

namespace maquette::detail {

/// A scene's objects, as arrays indexed by slot, and their meshes, as arrays indexed by leaf. An object's leaves are
/// neighbours. One that is neither animated nor linked has no other memory, and shares its model's rest pose.
///
/// A change to a linked object or to an animator is only noted. Settle works out what follows from it.
class ObjectStore {
public:
    using Leaf = SpatialGraph::Leaf;

    struct LeafOwner {
        std::uint32_t Slot;
        std::uint32_t Mesh;
    };

    ObjectStore(const GraphicsDevice& device, std::optional<ContentManager> content,
                std::shared_ptr<const Executor> executor);

    const GraphicsDevice& GetDevice() const { return device_; }
    const Executor& GetExecutor() const { return *executor_; }
    Appearances& GetAppearances() { return appearances_; }
    const SpatialGraph& GetGraph() const { return graph_; }

    // Population: object_store.cpp.

    std::uint32_t Add(const std::shared_ptr<const Prototype>& prototype, const AffineMatrix& world);
    /// With all that hangs from it.
    void Remove(std::uint32_t slot);
    std::size_t GetCount() const { return rows_.size() - freeSlots_.size(); }
    /// Changes when the slot's object is removed.
    std::uint32_t GetGeneration(std::uint32_t slot) const { return rows_[slot].Generation; }

    std::string GetName(std::uint32_t slot) const;
    void SetName(std::uint32_t slot, std::string name) { names_[slot] = std::move(name); }
    /// Such as `object 3 "Fox"`.
    std::string Describe(std::uint32_t slot) const;

    std::uint32_t GetSpeciesIndex(std::uint32_t slot) const { return rows_[slot].Species; }
    const Species& GetSpecies(std::uint32_t slot) const { return species_[rows_[slot].Species]; }
    std::size_t GetSpeciesCount() const { return species_.size(); }
    const Prototype& GetPrototype(std::uint32_t slot) const { return *species_[rows_[slot].Species].Prototype; }
    const Blueprint& GetBlueprint(std::uint32_t slot) const { return *species_[rows_[slot].Species].Blueprint; }
    Appearances::Subject GetSubject(std::uint32_t slot);
    /// The slots of the objects whose models have lights.
    const std::set<std::uint32_t>& GetLightCarriers() const { return lightCarriers_; }

    Leaf GetFirstLeaf(std::uint32_t slot) const { return rows_[slot].FirstLeaf; }
    LeafOwner GetLeaf(Leaf leaf) const { return {leafSlots_[leaf], leaf - rows_[leafSlots_[leaf]].FirstLeaf}; }
    const MeshLook& GetLook(Leaf leaf) const { return looks_[leaf]; }
    // For a loop over scattered leaves: these start to fetch what it will read, the second once the first has come.
    void PrefetchLeaf(Leaf leaf) const {
        __builtin_prefetch(&leafSlots_[leaf]);
        __builtin_prefetch(&looks_[leaf]);
    }
    void PrefetchOwner(Leaf leaf) const { __builtin_prefetch(&rows_[leafSlots_[leaf]]); }
    /// What LevelChooser remembers of it.
    float& GetAllowedError(Leaf leaf) { return leaves_[leaf].AllowedError; }

    // Places and links: object_placing.cpp.

    const AffineMatrix& GetTransform(std::uint32_t slot) const;
    void SetTransform(std::uint32_t slot, const AffineMatrix& transform);

    /// SetTransform for the usual case: a good matrix, and an object that is moving already and is not linked, animated
    /// or hidden. If it returns false, call SetTransform, or throw for the matrix.
    [[gnu::always_inline]] bool TryMove(std::uint32_t slot, const Matrix& world) {
        Row& row = rows_[slot];
        if (!row.IsPlain()) return false;
        const WideMatrix wide = WideMatrix::Load(world);
        if (!wide.TryStore(row.World)) return false;
        Leaf leaf = row.FirstLeaf;
        for (const Species::RestMesh& mesh : species_[row.Species].RestMeshes) {
            if (!mesh.IsEmpty && !graph_.TryMove(leaf, wide.Transform(mesh.Box).ToBox())) return false;
            ++leaf;
        }
        return true;
    }

    /// NoIndex if it has none.
    std::uint32_t GetParent(std::uint32_t slot) const;
    /// As the parent's model numbers it, or -1.
    int GetParentBone(std::uint32_t slot) const;
    std::vector<std::uint32_t> GetChildren(std::uint32_t slot) const;
    /// Throws ArgumentException for a cycle.
    void Attach(std::uint32_t slot, std::uint32_t parent, int bone);
    /// Throws InvalidOperationException if its world is not finite.
    void Detach(std::uint32_t slot);
    /// From the space of its transform to the world. It must have a parent, and be settled.
    AffineMatrix GetParentWorld(std::uint32_t slot);

    bool IsHidden(std::uint32_t slot) const { return extras_[slot].Hidden; }
    void SetHidden(std::uint32_t slot, bool hidden);
    bool IsLeafHidden(Leaf leaf) const { return leaves_[leaf].Hidden; }
    void SetLeafHidden(Leaf leaf, bool hidden);

    /// Brings every object's world, and the graph's bounds, up to date.
    void Settle();
    /// The same for one object.
    void Settle(std::uint32_t slot);
    /// Settle, and what is done once for each frame that is drawn.
    void BeginFrame();

    // These two are as of Settle.

    const AffineMatrix& GetWorld(std::uint32_t slot) const { return rows_[slot].World; }
    /// Whether neither it nor anything that it hangs from is hidden.
    bool IsShown(std::uint32_t slot) const { return !rows_[slot].Unseen; }

    // Animation: object_posing.cpp.

    bool IsAnimated(std::uint32_t slot) const { return rows_[slot].IsAnimated; }
    /// Null if it has never been used.
    const Animator* FindAnimator(std::uint32_t slot) const;
    /// Call NoteAnimatorChange after changing it.
    std::shared_ptr<Animator> ShareAnimator(std::uint32_t slot);
    void NoteAnimatorChange(std::uint32_t slot);

    double GetTime() const { return time_; }
    void SetTime(double seconds) { time_ = seconds; }
    /// Advances the time and all clips, and applies root motion. `withEvents` gets the slots whose clips passed some.
    void Advance(float seconds, std::vector<std::uint32_t>& withEvents);
    /// Brings the meshes that change to the time. It runs the program's own code, which may throw.
    void UpdateChangingMeshes();

    /// Poses it, if its pose is stale.
    const ModelPose& Pose(std::uint32_t slot);
    /// The same in parallel, for the owners of leaves that are in ascending order.
    void PoseOwners(std::span<const Leaf> leaves);
    void PoseLightCarriers();
    /// As it was last posed.
    const ModelPose& GetPose(std::uint32_t slot) const {
        return IsAnimated(slot) ? GetAnimated(slot).Pose : *species_[rows_[slot].Species].RestPose;
    }
    /// Where one of its model's bones is in ModelPose::Bones.
    std::size_t GetPoseIndex(std::uint32_t slot, int bone) const {
        return GetBlueprint(slot).GetSkeletonIndices()[static_cast<std::size_t>(bone)];
    }
    /// A mesh's posed bounds in the world, which are empty if it is hidden. It settles and poses the object.
    BoundingBox FindMeshBounds(std::uint32_t slot, std::uint32_t mesh);
    /// How many poses were computed since the last call.
    std::size_t TakePoseCount() { return std::exchange(poseCount_, 0); }

private:
    /// All that moving or drawing a plain object reads of it, in one cache line.
    struct alignas(64) Row {
        AffineMatrix World;
        std::uint32_t Generation = 0;
        std::uint32_t Species = NoIndex;
        Leaf FirstLeaf = 0;
        bool Unseen = false;  ///< It, or something that it hangs from, is hidden.
        bool IsAnimated = false;
        bool IsLinked = false;
        bool HasHiddenMeshes = false;  ///< Now or earlier.

        bool IsPlain() const {
            return std::bit_cast<std::uint32_t>(std::array{Unseen, IsAnimated, IsLinked, HasHiddenMeshes}) == 0;
        }
    };
    /// The rest.
    struct Extra {
        std::uint32_t Animated = NoIndex;
        std::uint32_t Node = NoIndex;
        bool Hidden = false;
        bool Unsettled = false;  ///< It, and all that hangs from it, must be placed again.
        bool Listed = false;     ///< In unsettled_, where its slot may outlast it.
    };
    struct LeafExtra {
        float AllowedError = std::numeric_limits<float>::infinity();
        bool Hidden = false;
    };

    Leaf AllocateLeaves(std::size_t count);
    void RemoveChildless(std::uint32_t slot);

    std::uint32_t Link(std::uint32_t slot);
    bool CarriesOnBones(std::uint32_t slot) const;
    void Unsettle(std::uint32_t slot);
    void Place(std::uint32_t slot);
    void Refit(std::uint32_t slot);

    AnimatedObject& GetAnimated(std::uint32_t slot) const { return *animated_[extras_[slot].Animated]; }
    void ListIfStale(std::uint32_t slot);
    void PoseListed();
    void PrepareUnsettled();

    const GraphicsDevice device_;
    const std::shared_ptr<const Executor> executor_;
    double time_ = 0;

    std::vector<Row> rows_;
    std::vector<Extra> extras_;
    std::vector<std::uint32_t> freeSlots_;
    std::unordered_map<std::uint32_t, std::string> names_;
    std::set<std::uint32_t> lightCarriers_;
    SpeciesTable species_;

    std::vector<std::uint32_t> leafSlots_;
    std::vector<LeafExtra> leaves_;
    std::vector<MeshLook> looks_;
    std::unordered_map<std::size_t, std::vector<Leaf>> freeLeaves_;  // The starts of free runs, by their length.
    Appearances appearances_;
    SpatialGraph graph_;

    SceneTree tree_;
    std::vector<std::uint32_t> unsettled_;
    std::size_t unsettledCount_ = 0;

    std::vector<std::shared_ptr<AnimatedObject>> animated_;
    std::vector<std::uint8_t> hasNews_;  // By animated object, during Advance.
    std::vector<AnimatedObject*> toPose_;
    std::size_t poseCount_ = 0;
};

}  // namespace maquette::detail
