#include "scene/mesh_picker.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "scene/box_search.hpp"
#include "scene/triangle_ray.hpp"

namespace maquette::detail {
namespace {

constexpr std::size_t FewestTrianglesForATree = 64;

/// Products of three lengths overflow or vanish in floats at scales that scenes do have.
struct WideVector {
    double X = 0, Y = 0, Z = 0;

    WideVector(double x, double y, double z) : X(x), Y(y), Z(z) {}
    template <class Vector>
    explicit WideVector(const Vector& v) : X(v.X), Y(v.Y), Z(v.Z) {}

    WideVector operator-(const WideVector& v) const { return {X - v.X, Y - v.Y, Z - v.Z}; }
    double Dot(const WideVector& v) const { return X * v.X + Y * v.Y + Z * v.Z; }
    WideVector Cross(const WideVector& v) const { return {Y * v.Z - Z * v.Y, Z * v.X - X * v.Z, X * v.Y - Y * v.X}; }
    double Length() const { return std::sqrt(Dot(*this)); }
    Vector3 Over(double divisor) const {
        return {static_cast<float>(X / divisor), static_cast<float>(Y / divisor), static_cast<float>(Z / divisor)};
    }
};

/// The same ray, with the same distances, in the space that `placement` starts from. Empty if that is squashed too
/// flat to go back to.
std::optional<Ray> ToMeshSpace(const Ray& ray, const AffineMatrix& placement) {
    const AffineMatrix& m = placement;
    const WideVector x(m.X.X, m.Y.X, m.Z.X), y(m.X.Y, m.Y.Y, m.Z.Y), z(m.X.Z, m.Y.Z, m.Z.Z);
    const double determinant = x.Dot(y.Cross(z));
    const double longest = std::max({x.Length(), y.Length(), z.Length()});
    if (!(std::abs(determinant) > 1e-9 * longest * longest * longest) ||
        std::abs(determinant) < 1e-3 * x.Length() * y.Length() * z.Length()) {
        return std::nullopt;
    }
    const auto undo = [&](const WideVector& v) {
        return WideVector(v.Dot(y.Cross(z)), v.Dot(z.Cross(x)), v.Dot(x.Cross(y))).Over(determinant);
    };
    return Ray(undo(WideVector(ray.Position) - WideVector(m.X.W, m.Y.W, m.Z.W)), undo(WideVector(ray.Direction)));
}

Vector3 GetFacingNormal(const std::array<Vector3, 3>& corners, const AffineMatrix& placement, const Vector3& sight) {
    const auto getEdge = [&](const Vector3& end) {
        const WideVector edge = WideVector(end) - WideVector(corners[0]);
        return WideVector(edge.Dot(WideVector(placement.X)), edge.Dot(WideVector(placement.Y)),
                          edge.Dot(WideVector(placement.Z)));
    };
    const WideVector normal = getEdge(corners[1]).Cross(getEdge(corners[2]));
    const WideVector direction(sight);
    if (normal.Length() == 0) return direction.Over(-direction.Length());
    return normal.Over(normal.Dot(direction) > 0 ? -normal.Length() : normal.Length());
}

/// Null while scanning them all is still the better bargain.
const BoxTree* FindTree(TriangleCopy& triangles, std::span<const Vector3> positions) {
    if (triangles.Tree) return &*triangles.Tree;
    if (triangles.Corners.size() < FewestTrianglesForATree || triangles.ScansBeforeTree-- > 0) return nullptr;
    std::vector<NumberedBox> boxes;
    boxes.reserve(triangles.Corners.size());
    for (std::uint32_t index = 0; index < triangles.Corners.size(); ++index) {
        BoundingBox box = EmptyBox;
        for (const std::uint32_t corner : triangles.Corners[index]) {
            box = Merge(box, {positions[corner], positions[corner]});
        }
        if (BoxTree::Accepts(box)) boxes.push_back({box, index});
    }
    return &triangles.Tree.emplace(boxes, 0, BoxTree::Places());
}

}  // namespace

std::optional<MeshHit> MeshPicker::Cast(const Ray& ray, float reach, const Target& target) {
    const Prototype& prototype = target.Prototype;
    const Blueprint::Mesh& mesh = prototype.Blueprint->GetMeshes()[target.Mesh];
    const AffineMatrix placed = mesh.Skin >= 0 ? target.World : target.Pose.Bones[mesh.Bone] * target.World;
    const std::span<const float> weights = mesh.GetWeights(target.Pose);
    const bool hasWeight = std::ranges::any_of(weights, [](float weight) { return weight != 0; });
    const auto instances = mesh.Instances ? mesh.Instances->GetTransforms() : std::span(&AffineMatrix::Identity, 1);
    const BoundingBox instanceBox = mesh.Instances ? mesh.Extent->GetMorphed(weights) : EmptyBox;

    std::optional<MeshHit> nearest;
    BoxRay path(ray, reach);
    for (std::size_t part = prototype.MeshStarts[target.Mesh]; part < prototype.MeshStarts[target.Mesh + 1]; ++part) {
        const Prototype::DrawKind& kind = prototype.GetKind(part, target.Variant);
        const PartGeometry& level = GetFinestLevel(kind.Geometry);
        if (!IsTriangles(level.PrimitiveType) || level.PrimitiveCount == 0) continue;
        const GeometryCopies::Copy copy = copies_.Get(kind.Geometry);
        if (copy.Triangles.Corners.empty()) continue;

        VertexMotion pose;
        if (hasWeight && level.IsMorphed()) pose.MorphWeights = weights;
        if (kind.Skinned) pose.Palette = prototype.Blueprint->GetPalette(target.Pose, mesh);
        std::span<const Vector3> positions = copy.Vertices.GetPositions();
        if (!pose.MorphWeights.empty() || !pose.Palette.empty()) {
            if (posed_.size() < positions.size()) posed_.resize(positions.size());
            copy.Vertices.Pose(pose, copy.Triangles.FirstVertex, copy.Triangles.EndVertex, posed_);
            positions = posed_;
        }

        for (std::size_t instance = 0; instance < instances.size(); ++instance) {
            const AffineMatrix placement = instances[instance] * placed;
            if (mesh.Instances && !path.Enter(placement.Transform(instanceBox))) continue;
            std::optional<MeshHit> hit = CastAtPart(ray, path.Length, copy, positions, placement);
            if (!hit || (nearest && hit->Distance == nearest->Distance)) continue;
            hit->Part = static_cast<int>(prototype.PartIndices[part]);
            hit->Instance = static_cast<int>(instance);
            path.Length = hit->Distance;
            nearest = hit;
        }
    }
    return nearest;
}

std::optional<MeshHit> MeshPicker::CastAtPart(const Ray& ray, float reach, const GeometryCopies::Copy& copy,
                                              std::span<const Vector3> positions, const AffineMatrix& placement) {
    TriangleCopy& triangles = copy.Triangles;
    const std::optional<Ray> local = ToMeshSpace(ray, placement);
    std::span<const Vector3> tested = positions;
    if (!local) {
        if (flattened_.size() < positions.size()) flattened_.resize(positions.size());
        for (std::uint32_t vertex = triangles.FirstVertex; vertex < triangles.EndVertex; ++vertex) {
            flattened_[vertex] = placement.Transform(positions[vertex]);
        }
        tested = flattened_;
    }

    const TriangleRay probe(local.value_or(ray));
    std::optional<std::uint32_t> nearest;
    const auto test = [&](std::uint32_t triangle) {
        const auto& [a, b, c] = triangles.Corners[triangle];
        const std::optional<float> distance = probe.Intersects(tested[a], tested[b], tested[c]);
        if (!distance || *distance > reach || (*distance == reach && nearest && *nearest < triangle)) return;
        reach = *distance;
        nearest = triangle;
    };
    const bool isAsStored = local && positions.data() == copy.Vertices.GetPositions().data();
    if (const BoxTree* tree = isAsStored ? FindTree(triangles, positions) : nullptr) {
        candidates_.clear();
        SearchBoxes(*tree, {}, BoxRay(local.value_or(ray), reach), candidates_);
        for (const std::uint32_t triangle : candidates_) test(triangle);
    } else {
        for (std::uint32_t triangle = 0; triangle < triangles.Corners.size(); ++triangle) test(triangle);
    }
    if (!nearest) return std::nullopt;
    const auto& [a, b, c] = triangles.Corners[*nearest];
    return MeshHit{.Triangle = static_cast<int>(*nearest),
                   .Distance = reach,
                   .Normal = GetFacingNormal({positions[a], positions[b], positions[c]}, placement, ray.Direction)};
}

}  // namespace maquette::detail
