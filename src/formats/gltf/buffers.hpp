#pragma once

#include <optional>
#include <vector>

#include "formats/gltf/document.hpp"
#include "formats/gltf/uri.hpp"
#include "formats/load_context.hpp"

namespace maquette::formats::gltf {

/// The bytes of each buffer, once every buffer view in use is known to lie inside its own. Compressed views are
/// decoded into further buffers, and changed to name those. `binary` is a GLB's BIN chunk.
std::vector<Bytes> ReadBuffers(LoadContext& context, Document& document, UriReader& uris,
                               const std::optional<Bytes>& binary);

}  // namespace maquette::formats::gltf
