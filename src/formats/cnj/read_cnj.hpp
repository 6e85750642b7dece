#pragma once

#include "formats/load_context.hpp"

namespace maquette::formats::cnj {

/// A CNJ model of version 1 or 2, with its sidecars.
ModelData ReadCnj(LoadContext& context, const Bytes& file);

/// A `.skinnedmodel.json`. Each of its parts becomes a mesh of that name.
ModelData ReadSkinnedModel(LoadContext& context, const Bytes& file);

}  // namespace maquette::formats::cnj
