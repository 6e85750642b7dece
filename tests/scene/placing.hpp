#pragma once

#include "maquette/math/matrix.hpp"

namespace maquette::test {

inline Matrix At(float x, float y, float z = 0) { return Matrix::CreateTranslation(x, y, z); }

}  // namespace maquette::test
