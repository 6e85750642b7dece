#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <string>

#include "maquette/math/vector4.hpp"

namespace maquette::detail {

std::string FloatText(float value);
std::string HexText(std::uint64_t value, std::size_t digits);

/// Rounds to the nearest IEEE half, a tie to the even one.
constexpr std::uint32_t PackHalf(float value) {
    const auto bits = std::bit_cast<std::uint32_t>(value);
    const std::uint32_t sign = bits >> 16 & 0x8000, magnitude = bits & 0x7FFFFFFF, exponent = magnitude >> 23;
    if (magnitude > 0x7F800000) return sign | 0x7E00;  // NaN
    if (exponent > 127 + 15) return sign | 0x7C00;     // Infinity
    if (exponent < 127 - 25) return sign;
    const bool isSubnormal = exponent < 127 - 14;
    const std::uint32_t wide = isSubnormal ? (magnitude & 0x7FFFFF) | 0x800000 : magnitude - ((127 - 15) << 23);
    const std::uint32_t dropped = isSubnormal ? 126 - exponent : 13;
    return sign | (wide + (1U << (dropped - 1)) - 1 + (wide >> dropped & 1)) >> dropped;
}

constexpr float UnpackHalf(std::uint32_t half) {
    const std::uint32_t exponent = half >> 10 & 0x1F, fraction = half & 0x3FF;
    const std::uint32_t rebiased = exponent == 0x1F ? 0xFF : exponent + (127 - 15);
    const float magnitude =
        exponent == 0 ? static_cast<float>(fraction) * 0x1p-24F : std::bit_cast<float>(rebiased << 23 | fraction << 13);
    return (half & 0x8000) != 0 ? -magnitude : magnitude;
}

/// Clamps, and rounds a half to the even integer. NaN gives 0.
constexpr int RoundWithin(float value, int min, int max) {
    const float clamped = MathHelper::Clamp(value, static_cast<float>(min), static_cast<float>(max));
    if (clamped < 0) return -RoundWithin(-clamped, 0, -min);
    if (!(clamped > 0)) return 0;
    const int below = static_cast<int>(clamped);
    const float fraction = clamped - static_cast<float>(below);
    return fraction > 0.5F || (fraction == 0.5F && below % 2 == 1) ? below + 1 : below;
}

enum class Coding { Unsigned, Signed, UnsignedNormalized, SignedNormalized, Half };

constexpr std::uint32_t PackComponent(Coding coding, int bits, float value) {
    const int mask = (1 << bits) - 1, positive = mask / 2;
    const auto pack = [mask](float scaled, int min, int max) {
        return static_cast<std::uint32_t>(RoundWithin(scaled, min, max) & mask);
    };
    switch (coding) {
        case Coding::Unsigned: return pack(value, 0, mask);
        case Coding::Signed: return pack(value, -positive - 1, positive);
        case Coding::UnsignedNormalized: return pack(value * static_cast<float>(mask), 0, mask);
        case Coding::SignedNormalized: return pack(value * static_cast<float>(positive), -positive, positive);
        default: return PackHalf(value);
    }
}

/// Reads the lowest `bits`, at most 16, of `word`.
constexpr float UnpackComponent(Coding coding, int bits, std::uint64_t word) {
    const int mask = (1 << bits) - 1, positive = mask / 2, code = static_cast<int>(word & 0xFFFF) & mask;
    const auto withSign = static_cast<float>(code > positive ? code - mask - 1 : code);
    switch (coding) {
        case Coding::Unsigned: return static_cast<float>(code);
        case Coding::Signed: return withSign;
        case Coding::UnsignedNormalized: return static_cast<float>(code) / static_cast<float>(mask);
        case Coding::SignedNormalized: return MathHelper::Max(withSign / static_cast<float>(positive), -1);
        default: return UnpackHalf(static_cast<std::uint32_t>(code));
    }
}

/// Which components take the bits of a word, from the lowest up.
enum class BitOrder { Xyzw, Zyxw };

/// All of the packed vector `T`: one `Word`, in which X, Y, Z and W have the given numbers of bits, or none.
/// It is built from, and converts to, as many floats as it has components. Equality compares the word.
template <class T, class Word, Coding Code, int XBits, int YBits = 0, int ZBits = 0, int WBits = 0,
          BitOrder Order = BitOrder::Xyzw>
class Packed : public Value<T> {
    static_assert(XBits + YBits + ZBits + WBits == 8 * sizeof(Word));
    static constexpr int Count = (XBits > 0) + (YBits > 0) + (ZBits > 0) + (WBits > 0);
    static constexpr std::array<int, 4> Bits{XBits, YBits, ZBits, WBits};
    static constexpr std::array<int, 4> Shifts =
        Order == BitOrder::Xyzw ? std::array<int, 4>{0, XBits, XBits + YBits, XBits + YBits + ZBits}
                                : std::array<int, 4>{ZBits + YBits, ZBits, 0, XBits + YBits + ZBits};

public:
    constexpr Packed() = default;
    // clang-format off
    constexpr explicit Packed(float value) requires(Count == 1) : word_(Pack({value, 0, 0, value})) {}
    constexpr Packed(float x, float y) requires(Count == 2) : word_(Pack({x, y, 0, 0})) {}
    constexpr Packed(float x, float y, float z) requires(Count == 3) : word_(Pack({x, y, z, 0})) {}
    constexpr Packed(float x, float y, float z, float w) requires(Count == 4) : word_(Pack({x, y, z, w})) {}
    constexpr explicit Packed(const Vector2& vector) requires(Count == 2) : word_(Pack({vector, 0, 0})) {}
    constexpr explicit Packed(const Vector3& vector) requires(Count == 3) : word_(Pack({vector, 0})) {}
    constexpr explicit Packed(const Vector4& vector) requires(Count == 4) : word_(Pack(vector)) {}

    constexpr Vector2 ToVector2() const requires(Count == 2) { return {Unpack(0), Unpack(1)}; }
    constexpr Vector3 ToVector3() const requires(Count == 3) { return {Unpack(0), Unpack(1), Unpack(2)}; }
    // clang-format on
    /// A component that is not stored is 0, or 1 if it is W.
    constexpr Vector4 ToVector4() const { return {Unpack(0), Unpack(1), Unpack(2), Unpack(3)}; }
    constexpr void PackFromVector4(const Vector4& vector) { word_ = Pack(vector); }

    constexpr Word GetPackedValue() const { return word_; }
    constexpr void SetPackedValue(Word value) { word_ = value; }

    constexpr bool operator==(const Packed&) const = default;
    constexpr std::size_t GetHashCode() const { return static_cast<std::size_t>(word_); }
    /// The value of a half type, and the word of any other, in hexadecimal.
    std::string ToString() const {
        if constexpr (Code != Coding::Half)
            return HexText(word_, 2 * sizeof(Word));
        else if constexpr (Count == 1)
            return FloatText(Unpack(0));
        else if constexpr (Count == 2)
            return ToVector2().ToString();
        else
            return ToVector4().ToString();
    }

private:
    static constexpr Word Pack(const Vector4& vector) {
        const std::array<float, 4> values{vector.X, vector.Y, vector.Z, vector.W};
        std::uint64_t word = 0;
        for (std::size_t i = 0; i < values.size(); ++i) {
            if (Bits[i] > 0) word |= std::uint64_t{PackComponent(Code, Bits[i], values[i])} << Shifts[i];
        }
        return static_cast<Word>(word);
    }

    constexpr float Unpack(std::size_t component) const {
        if (Bits[component] == 0) return component == 3 ? 1 : 0;
        return UnpackComponent(Code, Bits[component], std::uint64_t{word_} >> Shifts[component]);
    }

    Word word_ = 0;
};

}  // namespace maquette::detail
