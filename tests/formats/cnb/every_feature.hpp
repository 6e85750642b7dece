#pragma once

#include "maquette/asset/model_data.hpp"

namespace maquette::test {

/// What kept/every_feature.cnb holds. Neighbouring fields differ, so that a reader which swaps two of them is caught.
ModelData MakeEveryFeature();

}  // namespace maquette::test
