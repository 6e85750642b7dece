#pragma once

#include <cstdint>
#include <functional>

#include "maquette/asset/model_data.hpp"

namespace maquette {

/// ModelData::ScaleLengths, which tells `spend` the bytes of each array before it makes it. That may throw.
void ScaleModelLengths(ModelData& model, float factor, const std::function<void(std::uint64_t)>& spend);

}  // namespace maquette
