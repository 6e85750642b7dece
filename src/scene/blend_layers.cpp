#include "scene/blend_layers.hpp"

#include <algorithm>
#include <cmath>

#include "maquette/math/vector2.hpp"
#include "maquette/math/vector4.hpp"

namespace maquette::detail {

void BlendLayers::Begin(std::size_t kindCount, const Matrix& viewProjection) {
    viewProjection_ = viewProjection;
    layerCount_ = 0;
    lastLayerOfKind_.assign(kindCount, 0);
    topLayerOfCell_.assign(std::size_t{Side} * Side, 0);
}

std::uint32_t BlendLayers::Place(std::size_t kind, const BoundingBox& bounds) {
    const Cells cells = Cover(bounds);
    const auto getRow = [this](int row) { return topLayerOfCell_.begin() + row * Side; };
    std::uint32_t beneath = 1;
    for (int row = cells.Top; row < cells.Bottom; ++row) {
        beneath = std::max(beneath, *std::max_element(getRow(row) + cells.Left, getRow(row) + cells.Right));
    }
    std::uint32_t& layer = lastLayerOfKind_[kind];
    if (layer < beneath) layer = ++layerCount_;
    for (int row = cells.Top; row < cells.Bottom; ++row) {
        std::fill(getRow(row) + cells.Left, getRow(row) + cells.Right, layer);
    }
    return layer;
}

BlendLayers::Cells BlendLayers::Cover(const BoundingBox& bounds) const {
    Vector2 low(1);
    Vector2 high(-1);
    for (const Vector3& corner : bounds.GetCorners()) {
        const Vector4 clip = Vector4::Transform(corner, viewProjection_);
        const Vector2 point = Vector2(clip.X, clip.Y) / clip.W;
        // What reaches behind the eye may cover anything.
        if (!(clip.W > 0) || !std::isfinite(point.X + point.Y)) return {0, Side, 0, Side};
        low = Vector2::Min(low, point);
        high = Vector2::Max(high, point);
    }
    // The margin is for points and lines, which reach half a pixel beyond their vertices.
    constexpr float margin = 0.25F;
    const auto toCell = [](float clip, float shift) {
        return static_cast<int>(std::clamp((clip + 1) / 2 * Side + shift, 0.0F, Side - 1.0F));
    };
    return {toCell(low.X, -margin), toCell(high.X, margin) + 1, toCell(low.Y, -margin), toCell(high.Y, margin) + 1};
}

}  // namespace maquette::detail
