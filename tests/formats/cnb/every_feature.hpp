#pragma once

#include "maquette/asset/model_data.hpp"

namespace maquette::test {

/// What every_feature.cnb holds. Neighbouring fields differ, so that a reader which swaps two of them is caught.
/// That file stands for those that users keep: never write it again, and add another for a new chunk.
ModelData MakeEveryFeature();

}  // namespace maquette::test
