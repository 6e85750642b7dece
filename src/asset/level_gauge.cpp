#include "asset/level_gauge.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <utility>

namespace maquette::levels {
namespace {

/// A texture that slides shows only where it has an edge, so it counts for less than an outline that moves.
constexpr float SlideShare = 1.0F / 3;

/// A point of a triangle.
struct SurfacePoint {
    std::array<float, 3> Weights{1, 0, 0};
    float DistanceSquared = std::numeric_limits<float>::infinity();
};

SurfacePoint FindNearestPoint(const Vector3& point, const std::array<Vector3, 3>& corners) {
    const Vector3 one = corners[1] - corners[0];
    const Vector3 two = corners[2] - corners[0];
    const Vector3 offset = point - corners[0];
    const Vector3 normal = Vector3::Cross(one, two);
    const float u = Vector3::Dot(Vector3::Cross(offset, two), normal) / normal.LengthSquared();
    const float v = Vector3::Dot(Vector3::Cross(one, offset), normal) / normal.LengthSquared();
    if (u >= 0 && v >= 0 && u + v <= 1) return {{1 - u - v, u, v}, (one * u + two * v - offset).LengthSquared()};

    SurfacePoint nearest;
    for (std::size_t from = 0; from < 3; ++from) {
        const std::size_t to = (from + 1) % 3;
        const Vector3 edge = corners[to] - corners[from];
        const float along = Vector3::Dot(point - corners[from], edge) / edge.LengthSquared();
        const float share = along > 0 ? std::min(along, 1.0F) : 0;
        const float squared = Vector3::DistanceSquared(corners[from] + edge * share, point);
        if (squared >= nearest.DistanceSquared) continue;
        nearest = {{}, squared};
        nearest.Weights[from] = 1 - share;
        nearest.Weights[to] = share;
    }
    return nearest;
}

/// The mean length on the surface of one unit of the texture. 0 if it has no area in the texture.
float MeasureTextureScale(const PartSurface& surface, std::span<const Vector4> coordinates) {
    if (coordinates.empty()) return 0;
    double area = 0;
    double textureArea = 0;
    for (std::size_t first = 0; first < surface.Corners.size(); first += 3) {
        const std::uint32_t* at = &surface.Corners[first];
        const Vector3& origin = surface.Positions[at[0]];
        area += Vector3::Cross(surface.Positions[at[1]] - origin, surface.Positions[at[2]] - origin).Length();
        const Vector4 one = coordinates[at[1]] - coordinates[at[0]];
        const Vector4 two = coordinates[at[2]] - coordinates[at[0]];
        textureArea += std::abs(one.X * two.Y - one.Y * two.X);
    }
    return textureArea > 0 ? static_cast<float>(std::sqrt(area / textureArea)) : 0;
}

}  // namespace

/// A vertex that the level lacks, and the point that stands for it.
struct LevelGauge::Match {
    std::uint32_t Vertex;
    std::array<std::uint32_t, 3> Corners;
    std::array<float, 3> Weights;

    /// The value at the point, less the vertex's own.
    template <class GetValue>
    auto Compare(const GetValue& getValue) const {
        const auto own = getValue(Vertex);
        return (getValue(Corners[0]) - own) * Weights[0] + (getValue(Corners[1]) - own) * Weights[1] +
               (getValue(Corners[2]) - own) * Weights[2];
    }
};

/// Spreads from the vertices that the level keeps to their neighbours, each of which starts its search where the last
/// one's ended. Following the surface keeps an arm from being matched with the body that it touches.
class LevelGauge::Matcher {
public:
    Matcher(const LevelGauge& gauge, std::span<const std::uint32_t> level)
        : gauge_(gauge),
          positions_(gauge.surface_.Positions),
          level_(Weld(level, gauge.surface_.SmoothTwins)),
          cornersOfVertex_(level_, positions_.size()),
          triangleOf_(positions_.size(), Unmatched) {
        for (std::uint32_t vertex = 0; vertex < positions_.size(); ++vertex) {
            if (cornersOfVertex_[vertex].empty()) continue;
            triangleOf_[vertex] = cornersOfVertex_[vertex].front() / 3;
            queue_.push_back(vertex);
        }
        Spread([this](std::uint32_t vertex, std::uint32_t from) { return Search(vertex, triangleOf_[from]); });
        for (const std::uint32_t vertex : gauge.corners_) {
            if (triangleOf_[vertex] == Unmatched) MeasureLostPiece(vertex);
        }
    }

    std::vector<Match> Matches;
    float LargestLoss = 0;  ///< The radius of the largest piece of which the level has nothing.

private:
    static constexpr std::uint32_t Unmatched = ~0U;
    /// Of the triangles around one vertex. It bounds the work, and can only make an error seem larger.
    static constexpr std::size_t MostTried = 256;

    /// `settle` gives the triangle of a vertex that has been reached from another.
    template <class Settle>
    void Spread(const Settle& settle) {
        for (std::size_t next = 0; next < queue_.size(); ++next) {
            const std::uint32_t from = queue_[next];
            for (const std::uint32_t corner : gauge_.cornersOfVertex_[from]) {
                for (const std::uint32_t vertex : std::span(gauge_.corners_).subspan(corner - corner % 3, 3)) {
                    if (triangleOf_[vertex] != Unmatched) continue;
                    triangleOf_[vertex] = settle(vertex, from);
                    queue_.push_back(vertex);
                }
            }
        }
        queue_.clear();
    }

    std::array<std::uint32_t, 3> GetCorners(std::size_t triangle) const {
        return {level_[triangle * 3], level_[triangle * 3 + 1], level_[triangle * 3 + 2]};
    }

    /// Walks from `best` to ever nearer triangles.
    std::uint32_t Search(std::uint32_t vertex, std::uint32_t best) {
        const auto measure = [&](std::uint32_t triangle) {
            const auto [a, b, c] = GetCorners(triangle);
            return FindNearestPoint(positions_[vertex], {positions_[a], positions_[b], positions_[c]});
        };
        SurfacePoint nearest = measure(best);
        for (std::uint32_t last = Unmatched; best != last;) {
            last = best;
            for (const std::uint32_t hub : GetCorners(last)) {
                const std::span<const std::uint32_t> around = cornersOfVertex_[hub];
                for (const std::uint32_t corner : around.first(std::min(around.size(), MostTried))) {
                    if (corner / 3 == last) continue;
                    const SurfacePoint point = measure(corner / 3);
                    if (!(point.DistanceSquared < nearest.DistanceSquared)) continue;
                    nearest = point;
                    best = corner / 3;
                }
            }
        }
        Matches.push_back({vertex, GetCorners(best), nearest.Weights});
        return best;
    }

    void MeasureLostPiece(std::uint32_t first) {
        BoundingBox box(positions_[first], positions_[first]);
        triangleOf_[first] = 0;
        queue_.push_back(first);
        Spread([&](std::uint32_t vertex, std::uint32_t /*from*/) {
            box = {Vector3::Min(box.Min, positions_[vertex]), Vector3::Max(box.Max, positions_[vertex])};
            return 0U;
        });
        LargestLoss = std::max(LargestLoss, Vector3::Distance(box.Min, box.Max) / 2);
    }

    const LevelGauge& gauge_;
    const std::vector<Vector3>& positions_;
    std::vector<std::uint32_t> level_;
    NumberLists cornersOfVertex_;
    std::vector<std::uint32_t> triangleOf_;
    std::vector<std::uint32_t> queue_;
};

LevelGauge::LevelGauge(const PartSurface& surface, std::vector<std::vector<Vector3>> poses)
    : surface_(surface),
      poses_(std::move(poses)),
      corners_(Weld(surface.Corners, surface.SmoothTwins)),
      cornersOfVertex_(corners_, surface.Positions.size()),
      coordinates_(surface.Read(VertexElementUsage::TextureCoordinate)),
      lengthPerCoordinate_(MeasureTextureScale(surface, coordinates_)),
      colors_(surface.Read(VertexElementUsage::Color)) {}

Stray LevelGauge::Measure(std::span<const std::uint32_t> level) const {
    const Matcher matcher(*this, level);
    float largest = matcher.LargestLoss;
    double sum = 0;
    for (const Match& match : matcher.Matches) {
        const float error = MeasureMatch(match);
        largest = std::max(largest, error);
        sum += error;
    }
    return {largest, static_cast<float>(sum / static_cast<double>(surface_.Positions.size()))};
}

float LevelGauge::MeasureMatch(const Match& match) const {
    const Vector3 apart = match.Compare([this](std::uint32_t vertex) { return surface_.Positions[vertex]; });
    float error = std::max(apart.Length(), MeasurePaint(match));
    for (const MorphTargetData& target : surface_.Vertices.MorphTargets) {
        if (target.Positions.empty()) continue;
        const auto getDelta = [&](std::uint32_t vertex) { return target.Positions[surface_.Locate(vertex)]; };
        error = std::max(error, (apart + match.Compare(getDelta)).Length());
    }
    for (const std::vector<Vector3>& pose : poses_) {
        error = std::max(error, match.Compare([&pose](std::uint32_t vertex) { return pose[vertex]; }).Length());
    }
    return error;
}

/// How far the texture slides, or how large a patch has quite the wrong colour. Neither reaches beyond the triangle.
float LevelGauge::MeasurePaint(const Match& match) const {
    float radius = 0;
    for (std::size_t corner = 0; corner < 3; ++corner) {
        radius = std::max(radius, Vector3::Distance(surface_.Positions[match.Corners[corner]],
                                                    surface_.Positions[match.Corners[(corner + 1) % 3]]) /
                                      2);
    }
    float error = 0;
    if (!coordinates_.empty()) {
        const Vector4 slide = match.Compare([this](std::uint32_t vertex) { return coordinates_[vertex]; });
        error = std::max(error, std::hypot(slide.X, slide.Y) * lengthPerCoordinate_ * SlideShare);
    }
    if (!colors_.empty()) {
        error =
            std::max(error, match.Compare([this](std::uint32_t vertex) { return colors_[vertex]; }).Length() * radius);
    }
    return std::min(error, radius);
}

}  // namespace maquette::levels
