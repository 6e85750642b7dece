#pragma once

#include <hwy/contrib/sort/vqsort.h>

#include <optional>
#include <vector>

#include "graphics/instance_record.hpp"
#include "maquette/scene/scene.hpp"
#include "model/part_painter.hpp"
#include "scene/blend_layers.hpp"
#include "scene/frame_lights.hpp"
#include "scene/level_chooser.hpp"
#include "scene/material_poses.hpp"
#include "scene/number_table.hpp"
#include "scene/object_store.hpp"
#include "scene/pose_uploads.hpp"
#include "scene/view_volume.hpp"

namespace maquette::detail {

/// The short cuts that a queue takes. None changes the picture, which tests show by turning them off.
struct QueueRules {
    /// The most instance or pose data that one draw is given.
    std::size_t BindingBytes = backend::MaxStorageBytes;
    bool Instances = true;
    bool Culls = true;  ///< Without it, rigid meshes also go the long way round.
};

/// Culls a scene's meshes for one view, sorts their parts, and draws each run of equal parts as instances. It keeps its
/// memory from frame to frame.
class RenderQueue {
public:
    /// What parts must share to be one draw.
    struct Batch {
        std::uint32_t Kind;
        std::uint32_t Page;
        std::uint32_t Lights;        ///< From FrameLights::Choose.
        std::uint32_t MaterialPose;  ///< From MaterialPoses::Add.
        std::uint16_t Level;
        bool Mirrored;
        detail::Stage Stage;

        bool operator==(const Batch&) const = default;
    };

    /// What a pass of the frame does with each run.
    class Painter : public PartPainter {
    public:
        virtual ~Painter() = default;
        /// The run's effect and material are in the batch's material pose.
        virtual void Paint(const Batch& batch, const PartRun& run) = 0;
    };

    /// What the queue is filled for.
    struct Viewer {
        const ViewVolume& Volume;
        const Matrix& View;
        const LevelChooser& Levels;
        /// Null for a shadow map, which takes only the parts that cast shadows, and all as opaque.
        FrameLights* Lights = nullptr;
        const Matrix* Projection = nullptr;  ///< Given with the lights.
        bool NeedsBounds = true;             ///< Whether GetBounds will be called.
    };

    explicit RenderQueue(const QueueRules& rules) : rules_(rules), poses_(rules.BindingBytes) {}

    /// Poses the objects that may be in view. The store must have begun its frame.
    void Fill(ObjectStore& objects, const Viewer& viewer);
    std::size_t GetObjectCount() const { return objectCount_; }
    /// Each GPU instance counts.
    std::size_t GetMeshCount() const { return records_.size(); }
    /// Of the meshes and GPU instances that are in view, in the world.
    std::span<const BoundingBox> GetBounds() const { return rules_.Culls ? recordBounds_ : boundsInView_; }
    bool Has(Stage stage) const { return !GetKeys(stage).empty(); }

    /// Adds a new painter's draws and triangles to `statistics`.
    void Draw(Stage stage, Painter& painter, SceneStatistics& statistics) const;

private:
    using Leaf = ObjectStore::Leaf;
    /// What an item is sorted by, over its index.
    using Key = std::uint64_t;
    static constexpr int ItemBits = 28;

    struct Item {
        std::uint32_t Batch;
        std::uint32_t Record;
        Leaf Source;
    };
    /// Neighbouring keys of one batch.
    struct Run {
        std::uint64_t Order;
        std::uint32_t First;
        std::uint32_t Count;
    };

    /// The object that is being added.
    struct Subject {
        std::uint32_t Slot;
        const detail::Blueprint& Blueprint;
        const ModelPose& Pose;
        const AffineMatrix& World;
        std::optional<PoseUploads::Place>& Place;  ///< Once any of it is in view.
    };
    /// A mesh, or one of its GPU instances, in the world.
    struct Placement {
        Leaf Source;
        const Blueprint::Mesh& Mesh;
        AffineMatrix World;
        BoundingBox Bounds;
        Vector3 Center;
    };

    /// The batches of a list of parts in this frame, if nothing but a mirror chooses among them.
    struct Shortcut {
        bool IsKnown = false;
        bool IsUsable = false;
        std::uint32_t First = 0;  ///< In shortcutBatches_, where each part has two: as it is, and mirrored.
        std::uint32_t Count = 0;
    };

    class QueuedInstances;

    // Filling: render_queue.cpp.

    void Begin(ObjectStore& objects);
    /// Adds the object's leaves from `first` on, and returns the end of them.
    const Leaf* AddObject(const Leaf* first, const Viewer& viewer);
    /// AddLeaf for the usual case: a rigid mesh at rest whose parts have a shortcut. Returns whether it was that.
    bool TryAddRigid(std::uint32_t slot, Leaf leaf, const Viewer& viewer);
    void FindShortcut(std::uint32_t parts, const Viewer& viewer);
    void AddLeaf(Subject& subject, Leaf leaf, const Viewer& viewer);
    void UpdateAllowedError(const Subject& subject, const Placement& whole, const Viewer& viewer);
    void AddPlacement(Subject& subject, const Placement& placement, const Viewer& viewer);
    /// Completes the batch. False if the part is not drawn for this viewer.
    bool ChooseBatch(const Subject& subject, Leaf leaf, const Viewer& viewer, Batch& batch);
    std::uint32_t NumberBatch(const Batch& batch);
    void AddItem(std::uint32_t batch, Stage stage, float distance, Leaf leaf);
    PoseUploads::Place PlacePose(const Subject& subject);

    // Sorting: queue_sort.cpp.

    void Sort(const Viewer& viewer);
    void SelectBlendedBehind();
    void GroupLayers(std::vector<Key>& keys, const Matrix& viewProjection);
    void FindRuns(Stage stage);

    // Drawing: queue_draw.cpp.

    void DrawRun(std::span<const Key> keys, Painter& painter) const;

    static bool IsBackToFront(Stage stage) { return stage >= Stage::Refractive; }
    const Item& GetItem(Key key) const { return items_[key & ((Key{1} << ItemBits) - 1)]; }
    std::span<const Key> GetKeys(Stage stage) const { return keys_[static_cast<std::size_t>(stage)]; }

    QueueRules rules_;
    ObjectStore* objects_ = nullptr;
    std::vector<Leaf> leaves_;
    std::size_t objectCount_ = 0;
    Wide depthPlane_{};  // Gives the distance in front of the viewer.

    PoseUploads poses_;
    std::vector<std::optional<PoseUploads::Place>> restPlaces_;  // By species.
    MaterialPoses materialPoses_;

    // One of each for a mesh or a GPU instance.
    std::vector<backend::InstanceRecord> records_;
    std::vector<BoundingBox> recordBounds_;  // Unless the viewer needs them, only those of blended parts are true.
    std::vector<BoundingBox> boundsInView_;  // Only without culling.

    std::vector<Batch> batches_;
    NumberTable batchNumbers_;
    std::vector<Shortcut> shortcuts_;  // By MeshLook::Parts.
    std::vector<std::uint32_t> shortcutBatches_;
    std::vector<Item> items_;
    std::array<std::vector<Key>, StageCount> keys_;
    std::array<std::vector<Run>, StageCount> runs_;
    std::vector<Key> keysByDepth_;
    BlendLayers layers_;
    hwy::Sorter sorter_;
};

}  // namespace maquette::detail
