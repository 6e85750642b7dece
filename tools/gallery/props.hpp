#pragma once

#include "maquette/asset/image.hpp"
#include "modeling/surface.hpp"

namespace maquette::modeling::gallery {

struct Prop {
    Patch Surface;
    int Columns = 1;
    int Rows = 1;
};

/// The shape that wears each material: a bulb of radius 1 with twisted flutes, which rests on the plinth.
Prop MakeFinial();

/// A low, round foot on y = 0.
Prop MakePlinth();

/// A floor that curves up into a wall at the back, in one square of UVs that is BackdropSize wide and long.
Prop MakeBackdrop();
inline constexpr float BackdropSize = 16;

/// Two by two squares, light and dark.
Image PaintChecks();

/// A tile with an arrow that points up, which shows every turn and stretch.
Image PaintArrow();

}  // namespace maquette::modeling::gallery
