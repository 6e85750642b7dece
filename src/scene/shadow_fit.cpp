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
    for (const BoundingBox& box : boxes) all = Merge(all, transform.Transform(box));
    return all;
}

BoundingBox BoundCasters(const ObjectStore& objects, const Matrix& space) {
    const AffineMatrix transform = AffineMatrix::FromMatrix(space);
    BoundingBox all = EmptyBox;
    for (std::uint32_t slot = 0; slot < objects.GetBounds().size(); ++slot) {
        const BoundingBox& box = objects.GetBounds()[slot];
        if (!IsEmpty(box) && objects.GetPrototype(slot).CastsShadows) all = Merge(all, transform.Transform(box));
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

std::optional<ShadowCamera> FitDirectional(const Matrix& turn, const BoundingBox& casters,
                                           const ShadowReceivers& receivers, float texels) {
    const BoundingBox seen = Intersect(BoundAll(receivers.Bounds, turn), BoundView(receivers, turn));
    const BoundingBox area = Intersect(seen, casters);
    const float width = std::max(area.Max.X - area.Min.X, area.Max.Y - area.Min.Y);
    const bool overlap = area.Min.X <= area.Max.X && area.Min.Y <= area.Max.Y && casters.Max.Z >= seen.Min.Z;
    if (!overlap || !std::isfinite(width) || width <= 0) return std::nullopt;

    // Changing the size in steps, and moving by whole texels, keeps shadow edges from crawling as things move.
    const float side = std::exp2(std::ceil(std::log2(width * texels / (texels - 2 * BorderTexels)) * 8) / 8);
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
    const float cone = std::tan(std::min(light.OuterConeAngle, 1.45F));
    const float slope =
        std::clamp(across / nearPlane, 1e-4F, std::max(cone, 1e-4F)) * texels / (texels - 2 * BorderTexels);
    return ShadowCamera{view, Matrix::CreatePerspectiveFieldOfView(2 * std::atan(slope), 1, nearPlane, farPlane),
                        farPlane, 2 * slope / texels};
}

}  // namespace

std::optional<ShadowCamera> FitShadowCamera(const Light& light, const ObjectStore& objects,
                                            const ShadowReceivers& receivers, int texels) {
    const Matrix view = LookAlong(light);
    const BoundingBox casters = BoundCasters(objects, view);
    if (IsEmpty(casters) || receivers.Bounds.empty()) return std::nullopt;
    return light.Kind == LightKind::Spot ? FitSpot(light, view, casters, static_cast<float>(texels))
                                         : FitDirectional(view, casters, receivers, static_cast<float>(texels));
}

}  // namespace maquette::detail
