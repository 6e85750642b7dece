#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "formats/gltf/document.hpp"
#include "formats/load_context.hpp"

namespace maquette::formats::gltf {

enum class Support : std::uint8_t {
    Drawn,         ///< The model looks as its author meant.
    Approximated,  ///< A warning, or a refusal if the file requires it.
    Unsupported,   ///< A warning, or a refusal if the file requires it.
};

struct Extension {
    std::string_view Name;
    gltf::Support Support;
    std::string_view Loss;  ///< What becomes of a model that uses it, unless it is drawn.
};

/// The one registry of extensions. Any that is not in it is unsupported.
std::span<const Extension> GetExtensions();

/// The gate before any meaning is read: refuses what is not glTF 2 or requires an extension that is not drawn, and
/// reports such an extension where it is optional.
void CheckHeader(LoadContext& context, const Header& header);

}  // namespace maquette::formats::gltf
