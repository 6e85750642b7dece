#include <fmt/core.h>

#include <cmath>
#include <ostream>

#include "maquette/math/math.hpp"

namespace maquette {
namespace {

/// A float as the .NET Framework prints it in the invariant culture.
std::string Text(float value) {
    if (std::isnan(value)) return "NaN";
    if (std::isinf(value)) return value > 0 ? "Infinity" : "-Infinity";
    return value == 0 ? "0" : fmt::format("{:.7G}", value);
}

std::string RowText(int row, float a, float b, float c, float d) {
    return fmt::format("{{M{0}1:{1} M{0}2:{2} M{0}3:{3} M{0}4:{4}}}", row, Text(a), Text(b), Text(c), Text(d));
}

}  // namespace

std::ostream& detail::Print(std::ostream& stream, const std::string& text) { return stream << text; }

std::string detail::FloatText(float value) { return Text(value); }

std::string detail::HexText(std::uint64_t value, std::size_t digits) { return fmt::format("{:0{}X}", value, digits); }

std::string Vector2::ToString() const { return fmt::format("{{X:{} Y:{}}}", Text(X), Text(Y)); }

std::string Vector3::ToString() const { return fmt::format("{{X:{} Y:{} Z:{}}}", Text(X), Text(Y), Text(Z)); }

std::string Vector4::ToString() const {
    return fmt::format("{{X:{} Y:{} Z:{} W:{}}}", Text(X), Text(Y), Text(Z), Text(W));
}

std::string Quaternion::ToString() const { return Vector4(X, Y, Z, W).ToString(); }

std::string Matrix::ToString() const {
    return fmt::format("{{ {} {} {} {} }}", RowText(1, M11, M12, M13, M14), RowText(2, M21, M22, M23, M24),
                       RowText(3, M31, M32, M33, M34), RowText(4, M41, M42, M43, M44));
}

std::string Plane::ToString() const { return fmt::format("{{Normal:{} D:{}}}", Normal.ToString(), Text(D)); }

std::string Ray::ToString() const {
    return fmt::format("{{Position:{} Direction:{}}}", Position.ToString(), Direction.ToString());
}

std::string BoundingBox::ToString() const { return fmt::format("{{Min:{} Max:{}}}", Min.ToString(), Max.ToString()); }

std::string BoundingSphere::ToString() const {
    return fmt::format("{{Center:{} Radius:{}}}", Center.ToString(), Text(Radius));
}

std::string BoundingFrustum::ToString() const {
    return fmt::format("{{Near:{} Far:{} Left:{} Right:{} Top:{} Bottom:{}}}", GetNear().ToString(),
                       GetFar().ToString(), GetLeft().ToString(), GetRight().ToString(), GetTop().ToString(),
                       GetBottom().ToString());
}

std::string CurveKey::ToString() const {
    return fmt::format("{{Position:{} Value:{} TangentIn:{} TangentOut:{} Continuity:{}}}", Text(Position), Text(Value),
                       Text(TangentIn), Text(TangentOut), Continuity == CurveContinuity::Step ? "Step" : "Smooth");
}

std::string Point::ToString() const { return fmt::format("{{X:{} Y:{}}}", X, Y); }

std::string Rectangle::ToString() const { return fmt::format("{{X:{} Y:{} Width:{} Height:{}}}", X, Y, Width, Height); }

std::string Color::ToString() const { return fmt::format("{{R:{} G:{} B:{} A:{}}}", R, G, B, A); }

}  // namespace maquette
