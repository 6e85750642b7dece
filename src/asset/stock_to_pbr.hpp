#pragma once

#include <string_view>
#include <vector>

#include "asset/texture_conversion.hpp"
#include "maquette/asset/material_data.hpp"

namespace maquette {

/// What decides how a stock effect is drawn, besides its own values.
struct StockSetting {
    TextureAlpha Alpha = TextureAlpha::Opaque;  ///< Of its texture.
    bool HasNormals = false;                    ///< Whether the vertices that it draws have any.
    bool HasUvs = false;
    bool HasSecondUvs = false;
};

struct NearestPbr {
    MaterialData Material;                 ///< It has no Stock.
    std::vector<std::string_view> Losses;  ///< What it does not show, each as a clause for a report.
};

/// The physically based material that looks most like a stock one, which `material` must be. It is for vertex colours
/// that were decoded from sRGB, and that are there only if the effect enables them.
NearestPbr ConvertStockToPbr(const MaterialData& material, const StockSetting& setting);

}  // namespace maquette
