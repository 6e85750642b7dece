#include "model/part_levels.hpp"

#include <fmt/core.h>

#include <cmath>
#include <utility>

#include "asset/levels_of_detail.hpp"
#include "maquette/model/mesh_model.hpp"
#include "model/part_checks.hpp"

namespace maquette::detail {
namespace {

[[noreturn]] void RefuseLevels(const PartLevels::Site& site, std::string_view fault) {
    throw ArgumentException(fmt::format("{} {}.", PartName{"The MeshModel", site.Mesh}.ToString(), fault));
}

bool IsUsableBox(const BoundingBox& box) {
    const auto isOrdered = [](float least, float most) {
        return -Unbounded <= least && least <= most && most <= Unbounded;
    };
    return isOrdered(box.Min.X, box.Max.X) && isOrdered(box.Min.Y, box.Max.Y) && isOrdered(box.Min.Z, box.Max.Z);
}

}  // namespace

PartLevels::PartLevels(std::shared_ptr<MeshModel> source, const PartGeometry& part, const Site& site)
    : source_(std::move(source)), changing_(source_->IsChanging()) {
    if (changing_) levels_.reserve(MostStoredLevels + 1);
    levels_.push_back({{{}, part.Morphs, part.Samplers}});
    if (const std::span<const MeshLevel> levels = source_->GetLevels(); !levels.empty()) {
        triangles_ = IsTriangles(levels.front().Geometry.PrimitiveType);
        weighted_ = PartGeometry{levels.front().Geometry}.HasWeights();
    }
    Read(site);
}

void PartLevels::Refresh(const Site& site) {
    if (changing_) Read(site);
}

void PartLevels::Read(const Site& site) {
    const BoundingBox bounds = source_->GetBounds();
    if (!IsUsableBox(bounds)) RefuseLevels(site, fmt::format("cannot have the bounds {}", bounds.ToString()));
    const std::span<const MeshLevel> levels = source_->GetLevels();
    if (levels.empty() || levels.size() > MostStoredLevels + 1) {
        RefuseLevels(site, fmt::format("has {} levels, not from 1 to {}", levels.size(), MostStoredLevels + 1));
    }
    const backend::Backend* device = site.Device;
    for (std::size_t index = 0; index < levels.size(); ++index) {
        const auto& [geometry, error] = levels[index];
        if (!std::isfinite(error) || error < (index > 0 ? levels[index - 1].Error : 0)) {
            RefuseLevels(site, fmt::format("has the error {} at level {}: errors are finite, start at 0 or more and "
                                           "never fall",
                                           error, index));
        }
        CheckLevel(geometry, {"A level of the MeshModel", site.Mesh}, device);
        if (geometry.PrimitiveCount == 0) continue;
        device = Access::Get(geometry.VertexBuffer).Backend.get();
        if (IsTriangles(geometry.PrimitiveType) != triangles_ || PartGeometry{geometry}.HasWeights() != weighted_) {
            RefuseLevels(site, fmt::format("differs at level {} from its first geometry in having triangles or blend "
                                           "weights",
                                           index));
        }
    }

    while (levels_.size() < levels.size()) levels_.push_back(levels_.front());
    levels_.resize(levels.size());
    for (std::size_t index = 0; index < levels.size(); ++index) {
        static_cast<MeshPartGeometry&>(levels_[index].Geometry) = levels[index].Geometry;
        levels_[index].Error = levels[index].Error;
    }
    bounds_ = bounds;
}

std::shared_ptr<PartLevels> PartLevels::CopyFor(const PartGeometry& part) const {
    auto copy = std::make_shared<PartLevels>(*this);
    copy->levels_.reserve(levels_.capacity());
    for (Level& level : copy->levels_) {
        if (!source_) level.Geometry.VertexBuffer = part.VertexBuffer;
        level.Geometry.Morphs = part.Morphs;
        level.Geometry.Samplers = part.Samplers;
    }
    return copy;
}

}  // namespace maquette::detail
