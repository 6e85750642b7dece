#include "scene/shadow_fit.hpp"

#include <algorithm>
#include <cmath>

namespace maquette::detail {
namespace {

/// Room at each edge for the filter, and for snapping to whole texels.
constexpr float BorderTexels = 6;

Matrix LookAlong(const Light& light) {
    const Vector3& way = light.Direction;
    const Vector3 forward = Vector3::Normalize(way / std::max({std::abs(way.X), std::abs(way.Y), std::abs(way.Z)}));
    const Matrix turn = Matrix::CreateLookAt({}, forward, std::abs(forward.Y) < 0.99F ? Vector3::Up : Vector3::Forward);
    return light.Kind == LightKind::Spot ? Matrix::CreateTranslation(-light.Position) * turn : turn;
}

BoundingBox Intersect(const BoundingBox& left, const BoundingBox& right) {
    return {Vector3::Max(left.Min, right.Min), Vector3::Min(left.Max, right.Max)};
}

BoundingBox BoundAll(std::span<const BoundingBox> boxes, const Matrix& space) {
    const AffineMatrix transform = AffineMatrix::FromMatrix(space);
    BoundingBox all = EmptyBox;
    for (const BoundingBox& box : boxes) {
        const BoundingBox moved = transform.Transform(box);
        // An object whose transform has overflowed must not cost the others their shadows.
        if (std::isfinite(Vector3::Dot(moved.Max - moved.Min, Vector3::One))) all = Merge(all, moved);
    }
    return all;
}

/// The slice of the eye's view that holds the receivers.
BoundingBox BoundView(const ShadowReceivers& receivers, const Matrix& space) {
    const BoundingBox seen = BoundAll(receivers.Bounds, receivers.View);
    const Matrix fromClip = Matrix::Invert(receivers.Projection);
    const Matrix toSpace = Matrix::Invert(receivers.View) * space;
    const auto unproject = [&fromClip](const Vector3& clip) {
        const Vector4 point = Vector4::Transform(clip, fromClip);
        return Vector3(point.X, point.Y, point.Z) / point.W;
    };
    BoundingBox slice = EmptyBox;
    for (const Vector2 corner : {Vector2(-1, -1), Vector2(1, -1), Vector2(-1, 1), Vector2(1, 1)}) {
        // Two points that exist for any projection, an infinite one too, give each edge of the view.
        const Vector3 start = unproject({corner, 0});
        const Vector3 along = unproject({corner, 0.5F}) - start;
        for (const float z : {seen.Max.Z, std::max(seen.Min.Z, -receivers.Distance)}) {
            const Vector3 point = Vector3::Transform(start + along * std::max((z - start.Z) / along.Z, 0.0F), toSpace);
            slice = Merge(slice, {point, point});
        }
    }
    return slice;
}

/// The factor by which a map is widened to leave its border.
float GetBorderGrowth(float texels) { return texels / (texels - 2 * BorderTexels); }

float GetConeSlope(const Light& light) { return std::max(std::tan(std::min(light.OuterConeAngle, 1.45F)), 1e-4F); }

std::optional<ShadowCamera> FitDirectional(const Matrix& turn, const BoundingBox& casters, const BoundingBox& seen,
                                           float texels) {
    const BoundingBox area = Intersect(seen, casters);
    const float width = std::max(area.Max.X - area.Min.X, area.Max.Y - area.Min.Y);
    const bool overlap = area.Min.X <= area.Max.X && area.Min.Y <= area.Max.Y && casters.Max.Z >= seen.Min.Z;
    if (!overlap || !std::isfinite(width) || width <= 0) return std::nullopt;

    // Changing the size in steps, and moving by whole texels, keeps shadow edges from crawling as things move.
    const float side = std::exp2(std::ceil(std::log2(width * GetBorderGrowth(texels)) * 8) / 8);
    const float texel = side / texels;
    const auto snap = [texel](float low, float high) { return std::round((low + high) / 2 / texel) * texel; };
    const float top = std::min(casters.Max.Z, seen.Max.Z + side * 1000) + side / 100;
    const float depth = top - std::max(casters.Min.Z, seen.Min.Z) + side / 100;
    const Vector3 eye(snap(area.Min.X, area.Max.X), snap(area.Min.Y, area.Max.Y), top);
    return ShadowCamera{turn * Matrix::CreateTranslation(-eye), Matrix::CreateOrthographic(side, side, 0, depth), depth,
                        texel};
}

std::optional<ShadowCamera> FitSpot(const Light& light, const Matrix& view, const BoundingBox& casters, float texels) {
    const float farPlane = std::min(-casters.Min.Z * 1.01F, light.Range);
    const float nearPlane = std::max(-casters.Max.Z * 0.99F, farPlane / 10000);
    if (!std::isfinite(farPlane) || nearPlane <= 0 || nearPlane >= farPlane) return std::nullopt;

    // No wider than the cone, or than the casters when they are all in front of the light.
    const float across = std::max({-casters.Min.X, casters.Max.X, -casters.Min.Y, casters.Max.Y});
    const float slope = std::clamp(across / nearPlane, 1e-4F, GetConeSlope(light)) * GetBorderGrowth(texels);
    return ShadowCamera{view, Matrix::CreatePerspectiveFieldOfView(2 * std::atan(slope), 1, nearPlane, farPlane),
                        farPlane, 2 * slope / texels};
}

}  // namespace

ShadowFit::ShadowFit(const Light& light, const ShadowReceivers& receivers, int texels)
    : light_(light), view_(LookAlong(light)), texels_(static_cast<float>(texels)) {
    if (light.Kind != LightKind::Spot)
        seen_ = Intersect(BoundAll(receivers.Bounds, view_), BoundView(receivers, view_));
}

ViewVolume ShadowFit::GetCasterVolume() const {
    std::array<Vector4, 6> planes;
    if (light_.Kind == LightKind::Spot) {
        const float slope = GetConeSlope(light_) * GetBorderGrowth(texels_);
        planes = {{{1, 0, -slope, 0},
                   {-1, 0, -slope, 0},
                   {0, 1, -slope, 0},
                   {0, -1, -slope, 0},
                   {0, 0, -1, 0},
                   {0, 0, 1, std::min(light_.Range, Unbounded)}}};
    } else {
        // The filter reads a little way beyond the receivers.
        const Vector3 size = seen_.Max - seen_.Min;
        const float margin = std::max({size.X, size.Y, 0.0F}) * (GetBorderGrowth(texels_) - 1);
        const Vector3 low = seen_.Min - Vector3(margin);
        const Vector3 high = seen_.Max + Vector3(margin);
        planes = {{{1, 0, 0, -low.X},
                   {-1, 0, 0, high.X},
                   {0, 1, 0, -low.Y},
                   {0, -1, 0, high.Y},
                   {0, 0, 1, -low.Z},
                   {0, 0, 0, 1}}};
    }
    const Matrix toWorld = Matrix::Transpose(view_);
    for (Vector4& plane : planes) plane = Vector4::Transform(plane, toWorld);
    return ViewVolume(planes);
}

std::optional<ShadowCamera> ShadowFit::GetCamera(std::span<const BoundingBox> casters) const {
    if (casters.empty()) return std::nullopt;
    const BoundingBox all = BoundAll(casters, view_);
    return light_.Kind == LightKind::Spot ? FitSpot(light_, view_, all, texels_)
                                          : FitDirectional(view_, all, seen_, texels_);
}

}  // namespace maquette::detail
