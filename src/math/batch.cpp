#include <fmt/core.h>

#include <cstdint>
#include <vector>

#include "maquette/core/exception.hpp"
#include "math/batch_kernels.hpp"
#include "math/checks.hpp"

namespace maquette {
namespace {

/// The items of `source` where writing forwards from `to` cannot reach one before it is read: in `spare`, if need be.
template <class T>
const T* KeepClear(std::span<const T> source, const T* to, std::vector<T>& spare) {
    const std::uintptr_t bytesAhead =
        reinterpret_cast<std::uintptr_t>(to) - reinterpret_cast<std::uintptr_t>(source.data());
    if (bytesAhead == 0 || bytesAhead >= source.size_bytes()) return source.data();
    spare.assign(source.begin(), source.end());
    return spare.data();
}

template <class T>
void TransformRange(std::span<const T> source, std::size_t sourceIndex, const Matrix& matrix, std::span<T> destination,
                    std::size_t destinationIndex, std::size_t length) {
    detail::CheckRange("source", source.size(), sourceIndex, length);
    detail::CheckRange("destination", destination.size(), destinationIndex, length);
    T* to = destination.data() + destinationIndex;
    std::vector<T> spare;
    batch_kernels::Transform(KeepClear(source.subspan(sourceIndex, length), to, spare), matrix, to, length);
}

}  // namespace

template <class T>
void detail::VectorBase<T>::Transform(std::span<const T> source, std::size_t sourceIndex, const Matrix& matrix,
                                      std::span<T> destination, std::size_t destinationIndex, std::size_t length) {
    TransformRange(source, sourceIndex, matrix, destination, destinationIndex, length);
}

template <class T>
void detail::VectorBase<T>::Transform(std::span<const T> source, std::size_t sourceIndex, const Quaternion& rotation,
                                      std::span<T> destination, std::size_t destinationIndex, std::size_t length) {
    TransformRange(source, sourceIndex, Matrix::CreateFromQuaternion(rotation), destination, destinationIndex, length);
}

template <class T>
void detail::DirectionBase<T>::TransformNormal(std::span<const T> source, std::size_t sourceIndex, const Matrix& matrix,
                                               std::span<T> destination, std::size_t destinationIndex,
                                               std::size_t length) {
    Matrix linear = matrix;
    linear.SetTranslation(Vector3::Zero);
    TransformRange(source, sourceIndex, linear, destination, destinationIndex, length);
}

template struct detail::VectorBase<Vector2>;
template struct detail::VectorBase<Vector3>;
template struct detail::VectorBase<Vector4>;
template struct detail::DirectionBase<Vector2>;
template struct detail::DirectionBase<Vector3>;

void Matrix::Multiply(std::span<const Matrix> first, const Matrix& second, std::span<Matrix> destination) {
    TransformRange(first, 0, second, destination, 0, first.size());
}

void Matrix::Multiply(std::span<const Matrix> first, std::span<const Matrix> second, std::span<Matrix> destination) {
    if (first.size() != second.size()) {
        throw ArgumentException(fmt::format("{} matrices cannot be paired with {}.", first.size(), second.size()));
    }
    detail::CheckRange("destination", destination.size(), 0, first.size());
    Matrix* to = destination.data();
    std::vector<Matrix> spareFirst, spareSecond;
    batch_kernels::Multiply(KeepClear(first, to, spareFirst), KeepClear(second, to, spareSecond), to, first.size());
}

}  // namespace maquette
