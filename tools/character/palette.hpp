#pragma once

#include "shapes.hpp"

namespace maquette::modeling::character {

constexpr Paint FromHex(unsigned rgb) {
    return {static_cast<float>(rgb >> 16U) / 255, static_cast<float>((rgb >> 8U) & 255U) / 255,
            static_cast<float>(rgb & 255U) / 255, 1};
}

inline constexpr Paint Ginger = FromHex(0xEC7F35);
inline constexpr Paint Rust = FromHex(0xC4521F);
inline constexpr Paint Cream = FromHex(0xFFF3DF);
inline constexpr Paint Biscuit = FromHex(0xF2C795);
inline constexpr Paint Cocoa = FromHex(0x5A3027);
inline constexpr Paint Ink = FromHex(0x251414);
inline constexpr Paint Blush = FromHex(0xF7948A);
inline constexpr Paint Berry = FromHex(0x7A2229);
inline constexpr Paint Teal = FromHex(0x25A5A0);
inline constexpr Paint DeepTeal = FromHex(0x17747C);
inline constexpr Paint White = FromHex(0xFFFFFF);

}  // namespace maquette::modeling::character
