#pragma once

#include "formats/xnb/object_reader.hpp"
#include "formats/xnb/tag_binder.hpp"

namespace maquette::formats::xnb {

/// Moves the bones and meshes that have been read into `model`, with the buffers and effects that they use.
void AssembleModel(ObjectReader& reader, TagBinder& binder, ModelData& model);

}  // namespace maquette::formats::xnb
