#pragma once

#include "formats/load_context.hpp"
#include "maquette/asset/texture_data.hpp"

namespace maquette::formats::xnb {

/// A file that holds a Model, alone or inside a type of LoadOptions::XnbReaders.
ModelData ReadXnb(LoadContext& context, const Bytes& file);

/// A file that holds a Texture2D, a Texture3D or a TextureCube.
TextureData ReadXnbTexture(LoadContext& context, const Bytes& file);

}  // namespace maquette::formats::xnb
