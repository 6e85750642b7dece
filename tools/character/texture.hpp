#pragma once

#include <vector>

#include "maquette/asset/image.hpp"
#include "maquette/math/vector2.hpp"
#include "shapes.hpp"

namespace maquette::modeling::character {

/// The texture coordinates of a shape's unit square.
struct Tile {
    Vector2 Corner;
    Vector2 Size;
};

struct Atlas {
    maquette::Image Image;
    std::vector<Tile> Tiles;  ///< One for each shape.
};

/// Lays a part's shapes out in rows, in order, and paints them. Throws InvalidOperationException if they do not fit.
Atlas PaintAtlas(const Part& part);

}  // namespace maquette::modeling::character
