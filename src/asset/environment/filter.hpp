#pragma once

// The steps of FilterEnvironment, for a caller that may already have the cubes.

#include <cstddef>
#include <cstdint>

#include "asset/environment/environment_maps.hpp"
#include "asset/environment/light_tree.hpp"

namespace maquette::environment {

/// Raise it with any change to what decoding or filtering gives, so that no cache serves the old result.
inline constexpr int FilterVersion = 2;

/// Throws ArgumentOutOfRangeException.
void CheckCubeSize(int cubeSize);

/// The number of half floats in the first `levels` levels of a map.
std::size_t CountHalves(const EnvironmentMap& map, int levels);

/// An environment with its scale and its panorama, whose cubes have their shapes but no texels.
EnvironmentMaps BeginEnvironment(const Panorama& panorama, int cubeSize, const Executor& executor);

/// Gives the cubes their texels.
void FilterCubes(const Panorama& panorama, const Executor& executor, EnvironmentMaps& data);

}  // namespace maquette::environment
