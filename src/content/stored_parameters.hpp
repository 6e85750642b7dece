#pragma once

#include <string>

#include "maquette/asset/tag_value.hpp"
#include "maquette/core/report.hpp"
#include "maquette/effects/effect.hpp"

namespace maquette::detail {

/// Sets the parameters that a model's file stores for its custom effect: `values` is a material's tags, with textures
/// in place of images. Those that the effect lacks or cannot take are reported about `subject`, as information.
void ApplyStoredParameters(const Effect& effect, const TagValue& values, const std::string& subject, Report& report);

}  // namespace maquette::detail
