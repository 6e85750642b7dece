#pragma once

#include <array>
#include <cstddef>
#include <string_view>

#include "formats/cnj/description.hpp"

// The words and the tables of keys that CNJ's reader and its writer share.
namespace maquette::formats::cnj {

/// What a mesh entry's `effect` may be without naming an asset, in the order of EffectKind.
inline constexpr std::array<std::string_view, 5> BuiltInEffects{"BasicEffect", "SkinnedEffect", "DualTextureEffect",
                                                                "PbrEffect", "SkinnedPbrEffect"};

/// The types of effect documents: that of the game's own shaders, and then one for each StockEffectKind.
inline constexpr std::array<std::string_view, 6> EffectDocumentTypes{
    "Effect", "BasicEffect", "SkinnedEffect", "DualTextureEffect", "AlphaTestEffect", "EnvironmentMapEffect"};

// In the order of gltf::Mode, AlphaMode and CompareFunction.
inline constexpr std::array<std::string_view, 7> TopologyWords{
    "POINTS", "LINES", "LINE_LOOP", "LINE_STRIP", "TRIANGLES", "TRIANGLE_STRIP", "TRIANGLE_FAN"};
inline constexpr std::array<std::string_view, 3> AlphaModeWords{"OPAQUE", "MASK", "BLEND"};
inline constexpr std::array<std::string_view, 8> CompareWords{"Always", "Never",        "Less",    "LessEqual",
                                                              "Equal",  "GreaterEqual", "Greater", "NotEqual"};

/// The key of the texture in each of SlotMaps.
inline constexpr std::array<std::string_view, SlotMaps.size()> SlotTextureKeys{
    "texture", "normalMap", "metallicRoughnessMap", "emissiveMap", "occlusionMap", "specularMap", "specularColorMap"};

/// Slots that share one array of UV sets and one of transforms.
struct SlotGroup {
    std::size_t First;
    std::size_t Count;
    std::string_view SetsKey;
    std::string_view TransformsKey;
};

inline constexpr std::array<SlotGroup, 2> SlotGroups{
    {{0, 5, "textureCoordinateSets", "textureTransforms"},
     {5, 2, "specularTextureCoordinateSets", "specularTextureTransforms"}}};

/// Maquette's own key, which CNA ignores: SkeletonDescription::Bones.
inline constexpr std::string_view SkeletonBonesKey = "skeletonBones";

/// Of a model's `lights`, how many count.
inline constexpr std::size_t MostLights = 3;

/// `words` is the table in the order of `choice`'s type.
template <std::size_t Count, class Enum>
constexpr std::string_view GetWord(const std::array<std::string_view, Count>& words, Enum choice) {
    return words[static_cast<std::size_t>(choice)];
}

constexpr std::string_view GetDocumentType(StockEffectKind kind) {
    return EffectDocumentTypes[static_cast<std::size_t>(kind) + 1];
}

}  // namespace maquette::formats::cnj
