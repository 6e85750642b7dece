#include "selection.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace maquette::viewer {
namespace {

int FindJointAt(const Object& object, const Lens& lens, const Vector2& pixel, float reach) {
    int nearest = -1;
    for (int bone = 0; reach > 0 && bone < object.GetBoneCount(); ++bone) {
        const Vector3 place = object.GetBone(bone).GetWorld().GetTranslation();
        const Vector3 seen = lens.Viewport.Project(place, lens.Projection, lens.View, Matrix::Identity);
        const float distance = Vector2::Distance({seen.X, seen.Y}, pixel);
        if (!(seen.Z >= 0 && seen.Z <= 1 && distance <= reach)) continue;
        reach = distance;
        nearest = bone;
    }
    return nearest;
}

/// A joint's limb runs from it to each of its children.
int FindNearestLimb(const Object& object, const std::vector<int>& joints, const Vector3& point) {
    std::vector<bool> isJoint(static_cast<std::size_t>(object.GetBoneCount()));
    for (const int joint : joints) isJoint[static_cast<std::size_t>(joint)] = true;
    int nearest = -1;
    float least = std::numeric_limits<float>::infinity();
    const auto consider = [&](int joint, const Vector3& place) {
        const float distance = Vector3::DistanceSquared(place, point);
        if (!(distance < least)) return;
        least = distance;
        nearest = joint;
    };
    for (const int joint : joints) {
        const Vector3 end = object.GetBone(joint).GetWorld().GetTranslation();
        consider(joint, end);
        const ObjectBone parent = object.GetBone(joint).GetParent();
        if (!parent || !isJoint[static_cast<std::size_t>(parent.GetIndex())]) continue;
        const Vector3 start = parent.GetWorld().GetTranslation();
        const float along = Vector3::Dot(point - start, end - start) / (end - start).LengthSquared();
        if (along > 0 && along < 1) consider(parent.GetIndex(), Vector3::Lerp(start, end, along));
    }
    return nearest;
}

}  // namespace

Selection Pick(const Stage& stage, const Lens& lens, const Vector2& pixel, float jointReach) {
    const std::span<const Object> copies = stage.GetCopies();
    if (const int joint = FindJointAt(copies.front(), lens, pixel, jointReach); joint >= 0) return {.Bone = joint};

    // A file's camera may have no far plane.
    const Vector3 front = lens.Viewport.Unproject({pixel, 0}, lens.Projection, lens.View, Matrix::Identity);
    const Vector3 along = lens.Viewport.Unproject({pixel, 0.99F}, lens.Projection, lens.View, Matrix::Identity) - front;
    if (!std::isnormal(along.LengthSquared())) return {};
    const std::optional<RayHit> hit = stage.GetScene().Raycast(
        {front, along}, std::numeric_limits<float>::infinity(),
        [&](const ObjectMesh& mesh) { return std::ranges::find(copies, mesh.GetObject()) != copies.end(); });
    if (!hit) return {};

    const ModelData& data = stage.GetModel().Data;
    const MeshData& mesh = data.Meshes[static_cast<std::size_t>(hit->Mesh.GetIndex())];
    const int limb =
        mesh.Skin < 0
            ? -1
            : FindNearestLimb(hit->Object, data.Skins[static_cast<std::size_t>(mesh.Skin)].Joints, hit->Position);
    return {static_cast<std::size_t>(std::ranges::find(copies, hit->Object) - copies.begin()),
            limb < 0 ? mesh.Bone : limb, hit->Mesh.GetIndex(), hit->Part};
}

BoundingBox MeasureSelection(const Stage& stage, const BoneTree& tree, const Selection& selection) {
    const Object& object = stage.GetCopies()[selection.Copy];
    const LoadedModel& model = stage.GetModel();
    std::optional<BoundingBox> bounds;
    const auto add = [&](const BoundingBox& box) { bounds = BoundingBox::CreateMerged(bounds.value_or(box), box); };
    for (int mesh = 0; mesh < object.GetMeshCount(); ++mesh) {
        const MeshData& data = model.Data.Meshes[static_cast<std::size_t>(mesh)];
        if (!tree.IsWithin(data.VisibilityBone < 0 ? data.Bone : data.VisibilityBone, selection.Bone)) continue;
        if (const std::optional<BoundingBox> box = object.GetMesh(mesh).GetBounds()) add(*box);
    }
    if (bounds) return *bounds;

    // Joints have no size, so each is given room for the flesh on it.
    const Vector3 room((model.RestBounds.Max - model.RestBounds.Min).Length() / 14);
    for (int bone = selection.Bone; bone < object.GetBoneCount(); ++bone) {
        if (!tree.IsWithin(bone, selection.Bone)) continue;
        const Vector3 place = object.GetBone(bone).GetWorld().GetTranslation();
        add({place - room, place + room});
    }
    return bounds.value();
}

}  // namespace maquette::viewer
