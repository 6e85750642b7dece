#pragma once

#include <optional>
#include <string>

#include "formats/load_context.hpp"

namespace maquette::formats::cnj {

/// One of XNA's stock effects as an asset of its own.
struct EffectDocument {
    StockMaterial Stock;
    std::string Texture;
    std::string SecondTexture;  ///< Or the environment's cube.
};

/// Empty for a document that names the game's own shaders.
std::optional<EffectDocument> ReadEffectDocument(LoadContext& context, const Bytes& file);

}  // namespace maquette::formats::cnj
