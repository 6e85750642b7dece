#pragma once

#include <vector>

#include "shapes.hpp"

// The character: a red panda cub in a neckerchief, a little over a metre tall.
namespace maquette::modeling::character {

/// The skull, ears and cheek tufts.
std::vector<Shape> MakeHeadShapes();

/// The point of the head that is seen at (x, y) from the front. That must be within its outline.
Vector3 ProjectOnHead(float x, float y);

/// The height of the upper lip at x.
float GetLipHeight(float x);

/// All the fur and cloth, the head's too.
Part MakeBody();

/// The glossy features, which the expressions move: eyes, nose and mouth.
Part MakeFace();

}  // namespace maquette::modeling::character
