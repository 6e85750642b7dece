#include "maquette/graphics/viewport.hpp"

#include "maquette/math/vector4.hpp"

namespace maquette {
namespace {

Vector3 TransformAndDivide(const Vector3& point, const Matrix& matrix) {
    const Vector4 result = Vector4::Transform(point, matrix);
    return Vector3(result.X, result.Y, result.Z) / result.W;
}

}  // namespace

float Viewport::GetAspectRatio() const {
    return Width == 0 || Height == 0 ? 0 : static_cast<float>(Width) / static_cast<float>(Height);
}

Vector3 Viewport::Project(const Vector3& source, const Matrix& projection, const Matrix& view,
                          const Matrix& world) const {
    const Vector3 clip = TransformAndDivide(source, world * view * projection);
    return {static_cast<float>(X) + (1 + clip.X) / 2 * static_cast<float>(Width),
            static_cast<float>(Y) + (1 - clip.Y) / 2 * static_cast<float>(Height),
            MinDepth + clip.Z * (MaxDepth - MinDepth)};
}

Vector3 Viewport::Unproject(const Vector3& source, const Matrix& projection, const Matrix& view,
                            const Matrix& world) const {
    const Vector3 clip((source.X - static_cast<float>(X)) / static_cast<float>(Width) * 2 - 1,
                       1 - (source.Y - static_cast<float>(Y)) / static_cast<float>(Height) * 2,
                       (source.Z - MinDepth) / (MaxDepth - MinDepth));
    return TransformAndDivide(clip, Matrix::Invert(world * view * projection));
}

}  // namespace maquette
