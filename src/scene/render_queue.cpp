#include "scene/render_queue.hpp"

#include <algorithm>
#include <bit>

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
        if (volume.MaySee(bounds[slot]) && AddObject(objects, slot, {volume, view, lights})) ++visible;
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
    objects_ = &objects;
    poses_.Clear();
    materialPoses_.Clear();
    records_.clear();
    recordSources_.clear();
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

bool RenderQueue::AddObject(const ObjectStore& objects, std::uint32_t slot, const Viewer& viewer) {
    Subject subject{slot, objects.GetPrototype(slot), objects.GetPose(slot),
                    species_[objects.GetSpeciesIndex(slot)].FirstRank};
    const std::vector<Blueprint::Mesh>& meshes = subject.Prototype.Blueprint->GetMeshes();
    const ModelPose& pose = subject.Pose;
    const AffineMatrix& world = objects.GetWorld(slot);

    for (std::size_t index = 0; index < meshes.size(); ++index) {
        if (subject.Prototype.MeshStarts[index] == subject.Prototype.MeshStarts[index + 1]) continue;
        if (IsEmpty(pose.MeshBounds[index])) continue;
        const BoundingBox bounds =
            meshes.size() == 1 ? objects.GetBounds()[slot] : world.Transform(pose.MeshBounds[index]);
        if (meshes.size() > 1 && !viewer.Volume.MaySee(bounds)) continue;

        const Blueprint::Mesh& mesh = meshes[index];
        const AffineMatrix placed = mesh.Skin >= 0 ? world : pose.Bones[mesh.Bone] * world;
        if (!mesh.Instances) {
            AddMesh(objects, subject, index, {placed, bounds, (bounds.Min + bounds.Max) * 0.5F}, viewer);
            continue;
        }
        const BoundingBox local = mesh.Extent->GetMorphed(mesh.GetWeights(pose));
        for (const AffineMatrix& instance : mesh.Instances->GetTransforms()) {
            const AffineMatrix one = instance * placed;
            const Placement placement{one, one.Transform(local), one.Transform(mesh.Instances->GetCenter())};
            if (viewer.Volume.MaySee(placement.Bounds)) AddMesh(objects, subject, index, placement, viewer);
        }
    }
    return subject.Place.has_value();
}

void RenderQueue::AddMesh(const ObjectStore& objects, Subject& subject, std::size_t index, const Placement& placement,
                          const Viewer& viewer) {
    if (!subject.Place) subject.Place = PlacePose(objects, subject.Slot);
    const PoseUploads::Place place = *subject.Place;
    const Prototype& prototype = subject.Prototype;
    const Blueprint::Mesh& mesh = prototype.Blueprint->GetMeshes()[index];
    bool mirrored = placement.World.Determinant() < 0;
    if (mesh.Skin >= 0 && subject.Pose.Palettes[mesh.FirstJoint + mesh.Extent->GetLeadingJoint()].Determinant() < 0) {
        mirrored = !mirrored;
    }
    const auto record = static_cast<std::uint32_t>(records_.size());
    records_.push_back({placement.World, place.FirstJoint + mesh.FirstJoint,
                        place.FirstMorphWeight + mesh.FirstMorphWeight});
    recordSources_.emplace_back(subject.Slot, index);
    recordBounds_.push_back(placement.Bounds);

    const bool forShadows = viewer.Lights == nullptr;
    const float distance = -Vector3::Transform(placement.Center, viewer.View).Z;
    const std::uint32_t choice = forShadows ? 0 : viewer.Lights->Choose(placement.Bounds);
    for (std::uint32_t part = prototype.MeshStarts[index]; part < prototype.MeshStarts[index + 1]; ++part) {
        const std::uint32_t kindIndex = prototype.PartKinds[part];
        const Prototype::DrawKind& kind = prototype.Kinds[kindIndex];
        const std::uint32_t number =
            kind.Animated ? materialPoses_.Add(kind, subject.Pose.PropertyValues) : MaterialPoses::Rest;
        const MaterialPoses::Entry* posed = number != MaterialPoses::Rest ? &materialPoses_[number] : nullptr;
        if (forShadows && !(posed != nullptr ? posed->CastsShadows : kind.CastsShadows)) continue;
        const Stage stage = posed != nullptr ? posed->Stage : kind.GetCurrentStage();
        const std::uint32_t rank = posed != nullptr ? rankCount_ + number - 1 : subject.FirstRank + kindIndex;
        const std::uint32_t page = kind.Skinned || kind.Geometry.IsMorphed() ? place.Page : 0;
        AddPart({{&kind, page, choice, number, mirrored}, record, rank}, forShadows ? Stage::Opaque : stage, distance);
    }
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

    layers_.Begin((std::size_t{rankCount_} + materialPoses_.GetCount()) * 2, viewProjection);
    std::uint64_t sequence = 0;
    for (Key& key : keys) {
        key.hi = std::uint64_t{layers_.Place(getKind(key), recordBounds_[items_[key.lo].Record])} << 32 | sequence++;
    }
    sorter_(keys.data(), keys.size(), hwy::SortAscending());
}

std::span<const RenderQueue::Key> RenderQueue::GetKeys(Stage stage) const {
    return keys_[static_cast<std::size_t>(stage)];
}

}  // namespace maquette::detail
