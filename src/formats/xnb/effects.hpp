#pragma once

#include "maquette/asset/material_data.hpp"

namespace maquette::formats::xnb {

class ObjectReader;

MaterialData ReadBasicEffect(ObjectReader& reader);
MaterialData ReadSkinnedEffect(ObjectReader& reader);
MaterialData ReadDualTextureEffect(ObjectReader& reader);
MaterialData ReadAlphaTestEffect(ObjectReader& reader);
MaterialData ReadEnvironmentMapEffect(ObjectReader& reader);

/// A game's own effect by name, with its parameters as tags and a BasicEffect guessed from them to stand in for it.
MaterialData ReadEffectMaterial(ObjectReader& reader);

/// A stand-in for an effect whose compiled code is in the model's own file. It is named after that file.
MaterialData ReadCompiledEffect(ObjectReader& reader);

}  // namespace maquette::formats::xnb
