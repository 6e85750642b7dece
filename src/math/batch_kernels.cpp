#include "math/batch_kernels.hpp"

#include <array>
#include <cstdint>
#include <cstring>

// Highway compiles this file once for each instruction set, by including it again.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "math/batch_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace maquette::batch_kernels::HWY_NAMESPACE {
namespace {

#if HWY_TARGET == HWY_SCALAR

template <class T>
void TransformAll(const T* from, Matrix matrix, T* to, std::size_t count) {
    for (std::size_t i = 0; i < count; ++i) {
        if constexpr (std::is_same_v<T, Matrix>) {
            to[i] = from[i] * matrix;
        } else {
            to[i] = T::Transform(from[i], matrix);
        }
    }
}

void MultiplyKernel(const Matrix* first, const Matrix* second, Matrix* to, std::size_t count) {
    for (std::size_t i = 0; i < count; ++i) to[i] = first[i] * second[i];
}

#else

namespace hn = hwy::HWY_NAMESPACE;

// A vector holds 4, 8 or 16 floats just as they lie in memory, so nothing is transposed on the way in or out.
constexpr std::size_t MatrixFloats = 16;
constexpr hn::CappedTag<float, MatrixFloats> D;
constexpr hn::RebindToSigned<decltype(D)> DI;
using V = hn::Vec<decltype(D)>;

/// Each four lanes of `vectors`, times the matrix whose rows fill the others.
HWY_INLINE V TimesRows(V vectors, V row1, V row2, V row3, V row4) {
    V sum = hn::Broadcast<0>(vectors) * row1;
    sum = hn::MulAdd(hn::Broadcast<1>(vectors), row2, sum);
    sum = hn::MulAdd(hn::Broadcast<2>(vectors), row3, sum);
    return hn::MulAdd(hn::Broadcast<3>(vectors), row4, sum);
}

HWY_INLINE V LoadRow(const float* matrix, std::size_t row) { return hn::LoadDup128(D, matrix + 4 * row); }

/// For each float in a run of Vector3s, which component it is.
constexpr auto Components = [] {
    std::array<std::int32_t, 3 * MatrixFloats> components{};
    for (std::size_t i = 0; i < components.size(); ++i) components[i] = static_cast<std::int32_t>(i % 3);
    return components;
}();

/// A row's X, Y and Z, in step with the floats of Vector3s from the float `first` on.
HWY_INLINE V LoadRowInStep(const float* matrix, std::size_t row, std::size_t first) {
    return hn::TableLookupLanes(LoadRow(matrix, row), hn::SetTableIndices(D, &Components[first]));
}

/// For each lane's float, from the float `first` on, one `axis` of the Vector3 that it is part of.
/// Reads only within three vectors of `from`.
HWY_INLINE V SpreadAxis(const float* from, std::size_t first, std::size_t axis) {
    const std::size_t lanes = hn::Lanes(D);
    const std::size_t window = HWY_MIN(first / 3 * 3, 2 * lanes - 2);
    const auto wanted = hn::Iota(DI, static_cast<int>(first - window)) - hn::LoadU(DI, &Components[first]);
    const auto within = hn::Min(wanted, hn::Set(DI, static_cast<int>(lanes - 1)));
    const V spread = hn::TableLookupLanes(hn::LoadU(D, from + window + axis), hn::IndicesFromVec(D, within));
    // Of eight lanes, the middle vector touches four Vector3s, and its last lane begins one beyond the window.
    if (lanes != 8 || first != 8) return spread;
    return hn::IfThenElse(hn::FirstN(D, 7), spread, hn::LoadU(D, from + first + axis));
}

HWY_INLINE V TransformVector3Floats(const float* from, const float* matrix, std::size_t first) {
    V sum = LoadRowInStep(matrix, 3, first);
    sum = hn::MulAdd(SpreadAxis(from, first, 0), LoadRowInStep(matrix, 0, first), sum);
    sum = hn::MulAdd(SpreadAxis(from, first, 1), LoadRowInStep(matrix, 1, first), sum);
    return hn::MulAdd(SpreadAxis(from, first, 2), LoadRowInStep(matrix, 2, first), sum);
}

/// Transforms one vector of floats, or three if `Size`, the floats in an item, is 3. It reads all before it writes.
template <std::size_t Size>
HWY_INLINE void TransformBlock(const float* from, const float* matrix, float* to) {
    if constexpr (Size == 2) {
        const V points = hn::LoadU(D, from);
        const V sum = hn::MulAdd(hn::DupEven(points), LoadRow(matrix, 0), LoadRow(matrix, 3));
        hn::StoreU(hn::MulAdd(hn::DupOdd(points), LoadRow(matrix, 1), sum), D, to);
    } else if constexpr (Size == 3) {
        const std::size_t lanes = hn::Lanes(D);
        const V low = TransformVector3Floats(from, matrix, 0);
        const V middle = TransformVector3Floats(from, matrix, lanes);
        const V high = TransformVector3Floats(from, matrix, 2 * lanes);
        hn::StoreU(low, D, to);
        hn::StoreU(middle, D, to + lanes);
        hn::StoreU(high, D, to + 2 * lanes);
    } else {
        const V rows = hn::LoadU(D, from);
        hn::StoreU(TimesRows(rows, LoadRow(matrix, 0), LoadRow(matrix, 1), LoadRow(matrix, 2), LoadRow(matrix, 3)), D,
                   to);
    }
}

template <class T>
void TransformAll(const T* source, const Matrix& by, T* destination, std::size_t count) {
    constexpr std::size_t size = sizeof(T) / sizeof(float);
    // No store can reach this copy, so what is made from it stays in registers.
    alignas(16) float matrix[MatrixFloats];
    std::memcpy(matrix, &by, sizeof(matrix));
    if constexpr (size == 2) {
        // Four lanes hold two Vector2s, and each needs the first half of a row.
        for (std::size_t i = 0; i < MatrixFloats; i += 4) matrix[i + 2] = matrix[i], matrix[i + 3] = matrix[i + 1];
    }

    const auto* from = reinterpret_cast<const float*>(source);
    auto* to = reinterpret_cast<float*>(destination);
    const std::size_t block = (size == 3 ? 3 : 1) * hn::Lanes(D), floats = count * size;
    std::size_t done = 0;
    for (; done + block <= floats; done += block) TransformBlock<size>(from + done, matrix, to + done);
    if (done == floats) return;

    // The last items take the same steps, so that equal items give equal results wherever they stand.
    float rest[3 * MatrixFloats] = {};
    std::memcpy(rest, from + done, (floats - done) * sizeof(float));
    TransformBlock<size>(rest, matrix, rest);
    std::memcpy(to + done, rest, (floats - done) * sizeof(float));
}

void MultiplyKernel(const Matrix* first, const Matrix* second, Matrix* to, std::size_t count) {
    for (std::size_t i = 0; i < count; ++i) {
        const auto* left = reinterpret_cast<const float*>(first + i);
        const auto* right = reinterpret_cast<const float*>(second + i);
        auto* product = reinterpret_cast<float*>(to + i);
        const V row1 = LoadRow(right, 0), row2 = LoadRow(right, 1), row3 = LoadRow(right, 2), row4 = LoadRow(right, 3);
        for (std::size_t done = 0; done < MatrixFloats; done += hn::Lanes(D)) {
            hn::StoreU(TimesRows(hn::LoadU(D, left + done), row1, row2, row3, row4), D, product + done);
        }
    }
}

#endif

void Vector2Kernel(const Vector2* from, const Matrix& matrix, Vector2* to, std::size_t count) {
    TransformAll(from, matrix, to, count);
}
void Vector3Kernel(const Vector3* from, const Matrix& matrix, Vector3* to, std::size_t count) {
    TransformAll(from, matrix, to, count);
}
void Vector4Kernel(const Vector4* from, const Matrix& matrix, Vector4* to, std::size_t count) {
    TransformAll(from, matrix, to, count);
}
void MatrixKernel(const Matrix* from, const Matrix& matrix, Matrix* to, std::size_t count) {
    TransformAll(from, matrix, to, count);
}

}  // namespace
}  // namespace maquette::batch_kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace maquette::batch_kernels {

HWY_EXPORT(Vector2Kernel);
HWY_EXPORT(Vector3Kernel);
HWY_EXPORT(Vector4Kernel);
HWY_EXPORT(MatrixKernel);
HWY_EXPORT(MultiplyKernel);

void Transform(const Vector2* from, const Matrix& matrix, Vector2* to, std::size_t count) {
    HWY_DYNAMIC_DISPATCH(Vector2Kernel)(from, matrix, to, count);
}

void Transform(const Vector3* from, const Matrix& matrix, Vector3* to, std::size_t count) {
    HWY_DYNAMIC_DISPATCH(Vector3Kernel)(from, matrix, to, count);
}

void Transform(const Vector4* from, const Matrix& matrix, Vector4* to, std::size_t count) {
    HWY_DYNAMIC_DISPATCH(Vector4Kernel)(from, matrix, to, count);
}

void Transform(const Matrix* from, const Matrix& matrix, Matrix* to, std::size_t count) {
    HWY_DYNAMIC_DISPATCH(MatrixKernel)(from, matrix, to, count);
}

void Multiply(const Matrix* first, const Matrix* second, Matrix* to, std::size_t count) {
    HWY_DYNAMIC_DISPATCH(MultiplyKernel)(first, second, to, count);
}

}  // namespace maquette::batch_kernels
#endif
