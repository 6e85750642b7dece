#pragma once

#include "formats/cnb/container.hpp"

namespace maquette::formats::cnb {

/// A Model asset of schema 1, which CNA compiles from glTF or CNJ.
ModelData ReadModelSchema1(LoadContext& context, const Container& container);

}  // namespace maquette::formats::cnb
