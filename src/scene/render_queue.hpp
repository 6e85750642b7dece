#pragma once

#include <hwy/base.h>
#include <hwy/contrib/sort/vqsort.h>

#include <optional>
#include <vector>

#include "graphics/instance_record.hpp"
#include "maquette/scene/scene.hpp"
#include "scene/blend_layers.hpp"
#include "scene/object_store.hpp"
#include "scene/pose_uploads.hpp"
#include "scene/view_volume.hpp"

namespace maquette::detail {

/// Culls a scene's meshes, sorts their parts, and draws each run of equal parts as instances. It keeps its memory from
/// frame to frame.
class RenderQueue {
public:
    /// `bindingBytes` is the most instance or pose data that one draw is given.
    explicit RenderQueue(std::size_t bindingBytes = backend::MaxStorageBytes)
        : maxInstances_(bindingBytes / sizeof(backend::InstanceRecord)), poses_(bindingBytes) {}

    SceneStatistics Draw(const ObjectStore& objects, DeviceState& device, const Matrix& view, const Matrix& projection);

private:
    /// What parts must share to be one draw.
    struct Batch {
        const Prototype::DrawKind* Kind;
        std::uint32_t Page;
        bool Mirrored;

        bool operator==(const Batch&) const = default;
    };
    struct Item {
        RenderQueue::Batch Batch;
        std::uint32_t Record;
        std::uint32_t Rank;  ///< Numbers its kind among all of the scene's.
    };
    struct SpeciesFrame {
        std::uint32_t FirstRank = 0;
        std::optional<PoseUploads::Place> RestPose;
    };

    void Begin(const ObjectStore& objects);
    /// Returns whether any of the object is in view.
    bool AddObject(const ObjectStore& objects, std::uint32_t slot, const ViewVolume& volume, const Matrix& view);
    PoseUploads::Place PlacePose(const ObjectStore& objects, std::uint32_t slot);
    void Sort(const Matrix& viewProjection);
    void DrawRun(DeviceState& device, std::span<const hwy::uint128_t> keys, SceneStatistics& statistics);

    std::size_t maxInstances_;
    PoseUploads poses_;
    std::vector<SpeciesFrame> species_;
    std::vector<backend::InstanceRecord> records_;
    std::vector<BoundingBox> recordBounds_;
    std::uint32_t rankCount_ = 0;
    BlendLayers layers_;
    std::vector<Item> items_;
    std::vector<hwy::uint128_t> keys_;  // The order in the high half, and the item in the low.
    hwy::Sorter sorter_;
    const PassState* appliedPass_ = nullptr;
};

}  // namespace maquette::detail
