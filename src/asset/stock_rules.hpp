#pragma once

#include "maquette/asset/material_data.hpp"

namespace maquette {

/// SkinnedEffect and EnvironmentMapEffect have no such switch, whatever the material says.
inline bool DrawsVertexColors(const StockMaterial& stock) {
    return stock.VertexColorEnabled && stock.Kind != StockEffectKind::Skinned &&
           stock.Kind != StockEffectKind::EnvironmentMap;
}

}  // namespace maquette
