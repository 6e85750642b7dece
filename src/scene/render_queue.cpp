#include "scene/render_queue.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

namespace maquette::detail {
namespace {

/// A float's bits, changed so that they sort as it does.
std::uint32_t ToOrdered(float value) {
    const auto bits = std::bit_cast<std::uint32_t>(value);
    return (bits >> 31) != 0 ? ~bits : bits | 0x80000000U;
}

/// Grouped for instancing, and near ones first within a group, where they hide the most. A field that overflows its
/// bits only costs draws, since runs are found by comparing batches.
std::uint64_t MakeGroupedOrder(std::uint64_t rank, const RenderQueue::Batch& batch, float distance) {
    return rank << 40 | std::uint64_t{batch.Lights & 0xFFFF} << 24 | (batch.Page & 0x7F) << 17 |
           (batch.Mirrored ? 1U << 16 : 0U) | ToOrdered(distance) >> 16;
}

bool IsBackToFront(Stage stage) { return stage >= Stage::Refractive; }

}  // namespace

std::size_t RenderQueue::Fill(const ObjectStore& objects, backend::Backend& device, const Matrix& view,
                              const Matrix& projection, FrameLights* lights) {
    Begin(objects);
    const ViewVolume volume(view * projection);
    const std::span<const BoundingBox> bounds = objects.GetBounds();
    std::size_t visible = 0;
    for (std::uint32_t slot = 0; slot < bounds.size(); ++slot) {
        if (volume.MaySee(bounds[slot]) && AddObject(objects, slot, volume, view, lights)) ++visible;
    }
    SelectBlendedBehind();
    for (std::size_t stage = 0; stage < StageCount; ++stage) {
        if (keys_[stage].empty()) continue;
        sorter_(keys_[stage].data(), keys_[stage].size(), hwy::SortAscending());
        if (IsBackToFront(static_cast<Stage>(stage))) GroupLayers(static_cast<Stage>(stage), view * projection);
    }
    poses_.Upload(device);
    return visible;
}

void RenderQueue::Begin(const ObjectStore& objects) {
    poses_.Clear();
    records_.clear();
    recordBounds_.clear();
    items_.clear();
    for (std::vector<Key>& keys : keys_) keys.clear();
    species_.clear();
    rankCount_ = 0;
    for (const ObjectStore::Species& species : objects.GetSpecies()) {
        species_.push_back({rankCount_});
        if (species.Prototype) rankCount_ += static_cast<std::uint32_t>(species.Prototype->Kinds.size());
    }
}

bool RenderQueue::AddObject(const ObjectStore& objects, std::uint32_t slot, const ViewVolume& volume,
                            const Matrix& view, FrameLights* lights) {
    const Prototype& prototype = objects.GetPrototype(slot);
    const std::vector<Blueprint::Mesh>& meshes = prototype.Blueprint->GetMeshes();
    const ModelPose& pose = objects.GetPose(slot);
    const AffineMatrix& world = objects.GetWorld(slot);
    const std::uint32_t firstRank = species_[objects.GetSpeciesIndex(slot)].FirstRank;
    std::optional<PoseUploads::Place> place;

    for (std::size_t index = 0; index < meshes.size(); ++index) {
        const std::uint32_t firstPart = prototype.MeshStarts[index];
        const std::uint32_t lastPart = prototype.MeshStarts[index + 1];
        if (firstPart == lastPart) continue;
        const BoundingBox bounds =
            meshes.size() == 1 ? objects.GetBounds()[slot] : world.Transform(pose.MeshBounds[index]);
        if (meshes.size() > 1 && !volume.MaySee(bounds)) continue;
        if (!place) place = PlacePose(objects, slot);

        const Blueprint::Mesh& mesh = meshes[index];
        const bool skinned = mesh.Skin >= 0;
        const AffineMatrix placed = skinned ? world : pose.Bones[mesh.Bone] * world;
        bool mirrored = placed.Determinant() < 0;
        if (skinned && pose.Palettes[mesh.FirstJoint + mesh.Extent->GetLeadingJoint()].Determinant() < 0) {
            mirrored = !mirrored;
        }
        const auto record = static_cast<std::uint32_t>(records_.size());
        records_.push_back(
            {placed, place->FirstJoint + mesh.FirstJoint, place->FirstMorphWeight + mesh.FirstMorphWeight});
        recordBounds_.push_back(bounds);

        const float distance = -Vector3::Transform((bounds.Min + bounds.Max) * 0.5F, view).Z;
        const std::uint32_t choice = lights != nullptr ? lights->Choose(bounds) : 0;
        for (std::uint32_t part = firstPart; part < lastPart; ++part) {
            const std::uint32_t kindIndex = prototype.PartKinds[part];
            const Prototype::DrawKind& kind = prototype.Kinds[kindIndex];
            if (lights == nullptr && !kind.Shadow.Casts) continue;
            const std::uint32_t page = kind.Skinned || kind.Geometry.IsMorphed() ? place->Page : 0;
            AddPart({{&kind, page, choice, mirrored}, record, firstRank + kindIndex},
                    lights != nullptr ? kind.Stage : Stage::Opaque, distance);
        }
    }
    return place.has_value();
}

void RenderQueue::AddPart(const Item& item, Stage stage, float distance) {
    const std::uint64_t order =
        IsBackToFront(stage) ? ToOrdered(-distance) : MakeGroupedOrder(item.Rank, item.Batch, distance);
    keys_[static_cast<std::size_t>(stage)].push_back({items_.size(), order});
    items_.push_back(item);
}

PoseUploads::Place RenderQueue::PlacePose(const ObjectStore& objects, std::uint32_t slot) {
    if (objects.FindAnimator(slot) != nullptr) return poses_.Add(objects.GetPose(slot));
    std::optional<PoseUploads::Place>& rest = species_[objects.GetSpeciesIndex(slot)].RestPose;
    if (!rest) rest = poses_.Add(objects.GetPose(slot));
    return *rest;
}

void RenderQueue::SelectBlendedBehind() {
    // One in front of all glass would be seen twice: in the glass, and over it. Nearer parts have greater keys.
    std::uint64_t nearest = 0;
    for (const Key& key : GetKeys(Stage::Refractive)) nearest = std::max(nearest, key.hi);
    for (const Key& key : GetKeys(Stage::Blended)) {
        if (key.hi < nearest) keys_[static_cast<std::size_t>(Stage::BlendedBehind)].push_back(key);
    }
}

void RenderQueue::GroupLayers(Stage stage, const Matrix& viewProjection) {
    std::vector<Key>& keys = keys_[static_cast<std::size_t>(stage)];
    const auto getKind = [this](const Key& key) {
        return std::size_t{items_[key.lo].Rank} * 2 + (items_[key.lo].Batch.Mirrored ? 1 : 0);
    };
    const auto differ = [&](const Key& left, const Key& right) { return getKind(left) != getKind(right); };
    if (std::adjacent_find(keys.begin(), keys.end(), differ) == keys.end()) return;

    layers_.Begin(std::size_t{rankCount_} * 2, viewProjection);
    std::uint64_t sequence = 0;
    for (Key& key : keys) {
        key.hi = std::uint64_t{layers_.Place(getKind(key), recordBounds_[items_[key.lo].Record])} << 32 | sequence++;
    }
    sorter_(keys.data(), keys.size(), hwy::SortAscending());
}

std::span<const RenderQueue::Key> RenderQueue::GetKeys(Stage stage) const {
    return keys_[static_cast<std::size_t>(stage)];
}

void RenderQueue::Draw(Stage stage, DeviceState& device, Painter& painter, SceneStatistics& statistics) const {
    const std::span<const Key> keys = GetKeys(stage);
    for (std::size_t first = 0, last = 0; first < keys.size(); first = last) {
        const Batch& batch = items_[keys[first].lo].Batch;
        while (last < keys.size() && last - first < maxInstances_ && items_[keys[last].lo].Batch == batch) ++last;
        DrawRun(device, keys.subspan(first, last - first), painter, statistics);
    }
}

void RenderQueue::DrawRun(DeviceState& device, std::span<const Key> keys, Painter& painter,
                          SceneStatistics& statistics) const {
    const Batch& batch = items_[keys.front().lo].Batch;
    const Prototype::DrawKind& kind = *batch.Kind;
    backend::Deformation deform{.Instances =
                                    device.Backend->AllocateFrameData(keys.size() * sizeof(backend::InstanceRecord))};
    std::byte* next = deform.Instances.Data;
    for (const Key& key : keys) {
        std::memcpy(next, &records_[items_[key.lo].Record], sizeof(backend::InstanceRecord));
        next += sizeof(backend::InstanceRecord);
    }
    if (kind.Skinned) deform.Palettes = poses_.GetPage(batch.Page).Palettes;
    if (kind.Geometry.IsMorphed()) deform.MorphWeights = poses_.GetPage(batch.Page).MorphWeights;

    for (std::size_t pass = 0; pass < painter.CountPasses(batch); ++pass) {
        painter.Apply(batch, pass);
        kind.Geometry.Draw(device, deform, static_cast<std::uint32_t>(keys.size()), batch.Mirrored);
        ++statistics.DrawCalls;
        if (IsTriangles(kind.Geometry.PrimitiveType)) {
            statistics.Triangles += keys.size() * static_cast<std::uint64_t>(kind.Geometry.PrimitiveCount);
        }
    }
}

}  // namespace maquette::detail
