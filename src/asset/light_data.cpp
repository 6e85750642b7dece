#include "maquette/asset/light_data.hpp"

#include <algorithm>
#include <cmath>

namespace maquette {
namespace {

bool IsFinite(const Vector3& vector) { return vector * 0 == Vector3::Zero; }

}  // namespace

const char* Light::FindFault() const {
    if (Kind > LightKind::Spot) return "its kind is unknown";
    if (!IsFinite(Position) || !IsFinite(Direction) || !IsFinite(Color) || !std::isfinite(Intensity)) {
        return "one of its numbers is not finite";
    }
    if (Kind != LightKind::Point && Direction == Vector3::Zero) return "its direction is zero";
    if (std::min({Color.X, Color.Y, Color.Z, Intensity}) < 0) return "its colour or intensity is negative";
    if (std::isnan(Range) || Range <= 0) return "its range is not above 0";
    const bool hasCone =
        InnerConeAngle >= 0 && InnerConeAngle <= OuterConeAngle && OuterConeAngle > 0 && OuterConeAngle <= 1.5708F;
    if (Kind == LightKind::Spot && !hasCone) return "its cone angles are not in order from 0 to a right angle";
    return nullptr;
}

Light Light::Transform(const Matrix& transform) const {
    Light moved = *this;
    moved.Position = Vector3::Transform(Position, transform);
    const Vector3 turned = Vector3::TransformNormal(Direction, transform);
    // At zero scale there is no direction to turn to.
    if (turned != Vector3::Zero) moved.Direction = turned;
    return moved;
}

}  // namespace maquette
