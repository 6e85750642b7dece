#pragma once

// What the command calls the kinds of thing in a model.

#include <string_view>
#include <vector>

#include "maquette/asset/model_data.hpp"

namespace maquette::command {

std::string_view GetTerm(PrimitiveType type);
std::string_view GetTerm(ProjectionKind kind);
std::string_view GetTerm(LightKind kind);
std::string_view GetTerm(AlphaMode mode);
std::string_view GetTerm(ShadingModel shading);

/// The class that draws it: "PbrEffect", a stock effect such as "BasicEffect", or XNA's "EffectMaterial" for an effect
/// of the game's own.
std::string_view GetEffectName(const MaterialData& material);

struct MapUse {
    std::string_view Name;
    int Image = 0;
};

/// The maps that it has.
std::vector<MapUse> ListMaps(const MaterialData& material);

}  // namespace maquette::command
