#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

#include "maquette/animation/affine_matrix.hpp"

// What a scene does once for each object, on vector registers. They are the compiler's own, which every target has:
// choosing an instruction set at run time would cost more than the work.

namespace maquette::detail {

using Wide = float __attribute__((vector_size(16)));

/// Of four floats, which need no alignment.
inline Wide LoadWide(const void* source) {
    Wide value;
    std::memcpy(&value, source, sizeof value);
    return value;
}

inline void StoreWide(Wide value, void* target) { std::memcpy(target, &value, sizeof value); }

inline bool AreEqual(Wide left, Wide right) {
#ifdef __SSE__
    return __builtin_ia32_movmskps(std::bit_cast<Wide>(left != right)) == 0;
#else
    const auto differ = std::bit_cast<std::array<std::uint64_t, 2>>(left != right);
    return (differ[0] | differ[1]) == 0;
#endif
}

/// A box with each coordinate in every lane.
struct SpreadBox {
    explicit SpreadBox(const BoundingBox& box)
        : MinX(Spread(box.Min.X)),
          MaxX(Spread(box.Max.X)),
          MinY(Spread(box.Min.Y)),
          MaxY(Spread(box.Max.Y)),
          MinZ(Spread(box.Min.Z)),
          MaxZ(Spread(box.Max.Z)) {}

    static Wide Spread(float value) { return Wide{value, value, value, value}; }

    Wide MinX, MaxX, MinY, MaxY, MinZ, MaxZ;
};

/// A box whose fourth lanes mean nothing.
struct WideBox {
    Wide Min, Max;

    BoundingBox ToBox() const { return {{Min[0], Min[1], Min[2]}, {Max[0], Max[1], Max[2]}}; }
};

inline float SumLanes(Wide value) {
    const Wide halves = value + __builtin_shufflevector(value, value, 2, 3, 2, 3);
    return halves[0] + halves[1];
}

/// An AffineMatrix.
struct WideAffine {
    Wide X, Y, Z;

    static WideAffine Load(const AffineMatrix& affine) {
        return {LoadWide(&affine.X), LoadWide(&affine.Y), LoadWide(&affine.Z)};
    }
    void Store(AffineMatrix& target) const {
        StoreWide(X, &target.X);
        StoreWide(Y, &target.Y);
        StoreWide(Z, &target.Z);
    }

    /// The plane that gives for a point what `plane` gives for the transformed point.
    Wide PullBack(Wide plane) const { return plane[0] * X + plane[1] * Y + plane[2] * Z + plane * Wide{0, 0, 0, 1}; }
    /// Applies this, then `next`.
    WideAffine operator*(const WideAffine& next) const {
        return {PullBack(next.X), PullBack(next.Y), PullBack(next.Z)};
    }

    bool Mirrors() const {
        const auto turn = [](Wide value) { return __builtin_shufflevector(value, value, 1, 2, 0, 3); };
        const Wide terms = X * turn(Y * turn(Z) - turn(Y) * Z);
        return terms[0] + terms[1] + terms[2] < 0;
    }
};

/// A Matrix, by its rows.
struct WideMatrix {
    Wide X, Y, Z, W;

    static WideMatrix Load(const Matrix& m) {
        const auto* rows = reinterpret_cast<const std::byte*>(&m);
        return {LoadWide(rows), LoadWide(rows + 16), LoadWide(rows + 32), LoadWide(rows + 48)};
    }
    static WideMatrix From(const WideAffine& affine) {
        return WideMatrix{affine.X, affine.Y, affine.Z, Wide{0, 0, 0, 1}}.Transpose();
    }
    static WideMatrix Load(const AffineMatrix& affine) { return From(WideAffine::Load(affine)); }

    WideMatrix Transpose() const {
        const Wide upperLeft = __builtin_shufflevector(X, Y, 0, 4, 1, 5);
        const Wide upperRight = __builtin_shufflevector(X, Y, 2, 6, 3, 7);
        const Wide lowerLeft = __builtin_shufflevector(Z, W, 0, 4, 1, 5);
        const Wide lowerRight = __builtin_shufflevector(Z, W, 2, 6, 3, 7);
        return {__builtin_shufflevector(upperLeft, lowerLeft, 0, 1, 4, 5),
                __builtin_shufflevector(upperLeft, lowerLeft, 2, 3, 6, 7),
                __builtin_shufflevector(upperRight, lowerRight, 0, 1, 4, 5),
                __builtin_shufflevector(upperRight, lowerRight, 2, 3, 6, 7)};
    }

    /// Stores it only if it is finite and its last column is exactly 0, 0, 0, 1, and not always then: sums may
    /// overflow.
    bool TryStore(AffineMatrix& target) const {
        const WideMatrix columns = Transpose();
        // Zero times a number is zero, unless the number is infinite or NaN.
        if (!AreEqual((columns.X + columns.Y + columns.Z) * 0 + columns.W, Wide{0, 0, 0, 1})) return false;
        WideAffine{columns.X, columns.Y, columns.Z}.Store(target);
        return true;
    }

    /// As AffineMatrix::Transform, without its branches.
    WideBox Transform(const SpreadBox& box) const {
        const auto least = [](Wide a, Wide b) { return a < b ? a : b; };
        const auto most = [](Wide a, Wide b) { return a > b ? a : b; };
        const Wide x0 = X * box.MinX;
        const Wide x1 = X * box.MaxX;
        const Wide y0 = Y * box.MinY;
        const Wide y1 = Y * box.MaxY;
        const Wide z0 = Z * box.MinZ;
        const Wide z1 = Z * box.MaxZ;
        return {least(x0, x1) + least(y0, y1) + least(z0, z1) + W, most(x0, x1) + most(y0, y1) + most(z0, z1) + W};
    }
    BoundingBox Transform(const BoundingBox& box) const { return Transform(SpreadBox(box)).ToBox(); }
};

}  // namespace maquette::detail
