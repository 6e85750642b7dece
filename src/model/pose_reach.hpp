#pragma once

#include <span>

#include "maquette/animation/animator.hpp"
#include "model/blueprint.hpp"

namespace maquette::detail {

/// Bounds each mesh, in model space, without posing it. A box holds its mesh's vertices in every pose that `animator`
/// can come to by Advance alone, and is empty only if the mesh shows in none. It allocates nothing once warm, and is
/// safe on any thread.
void FindReach(const Blueprint& blueprint, const Animator& animator, std::span<BoundingBox> meshBounds);

}  // namespace maquette::detail
