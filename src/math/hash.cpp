#include <array>
#include <bit>
#include <cstdint>

#include "maquette/math/math.hpp"

namespace maquette {
namespace {

/// Hashes a type whose fields are all of the four-byte type `Field`.
template <class Field, class T>
std::size_t HashFields(const T& value) {
    constexpr std::uint64_t goldenRatio = 0x9E3779B97F4A7C15;
    std::uint64_t hash = goldenRatio;
    for (const Field field : std::bit_cast<std::array<Field, sizeof(T) / sizeof(Field)>>(value)) {
        const std::uint32_t bits = field == 0 ? 0 : std::bit_cast<std::uint32_t>(field);  // -0 equals 0.
        hash = (hash ^ bits) * goldenRatio;
        hash ^= hash >> 32;
    }
    return static_cast<std::size_t>(hash);
}

}  // namespace

std::size_t Vector2::GetHashCode() const { return HashFields<float>(*this); }
std::size_t Vector3::GetHashCode() const { return HashFields<float>(*this); }
std::size_t Vector4::GetHashCode() const { return HashFields<float>(*this); }
std::size_t Quaternion::GetHashCode() const { return HashFields<float>(*this); }
std::size_t Matrix::GetHashCode() const { return HashFields<float>(*this); }
std::size_t Plane::GetHashCode() const { return HashFields<float>(*this); }
std::size_t Ray::GetHashCode() const { return HashFields<float>(*this); }
std::size_t BoundingBox::GetHashCode() const { return HashFields<float>(*this); }
std::size_t BoundingSphere::GetHashCode() const { return HashFields<float>(*this); }
std::size_t CurveKey::GetHashCode() const {
    return Vector4(Position, Value, TangentIn, TangentOut).GetHashCode() ^ static_cast<std::size_t>(Continuity);
}
std::size_t Point::GetHashCode() const { return HashFields<int>(*this); }
std::size_t Rectangle::GetHashCode() const { return HashFields<int>(*this); }
std::size_t Color::GetHashCode() const { return HashFields<std::uint32_t>(*this); }

}  // namespace maquette
