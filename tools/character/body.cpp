#include "modeling/curves.hpp"
#include "palette.hpp"
#include "parts.hpp"

namespace maquette::modeling::character {
namespace {

/// A straight sweep with four evenly spaced control radii.
Sweep MakeRod(const Vector3& from, const Vector3& to, const std::array<float, 4>& radii) {
    Sweep sweep;
    for (std::size_t i = 0; i < radii.size(); ++i)
        sweep.Controls[i] = {Mix(from, to, static_cast<float>(i) / 3), radii[i]};
    return sweep;
}

/// Darker on the back. Body and limbs share it, which hides where they join.
Paint PaintFur(const Vector3& at) {
    return Mix(Ginger, Rust, 0.75F * Ease(0.1F, -0.18F, at.Z) + 0.25F * Ease(0.32F, 0.2F, at.Y));
}

Shape MakeTorso() {
    Sweep sweep = MakeRod({0, 0.345F, 0.005F}, {0, 0.53F, 0}, {0.172F, 0.168F, 0.125F, 0.105F});
    sweep.Thickness = 0.93F;
    return {.Surface = sweep,
            .Painter =
                [](const Spot& spot) {
                    const Vector3& at = spot.Position;
                    const float belly = Ease(1.03F, 0.97F, std::hypot(at.X / 0.108F, (at.Y - 0.375F) / 0.135F));
                    const Paint fur = Mix(PaintFur(at), Cream, at.Z > 0 ? belly : 0);
                    // The neck shows above the collar when the head tips back.
                    const Paint paint = Mix(fur, DeepTeal, Ease(0.56F, 0.58F, at.Y));
                    return Mix(paint, paint * Biscuit, Ease(0.42F, 0.54F, at.Y));
                },
            .Skin = {{Hips, 0.2F}, {Chest, 0.65F}},
            .Columns = 20,
            .Rows = 15,
            .TileWidth = 256};
}

/// Ginger at the body and dark towards the paw.
Paint PaintLimb(const Spot& spot) {
    return Mix(Mix(PaintFur(spot.Position), Rust, Ease(0.3F, 0.55F, spot.V)), Cocoa, Ease(0.44F, 0.66F, spot.V));
}

Shape MakeArm() {
    const Vector3 shoulder = GetJoint(LeftArm).Position;
    const Vector3 paw = shoulder + GetRestOffset(LeftForearm) * 2.0F;
    return {.Surface = MakeRod(shoulder, paw, {0.052F, 0.046F, 0.044F, 0.056F}),
            .Painter =
                [paw](const Spot& spot) {
                    const Vector3 at = spot.Position - paw;
                    float pad = std::hypot(at.X + 0.003F, at.Y - 0.003F) / 0.021F;
                    for (const float turn : {-0.24F, -0.11F, 0.02F}) {
                        pad = std::min(pad, std::hypot(at.X - 0.033F * Cos(turn), at.Y - 0.033F * Sin(turn)) / 0.01F);
                    }
                    return Mix(PaintLimb(spot), Blush, at.Z > 0 ? Ease(1.1F, 0.9F, pad) : 0);
                },
            .Skin = {{LeftArm, 0.32F}, {LeftForearm, 0.68F}},
            .Rows = 20,
            .Paired = true};
}

Shape MakeLeg() {
    return {
        .Surface = MakeRod(GetJoint(LeftThigh).Position, GetJoint(LeftFoot).Position, {0.078F, 0.074F, 0.054F, 0.052F}),
        .Painter = PaintLimb,
        .Skin = {{LeftThigh, 0.34F}, {LeftShin, 0.64F}, {LeftFoot, 0.95F}},
        .Rows = 14,
        .Paired = true,
        .TileWidth = 64};
}

Shape MakeFoot() {
    Sweep sweep = MakeRod({0.085F, 0.05F, -0.002F}, {0.092F, 0.05F, 0.058F}, {0.055F, 0.058F, 0.062F, 0.064F});
    sweep.Seam = {0, 1, 0};
    sweep.Thickness = 0.82F;
    return {.Surface =
                [sweep](float u, float v, const ExpressionWeights& face) {
                    Vector3 point = sweep(u, v, face);
                    point.Y = std::max(point.Y, 0.0F);
                    return point;
                },
            .Painter =
                [](const Spot& spot) {
                    const Vector3 at = spot.Position - Vector3(0.092F, 0, 0);
                    const float toes =
                        Ease(0.004F, 0.002F, std::abs(std::abs(at.X) - 0.019F)) * Ease(0.085F, 0.1F, at.Z);
                    const float sole = Ease(1.05F, 0.95F, std::hypot(at.X / 0.034F, (at.Z - 0.035F) / 0.046F));
                    return Mix(Mix(Cocoa, Ink, 0.7F * toes), Blush, at.Y < 0.03F ? sole : 0);
                },
            .Skin = {{LeftFoot}},
            .Rows = 15,
            .Paired = true};
}

Shape MakeTail() {
    return {.Surface = Sweep{.Controls = {{{{0, 0.3F, -0.11F}, 0.05F},
                                           {{0, 0.22F, -0.33F}, 0.115F},
                                           {{0, 0.4F, -0.52F}, 0.2F},
                                           {{0, 0.61F, -0.48F}, 0.065F}}},
                             .Seam = {1, 0, 0}},
            .Painter =
                [](const Spot& spot) {
                    const float along = spot.V + 0.012F * std::abs(Sin(4 * spot.U));
                    const float ring = Ease(0.3F, 0.31F, along) * Ease(0.15F, 0.35F, Cos((along - 0.385F) / 0.135F));
                    const Paint fur = Mix(Mix(Rust, Ginger, Ease(0.2F, 0.7F, along)), Mix(Biscuit, Cream, 0.5F), ring);
                    return Mix(fur, Cocoa, Ease(0.742F, 0.748F, along));
                },
            .Skin = {{Tail1, 0.25F}, {Tail2, 0.42F}, {Tail3, 0.56F}, {Tail4, 0.74F}},
            .Columns = 16,
            .Rows = 20,
            .TileWidth = 256};
}

/// A ring round the neck, lower at the front.
Shape MakeCollar() {
    return {.Surface =
                [](float u, float v, const ExpressionWeights&) {
                    const float radius = 0.112F - 0.04F * Cos(v);
                    const float height = 0.568F + 0.006F * Cos(u) + 0.042F * Sin(v);
                    return Vector3(-radius * Sin(u), height, -radius * Cos(u));
                },
            .Painter = [](const Spot& spot) { return Mix(Teal, DeepTeal, Ease(0.565F, 0.61F, spot.Position.Y)); },
            .Skin = {{Chest}},
            .Columns = 20,
            .Rows = 8,
            .TileWidth = 64};
}

/// The neckerchief's point, on the chest.
Shape MakeBib() {
    return {.Surface = Sweep{.Controls = {{{{0, 0.52F, 0.112F}, 0.08F},
                                           {{0, 0.49F, 0.137F}, 0.062F},
                                           {{0, 0.46F, 0.152F}, 0.038F},
                                           {{0, 0.43F, 0.162F}, 0.014F}}},
                             .Thickness = 0.35F},
            .Painter = [](const Spot& spot) { return Mix(Teal, DeepTeal, Ease(0.48F, 0.55F, spot.Position.Y)); },
            .Skin = {{Chest}},
            .TileWidth = 64};
}

/// A loose end of the neckerchief. `spread` moves its tip.
Shape MakeStreamer(const Vector3& spread) {
    const Vector3 knot = GetJoint(Scarf1).Position;
    return {.Surface = Sweep{.Controls = {{{knot, 0.024F},
                                           {GetJoint(Scarf2).Position + spread * 0.3F, 0.03F},
                                           {GetJoint(Scarf3).Position + spread * 0.7F, 0.075F},
                                           {Vector3(0.22F, 0.36F, -0.21F) + spread, 0.012F}}},
                             .Seam = {-0.7F, 0, -0.7F},
                             .Thickness = 0.4F},
            .Painter = [](const Spot& spot) { return Mix(DeepTeal, Teal, Ease(0.2F, 0.5F, spot.V)); },
            .Skin = {{Scarf1, 0.25F}, {Scarf2, 0.5F}, {Scarf3, 0.75F}},
            .Columns = 8,
            .Rows = 12,
            .TileWidth = 64};
}

}  // namespace

Part MakeBody() {
    Part part{.Name = "Body", .Shapes = MakeHeadShapes(), .TextureSize = 1024, .Roughness = 0.7F};
    part.Shapes.insert(part.Shapes.end(), {MakeTorso(), MakeArm(), MakeLeg(), MakeFoot(), MakeTail(), MakeCollar(),
                                           MakeBib(), MakeStreamer({}), MakeStreamer({0.06F, 0.07F, -0.03F})});
    return part;
}

}  // namespace maquette::modeling::character
