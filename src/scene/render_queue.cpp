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

/// Opaque parts come first, grouped for instancing, and near ones first within a group, where they hide the most.
std::uint64_t MakeOpaqueOrder(std::uint64_t rank, std::uint64_t page, bool mirrored, float distance) {
    return rank << 32 | page << 17 | (mirrored ? 1U << 16 : 0U) | ToOrdered(distance) >> 16;
}

constexpr std::uint64_t BlendedBit = std::uint64_t{1} << 63;

std::uint64_t MakeBlendedOrder(float distance) { return BlendedBit | ToOrdered(-distance); }

}  // namespace

SceneStatistics RenderQueue::Draw(const ObjectStore& objects, DeviceState& device, const Matrix& view,
                                  const Matrix& projection) {
    Begin(objects);
    SceneStatistics statistics{.Objects = objects.GetCount()};
    const ViewVolume volume(view * projection);
    const std::span<const BoundingBox> bounds = objects.GetBounds();
    for (std::uint32_t slot = 0; slot < bounds.size(); ++slot) {
        if (volume.MaySee(bounds[slot]) && AddObject(objects, slot, volume, view)) ++statistics.VisibleObjects;
    }
    if (keys_.empty()) return statistics;
    Sort(view * projection);
    poses_.Upload(*device.Backend);

    for (std::size_t first = 0, last = 0; first < keys_.size(); first = last) {
        const Batch& batch = items_[keys_[first].lo].Batch;
        while (last < keys_.size() && last - first < maxInstances_ && items_[keys_[last].lo].Batch == batch) ++last;
        EffectTransforms& transforms = GetTransforms(*batch.Kind->Effect);
        transforms.View = view;
        transforms.Projection = projection;
        DrawRun(device, std::span(keys_).subspan(first, last - first), statistics);
    }
    return statistics;
}

void RenderQueue::Begin(const ObjectStore& objects) {
    poses_.Clear();
    records_.clear();
    recordBounds_.clear();
    items_.clear();
    keys_.clear();
    species_.clear();
    appliedPass_ = nullptr;
    rankCount_ = 0;
    for (const ObjectStore::Species& species : objects.GetSpecies()) {
        species_.push_back({rankCount_});
        if (species.Prototype) rankCount_ += static_cast<std::uint32_t>(species.Prototype->Kinds.size());
    }
}

bool RenderQueue::AddObject(const ObjectStore& objects, std::uint32_t slot, const ViewVolume& volume,
                            const Matrix& view) {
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
        for (std::uint32_t part = firstPart; part < lastPart; ++part) {
            const std::uint32_t kindIndex = prototype.PartKinds[part];
            const Prototype::DrawKind& kind = prototype.Kinds[kindIndex];
            const std::uint32_t page = kind.Skinned || kind.Geometry.IsMorphed() ? place->Page : 0;
            keys_.push_back({items_.size(), kind.Blends
                                                ? MakeBlendedOrder(distance)
                                                : MakeOpaqueOrder(firstRank + kindIndex, page, mirrored, distance)});
            items_.push_back({{&kind, page, mirrored}, record, firstRank + kindIndex});
        }
    }
    return place.has_value();
}

PoseUploads::Place RenderQueue::PlacePose(const ObjectStore& objects, std::uint32_t slot) {
    if (objects.FindAnimator(slot) != nullptr) return poses_.Add(objects.GetPose(slot));
    std::optional<PoseUploads::Place>& rest = species_[objects.GetSpeciesIndex(slot)].RestPose;
    if (!rest) rest = poses_.Add(objects.GetPose(slot));
    return *rest;
}

void RenderQueue::Sort(const Matrix& viewProjection) {
    sorter_(keys_.data(), keys_.size(), hwy::SortAscending());
    const std::span blended(
        std::partition_point(keys_.begin(), keys_.end(), [](const hwy::uint128_t& key) { return key.hi < BlendedBit; }),
        keys_.end());
    const auto getKind = [this](const hwy::uint128_t& key) {
        return std::size_t{items_[key.lo].Rank} * 2 + (items_[key.lo].Batch.Mirrored ? 1 : 0);
    };
    const auto differ = [&](const auto& left, const auto& right) { return getKind(left) != getKind(right); };
    if (std::adjacent_find(blended.begin(), blended.end(), differ) == blended.end()) return;

    layers_.Begin(std::size_t{rankCount_} * 2, viewProjection);
    std::uint64_t sequence = 0;
    for (hwy::uint128_t& key : blended) {
        key.hi = std::uint64_t{layers_.Place(getKind(key), recordBounds_[items_[key.lo].Record])} << 32 | sequence++;
    }
    sorter_(blended.data(), blended.size(), hwy::SortAscending());
}

void RenderQueue::DrawRun(DeviceState& device, std::span<const hwy::uint128_t> keys, SceneStatistics& statistics) {
    const Batch& batch = items_[keys.front().lo].Batch;
    const Prototype::DrawKind& kind = *batch.Kind;
    backend::Deformation deform{.Instances =
                                    device.Backend->AllocateFrameData(keys.size() * sizeof(backend::InstanceRecord))};
    std::byte* next = deform.Instances.Data;
    for (const hwy::uint128_t& key : keys) {
        std::memcpy(next, &records_[items_[key.lo].Record], sizeof(backend::InstanceRecord));
        next += sizeof(backend::InstanceRecord);
    }
    if (kind.Skinned) deform.Palettes = poses_.GetPage(batch.Page).Palettes;
    if (kind.Geometry.IsMorphed()) deform.MorphWeights = poses_.GetPage(batch.Page).MorphWeights;

    for (const PassState& pass : kind.Effect->GetCurrentPasses()) {
        if (std::exchange(appliedPass_, &pass) != &pass) kind.Effect->Apply(pass);
        kind.Geometry.Draw(device, deform, static_cast<std::uint32_t>(keys.size()), batch.Mirrored);
        if (!kind.Geometry.Samplers.empty()) appliedPass_ = nullptr;
        ++statistics.DrawCalls;
        if (IsTriangles(kind.Geometry.PrimitiveType)) {
            statistics.Triangles += keys.size() * static_cast<std::uint64_t>(kind.Geometry.PrimitiveCount);
        }
    }
}

}  // namespace maquette::detail
