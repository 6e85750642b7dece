#pragma once

#include <cmath>

#include "maquette/animation/affine_matrix.hpp"

namespace maquette::detail {

/// Whether its last column is 0, 0, 0, 1, but for rounding.
inline bool IsAffine(const Matrix& m) {
    return std::abs(m.M14) + std::abs(m.M24) + std::abs(m.M34) + std::abs(m.M44 - 1) <= 1e-3F;
}

/// Whether it is finite and has no projection.
inline bool CanPlace(const Matrix& matrix) {
    // Zero times a number is zero, unless the number is infinite or NaN.
    const AffineMatrix affine = AffineMatrix::FromMatrix(matrix);
    return affine.X * 0 + affine.Y * 0 + affine.Z * 0 == Vector4() && IsAffine(matrix);
}

}  // namespace maquette::detail
