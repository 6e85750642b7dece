#include "modeling/curves.hpp"
#include "palette.hpp"
#include "parts.hpp"

namespace maquette::modeling::character {
namespace {

constexpr float EyeX = 0.118F;
constexpr float EyeY = 0.8F;

/// A place on a dome over the unit disc, whose poles are at the left and right.
Vector3 GetDomePoint(float u, float v) {
    const float girth = std::sin(Pi * u);
    return {-std::cos(Pi * u), girth * std::cos(Pi * v), girth * std::sin(Pi * v)};
}

Vector3 AboveHead(float x, float y, float height) { return ProjectOnHead(x, y) + Vector3(0, 0, height); }

/// An oval, which a squint narrows to an arch.
Vector3 GetEyePoint(float u, float v, const ExpressionWeights& face) {
    const Vector3 dome = GetDomePoint(u, v);
    const float shut = face[Squint];
    const float arch = 0.018F - 0.03F * dome.X * dome.X;
    return AboveHead(EyeX + dome.X * 0.046F, EyeY + Mix(0.055F * dome.Y, arch + 0.0115F * dome.Y, shut),
                     0.002F + Mix(0.016F, 0.006F, shut) * dome.Z);
}

Paint PaintEye(const Spot& spot) {
    const Vector3 dome = GetDomePoint(spot.U, spot.V);
    const float iris =
        Ease(0.9F, 0.82F, std::hypot(dome.X, dome.Y)) * Ease(0.62F, 0.74F, std::hypot(dome.X, dome.Y - 0.16F));
    return Mix(Ink, Rust, 0.75F * iris * Ease(0.1F, -0.7F, dome.Y));
}

/// A highlight at (x, y), which shrinks into the eye as it shuts.
Shape MakeGlint(float x, float y, float radius) {
    return {.Surface =
                [=](float u, float v, const ExpressionWeights& face) {
                    const Vector3 dome = GetDomePoint(u, v) * Mix(radius, 0.001F, face[Squint]);
                    return AboveHead(x + dome.X, Mix(y, EyeY + 0.01F, face[Squint]) + dome.Y,
                                     Mix(0.0175F, -0.006F, face[Squint]) + 0.3F * dome.Z);
                },
            .Painter = [](const Spot&) { return White; },
            .Skin = {{Head}},
            .Columns = 8,
            .Rows = 3,
            .TileWidth = 32,
            .TileHeight = 32};
}

/// It hangs from the upper lip, and is a sliver until a grin opens it.
Vector3 GetMouthPoint(float u, float v, const ExpressionWeights& face) {
    const float x = -std::cos(Pi * u) * Mix(0.03F, 0.038F, face[Grin]);
    const float lip = GetLipHeight(x);
    const float jaw = Mix(lip - 0.001F, 0.693F - 0.046F * std::sin(Pi * u), face[Grin]);
    return AboveHead(x, Mix(lip, std::min(jaw, lip - 0.001F), v), 0.003F);
}

Paint PaintMouth(const Spot& spot) {
    const float tongue = std::hypot((spot.U - 0.5F) / 0.24F, (spot.V - 0.88F) / 0.45F);
    return Mix(Berry, Blush, Ease(1.05F, 0.95F, tongue) * Ease(0.95F, 0.9F, spot.V));
}

/// A rounded triangle, point down.
Vector3 GetNosePoint(float u, float v, const ExpressionWeights& /*face*/) {
    const Vector3 dome = GetDomePoint(u, v);
    return AboveHead(0.028F * dome.X * (1 + 0.35F * dome.Y), 0.741F + 0.018F * dome.Y + 0.005F * dome.X * dome.X,
                     0.019F * dome.Z - 0.001F);
}

}  // namespace

Part MakeFace() {
    Part part{.Name = "Face", .TextureSize = 256, .Roughness = 0.35F, .Morphs = true};
    part.Shapes = {
        {.Surface = GetEyePoint,
         .Painter = PaintEye,
         .Skin = {{Head}},
         .Columns = 16,
         .Rows = 6,
         .Paired = true,
         .TileHeight = 128},
        {.Surface = GetMouthPoint, .Painter = PaintMouth, .Skin = {{Head}}, .Rows = 4, .TileHeight = 128},
        {.Surface = GetNosePoint,
         .Painter = [](const Spot&) { return Ink; },
         .Skin = {{Head}},
         .Columns = 8,
         .Rows = 6,
         .TileHeight = 32},
    };
    // The highlights are not mirrored: one light makes them both.
    for (const float x : {-EyeX, EyeX}) {
        part.Shapes.push_back(MakeGlint(x + 0.012F, EyeY + 0.02F, 0.0145F));
        part.Shapes.push_back(MakeGlint(x - 0.015F, EyeY - 0.017F, 0.006F));
    }
    return part;
}

}  // namespace maquette::modeling::character
