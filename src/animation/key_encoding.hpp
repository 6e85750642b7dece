#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>

namespace maquette {

/// How a clip stores one number. All but Float are glTF's normalised integers, with the signed ones moved up by Bias.
enum class KeyEncoding : std::uint8_t { Float, UnsignedByte, SignedByte, UnsignedShort, SignedShort };

/// An integer n stands for (n - Bias) / Divisor.
struct KeyFormat {
    std::size_t Size;
    float Bias;
    float Divisor;
};

constexpr KeyFormat GetFormat(KeyEncoding encoding) {
    constexpr KeyFormat formats[] = {{4, 0, 1}, {1, 0, 255}, {1, 127, 127}, {2, 0, 65535}, {2, 32767, 32767}};
    return formats[static_cast<std::size_t>(encoding)];
}

/// The smallest that gives every value back exactly. This finds the form that a file had its keys in.
inline KeyEncoding ChooseEncoding(std::span<const float> values) {
    using enum KeyEncoding;
    for (const KeyEncoding encoding : {UnsignedByte, SignedByte, UnsignedShort, SignedShort}) {
        const KeyFormat format = GetFormat(encoding);
        const auto fits = [&](float value) {
            return value >= (format.Bias > 0 ? -1.0F : 0.0F) && value <= 1 &&
                   std::round(value * format.Divisor) / format.Divisor == value;
        };
        if (std::ranges::all_of(values, fits)) return encoding;
    }
    return Float;
}

inline void WriteKey(KeyEncoding encoding, float value, std::byte* keys, std::size_t index) {
    const KeyFormat format = GetFormat(encoding);
    const auto write = [&](auto stored) { std::memcpy(keys + index * sizeof(stored), &stored, sizeof(stored)); };
    if (encoding == KeyEncoding::Float) return write(value);
    const float whole = std::round(value * format.Divisor) + format.Bias;
    if (format.Size == 1) return write(static_cast<std::uint8_t>(whole));
    write(static_cast<std::uint16_t>(whole));
}

inline float ReadKey(KeyEncoding encoding, const std::byte* keys, std::size_t index) {
    const auto read = [&](auto stored) {
        std::memcpy(&stored, keys + index * sizeof(stored), sizeof(stored));
        return static_cast<float>(stored);
    };
    if (encoding == KeyEncoding::Float) return read(0.0F);
    const KeyFormat format = GetFormat(encoding);
    return ((format.Size == 1 ? read(std::uint8_t{}) : read(std::uint16_t{})) - format.Bias) / format.Divisor;
}

}  // namespace maquette
