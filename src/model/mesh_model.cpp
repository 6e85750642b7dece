#include "maquette/model/mesh_model.hpp"

#include <fmt/core.h>

#include <cmath>
#include <utility>

namespace maquette {

MeshModel::~MeshModel() = default;

void MeshModel::Update(double time) {
    if (!std::isfinite(time)) throw ArgumentException(fmt::format("A MeshModel cannot have the time {}.", time));
    if (time_ == time) return;
    OnUpdate(time);
    time_ = time;
}

StaticMeshModel::StaticMeshModel(const MeshPartGeometry& geometry, const BoundingBox& bounds)
    : level_{geometry}, bounds_(bounds) {}

MultiResolutionMeshModel::MultiResolutionMeshModel(std::vector<MeshLevel> levels, const BoundingBox& bounds)
    : levels_(std::move(levels)), bounds_(bounds) {
    VertexBuffer shared;
    for (std::size_t index = 0; index < levels_.size(); ++index) {
        const MeshPartGeometry& geometry = levels_[index].Geometry;
        if (geometry.PrimitiveCount == 0) continue;
        if (shared && geometry.VertexBuffer != shared) {
            throw ArgumentException(
                fmt::format("Level {} of a MultiResolutionMeshModel has a vertex buffer of its own.", index));
        }
        shared = geometry.VertexBuffer;
    }
}

}  // namespace maquette
