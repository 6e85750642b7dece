#pragma once

#include <cstddef>
#include <random>

#include "maquette/asset/model_data.hpp"

namespace maquette::bench {

inline constexpr std::size_t JointCount = 64;
inline constexpr std::size_t ClipCount = 8;
inline constexpr int ClipSeconds = 4;

/// A humanoid with no mesh, whose clips key every joint's translation, rotation and scale at 30 Hz.
ModelData MakeRig(std::mt19937& random);

}  // namespace maquette::bench
