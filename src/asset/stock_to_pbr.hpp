#pragma once

#include <string_view>
#include <vector>

#include "maquette/asset/material_data.hpp"

namespace maquette {

struct NearestPbr {
    MaterialData Material;                 ///< It has no Stock.
    std::vector<std::string_view> Losses;  ///< What it does not show, each as a clause for a report.
};

/// The physically based material that looks most like a stock one, which `material` must be. It is for vertex colours
/// that were decoded from sRGB, and that are there only if the effect enables them.
NearestPbr ConvertStockToPbr(const MaterialData& material);

}  // namespace maquette
