#pragma once

#include <array>
#include <string_view>
#include <vector>

#include "formats/gltf/reading.hpp"

namespace maquette::formats::gltf {

/// The n of the TEXCOORD_n that fills each of a part's two UV sets. It depends on the part's material.
using UvSources = std::array<int, 2>;
inline constexpr UvSources DefaultUvSources{0, 1};

/// Where a map is in a material's JSON, with dots between the keys.
std::string_view GetMapName(const TextureInfo& info);

/// Brings each factor inside its range.
void ClampFactors(PbrMaterial& pbr);

/// False for a map that is there for readers without the material's shading model.
bool IsDrawn(const TextureInfo& info, const Material& source);

/// With each factor inside its range. Reports any that was not.
PbrMaterial RepairFactors(LoadContext& context, PbrMaterial pbr, const Place& place);

/// Adds every material of the file, and returns the UV sources of each.
std::vector<UvSources> ReadMaterials(const Reading& reading);

}  // namespace maquette::formats::gltf
