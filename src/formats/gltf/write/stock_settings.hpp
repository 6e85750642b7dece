#pragma once

#include <vector>

#include "asset/stock_to_pbr.hpp"
#include "formats/gltf/write/writing.hpp"

namespace maquette::formats::gltf::write {

/// One for each material. It has an attribute if any part that it draws, under any variant, has it.
std::vector<StockSetting> FindStockSettings(const Writing& writing);

}  // namespace maquette::formats::gltf::write
