#pragma once

#include <optional>

#include "formats/xnb/document.hpp"
#include "maquette/asset/texture_data.hpp"

namespace maquette::formats::xnb {

/// Empty unless this is the reader of a texture. It may be null.
std::optional<TextureShape> FindTextureShape(const TypeName* reader);

TextureData ReadTexture(LoadContext& context, Document& input, TextureShape shape);

/// Moves past a texture of any format.
void SkipTexture(Document& input, TextureShape shape);

}  // namespace maquette::formats::xnb
