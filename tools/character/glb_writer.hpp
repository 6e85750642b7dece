#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "clips.hpp"
#include "shapes.hpp"

namespace maquette::modeling::character {

/// A GLB file with the rig, a skinned mesh for each part, and the clips. It uses no extension.
std::vector<std::byte> WriteGlb(std::span<const Part> parts, std::span<const Clip> clips);

}  // namespace maquette::modeling::character
