#pragma once

#include <concepts>
#include <cstdint>
#include <type_traits>

#include "maquette/math/color.hpp"
#include "maquette/math/detail/packed.hpp"

// Vectors in the bits of a texel or a vertex element, X lowest unless a type says otherwise. The default is all zero
// bits. Packing clamps, and rounds a tie to the even code; NaN gives 0 in all but the half types.
// The base supplies the constructors and conversions, and its last arguments are the bits of X, Y, Z and W.

namespace maquette {

/// Plain data that is one unsigned word, and converts to and from a Vector4.
template <class T>
concept IPackedVector = std::is_trivially_copyable_v<T> &&
    requires(T packed, const T& constant, const Vector4& vector) {
    { constant.ToVector4() } -> std::same_as<Vector4>;
    { constant.GetPackedValue() } -> std::unsigned_integral;
    packed.PackFromVector4(vector);
    packed.SetPackedValue(constant.GetPackedValue());
};

/// W alone, from 0 to 1.
struct Alpha8 : detail::Packed<Alpha8, std::uint8_t, detail::Coding::UnsignedNormalized, 0, 0, 0, 8> {
    using Packed::Packed;
    constexpr float ToAlpha() const { return ToVector4().W; }
};

/// From 0 to 1, with Z in the lowest bits.
struct Bgr565
    : detail::Packed<Bgr565, std::uint16_t, detail::Coding::UnsignedNormalized, 5, 6, 5, 0, detail::BitOrder::Zyxw> {
    using Packed::Packed;
};

/// From 0 to 1, with Z in the lowest bits and W in the highest.
struct Bgra4444
    : detail::Packed<Bgra4444, std::uint16_t, detail::Coding::UnsignedNormalized, 4, 4, 4, 4, detail::BitOrder::Zyxw> {
    using Packed::Packed;
};

/// From 0 to 1, with Z in the lowest bits and W in the highest.
struct Bgra5551
    : detail::Packed<Bgra5551, std::uint16_t, detail::Coding::UnsignedNormalized, 5, 5, 5, 1, detail::BitOrder::Zyxw> {
    using Packed::Packed;
};

/// From 0 to 1.
struct Rg32 : detail::Packed<Rg32, std::uint32_t, detail::Coding::UnsignedNormalized, 16, 16> {
    using Packed::Packed;
};

/// From 0 to 1.
struct Rgba1010102 : detail::Packed<Rgba1010102, std::uint32_t, detail::Coding::UnsignedNormalized, 10, 10, 10, 2> {
    using Packed::Packed;
};

/// From 0 to 1.
struct Rgba64 : detail::Packed<Rgba64, std::uint64_t, detail::Coding::UnsignedNormalized, 16, 16, 16, 16> {
    using Packed::Packed;
};

/// From -1 to 1.
struct NormalizedByte2 : detail::Packed<NormalizedByte2, std::uint16_t, detail::Coding::SignedNormalized, 8, 8> {
    using Packed::Packed;
};

/// From -1 to 1.
struct NormalizedByte4 : detail::Packed<NormalizedByte4, std::uint32_t, detail::Coding::SignedNormalized, 8, 8, 8, 8> {
    using Packed::Packed;
};

/// From -1 to 1.
struct NormalizedShort2 : detail::Packed<NormalizedShort2, std::uint32_t, detail::Coding::SignedNormalized, 16, 16> {
    using Packed::Packed;
};

/// From -1 to 1.
struct NormalizedShort4
    : detail::Packed<NormalizedShort4, std::uint64_t, detail::Coding::SignedNormalized, 16, 16, 16, 16> {
    using Packed::Packed;
};

/// Integers from 0 to 255.
struct Byte4 : detail::Packed<Byte4, std::uint32_t, detail::Coding::Unsigned, 8, 8, 8, 8> {
    using Packed::Packed;
};

/// Integers from -32,768 to 32,767.
struct Short2 : detail::Packed<Short2, std::uint32_t, detail::Coding::Signed, 16, 16> {
    using Packed::Packed;
};

/// Integers from -32,768 to 32,767.
struct Short4 : detail::Packed<Short4, std::uint64_t, detail::Coding::Signed, 16, 16, 16, 16> {
    using Packed::Packed;
};

/// An IEEE half, as a GPU reads it: finite up to 65,504, with infinities and NaN.
struct HalfSingle : detail::Packed<HalfSingle, std::uint16_t, detail::Coding::Half, 16> {
    using Packed::Packed;
    constexpr float ToSingle() const { return ToVector4().X; }
};

/// Two of HalfSingle.
struct HalfVector2 : detail::Packed<HalfVector2, std::uint32_t, detail::Coding::Half, 16, 16> {
    using Packed::Packed;
};

/// Four of HalfSingle.
struct HalfVector4 : detail::Packed<HalfVector4, std::uint64_t, detail::Coding::Half, 16, 16, 16, 16> {
    using Packed::Packed;
};

static_assert(IPackedVector<Color>);
static_assert(IPackedVector<Alpha8> && detail::IsPlainData<Alpha8, 1>);
static_assert(IPackedVector<Bgr565> && detail::IsPlainData<Bgr565, 2>);
static_assert(IPackedVector<Bgra4444> && detail::IsPlainData<Bgra4444, 2>);
static_assert(IPackedVector<Bgra5551> && detail::IsPlainData<Bgra5551, 2>);
static_assert(IPackedVector<Rg32> && detail::IsPlainData<Rg32, 4>);
static_assert(IPackedVector<Rgba1010102> && detail::IsPlainData<Rgba1010102, 4>);
static_assert(IPackedVector<Rgba64> && detail::IsPlainData<Rgba64, 8>);
static_assert(IPackedVector<NormalizedByte2> && detail::IsPlainData<NormalizedByte2, 2>);
static_assert(IPackedVector<NormalizedByte4> && detail::IsPlainData<NormalizedByte4, 4>);
static_assert(IPackedVector<NormalizedShort2> && detail::IsPlainData<NormalizedShort2, 4>);
static_assert(IPackedVector<NormalizedShort4> && detail::IsPlainData<NormalizedShort4, 8>);
static_assert(IPackedVector<Byte4> && detail::IsPlainData<Byte4, 4>);
static_assert(IPackedVector<Short2> && detail::IsPlainData<Short2, 4>);
static_assert(IPackedVector<Short4> && detail::IsPlainData<Short4, 8>);
static_assert(IPackedVector<HalfSingle> && detail::IsPlainData<HalfSingle, 2>);
static_assert(IPackedVector<HalfVector2> && detail::IsPlainData<HalfVector2, 4>);
static_assert(IPackedVector<HalfVector4> && detail::IsPlainData<HalfVector4, 8>);

}  // namespace maquette
