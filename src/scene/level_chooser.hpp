#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "maquette/graphics/viewport.hpp"
#include "model/mesh_extent.hpp"
#include "model/part_levels.hpp"

namespace maquette::detail {

struct LevelSettings {
    float PixelError = 1;
    std::optional<int> Forced;
};

/// Chooses levels of detail for one view, by how many pixels their errors cover.
class LevelChooser {
public:
    LevelChooser(const LevelSettings& settings, const Matrix& viewProjection, const Viewport& viewport);

    /// Updates the error, as a length in mesh space, that a mesh is allowed. `bounds` are in the world, and `stretch`
    /// is the most by which a length grows on its way there.
    ///
    /// It falls at once when it must, but rises only to some way below what it might be. That is the hysteresis: a
    /// view that wobbles by less than the gap changes no level.
    void Allow(const BoundingBox& bounds, float stretch, float& allowedError) const;
    std::uint32_t Choose(std::span<const PartLevels::Level> levels, float allowedError) const;

private:
    std::optional<int> forced_;
    Vector4 depth_;        // Gives a point's clip w.
    float errorPerDepth_;  // In the world.
};

/// The length of its longest axis.
float GetStretch(const AffineMatrix& transform);

}  // namespace maquette::detail
