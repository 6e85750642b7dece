#pragma once

#include "formats/cnb/container.hpp"
#include "maquette/asset/model_data.hpp"
#include "maquette/asset/texture_data.hpp"

namespace maquette::formats::cnb {

/// Reads Maquette's compiled model, or CNA's Model of either schema. The result is not yet validated.
ModelData ReadCnb(LoadContext& context, const Bytes& file);

/// Reads a Texture2D, Texture3D or TextureCube, in the first of its representations that Maquette can use.
TextureData ReadCnbTexture(LoadContext& context, const Bytes& file);

}  // namespace maquette::formats::cnb
