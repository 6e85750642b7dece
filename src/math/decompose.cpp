#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "maquette/math/matrix.hpp"

namespace maquette {
namespace {

using Axes = std::array<Vector3, 3>;

constexpr Axes UnitAxes{Vector3::UnitX, Vector3::UnitY, Vector3::UnitZ};

/// Loose enough for a rotation that a file rounded to four decimals.
constexpr float Tolerance = 1e-3F;

bool IsFinite(const Vector3& value) {
    return std::isfinite(value.X) && std::isfinite(value.Y) && std::isfinite(value.Z);
}

/// Scales `axis` to length 1 and returns the length that it had. One that is zero or not finite becomes zero.
float TakeLength(Vector3& axis) {
    const double x = axis.X, y = axis.Y, z = axis.Z;  // The squares can be outside a float's range.
    const double length = std::sqrt(x * x + y * y + z * z);
    const bool usable = length > 0 && length <= std::numeric_limits<float>::max();
    axis = usable
               ? Vector3(static_cast<float>(x / length), static_cast<float>(y / length), static_cast<float>(z / length))
               : Vector3::Zero;
    return usable ? static_cast<float>(length) : 0;
}

/// Gram-Schmidt, longest axis first, into a right-handed frame. Unit axes stand in for ones that give no direction.
Axes Orthonormalize(const Axes& axes, const std::array<float, 3>& lengths) {
    std::size_t first = 0;
    for (std::size_t i = 1; i < 3; ++i) {
        if (lengths[i] > lengths[first]) first = i;
    }
    std::size_t second = (first + 1) % 3, third = (first + 2) % 3;
    if (lengths[third] > lengths[second]) std::swap(second, third);

    Axes frame;
    frame[first] = lengths[first] > 0 ? axes[first] : UnitAxes[first];
    const std::array<Vector3, 4> candidates{axes[second], axes[third], UnitAxes[second], UnitAxes[third]};
    for (std::size_t i = 0; i < candidates.size(); ++i) {
        const Vector3 across = Vector3::Cross(Vector3::Cross(frame[first], candidates[i]), frame[first]);
        if (across.Length() <= Tolerance) continue;
        if (i % 2 == 1) std::swap(second, third);
        frame[second] = Vector3::Normalize(across);
        break;
    }
    frame[third] = Vector3::Cross(frame[(third + 1) % 3], frame[(third + 2) % 3]);
    return frame;
}

bool IsAffine(const Matrix& matrix) {
    return Vector4::Distance({matrix.M14, matrix.M24, matrix.M34, matrix.M44}, Vector4::UnitW) <= Tolerance;
}

}  // namespace

bool Matrix::Decompose(Vector3& scale, Quaternion& rotation, Vector3& translation) const {
    Axes axes{GetRight(), GetUp(), GetBackward()};
    const std::array<float, 3> lengths{TakeLength(axes[0]), TakeLength(axes[1]), TakeLength(axes[2])};

    std::array<float, 3> scales = lengths;
    if (Vector3::Dot(Vector3::Cross(axes[0], axes[1]), axes[2]) < -Tolerance) {
        // Flipping the lowest of the diagonal gives the greatest trace, and so the smallest angle.
        const std::array<float, 3> diagonal{axes[0].X, axes[1].Y, axes[2].Z};
        const auto mirrored =
            static_cast<std::size_t>(std::min_element(diagonal.begin(), diagonal.end()) - diagonal.begin());
        axes[mirrored] = -axes[mirrored];
        scales[mirrored] = -scales[mirrored];
    }

    const Axes frame = Orthonormalize(axes, lengths);
    scale = {scales[0], scales[1], scales[2]};
    rotation = Quaternion::Normalize(
        Quaternion::CreateFromRotationMatrix({{frame[0], 0}, {frame[1], 0}, {frame[2], 0}, Vector4::UnitW}));
    translation = IsFinite(GetTranslation()) ? GetTranslation() : Vector3::Zero;

    const auto fits = [](const Vector3& a, const Vector3& b) { return Vector3::Distance(a, b) <= Tolerance; };
    return std::equal(axes.begin(), axes.end(), frame.begin(), fits) && IsFinite(GetTranslation()) && IsAffine(*this);
}

}  // namespace maquette
