#pragma once

#include <string_view>

#include "maquette/formats/save_model_data.hpp"

namespace maquette::formats::gltf {

/// A valid model as one self-contained glTF 2.0 file. The report's subjects are places in the ModelData.
/// Throws ContentLoadException if it would exceed 4 GiB or the limits.
EncodedModel WriteGlb(const ModelData& model, std::string_view name, const SaveOptions& options);

}  // namespace maquette::formats::gltf
