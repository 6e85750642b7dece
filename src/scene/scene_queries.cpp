#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "maquette/scene/scene.hpp"
#include "scene/object_access.hpp"
#include "scene/scene_state.hpp"

namespace maquette {
namespace {

using detail::ObjectAccess;
using detail::SpatialGraph;

/// With a direction of unit length.
Ray CheckRay(const Ray& ray) {
    const Vector3& d = ray.Direction;
    const float longest = std::max({std::abs(d.X), std::abs(d.Y), std::abs(d.Z)});
    if (ray.Position * 0 + d * 0 != Vector3::Zero || longest == 0) {
        throw ArgumentException(fmt::format("The ray {} must be finite and have a direction.", ray.ToString()));
    }
    return {ray.Position, Vector3::Normalize({d.X / longest, d.Y / longest, d.Z / longest})};
}

ObjectMesh MakeFoundMesh(const detail::SceneState& scene, std::uint32_t slot, std::uint32_t mesh) {
    return ObjectAccess::MakeMesh(ObjectAccess::MakeObject(scene.Objects, slot), static_cast<int>(mesh));
}

/// Settles the scene, and leaves what one of its graph's searches finds in QueryState::Leaves.
template <class Search, class Shape>
void SearchGraph(detail::SceneState& scene, Search search, const Shape& shape) {
    detail::QueryState& queries = scene.Queries;
    if (queries.TestsLeftInFrame > 0) {
        scene.Objects->Settle();
    } else {
        scene.Objects->BeginFrame();
        queries.TestsLeftInFrame = detail::QueryState::TestsInAnUndrawnFrame;
    }
    queries.Leaves.clear();
    const std::size_t tests = (scene.Objects->GetGraph().*search)(shape, queries.Leaves);
    queries.TestsLeftInFrame -= std::min(tests, queries.TestsLeftInFrame);
}

/// Of the leaves that a search found. Those of animated objects were loose, so they are posed first.
template <class Shape>
std::vector<ObjectMesh> KeepMeeting(detail::SceneState& scene, const Shape& shape) {
    std::vector<std::uint32_t>& leaves = scene.Queries.Leaves;
    std::ranges::sort(leaves);
    scene.Objects->PoseOwners(leaves);
    std::vector<ObjectMesh> meshes;
    for (const std::uint32_t leaf : leaves) {
        const auto [slot, mesh] = scene.Objects->GetLeaf(leaf);
        const BoundingBox bounds = scene.Objects->FindMeshBounds(slot, mesh);
        if (!detail::IsEmpty(bounds) && shape.Intersects(bounds)) meshes.push_back(MakeFoundMesh(scene, slot, mesh));
    }
    return meshes;
}

/// Nearest first.
void FindRayCandidates(detail::SceneState& scene, const detail::BoxRay& path,
                       std::vector<detail::QueryState::Candidate>& candidates) {
    const detail::ObjectStore& objects = *scene.Objects;
    SearchGraph(scene, &SpatialGraph::FindAlong, path);
    candidates.clear();
    for (const std::uint32_t leaf : scene.Queries.Leaves) {
        const auto [slot, mesh] = objects.GetLeaf(leaf);
        const float entry = path.Enter(objects.GetGraph().GetBounds(leaf)).value_or(0);
        candidates.push_back({entry, slot, mesh, objects.GetGeneration(slot)});
    }
    std::sort(candidates.begin(), candidates.end());
}

}  // namespace

std::optional<RayHit> Scene::Raycast(const Ray& ray, float maxDistance,
                                     const std::function<bool(const ObjectMesh&)>& accept) const {
    const Ray unit = CheckRay(ray);
    if (!(maxDistance >= 0)) throw ArgumentOutOfRangeException(fmt::format("A ray cannot be {} long.", maxDistance));
    // `accept` may do anything: change the scene, cast a ray of its own, or drop this handle.
    const std::shared_ptr<detail::SceneState> kept = detail::Access::Share(*this);
    detail::SceneState& scene = GetState();
    detail::ObjectStore& objects = *scene.Objects;
    auto candidates = std::move(scene.Queries.Candidates);
    detail::BoxRay path(unit, maxDistance);
    FindRayCandidates(scene, path, candidates);
    scene.Queries.Picker.GetCopies().Trim();

    const float fullLength = path.Length;
    std::optional<RayHit> nearest;
    for (std::size_t next = 0; next < candidates.size();) {
        auto& [entry, slot, mesh, generation, isAccepted] = candidates[next++];
        if (entry > path.Length) break;
        if (objects.GetGeneration(slot) != generation) continue;
        const ObjectMesh handle = MakeFoundMesh(scene, slot, mesh);
        if (!isAccepted) isAccepted = !accept || accept(handle);
        if (nearest && !nearest->Object) {
            // `accept` has removed it, so the hits that it hid count again.
            nearest.reset();
            path.Length = fullLength;
            next = 0;
            continue;
        }
        if (!*isAccepted || !handle) continue;
        if (!path.Enter(objects.FindMeshBounds(slot, mesh))) continue;
        const int variant = objects.GetAppearances().GetVariant(objects.GetSubject(slot));
        const std::optional<detail::MeshHit> hit = scene.Queries.Picker.Cast(
            unit, path.Length,
            {objects.GetPrototype(slot), variant, mesh, objects.GetPose(slot), objects.GetWorld(slot)});
        if (!hit || (nearest && hit->Distance == nearest->Distance)) continue;
        path.Length = hit->Distance;
        nearest = {.Object = handle.GetObject(),
                   .Mesh = handle,
                   .Part = hit->Part,
                   .Triangle = hit->Triangle,
                   .Instance = hit->Instance,
                   .Distance = hit->Distance,
                   .Position = unit.Position + unit.Direction * hit->Distance,
                   .Normal = hit->Normal};
    }
    scene.Queries.Candidates = std::move(candidates);
    return nearest;
}

std::vector<ObjectMesh> Scene::FindMeshes(const BoundingSphere& sphere) const {
    if (sphere.Center * 0 != Vector3::Zero || !(sphere.Radius >= 0)) {
        throw ArgumentException(
            fmt::format("The sphere {} needs a finite centre and a radius that is not negative.", sphere.ToString()));
    }
    detail::SceneState& scene = GetState();
    const Vector3 reach(sphere.Radius * detail::BoxRay::Slack);
    SearchGraph(scene, &SpatialGraph::FindOverlapping, BoundingBox(sphere.Center - reach, sphere.Center + reach));
    return KeepMeeting(scene, sphere);
}

std::vector<ObjectMesh> Scene::FindMeshes(const BoundingBox& box) const {
    if (!(box.Min.X <= box.Max.X && box.Min.Y <= box.Max.Y && box.Min.Z <= box.Max.Z)) {
        throw ArgumentException(fmt::format("The box {} has a NaN, or its Min is above its Max.", box.ToString()));
    }
    detail::SceneState& scene = GetState();
    SearchGraph(scene, &SpatialGraph::FindOverlapping, box);
    return KeepMeeting(scene, box);
}

std::vector<ObjectMesh> Scene::FindMeshes(const BoundingFrustum& frustum) const {
    const Matrix matrix = frustum.GetMatrix();
    if (matrix * 0 != Matrix::Identity * 0) {
        throw ArgumentException(fmt::format("The frustum of {} is not finite.", matrix.ToString()));
    }
    detail::SceneState& scene = GetState();
    SearchGraph(scene, &SpatialGraph::Cull, detail::ViewVolume(matrix));
    return KeepMeeting(scene, frustum);
}

}  // namespace maquette
