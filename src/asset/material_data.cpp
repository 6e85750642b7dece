#include "maquette/asset/material_data.hpp"

#include <cmath>

namespace maquette {

std::array<Vector3, 2> TextureTransform::GetRows() const {
    const float cosine = std::cos(Rotation);
    const float sine = std::sin(Rotation);
    return {{{cosine * Scale.X, sine * Scale.Y, Offset.X}, {-sine * Scale.X, cosine * Scale.Y, Offset.Y}}};
}

}  // namespace maquette
