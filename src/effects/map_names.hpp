#pragma once

#include <array>

#include "maquette/asset/material_data.hpp"

namespace maquette::detail {

/// What parameters call the maps, in PbrMap's order.
inline constexpr std::array<const char*, PbrMapCount> MapNames = {"BaseColorMap",
                                                                  "MetallicRoughnessMap",
                                                                  "NormalMap",
                                                                  "OcclusionMap",
                                                                  "EmissiveMap",
                                                                  "SpecularMap",
                                                                  "SpecularColorMap",
                                                                  "ClearcoatMap",
                                                                  "ClearcoatRoughnessMap",
                                                                  "ClearcoatNormalMap",
                                                                  "SheenColorMap",
                                                                  "SheenRoughnessMap",
                                                                  "IridescenceMap",
                                                                  "IridescenceThicknessMap",
                                                                  "AnisotropyMap",
                                                                  "TransmissionMap",
                                                                  "ThicknessMap",
                                                                  "SpecularGlossinessMap"};

}  // namespace maquette::detail
