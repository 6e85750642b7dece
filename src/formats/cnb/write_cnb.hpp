#pragma once

#include <string_view>

#include "maquette/formats/save_model_data.hpp"

namespace maquette::formats::cnb {

/// A valid model as one file of the type Maquette.Model. Its bytes do not depend on `name`.
EncodedModel WriteCnb(const ModelData& model, std::string_view name, const SaveOptions& options);

}  // namespace maquette::formats::cnb
