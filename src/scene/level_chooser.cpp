#include "scene/level_chooser.hpp"

#include <algorithm>
#include <cmath>

namespace maquette::detail {
namespace {

/// The least share of the error that it might have which a mesh is held to.
constexpr float HysteresisShare = 0.8F;

/// At a clip w of 1.
float GetPixelsPerUnit(const Matrix& m, const Viewport& viewport) {
    return std::max(Vector3(m.M11, m.M21, m.M31).Length() * static_cast<float>(viewport.Width),
                    Vector3(m.M12, m.M22, m.M32).Length() * static_cast<float>(viewport.Height)) /
           2;
}

}  // namespace

LevelChooser::LevelChooser(const LevelSettings& settings, const Matrix& viewProjection, const Viewport& viewport)
    : forced_(settings.Forced),
      depth_(viewProjection.M14, viewProjection.M24, viewProjection.M34, viewProjection.M44),
      errorPerDepth_(settings.PixelError / GetPixelsPerUnit(viewProjection, viewport)) {}

void LevelChooser::Allow(const BoundingBox& bounds, float stretch, float& allowedError) const {
    const Vector3 half = (bounds.Max - bounds.Min) * 0.5F;
    const float radius = std::abs(depth_.X) * half.X + std::abs(depth_.Y) * half.Y + std::abs(depth_.Z) * half.Z;
    // What is behind the eye may still cast a shadow, so its distance counts too.
    const float nearest = std::abs(Vector4::Dot(depth_, Vector4(bounds.Min + half, 1))) - radius;
    const float most = errorPerDepth_ * nearest / stretch;
    allowedError = most > 0 ? std::clamp(allowedError, most * HysteresisShare, most) : 0;
}

std::uint32_t LevelChooser::Choose(std::span<const PartLevels::Level> levels, float allowedError) const {
    const auto last = static_cast<std::uint32_t>(levels.size() - 1);
    if (forced_) return std::min(static_cast<std::uint32_t>(*forced_), last);
    std::uint32_t level = 0;
    while (level < last && levels[level + 1].Error < allowedError) ++level;
    return level;
}

float GetStretch(const AffineMatrix& transform) {
    const Vector4 squares = transform.X * transform.X + transform.Y * transform.Y + transform.Z * transform.Z;
    return std::sqrt(std::max({squares.X, squares.Y, squares.Z}));
}

}  // namespace maquette::detail
