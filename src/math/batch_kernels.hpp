#pragma once

#include <cstddef>

#include "maquette/math/matrix.hpp"

/// Loops over `count` items, on the best instruction set that the processor has. They check nothing. `to` may be a
/// source or begin before one, but must not begin inside one. A single `matrix` may lie anywhere.
namespace maquette::batch_kernels {

void Transform(const Vector2* from, const Matrix& matrix, Vector2* to, std::size_t count);
void Transform(const Vector3* from, const Matrix& matrix, Vector3* to, std::size_t count);
void Transform(const Vector4* from, const Matrix& matrix, Vector4* to, std::size_t count);
void Transform(const Matrix* from, const Matrix& matrix, Matrix* to, std::size_t count);
void Multiply(const Matrix* first, const Matrix* second, Matrix* to, std::size_t count);

}  // namespace maquette::batch_kernels
