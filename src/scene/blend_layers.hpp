#pragma once

#include <cstdint>
#include <vector>

#include "maquette/math/bounding_box.hpp"
#include "maquette/math/matrix.hpp"

namespace maquette::detail {

/// Groups blended parts into as few draws as their order allows. Order matters only between parts that overlap on the
/// screen, so a part may join an earlier layer of its own kind if nothing drawn since then lies under it.
class BlendLayers {
public:
    /// Kinds are numbered below `kindCount`.
    void Begin(std::size_t kindCount, const Matrix& viewProjection);

    /// Call it for each part from back to front, with its box in the world. Drawing the layers in the order of the
    /// numbers returned, and each layer's parts in the order given, makes the same picture.
    std::uint32_t Place(std::size_t kind, const BoundingBox& bounds);

private:
    static constexpr int Side = 128;

    struct Cells {
        int Left;
        int Right;
        int Top;
        int Bottom;
    };
    Cells Cover(const BoundingBox& bounds) const;

    Matrix viewProjection_;
    std::uint32_t layerCount_ = 0;
    std::vector<std::uint32_t> lastLayerOfKind_;  // Layers count from 1.
    std::vector<std::uint32_t> topLayerOfCell_;
};

}  // namespace maquette::detail
