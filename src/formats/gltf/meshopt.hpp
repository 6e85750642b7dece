#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "formats/gltf/document.hpp"
#include "formats/load_context.hpp"

namespace maquette::formats::gltf {

inline constexpr std::string_view MeshoptMember = "extensions.EXT_meshopt_compression";

/// Decodes these buffer views, in parallel. Each gets a new buffer, and is changed to name it. Their compressed bytes
/// must be known to lie inside `buffers`.
void DecodeMeshoptViews(LoadContext& context, Document& document, std::span<const int> views,
                        std::vector<Bytes>& buffers);

}  // namespace maquette::formats::gltf
