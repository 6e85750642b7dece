// The tangent space of Morten Mikkelsen's "Simulation of Wrinkled Surfaces Revisited" (2008), known as MikkTSpace.
//
// Vertices that agree in position, normal and UV are one point. Around a point, the corners that are joined by edges
// and whose textures are mirrored alike form a fan, and a fan has one tangent: the mean, weighted by the corners'
// angles, of its triangles' directions of greater U, all in the plane of the point's normal.

#include <meshoptimizer.h>

#include <algorithm>
#include <array>
#include <numeric>
#include <utility>

#include "asset/mesh_processing.hpp"
#include "asset/mesh_tools.hpp"

namespace maquette {
namespace {

using mesh_tools::NormalizeOr;

constexpr std::uint32_t None = 0xFFFFFFFF;

std::uint32_t Next(std::uint32_t corner) { return corner % 3 == 2 ? corner - 2 : corner + 1; }
std::uint32_t Previous(std::uint32_t corner) { return corner % 3 == 0 ? corner + 2 : corner - 1; }

/// Turns -0 into 0, so that equal values have equal bytes.
Vector3 Canonical(const Vector3& value) { return {value.X + 0.0F, value.Y + 0.0F, value.Z + 0.0F}; }

/// The unit direction of `vector` within the plane of `normal`, or zero.
Vector3 Flatten(const Vector3& vector, const Vector3& normal) {
    return NormalizeOr(vector - normal * Vector3::Dot(normal, vector), {});
}

Vector3 GetAnyPerpendicular(const Vector3& normal) {
    return Flatten(std::abs(normal.X) < 0.9F ? Vector3{1, 0, 0} : Vector3{0, 1, 0}, normal);
}

/// Removes the items whose bytes repeat an earlier one's, and returns the new index of each old item.
template <class Item>
std::vector<std::uint32_t> MergeEqual(std::vector<Item>& items) {
    std::vector<std::uint32_t> remap(items.size());
    if (items.empty()) return remap;
    const std::size_t count =
        meshopt_generateVertexRemap(remap.data(), nullptr, items.size(), items.data(), items.size(), sizeof(Item));
    // New indices are given in order of first appearance, so nothing is overwritten before it is read.
    for (std::size_t index = 0; index < items.size(); ++index) items[remap[index]] = items[index];
    items.resize(count);
    return remap;
}

struct Point {
    Vector3 Position;
    Vector3 Normal;
    float U = 0;
    float V = 0;  ///< Grows up the image.
};

std::vector<Point> ReadPoints(const VertexData& vertices, int textureCoordinateSet) {
    const VertexAttribute& positions = mesh_tools::Require(vertices, VertexElementUsage::Position, 0, "positions");
    const VertexAttribute& normals = mesh_tools::Require(vertices, VertexElementUsage::Normal, 0, "normals");
    const VertexAttribute& coordinates = mesh_tools::Require(vertices, VertexElementUsage::TextureCoordinate,
                                                             textureCoordinateSet, "texture coordinates");
    std::vector<Point> points(vertices.Count);
    for (std::uint32_t vertex = 0; vertex < vertices.Count; ++vertex) {
        const Vector4 uv = coordinates.Get(vertex);
        points[vertex] = {Canonical(mesh_tools::GetVector3(positions, vertex)),
                          Canonical(mesh_tools::GetVector3(normals, vertex)), uv.X + 0.0F, 0.0F - uv.Y};
    }
    return points;
}

struct Face {
    Vector3 Tangent;         ///< The unit direction of greater U. Zero if the triangle's UVs do not define one.
    std::int8_t Sign = 0;    ///< -1 if its texture is mirrored, else 1. Without a tangent, 0 until a fan takes it in.
    bool Collapsed = false;  ///< Two corners coincide. Such a triangle joins no fan.
};

Face MeasureFace(const Point& a, const Point& b, const Point& c) {
    if (a.Position == b.Position || a.Position == c.Position || b.Position == c.Position) return {.Collapsed = true};
    const Vector3 toB = b.Position - a.Position;
    const Vector3 toC = c.Position - a.Position;
    // The halves of a determinant are compared, not subtracted, so that a fused multiply-add cannot invent an area.
    const float forward = (b.U - a.U) * (c.V - a.V);
    const float backward = (b.V - a.V) * (c.U - a.U);
    const Vector3 alongU = NormalizeOr(toB * (c.V - a.V) - toC * (b.V - a.V), {});
    const Vector3 alongV = toC * (b.U - a.U) - toB * (c.U - a.U);
    if (forward == backward || alongU == Vector3{} || alongV == Vector3{}) return {};
    return forward > backward ? Face{alongU, 1} : Face{-alongU, -1};
}

/// Works out the tangent of every corner, in time linear in their number.
class TangentSolver {
public:
    TangentSolver(std::vector<Point> vertices, const std::vector<std::uint32_t>& corners)
        : points_(std::move(vertices)), pointOfVertex_(MergeEqual(points_)), corners_(corners.size()) {
        for (Point& point : points_) point.Normal = NormalizeOr(point.Normal, {});
        for (std::size_t corner = 0; corner < corners.size(); ++corner) {
            corners_[corner].Point = pointOfVertex_[corners[corner]];
        }
        faces_.reserve(corners.size() / 3);
        for (std::uint32_t first = 0; first < corners.size(); first += 3) {
            faces_.push_back(MeasureFace(GetPoint(first), GetPoint(first + 1), GetPoint(first + 2)));
        }
        JoinNeighbours();
        firstFanOfPoint_.assign(points_.size(), None);
        for (std::uint32_t corner = 0; corner < corners.size(); ++corner) {
            if (corners_[corner].Fan == None && faces_[corner / 3].Tangent != Vector3{}) BuildFan(corner);
        }
    }

    /// Null for a corner of a degenerate triangle that no fan reached.
    const Vector4* FindTangent(std::size_t corner) const {
        return corners_[corner].Fan == None ? nullptr : &fanTangents_[corners_[corner].Fan];
    }

    /// For a vertex with no corner in a fan: the tangent of an equal vertex, else any that suits its normal.
    Vector4 GetFallback(std::size_t vertex) const {
        const std::uint32_t point = pointOfVertex_[vertex];
        if (firstFanOfPoint_[point] != None) return fanTangents_[firstFanOfPoint_[point]];
        const Vector3 tangent = GetAnyPerpendicular(points_[point].Normal);
        return {tangent.X, tangent.Y, tangent.Z, 1};
    }

private:
    struct Corner {
        std::uint32_t Point = 0;
        std::uint32_t Fan = None;
        /// The corners at the same point across the edge that leaves it and across the edge that arrives.
        std::array<std::uint32_t, 2> Neighbours{None, None};
    };

    const Point& GetPoint(std::uint32_t corner) const { return points_[corners_[corner].Point]; }

    /// Pairs edges that run between the same points in opposite directions; in order, where there are more than two.
    void JoinNeighbours() {
        const auto count = static_cast<std::uint32_t>(corners_.size());
        std::vector<std::uint32_t> starts(points_.size() + 1);
        for (std::uint32_t corner = 0; corner < count; ++corner) {
            if (!faces_[corner / 3].Collapsed) ++starts[corners_[corner].Point];
        }
        std::partial_sum(starts.begin(), starts.end(), starts.begin());
        std::vector<std::uint32_t> byPoint(starts.back());
        for (std::uint32_t corner = count; corner-- > 0;) {
            if (!faces_[corner / 3].Collapsed) byPoint[--starts[corners_[corner].Point]] = corner;
        }

        // For the point in hand, a list for each other point of the slots whose corners have an edge from there.
        std::vector<std::uint32_t> firstFrom(points_.size(), None);
        std::vector<std::uint32_t> nextInList;
        for (std::size_t point = 0; point < points_.size(); ++point) {
            const std::span around(byPoint.data() + starts[point], byPoint.data() + starts[point + 1]);
            nextInList.resize(std::max(nextInList.size(), around.size()));
            for (auto slot = static_cast<std::uint32_t>(around.size()); slot-- > 0;) {
                nextInList[slot] = std::exchange(firstFrom[corners_[Previous(around[slot])].Point], slot);
            }
            for (const std::uint32_t corner : around) {
                std::uint32_t& slot = firstFrom[corners_[Next(corner)].Point];
                if (slot == None) continue;
                corners_[corner].Neighbours[0] = around[slot];
                corners_[around[slot]].Neighbours[1] = corner;
                slot = nextInList[slot];
            }
            for (const std::uint32_t corner : around) firstFrom[corners_[Previous(corner)].Point] = None;
        }
    }

    Vector3 GetWeightedTangent(std::uint32_t corner) const {
        const Point& point = GetPoint(corner);
        const Vector3 toNext = Flatten(GetPoint(Next(corner)).Position - point.Position, point.Normal);
        const Vector3 toPrevious = Flatten(GetPoint(Previous(corner)).Position - point.Position, point.Normal);
        const float angle = std::acos(std::clamp(Vector3::Dot(toNext, toPrevious), -1.0F, 1.0F));
        return Flatten(faces_[corner / 3].Tangent, point.Normal) * angle;
    }

    void BuildFan(std::uint32_t seed) {
        const auto fan = static_cast<std::uint32_t>(fanTangents_.size());
        const std::int8_t sign = faces_[seed / 3].Sign;
        corners_[seed].Fan = fan;
        Vector3 sum = GetWeightedTangent(seed);
        for (const std::size_t side : {0U, 1U}) {
            std::uint32_t corner = corners_[seed].Neighbours[side];
            for (; corner != None && corners_[corner].Fan == None; corner = corners_[corner].Neighbours[side]) {
                Face& face = faces_[corner / 3];
                if (face.Sign == 0) face.Sign = sign;
                if (face.Sign != sign) break;
                corners_[corner].Fan = fan;
                sum = sum + GetWeightedTangent(corner);
            }
        }
        // The sum vanishes if the tangents cancel or the angles are too small to measure.
        const Vector3& normal = GetPoint(seed).Normal;
        Vector3 tangent = NormalizeOr(sum, {});
        if (tangent == Vector3{}) tangent = Flatten(faces_[seed / 3].Tangent, normal);
        if (tangent == Vector3{}) tangent = GetAnyPerpendicular(normal);
        tangent = Canonical(tangent);
        fanTangents_.emplace_back(tangent.X, tangent.Y, tangent.Z, static_cast<float>(sign));
        std::uint32_t& first = firstFanOfPoint_[corners_[seed].Point];
        first = std::min(first, fan);
    }

    std::vector<Point> points_;
    std::vector<std::uint32_t> pointOfVertex_;
    std::vector<Corner> corners_;
    std::vector<Face> faces_;
    std::vector<Vector4> fanTangents_;
    std::vector<std::uint32_t> firstFanOfPoint_;
};

/// A vertex that must be repeated with another tangent.
struct Copy {
    std::uint32_t Vertex = 0;
    std::array<float, 4> Tangent{};
};

}  // namespace

Geometry GenerateTangents(const Geometry& triangles, int textureCoordinateSet,
                          const std::function<void(std::size_t)>& beforeCopy) {
    const std::uint32_t count = triangles.Vertices.Count;
    std::vector<std::uint32_t> corners = mesh_tools::ListCorners(triangles);
    const TangentSolver solver(ReadPoints(triangles.Vertices, textureCoordinateSet), corners);

    std::vector<Vector4> tangents(count);  // W is 0 until a vertex has one.
    std::vector<Copy> copies;
    std::vector<std::uint32_t> cornerOfCopy;
    for (std::uint32_t corner = 0; corner < corners.size(); ++corner) {
        const Vector4* tangent = solver.FindTangent(corner);
        if (tangent == nullptr) continue;
        Vector4& kept = tangents[corners[corner]];
        if (kept.W == 0) kept = *tangent;
        if (kept == *tangent) continue;
        copies.push_back({corners[corner], {tangent->X, tangent->Y, tangent->Z, tangent->W}});
        cornerOfCopy.push_back(corner);
    }
    for (std::uint32_t vertex = 0; vertex < count; ++vertex) {
        if (tangents[vertex].W == 0) tangents[vertex] = solver.GetFallback(vertex);
    }

    Geometry result{mesh_tools::RemoveTangents(triangles.Vertices), triangles.Indices};
    if (!copies.empty()) {
        const std::vector<std::uint32_t> merged = MergeEqual(copies);
        for (std::size_t index = 0; index < merged.size(); ++index)
            corners[cornerOfCopy[index]] = count + merged[index];
        std::vector<std::uint32_t> sources(count);
        std::iota(sources.begin(), sources.end(), 0U);
        for (const Copy& copy : copies) {
            sources.push_back(copy.Vertex);
            tangents.emplace_back(copy.Tangent[0], copy.Tangent[1], copy.Tangent[2], copy.Tangent[3]);
        }
        if (beforeCopy) beforeCopy(sources.size());
        result = {mesh_tools::GatherVertices(result.Vertices, sources), mesh_tools::PackIndices(std::move(corners))};
    }
    result.Vertices.Attributes.push_back(
        {VertexElementUsage::Tangent, 0, VertexElementFormat::Vector4, sizeof(Vector4), ToBytes(std::move(tangents))});
    return result;
}

}  // namespace maquette
