#pragma once

#include <cstdint>

#include "maquette/asset/model_data.hpp"

namespace maquette::test {

enum class ModelFeatures : std::uint8_t {
    /// Skins, morphs, instances, variants, lights, cameras, PNG images, every kind of channel, and JSON-like tags.
    Gltf,
    /// Also what glTF has no form for: stock and custom effects, clockwise parts, sheared bones, a second parentless
    /// bone, stored spheres, two keys at one time, missing images, typed tags, odd vertex formats and a report.
    All,
};

/// A small model that passes Validate, and is the same for a seed everywhere. Some of its arrays are shared, and some
/// attributes are interleaved, unaligned slices of a larger buffer.
ModelData GenerateModel(std::uint32_t seed, ModelFeatures features = ModelFeatures::All);

}  // namespace maquette::test
