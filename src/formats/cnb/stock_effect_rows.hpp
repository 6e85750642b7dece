#pragma once

#include <cstdint>

#include "formats/cnb/container.hpp"
#include "maquette/asset/model_data.hpp"

namespace maquette::formats::cnb {

/// Adds a material for each of the `count` rows of a schema 2 model's M2FX chunk, and the images that they name.
void ReadStockEffectRows(LoadContext& context, const Container& container, std::uint32_t count, ModelData& model);

}  // namespace maquette::formats::cnb
