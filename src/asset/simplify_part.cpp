#include "asset/simplify_part.hpp"

#include <meshoptimizer.h>

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

namespace maquette::levels {
namespace {

/// As a share of the part's size. Nothing that strays further is still a likeness.
constexpr float LargestStray = 0.25F;
/// A level that may smooth creases away must on average be this much closer to the part than one that keeps them.
constexpr float PriceOfSmoothing = 1.5F;

/// The simplifier never moves a vertex at which several creases meet, which in a faceted mesh is every vertex. So each
/// level is also tried with the creases welded shut.
class PartSimplifier {
public:
    PartSimplifier(const PartSurface& surface, const LevelGauge& gauge, bool keepsBorders)
        : surface_(surface),
          gauge_(gauge),
          options_(keepsBorders ? meshopt_SimplifyLockBorder : 0),
          creased_(Weld(surface.Corners, surface.Twins)),
          smoothed_(Weld(surface.Corners, surface.SmoothTwins)),
          facets_(surface.SmoothTwins, surface.Positions.size()),
          normals_(surface.Read(VertexElementUsage::Normal)) {}

    /// Over the surface's vertices. Empty if the part cannot lose a quarter of that many triangles.
    std::optional<SimplifiedLevel> Halve(std::size_t triangles) const {
        std::optional<SimplifiedLevel> level = Try(creased_, triangles);
        if (surface_.Twins == surface_.SmoothTwins) return level;
        std::optional<SimplifiedLevel> smooth = Try(smoothed_, triangles);
        if (!smooth || (level && level->MeanError <= smooth->MeanError * PriceOfSmoothing)) return level;
        ChooseFacets(smooth->Indices);
        return smooth;
    }

private:
    std::optional<SimplifiedLevel> Try(const std::vector<std::uint32_t>& corners, std::size_t triangles) const {
        if (corners.empty()) return std::nullopt;
        // Unused twins would count as seams, so the simplifier is shown only the vertices in use.
        std::vector<std::uint32_t> numbers(surface_.Positions.size());
        const std::size_t count =
            meshopt_optimizeVertexFetchRemap(numbers.data(), corners.data(), corners.size(), numbers.size());
        std::vector<Vector3> positions(count);
        std::vector<std::uint32_t> vertices(count);
        for (std::uint32_t vertex = 0; vertex < numbers.size(); ++vertex) {
            if (numbers[vertex] == ~0U) continue;
            positions[numbers[vertex]] = surface_.Positions[vertex];
            vertices[numbers[vertex]] = vertex;
        }
        std::vector<std::uint32_t> indices(corners.size());
        meshopt_remapIndexBuffer(indices.data(), corners.data(), corners.size(), numbers.data());

        const float* first = &positions.front().X;
        const std::size_t wanted = std::min(std::max<std::size_t>(triangles / 2, 1) * 3, indices.size());
        float stray = 0;
        indices.resize(meshopt_simplify(indices.data(), indices.data(), indices.size(), first, count, sizeof(Vector3),
                                        wanted, LargestStray, options_, &stray));
        if (indices.empty() || indices.size() / 3 * 4 > triangles * 3) return std::nullopt;
        meshopt_optimizeVertexCache(indices.data(), indices.data(), indices.size(), count);
        for (std::uint32_t& index : indices) index = vertices[index];

        const Stray measured = gauge_.Measure(indices);
        const float error = std::max(stray * meshopt_simplifyScale(first, count, sizeof(Vector3)), measured.Largest);
        if (!std::isfinite(error)) return std::nullopt;
        return SimplifiedLevel{std::move(indices), error, measured.Mean};
    }

    /// Gives each corner the vertex there whose normal is nearest to its triangle's.
    void ChooseFacets(std::vector<std::uint32_t>& corners) const {
        if (normals_.empty()) return;
        const float sign = surface_.Part.FrontFace == Winding::CounterClockwise ? 1 : -1;
        for (std::size_t first = 0; first < corners.size(); first += 3) {
            const auto at = [&](std::size_t corner) { return surface_.Positions[corners[first + corner]]; };
            const Vector4 front(Vector3::Cross(at(1) - at(0), at(2) - at(0)) * sign, 0);
            for (std::uint32_t& corner : std::span(corners).subspan(first, 3)) {
                const std::span<const std::uint32_t> choices = facets_[corner];
                corner = *std::ranges::max_element(
                    choices, {}, [&](std::uint32_t vertex) { return Vector4::Dot(normals_[vertex], front); });
            }
        }
    }

    const PartSurface& surface_;
    const LevelGauge& gauge_;
    unsigned options_;
    std::vector<std::uint32_t> creased_;
    std::vector<std::uint32_t> smoothed_;
    NumberLists facets_;  // By smooth twin.
    std::vector<Vector4> normals_;
};

}  // namespace

std::vector<SimplifiedLevel> SimplifyPart(const PartSurface& surface, const LevelGauge& gauge, int count,
                                          bool keepsBorders) {
    std::vector<SimplifiedLevel> levels;
    // The simplifier subtracts positions, and sorts by what comes of that.
    const auto isUsable = [](const Vector3& position) { return std::isfinite(position.LengthSquared()); };
    if (!std::ranges::all_of(surface.Positions, isUsable)) return levels;

    const PartSimplifier simplifier(surface, gauge, keepsBorders);
    while (std::ssize(levels) < count) {
        std::optional<SimplifiedLevel> level =
            simplifier.Halve((levels.empty() ? surface.Corners : levels.back().Indices).size() / 3);
        if (!level) break;
        for (std::uint32_t& index : level->Indices) index = surface.Sources[index];
        if (!levels.empty()) level->Error = std::max(level->Error, levels.back().Error);
        levels.push_back(std::move(*level));
    }
    return levels;
}

}  // namespace maquette::levels
