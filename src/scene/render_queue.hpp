#pragma once

#include <hwy/base.h>
#include <hwy/contrib/sort/vqsort.h>

#include <optional>
#include <vector>

#include "graphics/instance_record.hpp"
#include "maquette/scene/scene.hpp"
#include "model/part_painter.hpp"
#include "scene/blend_layers.hpp"
#include "scene/frame_lights.hpp"
#include "scene/material_poses.hpp"
#include "scene/object_store.hpp"
#include "scene/pose_uploads.hpp"
#include "scene/view_volume.hpp"

namespace maquette::detail {

/// Culls a scene's meshes for one view, sorts their parts, and draws each run of equal parts as instances. It keeps its
/// memory from frame to frame.
class RenderQueue {
public:
    /// What parts must share to be one draw.
    struct Batch {
        const Prototype::DrawKind* Kind;
        std::uint32_t Page;
        std::uint32_t Lights;        ///< From FrameLights::Choose.
        std::uint32_t MaterialPose;  ///< From MaterialPoses::Add.
        bool Mirrored;

        bool operator==(const Batch&) const = default;
    };

    /// What a pass of the frame does with each run.
    class Painter : public PartPainter {
    public:
        virtual ~Painter() = default;
        /// The run's effect and material are in the batch's material pose.
        virtual void Paint(const Batch& batch, const PartRun& run) = 0;
    };

    /// `bindingBytes` is the most instance or pose data that one draw is given.
    explicit RenderQueue(std::size_t bindingBytes = backend::MaxStorageBytes)
        : maxInstances_(bindingBytes / sizeof(backend::InstanceRecord)), poses_(bindingBytes) {}

    /// Fills the queue for a camera, and returns how many objects are in view. Without `lights` it is for a shadow map:
    /// it takes only the parts that cast shadows, and all as opaque.
    std::size_t Fill(const ObjectStore& objects, backend::Backend& device, const Matrix& view, const Matrix& projection,
                     FrameLights* lights);
    /// Of each mesh and GPU instance in the queue, in the world.
    std::span<const BoundingBox> GetBounds() const { return recordBounds_; }
    bool Has(Stage stage) const { return !GetKeys(stage).empty(); }

    /// Adds a new painter's draws and triangles to `statistics`.
    void Draw(Stage stage, Painter& painter, SceneStatistics& statistics) const;

private:
    using Key = hwy::uint128_t;  // The order in the high half, and the item in the low.

    struct Item {
        RenderQueue::Batch Batch;
        std::uint32_t Record;
        std::uint32_t Rank;  ///< Numbers its kind and material pose among all of the scene's.
    };
    struct SpeciesFrame {
        std::uint32_t FirstRank = 0;
        std::optional<PoseUploads::Place> RestPose;
    };

    /// What the queue is being filled for.
    struct Viewer {
        const ViewVolume& Volume;
        const Matrix& View;
        FrameLights* Lights;
    };
    /// The object that is being added.
    struct Subject {
        std::uint32_t Slot;
        const detail::Prototype& Prototype;
        const ModelPose& Pose;
        std::uint32_t FirstRank;
        std::optional<PoseUploads::Place> Place;  ///< Once any of it is in view.
    };
    /// A mesh, or one of its GPU instances, in the world.
    struct Placement {
        AffineMatrix World;
        BoundingBox Bounds;
        Vector3 Center;
    };

    class QueuedInstances;

    void Begin(const ObjectStore& objects);
    /// Returns whether any of the object is in view.
    bool AddObject(const ObjectStore& objects, std::uint32_t slot, const Viewer& viewer);
    void AddMesh(const ObjectStore& objects, Subject& subject, std::size_t index, const Placement& placement,
                 const Viewer& viewer);
    void AddPart(const Item& item, Stage stage, float distance);
    PoseUploads::Place PlacePose(const ObjectStore& objects, std::uint32_t slot);
    void SelectBlendedBehind();
    void GroupLayers(Stage stage, const Matrix& viewProjection);
    std::span<const Key> GetKeys(Stage stage) const;
    void DrawRun(std::span<const Key> keys, Painter& painter) const;

    std::size_t maxInstances_;
    const ObjectStore* objects_ = nullptr;
    PoseUploads poses_;
    MaterialPoses materialPoses_;
    std::vector<SpeciesFrame> species_;
    std::uint32_t rankCount_ = 0;  // Of the kinds at rest. The ranks of material poses follow.
    std::vector<backend::InstanceRecord> records_;
    std::vector<std::pair<std::uint32_t, std::size_t>> recordSources_;
    std::vector<BoundingBox> recordBounds_;
    std::vector<Item> items_;
    std::array<std::vector<Key>, StageCount> keys_;
    BlendLayers layers_;
    hwy::Sorter sorter_;
};

}  // namespace maquette::detail
