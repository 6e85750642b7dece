#include <cmath>

#include "maquette/math/matrix.hpp"

namespace maquette {

float MathHelper::WrapAngle(float angle) {
    const float wrapped = std::remainder(angle, TwoPi);
    return wrapped <= -Pi ? Pi : wrapped;
}

Quaternion Quaternion::CreateFromAxisAngle(const Vector3& axis, float angle) {
    return {axis * std::sin(angle / 2), std::cos(angle / 2)};
}

Quaternion Quaternion::CreateFromYawPitchRoll(float yaw, float pitch, float roll) {
    return CreateFromAxisAngle(Vector3::UnitY, yaw) * CreateFromAxisAngle(Vector3::UnitX, pitch) *
           CreateFromAxisAngle(Vector3::UnitZ, roll);
}

Quaternion Quaternion::CreateFromRotationMatrix(const Matrix& matrix) {
    // Shepperd's method: each branch has the quaternion times four of one component, chosen to be far from zero.
    const Matrix& m = matrix;
    const auto unscale = [](const Quaternion& scaled, float Quaternion::*chosen) {
        return scaled / (2 * std::sqrt(scaled.*chosen));
    };
    const float trace = m.M11 + m.M22 + m.M33;
    if (trace > 0) return unscale({m.M23 - m.M32, m.M31 - m.M13, m.M12 - m.M21, 1 + trace}, &Quaternion::W);
    if (m.M11 >= m.M22 && m.M11 >= m.M33) {
        return unscale({1 + m.M11 - m.M22 - m.M33, m.M12 + m.M21, m.M13 + m.M31, m.M23 - m.M32}, &Quaternion::X);
    }
    if (m.M22 > m.M33) {
        return unscale({m.M12 + m.M21, 1 + m.M22 - m.M11 - m.M33, m.M23 + m.M32, m.M31 - m.M13}, &Quaternion::Y);
    }
    return unscale({m.M13 + m.M31, m.M23 + m.M32, 1 + m.M33 - m.M11 - m.M22, m.M12 - m.M21}, &Quaternion::Z);
}

Quaternion Quaternion::Slerp(const Quaternion& from, const Quaternion& to, float amount) {
    constexpr float cosineOfNoTurn = 0.999999F;
    const float cosine = Dot(from, to);
    float fromWeight = 1 - amount;
    float toWeight = amount;
    if (std::abs(cosine) <= cosineOfNoTurn) {
        const float angle = std::acos(std::abs(cosine));
        const float sine = std::sin(angle);
        fromWeight = std::sin(fromWeight * angle) / sine;
        toWeight = std::sin(toWeight * angle) / sine;
    }
    return from * fromWeight + to * (cosine < 0 ? -toWeight : toWeight);
}

Matrix Matrix::CreateRotationX(float radians) {
    const float cosine = std::cos(radians), sine = std::sin(radians);
    return {Vector4::UnitX, {0, cosine, sine, 0}, {0, -sine, cosine, 0}, Vector4::UnitW};
}

Matrix Matrix::CreateRotationY(float radians) {
    const float cosine = std::cos(radians), sine = std::sin(radians);
    return {{cosine, 0, -sine, 0}, Vector4::UnitY, {sine, 0, cosine, 0}, Vector4::UnitW};
}

Matrix Matrix::CreateRotationZ(float radians) {
    const float cosine = std::cos(radians), sine = std::sin(radians);
    return {{cosine, sine, 0, 0}, {-sine, cosine, 0, 0}, Vector4::UnitZ, Vector4::UnitW};
}

Matrix Matrix::CreateFromAxisAngle(const Vector3& axis, float angle) {
    const float cosine = std::cos(angle), sine = std::sin(angle);
    const auto turn = [&](const Vector3& unit) {  // Rodrigues' formula.
        const Vector3 along = axis * Vector3::Dot(axis, unit);
        return Vector4(along + (unit - along) * cosine + Vector3::Cross(axis, unit) * sine, 0);
    };
    return {turn(Vector3::UnitX), turn(Vector3::UnitY), turn(Vector3::UnitZ), Vector4::UnitW};
}

Matrix Matrix::CreateFromYawPitchRoll(float yaw, float pitch, float roll) {
    return CreateFromQuaternion(Quaternion::CreateFromYawPitchRoll(yaw, pitch, roll));
}

}  // namespace maquette
