#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "maquette/asset/clip_data.hpp"

// The JSON pointers of KHR_animation_pointer, from the glTF 2.0 Asset Object Model.
namespace maquette::formats::gltf {

/// The file's array that a pointer leads into.
enum class PointerOwner : std::uint8_t { Node, Mesh, Material, Light, Camera };

/// Tells apart the properties that glTF has in two places.
enum class PointerForm : std::uint8_t {
    Plain,
    Glossy,        ///< In KHR_materials_pbrSpecularGlossiness. Of its maps, only the diffuse one has this form.
    Orthographic,  ///< Its `xmag` and `ymag` are half of a CameraData's width and height.
};

struct Pointer {
    PointerOwner Owner = PointerOwner::Node;
    int Index = 0;
    ChannelKind Kind = ChannelKind::Translation;
    PointerForm Form = PointerForm::Plain;
    PbrMap Map = PbrMap::BaseColor;  ///< As in ChannelData.
    int Weight = -1;                 ///< One of the morph weights, or -1 for all.

    bool operator==(const Pointer&) const = default;
};

/// Empty unless it names a property that a channel can animate. Its indices are not checked.
std::optional<Pointer> ParsePointer(std::string_view text);

/// The inverse of ParsePointer. Empty if the owner has no such property in that form.
std::string FormatPointer(const Pointer& pointer);

}  // namespace maquette::formats::gltf
