#pragma once

#include "formats/cnb/container.hpp"
#include "maquette/asset/model_data.hpp"

namespace maquette::formats::cnb {

/// Reads a Maquette.Model, with its stored report. Its arrays are slices of the file. It is not yet validated.
ModelData ReadCompiledModel(LoadContext& context, const Container& container);

}  // namespace maquette::formats::cnb
