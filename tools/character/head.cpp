#include "modeling/curves.hpp"
#include "palette.hpp"
#include "parts.hpp"

namespace maquette::modeling::character {
namespace {

constexpr Vector3 HeadCenter{0, 0.755F, 0};

/// Roughly the distance to an ellipsoid; negative inside.
float DistanceToEllipsoid(const Vector3& point, const Vector3& center, const Vector3& radii) {
    return (((point - center) / radii).Length() - 1) * std::min({radii.X, radii.Y, radii.Z});
}

/// The union of two distance fields, with a fillet of about `radius` where they meet.
float Blend(float first, float second, float radius) {
    const float overlap = std::max(radius - std::abs(first - second), 0.0F);
    return std::min(first, second) - overlap * overlap / (4 * radius);
}

float DistanceToHead(const Vector3& point) {
    const float skull = DistanceToEllipsoid(point, {0, 0.8F, 0}, {0.255F, 0.215F, 0.222F});
    const float cheeks = DistanceToEllipsoid(point, {0, 0.725F, 0.015F}, {0.29F, 0.14F, 0.2F});
    const float muzzle = DistanceToEllipsoid(point, {0, 0.712F, 0.185F}, {0.1F, 0.07F, 0.088F});
    return Blend(Blend(skull, cheeks, 0.05F), muzzle, 0.04F);
}

/// Where a ray from inside the head leaves it, by bisection.
Vector3 TraceHead(const Vector3& origin, const Vector3& direction) {
    float inside = 0;
    float outside = 0.5F;
    for (int step = 0; step < 24; ++step) {
        const float middle = (inside + outside) / 2;
        (DistanceToHead(origin + direction * middle) < 0 ? inside : outside) = middle;
    }
    return origin + direction * inside;
}

/// v runs from the nose to the back of the head, slowly at first, so that the face gets most quads and texels.
Vector3 GetHeadPoint(float u, float v, const ExpressionWeights& /*face*/) {
    const float angle = Pi * v * (0.5F + 0.5F * v * v);
    return TraceHead(HeadCenter, {std::sin(angle) * Sin(u), -std::sin(angle) * Cos(u), std::cos(angle)});
}

Paint PaintHead(const Spot& spot) {
    const float x = std::abs(spot.Position.X);
    const float y = spot.Position.Y;
    const float z = spot.Position.Z;
    const auto oval = [&](float centerX, float centerY, float width, float height) {
        return std::hypot((x - centerX) / width, (y - centerY) / height);
    };
    const auto patch = [](float distance) { return Ease(1.03F, 0.97F, distance); };
    const float front = Ease(0.0F, 0.05F, z);

    Paint paint = Mix(Ginger, Rust, 0.75F * Ease(0.15F, -0.25F, z) + 0.25F * Ease(0.85F, 1.05F, y));
    const float cheek = std::hypot((x - 0.25F) / 0.135F, (y - 0.685F) / 0.115F, (z - 0.13F) / 0.19F);
    paint = Mix(paint, Cream, patch(cheek));
    paint = Mix(paint, Cream, front * patch(oval(0, 0.675F, 0.112F, 0.105F)));
    paint = Mix(paint, Cream, front * patch(oval(0.098F, 0.895F + 0.25F * (0.098F - x), 0.036F, 0.021F)));
    paint = Mix(paint, Blush, front * 0.8F * Ease(1.1F, 0.3F, oval(0.192F, 0.722F, 0.052F, 0.034F)));
    paint = Mix(paint, Biscuit * paint, 0.6F * Ease(0.65F, 0.57F, y));

    const float lipX = std::min(x, 0.056F);
    const float lip = std::hypot(x - lipX, y - GetLipHeight(lipX));
    const float groove = std::hypot(x, y - std::clamp(y, GetLipHeight(0), 0.73F));
    return Mix(paint, Cocoa, front * Ease(0.0042F, 0.0026F, std::min(lip, groove)));
}

/// 1 in the middle of an ear's front, falling to 0 at its rim.
float GetEarHollow(float u, float v) { return std::max(0.0F, 1 - std::hypot((u - 0.5F) / 0.2F, (v - 0.36F) / 0.47F)); }

Shape MakeEar() {
    const Sweep outline{.Controls = {{{{0.165F, 0.925F, -0.01F}, 0.095F},
                                      {{0.2F, 0.97F, -0.005F}, 0.108F},
                                      {{0.235F, 1.012F, 0}, 0.08F},
                                      {{0.265F, 1.05F, 0}, 0.042F}}},
                        .Thickness = 0.52F};
    return {.Surface =
                [outline](float u, float v, const ExpressionWeights& face) {
                    return outline(u, v, face) - Vector3(0, 0, 0.045F * Ease(0, 0.9F, GetEarHollow(u, v)));
                },
            .Painter =
                [](const Spot& spot) {
                    const float hollow = GetEarHollow(spot.U, spot.V);
                    const Paint back = Mix(Rust, Cocoa, Ease(0.3F, 0.75F, spot.V));
                    const Paint rim = Mix(back, Cream, Ease(0.31F, 0.29F, std::abs(spot.U - 0.5F)));
                    return Mix(rim, Mix(Rust, Cocoa, Ease(0.2F, 0.8F, hollow)), Ease(0.36F, 0.41F, hollow));
                },
            .Skin = {{Head, 0.15F}, {LeftEar, 0.5F}},
            .Columns = 16,
            .Rows = 13,
            .Paired = true,
            .TileWidth = 256};
}

Shape MakeTuft(const Vector3& root, const Vector3& tip, float radius) {
    const Vector3 sag(0, -0.012F, 0);
    return {.Surface = Sweep{.Controls = {{{root, radius},
                                           {Mix(root, tip, 0.35F) + sag, radius * 0.8F},
                                           {Mix(root, tip, 0.7F) + sag, radius * 0.5F},
                                           {tip, 0.011F}}},
                             .Thickness = 0.85F},
            .Painter = [](const Spot&) { return Cream; },
            .Skin = {{Head}},
            .Columns = 8,
            .Rows = 8,
            .Paired = true,
            .TileWidth = 64};
}

}  // namespace

Vector3 ProjectOnHead(float x, float y) { return TraceHead({x, y, 0}, {0, 0, 1}); }

float GetLipHeight(float x) { return 0.703F - 0.013F * std::sin(Pi * std::abs(x) / 0.05F); }

std::vector<Shape> MakeHeadShapes() {
    return {{.Surface = GetHeadPoint,
             .Painter = PaintHead,
             .Skin = {{Head}},
             .Columns = 36,
             .Rows = 26,
             .TileWidth = 1024,
             .TileHeight = 512},
            MakeEar(),
            MakeTuft({0.245F, 0.735F, 0.04F}, {0.345F, 0.745F, 0.02F}, 0.056F),
            MakeTuft({0.225F, 0.685F, 0.045F}, {0.32F, 0.668F, 0.03F}, 0.05F)};
}

}  // namespace maquette::modeling::character
