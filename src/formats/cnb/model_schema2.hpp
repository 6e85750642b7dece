#pragma once

#include "formats/cnb/container.hpp"
#include "maquette/asset/model_data.hpp"

namespace maquette::formats::cnb {

/// Reads CNA's Model of schema 2, which it compiles from XNB. The result is not yet validated.
ModelData ReadModelSchema2(LoadContext& context, const Container& container);

}  // namespace maquette::formats::cnb
