// How a RenderQueue is filled.

#include "scene/render_queue.hpp"

#include <algorithm>
#include <bit>

namespace maquette::detail {
namespace {

/// How many leaves ahead memory is asked for. Those in view are scattered, and waiting for each would be most of a
/// frame.
constexpr std::ptrdiff_t PrefetchLead = 12;

/// A float's bits, changed so that they sort as it does.
std::uint32_t ToOrdered(float value) {
    const auto bits = std::bit_cast<std::uint32_t>(value);
    return (bits >> 31) != 0 ? ~bits : bits | 0x80000000U;
}

/// The joint by which a skinned mesh as a whole is mirrored and scaled.
const AffineMatrix& GetLeadingJoint(const ModelPose& pose, const Blueprint::Mesh& mesh) {
    return pose.Palettes[mesh.FirstJoint + mesh.Extent->GetLeadingJoint()];
}

}  // namespace

void RenderQueue::Fill(ObjectStore& objects, const Viewer& viewer) {
    Begin(objects);
    const Vector4 anywhere(0, 0, 0, 1);
    objects.GetGraph().Cull(
        rules_.Culls ? viewer.Volume : ViewVolume({anywhere, anywhere, anywhere, anywhere, anywhere, anywhere}),
        leaves_);
    // In this order an object's meshes are neighbours, and ties in depth fall the same way whatever the graph's shape.
    if (!leaves_.empty()) sorter_(leaves_.data(), leaves_.size(), hwy::SortAscending());
    objects.PoseOwners(leaves_);

    const Matrix& view = viewer.View;
    depthPlane_ = -Wide{view.M13, view.M23, view.M33, view.M43};
    const Leaf* end = leaves_.data() + leaves_.size();
    for (const Leaf* leaf = leaves_.data(); leaf != end;) {
        if (end - leaf > 2 * PrefetchLead) {
            objects.PrefetchLeaf(leaf[2 * PrefetchLead]);
            objects.PrefetchOwner(leaf[PrefetchLead]);
        }
        const std::size_t before = records_.size();
        leaf = AddObject(leaf, viewer);
        if (records_.size() != before) ++objectCount_;
    }
    Sort(viewer);
    poses_.Upload(*Access::Get(objects.GetDevice()).Backend, objects.GetExecutor());
}

void RenderQueue::Begin(ObjectStore& objects) {
    objects_ = &objects;
    leaves_.clear();
    objectCount_ = 0;
    poses_.Clear();
    restPlaces_.assign(objects.GetSpeciesCount(), std::nullopt);
    materialPoses_.Clear();
    records_.clear();
    recordBounds_.clear();
    boundsInView_.clear();
    batches_.clear();
    batchNumbers_.Clear();
    shortcuts_.assign(objects.GetAppearances().GetPartsCount(), {});
    shortcutBatches_.clear();
    items_.clear();
    for (std::vector<Key>& keys : keys_) keys.clear();
}

[[gnu::always_inline]] inline const RenderQueue::Leaf* RenderQueue::AddObject(const Leaf* first, const Viewer& viewer) {
    const ObjectStore& objects = *objects_;
    const std::uint32_t slot = objects.GetLeaf(*first).Slot;
    const Leaf* end = leaves_.data() + leaves_.size();
    const std::size_t endOfMeshes = objects.GetFirstLeaf(slot) + objects.GetSpecies(slot).RestMeshes.size();
    std::optional<PoseUploads::Place> place;
    for (; first != end && *first < endOfMeshes; ++first) {
        if (TryAddRigid(slot, *first, viewer)) continue;
        Subject subject{slot, objects.GetBlueprint(slot), objects.GetPose(slot), objects.GetWorld(slot), place};
        AddLeaf(subject, *first, viewer);
    }
    return first;
}

[[gnu::always_inline]] inline bool RenderQueue::TryAddRigid(std::uint32_t slot, Leaf leaf, const Viewer& viewer) {
    const ObjectStore& objects = *objects_;
    const Species::RestMesh& mesh = objects.GetSpecies(slot).RestMeshes[leaf - objects.GetFirstLeaf(slot)];
    if (objects.IsAnimated(slot) || !mesh.IsRigid) return false;
    const MeshLook look = objects.GetLook(leaf);
    const Shortcut& shortcut = shortcuts_[look.Parts];
    if (!shortcut.IsKnown) FindShortcut(look.Parts, viewer);
    if (!shortcut.IsUsable) return false;

    const WideAffine object = WideAffine::Load(objects.GetWorld(slot));
    const WideAffine world = mesh.IsAtOrigin ? object : mesh.Bone * object;
    const float distance = SumLanes(object.PullBack(depthPlane_) * mesh.Center);
    const std::uint32_t* batches = shortcutBatches_.data() + shortcut.First + (world.Mirrors() ? 1 : 0);
    for (std::size_t part = 0, count = shortcut.Count; part < count; ++part) {
        AddItem(batches[2 * part], Stage::Opaque, distance, leaf);
    }
    backend::InstanceRecord& record = records_.emplace_back();
    world.Store(record.World);
    record.Tint = look.Tint;
    if (viewer.NeedsBounds) recordBounds_.push_back(WideMatrix::From(object).Transform(mesh.Box).ToBox());
    return true;
}

void RenderQueue::FindShortcut(std::uint32_t parts, const Viewer& viewer) {
    Shortcut& shortcut =
        shortcuts_[parts] = {.IsKnown = true, .First = static_cast<std::uint32_t>(shortcutBatches_.size())};
    if (!rules_.Culls || (viewer.Lights != nullptr && !viewer.Lights->LightAllAlike())) return;
    const Appearances& appearances = objects_->GetAppearances();
    for (const std::uint32_t number : appearances.GetKinds(parts)) {
        const Prototype::DrawKind& kind = appearances.GetKind(number);
        if (viewer.Lights == nullptr && !kind.CastsShadows) continue;
        if (kind.Geometry.Levels || (viewer.Lights != nullptr && kind.Stage != Stage::Opaque)) return;
        for (const bool mirrored : {false, true}) {
            shortcutBatches_.push_back(NumberBatch({.Kind = number, .Mirrored = mirrored}));
        }
        ++shortcut.Count;
    }
    shortcut.IsUsable = shortcut.Count > 0;
}

void RenderQueue::AddLeaf(Subject& subject, Leaf leaf, const Viewer& viewer) {
    const std::size_t index = leaf - objects_->GetFirstLeaf(subject.Slot);
    const ModelPose& pose = subject.Pose;
    if (IsEmpty(pose.MeshBounds[index])) return;
    const BoundingBox bounds = WideMatrix::Load(subject.World).Transform(pose.MeshBounds[index]);
    // The graph knows only how far an animated mesh can reach.
    if (rules_.Culls && objects_->IsAnimated(subject.Slot) && !viewer.Volume.MaySee(bounds)) return;

    const Blueprint::Mesh& mesh = subject.Blueprint.GetMeshes()[index];
    Placement whole{leaf, mesh, subject.World, bounds, (bounds.Min + bounds.Max) * 0.5F};
    if (mesh.Skin < 0) (WideAffine::Load(pose.Bones[mesh.Bone]) * WideAffine::Load(subject.World)).Store(whole.World);
    UpdateAllowedError(subject, whole, viewer);
    if (!mesh.Instances) return AddPlacement(subject, whole, viewer);

    const BoundingBox local = mesh.Extent->GetMorphed(mesh.GetWeights(pose));
    for (const AffineMatrix& instance : mesh.Instances->GetTransforms()) {
        const AffineMatrix world = instance * whole.World;
        const Placement one{leaf, mesh, world, world.Transform(local), world.Transform(mesh.Instances->GetCenter())};
        if (!rules_.Culls || viewer.Volume.MaySee(one.Bounds)) AddPlacement(subject, one, viewer);
    }
}

void RenderQueue::UpdateAllowedError(const Subject& subject, const Placement& whole, const Viewer& viewer) {
    const Appearances& appearances = objects_->GetAppearances();
    const auto hasLevels = [&](std::uint32_t kind) { return appearances.GetKind(kind).Geometry.Levels != nullptr; };
    if (std::ranges::none_of(appearances.GetKinds(objects_->GetLook(whole.Source).Parts), hasLevels)) return;

    float stretch = GetStretch(whole.World);
    if (whole.Mesh.Skin >= 0) stretch *= GetStretch(GetLeadingJoint(subject.Pose, whole.Mesh));
    if (whole.Mesh.Instances) stretch *= whole.Mesh.Instances->GetStretch();
    viewer.Levels.Allow(whole.Bounds, stretch, objects_->GetAllowedError(whole.Source));
}

void RenderQueue::AddPlacement(Subject& subject, const Placement& placement, const Viewer& viewer) {
    const Blueprint::Mesh& mesh = placement.Mesh;
    bool mirrored = WideAffine::Load(placement.World).Mirrors();
    if (mesh.Skin >= 0 && GetLeadingJoint(subject.Pose, mesh).Determinant() < 0) mirrored = !mirrored;
    const float distance = -Vector3::Transform(placement.Center, viewer.View).Z;
    const std::uint32_t lights = viewer.Lights != nullptr ? viewer.Lights->Choose(placement.Bounds) : 0;

    const Appearances& appearances = objects_->GetAppearances();
    const MeshLook& look = objects_->GetLook(placement.Source);
    std::optional<PoseUploads::Place> place;
    for (const std::uint32_t number : appearances.GetKinds(look.Parts)) {
        Batch batch{.Kind = number, .Lights = lights, .Mirrored = mirrored};
        if (!ChooseBatch(subject, placement.Source, viewer, batch)) continue;
        if (!subject.Place) subject.Place = PlacePose(subject);
        place = subject.Place;
        const Prototype::DrawKind& kind = appearances.GetKind(number);
        if (kind.Skinned || kind.Geometry.IsMorphed()) batch.Page = place->Page;
        AddItem(NumberBatch(batch), batch.Stage, distance, placement.Source);
    }
    if (!place) return;
    records_.push_back({placement.World, place->FirstJoint + mesh.FirstJoint,
                        place->FirstMorphWeight + mesh.FirstMorphWeight, look.Tint});
    recordBounds_.resize(records_.size());
    recordBounds_.back() = placement.Bounds;
    if (!rules_.Culls && viewer.Volume.MaySee(placement.Bounds)) boundsInView_.push_back(placement.Bounds);
}

bool RenderQueue::ChooseBatch(const Subject& subject, Leaf leaf, const Viewer& viewer, Batch& batch) {
    const Prototype::DrawKind& kind = objects_->GetAppearances().GetKind(batch.Kind);
    if (kind.Geometry.Levels) {
        const std::span<const PartLevels::Level> levels = kind.Geometry.Levels->Get();
        batch.Level = static_cast<std::uint16_t>(viewer.Levels.Choose(levels, objects_->GetAllowedError(leaf)));
        if (levels[batch.Level].Geometry.PrimitiveCount == 0) return false;
    }
    if (kind.Animated) batch.MaterialPose = materialPoses_.Add(kind, subject.Pose.PropertyValues);
    const MaterialPoses::Entry* posed =
        batch.MaterialPose != MaterialPoses::Rest ? &materialPoses_[batch.MaterialPose] : nullptr;
    if (viewer.Lights == nullptr) return posed != nullptr ? posed->CastsShadows : kind.CastsShadows;
    batch.Stage = posed != nullptr ? posed->Stage : kind.Stage;
    return true;
}

std::uint32_t RenderQueue::NumberBatch(const Batch& batch) {
    const std::uint64_t hash =
        (((std::uint64_t{batch.MaterialPose} * 1021 + batch.Lights) * 31 + batch.Page) * 8191 + batch.Kind) * 64 +
        std::uint64_t{batch.Level} * 2 + (batch.Mirrored ? 1 : 0);
    const std::uint32_t number = batchNumbers_.Add(hash, [&](std::uint32_t known) { return batches_[known] == batch; });
    if (number == batches_.size()) batches_.push_back(batch);
    return number;
}

/// The item belongs to the record that comes next.
[[gnu::always_inline]] inline void RenderQueue::AddItem(std::uint32_t batch, Stage stage, float distance, Leaf leaf) {
    // Opaque parts are grouped for instancing, and near ones come first within a group, where they hide the most. A
    // number that overflows its bits only costs draws, since runs are found by comparing items.
    const Key order = IsBackToFront(stage) ? ToOrdered(-distance) : Key{batch} << 16 | ToOrdered(distance) >> 16;
    keys_[static_cast<std::size_t>(stage)].push_back(order << ItemBits | items_.size());
    items_.push_back({batch, static_cast<std::uint32_t>(records_.size()), leaf});
}

PoseUploads::Place RenderQueue::PlacePose(const Subject& subject) {
    if (objects_->IsAnimated(subject.Slot)) return poses_.Add(subject.Pose);
    std::optional<PoseUploads::Place>& rest = restPlaces_[objects_->GetSpeciesIndex(subject.Slot)];
    if (!rest) rest = poses_.Add(subject.Pose);
    return *rest;
}

}  // namespace maquette::detail
