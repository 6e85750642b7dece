#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include "maquette/math/vector4.hpp"

namespace maquette {

/// Four bytes in the order of an RGBA texel. The default is transparent black. No call converts between colour spaces.
struct Color : detail::Value<Color> {
    std::uint8_t R = 0;
    std::uint8_t G = 0;
    std::uint8_t B = 0;
    std::uint8_t A = 0;

    /// The named colours of CSS, all opaque, and Transparent, which is all zeros.
    static const Color AliceBlue, AntiqueWhite, Aqua, Aquamarine, Azure, Beige, Bisque, Black, BlanchedAlmond, Blue,
        BlueViolet, Brown, BurlyWood, CadetBlue, Chartreuse, Chocolate, Coral, CornflowerBlue, Cornsilk, Crimson, Cyan,
        DarkBlue, DarkCyan, DarkGoldenrod, DarkGray, DarkGreen, DarkKhaki, DarkMagenta, DarkOliveGreen, DarkOrange,
        DarkOrchid, DarkRed, DarkSalmon, DarkSeaGreen, DarkSlateBlue, DarkSlateGray, DarkTurquoise, DarkViolet,
        DeepPink, DeepSkyBlue, DimGray, DodgerBlue, Firebrick, FloralWhite, ForestGreen, Fuchsia, Gainsboro, GhostWhite,
        Gold, Goldenrod, Gray, Green, GreenYellow, Honeydew, HotPink, IndianRed, Indigo, Ivory, Khaki, Lavender,
        LavenderBlush, LawnGreen, LemonChiffon, LightBlue, LightCoral, LightCyan, LightGoldenrodYellow, LightGray,
        LightGreen, LightPink, LightSalmon, LightSeaGreen, LightSkyBlue, LightSlateGray, LightSteelBlue, LightYellow,
        Lime, LimeGreen, Linen, Magenta, Maroon, MediumAquamarine, MediumBlue, MediumOrchid, MediumPurple,
        MediumSeaGreen, MediumSlateBlue, MediumSpringGreen, MediumTurquoise, MediumVioletRed, MidnightBlue, MintCream,
        MistyRose, Moccasin, NavajoWhite, Navy, OldLace, Olive, OliveDrab, Orange, OrangeRed, Orchid, PaleGoldenrod,
        PaleGreen, PaleTurquoise, PaleVioletRed, PapayaWhip, PeachPuff, Peru, Pink, Plum, PowderBlue, Purple, Red,
        RosyBrown, RoyalBlue, SaddleBrown, Salmon, SandyBrown, SeaGreen, SeaShell, Sienna, Silver, SkyBlue, SlateBlue,
        SlateGray, Snow, SpringGreen, SteelBlue, Tan, Teal, Thistle, Tomato, Transparent, Turquoise, Violet, Wheat,
        White, WhiteSmoke, Yellow, YellowGreen;

    constexpr Color() = default;
    /// Clamps to 0 to 255.
    constexpr Color(int r, int g, int b, int alpha = 255)
        : R(Saturate(r)), G(Saturate(g)), B(Saturate(b)), A(Saturate(alpha)) {}
    /// Clamps to 0 to 1, and rounds to the nearest byte, a half to the even one. NaN gives 0.
    constexpr Color(float r, float g, float b, float alpha = 1)
        : R(Round(r * 255)), G(Round(g * 255)), B(Round(b * 255)), A(Round(alpha * 255)) {}
    constexpr explicit Color(const Vector3& color) : Color(color.X, color.Y, color.Z) {}
    constexpr explicit Color(const Vector4& color) : Color(color.X, color.Y, color.Z, color.W) {}

    /// R is the lowest byte and A the highest.
    constexpr std::uint32_t GetPackedValue() const {
        return std::uint32_t{R} | std::uint32_t{G} << 8 | std::uint32_t{B} << 16 | std::uint32_t{A} << 24;
    }
    constexpr void SetPackedValue(std::uint32_t value) {
        R = static_cast<std::uint8_t>(value);
        G = static_cast<std::uint8_t>(value >> 8);
        B = static_cast<std::uint8_t>(value >> 16);
        A = static_cast<std::uint8_t>(value >> 24);
    }
    constexpr void PackFromVector4(const Vector4& vector) { *this = Color(vector); }
    constexpr Vector3 ToVector3() const { return Vector3(R, G, B) / 255; }
    constexpr Vector4 ToVector4() const { return Vector4(R, G, B, A) / 255; }

    /// Multiplies red, green and blue by alpha. The integer form rounds down.
    static constexpr Color FromNonPremultiplied(const Vector4& color) {
        return {color.X * color.W, color.Y * color.W, color.Z * color.W, color.W};
    }
    static constexpr Color FromNonPremultiplied(int r, int g, int b, int a) {
        const std::int64_t alpha = a;
        return {Saturate(r * alpha / 255), Saturate(g * alpha / 255), Saturate(b * alpha / 255), a};
    }

    /// Clamps `amount` to 0 to 1, and rounds down.
    static constexpr Color Lerp(Color from, Color to, float amount) {
        return Floor(Vector4::Lerp(from.ToLevels(), to.ToLevels(), MathHelper::Clamp(amount, 0, 1)));
    }
    /// Scales all four channels, and rounds down.
    static constexpr Color Multiply(Color value, float scale) { return Floor(value.ToLevels() * scale); }
    friend constexpr Color operator*(Color value, float scale) { return Multiply(value, scale); }
    friend constexpr Color& operator*=(Color& value, float scale) { return value = value * scale; }

    constexpr bool operator==(const Color&) const = default;
    std::size_t GetHashCode() const;
    std::string ToString() const;

private:
    constexpr Vector4 ToLevels() const { return Vector4(R, G, B, A); }
    static constexpr std::uint8_t Saturate(std::int64_t level) {
        return static_cast<std::uint8_t>(level < 0 ? 0 : (level > 255 ? 255 : level));
    }
    static constexpr std::uint8_t Floor(float level) {
        return static_cast<std::uint8_t>(MathHelper::Min(MathHelper::Max(level, 0), 255));
    }
    static constexpr Color Floor(const Vector4& levels) {
        return {Floor(levels.X), Floor(levels.Y), Floor(levels.Z), Floor(levels.W)};
    }
    static constexpr std::uint8_t Round(float level) {
        const std::uint8_t below = Floor(level);
        const float fraction = level - static_cast<float>(below);
        return Saturate(fraction > 0.5F || (fraction == 0.5F && below % 2 == 1) ? below + 1 : below);
    }
};

static_assert(detail::IsPlainData<Color, 4>);

inline constexpr Color Color::AliceBlue{240, 248, 255};
inline constexpr Color Color::AntiqueWhite{250, 235, 215};
inline constexpr Color Color::Aqua{0, 255, 255};
inline constexpr Color Color::Aquamarine{127, 255, 212};
inline constexpr Color Color::Azure{240, 255, 255};
inline constexpr Color Color::Beige{245, 245, 220};
inline constexpr Color Color::Bisque{255, 228, 196};
inline constexpr Color Color::Black{0, 0, 0};
inline constexpr Color Color::BlanchedAlmond{255, 235, 205};
inline constexpr Color Color::Blue{0, 0, 255};
inline constexpr Color Color::BlueViolet{138, 43, 226};
inline constexpr Color Color::Brown{165, 42, 42};
inline constexpr Color Color::BurlyWood{222, 184, 135};
inline constexpr Color Color::CadetBlue{95, 158, 160};
inline constexpr Color Color::Chartreuse{127, 255, 0};
inline constexpr Color Color::Chocolate{210, 105, 30};
inline constexpr Color Color::Coral{255, 127, 80};
inline constexpr Color Color::CornflowerBlue{100, 149, 237};
inline constexpr Color Color::Cornsilk{255, 248, 220};
inline constexpr Color Color::Crimson{220, 20, 60};
inline constexpr Color Color::Cyan{0, 255, 255};
inline constexpr Color Color::DarkBlue{0, 0, 139};
inline constexpr Color Color::DarkCyan{0, 139, 139};
inline constexpr Color Color::DarkGoldenrod{184, 134, 11};
inline constexpr Color Color::DarkGray{169, 169, 169};
inline constexpr Color Color::DarkGreen{0, 100, 0};
inline constexpr Color Color::DarkKhaki{189, 183, 107};
inline constexpr Color Color::DarkMagenta{139, 0, 139};
inline constexpr Color Color::DarkOliveGreen{85, 107, 47};
inline constexpr Color Color::DarkOrange{255, 140, 0};
inline constexpr Color Color::DarkOrchid{153, 50, 204};
inline constexpr Color Color::DarkRed{139, 0, 0};
inline constexpr Color Color::DarkSalmon{233, 150, 122};
inline constexpr Color Color::DarkSeaGreen{143, 188, 139};
inline constexpr Color Color::DarkSlateBlue{72, 61, 139};
inline constexpr Color Color::DarkSlateGray{47, 79, 79};
inline constexpr Color Color::DarkTurquoise{0, 206, 209};
inline constexpr Color Color::DarkViolet{148, 0, 211};
inline constexpr Color Color::DeepPink{255, 20, 147};
inline constexpr Color Color::DeepSkyBlue{0, 191, 255};
inline constexpr Color Color::DimGray{105, 105, 105};
inline constexpr Color Color::DodgerBlue{30, 144, 255};
inline constexpr Color Color::Firebrick{178, 34, 34};
inline constexpr Color Color::FloralWhite{255, 250, 240};
inline constexpr Color Color::ForestGreen{34, 139, 34};
inline constexpr Color Color::Fuchsia{255, 0, 255};
inline constexpr Color Color::Gainsboro{220, 220, 220};
inline constexpr Color Color::GhostWhite{248, 248, 255};
inline constexpr Color Color::Gold{255, 215, 0};
inline constexpr Color Color::Goldenrod{218, 165, 32};
inline constexpr Color Color::Gray{128, 128, 128};
inline constexpr Color Color::Green{0, 128, 0};
inline constexpr Color Color::GreenYellow{173, 255, 47};
inline constexpr Color Color::Honeydew{240, 255, 240};
inline constexpr Color Color::HotPink{255, 105, 180};
inline constexpr Color Color::IndianRed{205, 92, 92};
inline constexpr Color Color::Indigo{75, 0, 130};
inline constexpr Color Color::Ivory{255, 255, 240};
inline constexpr Color Color::Khaki{240, 230, 140};
inline constexpr Color Color::Lavender{230, 230, 250};
inline constexpr Color Color::LavenderBlush{255, 240, 245};
inline constexpr Color Color::LawnGreen{124, 252, 0};
inline constexpr Color Color::LemonChiffon{255, 250, 205};
inline constexpr Color Color::LightBlue{173, 216, 230};
inline constexpr Color Color::LightCoral{240, 128, 128};
inline constexpr Color Color::LightCyan{224, 255, 255};
inline constexpr Color Color::LightGoldenrodYellow{250, 250, 210};
inline constexpr Color Color::LightGray{211, 211, 211};
inline constexpr Color Color::LightGreen{144, 238, 144};
inline constexpr Color Color::LightPink{255, 182, 193};
inline constexpr Color Color::LightSalmon{255, 160, 122};
inline constexpr Color Color::LightSeaGreen{32, 178, 170};
inline constexpr Color Color::LightSkyBlue{135, 206, 250};
inline constexpr Color Color::LightSlateGray{119, 136, 153};
inline constexpr Color Color::LightSteelBlue{176, 196, 222};
inline constexpr Color Color::LightYellow{255, 255, 224};
inline constexpr Color Color::Lime{0, 255, 0};
inline constexpr Color Color::LimeGreen{50, 205, 50};
inline constexpr Color Color::Linen{250, 240, 230};
inline constexpr Color Color::Magenta{255, 0, 255};
inline constexpr Color Color::Maroon{128, 0, 0};
inline constexpr Color Color::MediumAquamarine{102, 205, 170};
inline constexpr Color Color::MediumBlue{0, 0, 205};
inline constexpr Color Color::MediumOrchid{186, 85, 211};
inline constexpr Color Color::MediumPurple{147, 112, 219};
inline constexpr Color Color::MediumSeaGreen{60, 179, 113};
inline constexpr Color Color::MediumSlateBlue{123, 104, 238};
inline constexpr Color Color::MediumSpringGreen{0, 250, 154};
inline constexpr Color Color::MediumTurquoise{72, 209, 204};
inline constexpr Color Color::MediumVioletRed{199, 21, 133};
inline constexpr Color Color::MidnightBlue{25, 25, 112};
inline constexpr Color Color::MintCream{245, 255, 250};
inline constexpr Color Color::MistyRose{255, 228, 225};
inline constexpr Color Color::Moccasin{255, 228, 181};
inline constexpr Color Color::NavajoWhite{255, 222, 173};
inline constexpr Color Color::Navy{0, 0, 128};
inline constexpr Color Color::OldLace{253, 245, 230};
inline constexpr Color Color::Olive{128, 128, 0};
inline constexpr Color Color::OliveDrab{107, 142, 35};
inline constexpr Color Color::Orange{255, 165, 0};
inline constexpr Color Color::OrangeRed{255, 69, 0};
inline constexpr Color Color::Orchid{218, 112, 214};
inline constexpr Color Color::PaleGoldenrod{238, 232, 170};
inline constexpr Color Color::PaleGreen{152, 251, 152};
inline constexpr Color Color::PaleTurquoise{175, 238, 238};
inline constexpr Color Color::PaleVioletRed{219, 112, 147};
inline constexpr Color Color::PapayaWhip{255, 239, 213};
inline constexpr Color Color::PeachPuff{255, 218, 185};
inline constexpr Color Color::Peru{205, 133, 63};
inline constexpr Color Color::Pink{255, 192, 203};
inline constexpr Color Color::Plum{221, 160, 221};
inline constexpr Color Color::PowderBlue{176, 224, 230};
inline constexpr Color Color::Purple{128, 0, 128};
inline constexpr Color Color::Red{255, 0, 0};
inline constexpr Color Color::RosyBrown{188, 143, 143};
inline constexpr Color Color::RoyalBlue{65, 105, 225};
inline constexpr Color Color::SaddleBrown{139, 69, 19};
inline constexpr Color Color::Salmon{250, 128, 114};
inline constexpr Color Color::SandyBrown{244, 164, 96};
inline constexpr Color Color::SeaGreen{46, 139, 87};
inline constexpr Color Color::SeaShell{255, 245, 238};
inline constexpr Color Color::Sienna{160, 82, 45};
inline constexpr Color Color::Silver{192, 192, 192};
inline constexpr Color Color::SkyBlue{135, 206, 235};
inline constexpr Color Color::SlateBlue{106, 90, 205};
inline constexpr Color Color::SlateGray{112, 128, 144};
inline constexpr Color Color::Snow{255, 250, 250};
inline constexpr Color Color::SpringGreen{0, 255, 127};
inline constexpr Color Color::SteelBlue{70, 130, 180};
inline constexpr Color Color::Tan{210, 180, 140};
inline constexpr Color Color::Teal{0, 128, 128};
inline constexpr Color Color::Thistle{216, 191, 216};
inline constexpr Color Color::Tomato{255, 99, 71};
inline constexpr Color Color::Transparent{0, 0, 0, 0};
inline constexpr Color Color::Turquoise{64, 224, 208};
inline constexpr Color Color::Violet{238, 130, 238};
inline constexpr Color Color::Wheat{245, 222, 179};
inline constexpr Color Color::White{255, 255, 255};
inline constexpr Color Color::WhiteSmoke{245, 245, 245};
inline constexpr Color Color::Yellow{255, 255, 0};
inline constexpr Color Color::YellowGreen{154, 205, 50};

}  // namespace maquette
