#pragma once

#include <array>
#include <functional>
#include <vector>

#include "maquette/math/vector3.hpp"
#include "maquette/math/vector4.hpp"
#include "rig.hpp"

namespace maquette::modeling::character {

/// Maps the unit square to model space. Seen from outside, u runs right and v runs down.
using Surface = std::function<Vector3(float u, float v, const ExpressionWeights& face)>;

/// A place on a surface at rest.
struct Spot {
    float U = 0;
    float V = 0;
    Vector3 Position;
};

/// An sRGB colour and its alpha, each from 0 to 1.
using Paint = Vector4;

/// Where along a shape's v a joint has all the weight. Between two stops the weight eases from one to the next.
struct SkinStop {
    character::Joint Joint = Root;
    float V = 0;
};

/// One smooth, painted piece of the character.
struct Shape {
    character::Surface Surface;
    std::function<Paint(const Spot&)> Painter;
    std::vector<SkinStop> Skin;  ///< At least one, by increasing V.
    int Columns = 12;            ///< Quads along u.
    int Rows = 10;               ///< Quads along v.
    bool Paired = false;         ///< It is on the left, and has a mirror image on the right.
    int TileWidth = 128;         ///< Its share of the texture, in texels.
    int TileHeight = 256;
};

/// Shapes that share a material and a texture.
struct Part {
    std::string_view Name;
    std::vector<Shape> Shapes;
    int TextureSize = 0;
    float Roughness = 1;
    bool Morphs = false;
};

struct Ball {
    Vector3 Center;
    float Radius = 0;
};

/// The skin of a ball that moves, and changes size, along a cubic Bezier curve. u goes round and v goes along.
struct Sweep {
    std::array<Ball, 4> Controls;
    Vector3 Seam{0, 0, -1};  ///< The side where u is 0. The curve must never point this way.
    float Thickness = 1;     ///< Scales the cross-section in the seam's direction.

    /// The share of v that each round end takes.
    static constexpr float Cap = 0.2F;

    Vector3 operator()(float u, float v, const ExpressionWeights& face) const;
};

}  // namespace maquette::modeling::character
