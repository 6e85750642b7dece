#include "props.hpp"

#include "modeling/curves.hpp"

namespace maquette::modeling::gallery {
namespace {

constexpr float PlinthHeight = 0.2F;

/// The point at a radius and a height, u of the way round from the back.
Vector3 Revolve(float u, float radius, float height) { return {-radius * Sin(u), height, -radius * Cos(u)}; }

/// `paint(u, v)` gives an sRGB colour.
template <class Paint>
Image PaintSquare(const Paint& paint) {
    constexpr int size = 128;
    Image image{.Width = size, .Height = size};
    for (int y = 0; y < size; ++y) {
        for (int x = 0; x < size; ++x)
            image.Pixels.emplace_back(paint(Ratio(2 * x + 1, 2 * size), Ratio(2 * y + 1, 2 * size)));
    }
    return image;
}

}  // namespace

Prop MakeFinial() {
    const auto surface = [](float u, float v) {
        // The flutes fade out above the belly, which stays round to show a plain highlight and a plain lens.
        const float flutes = 1 + 0.075F * Ease(0.46F, 0.2F, v) * Cos(7 * (u + 0.75F * v));
        const float tip = Ease(0.36F, -0.06F, v);
        return Revolve(u, Sin(v / 2) * flutes, PlinthHeight + 0.9F + Cos(v / 2) + 0.42F * tip * tip * tip);
    };
    return {surface, 140, 100};
}

Prop MakePlinth() {
    const auto surface = [](float u, float v) {
        // A superellipse: flat above and below, with a round edge.
        const float out = Sin(v / 2);
        const float up = Cos(v / 2);
        const float scale = std::pow(std::pow(out, 6.0F) + std::pow(up, 6.0F), -1.0F / 6);
        return Revolve(u, 0.68F * out * scale, PlinthHeight / 2 * (1 + up * scale));
    };
    return {surface, 64, 48};
}

Prop MakeBackdrop() {
    const auto surface = [](float u, float v) {
        constexpr float radius = 1;
        constexpr float wall = 6;
        constexpr float bend = radius * Pi / 2;
        const float along = v * BackdropSize - wall;
        const float angle = std::clamp(along, 0.0F, bend) / radius;
        return Vector3((u - 0.5F) * BackdropSize, radius * (1 - std::sin(angle)) + std::max(-along, 0.0F),
                       -1.2F - radius * std::cos(angle) + std::max(along - bend, 0.0F));
    };
    return {surface, 1, 160};
}

Image PaintChecks() {
    return PaintSquare([](float u, float v) {
        return (u < 0.5F) == (v < 0.5F) ? Vector3(0.9F, 0.89F, 0.86F) : Vector3(0.42F, 0.47F, 0.52F);
    });
}

Image PaintArrow() {
    return PaintSquare([](float u, float v) {
        const float side = std::abs(u - 0.5F);
        if (std::max(side, std::abs(v - 0.5F)) > 0.47F) return Vector3(1, 0.95F, 0.87F);
        if (v < 0.5F && side < v - 0.16F) return Vector3(0.96F, 0.55F, 0.2F);
        if (v >= 0.5F && v < 0.84F && side < 0.12F) return Vector3(1, 0.95F, 0.87F);
        return Vector3(0.09F, 0.45F, 0.49F);
    });
}

}  // namespace maquette::modeling::gallery
