#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

#include "maquette/core/executor.hpp"
#include "maquette/core/shared_array.hpp"

namespace maquette::formats::gltf {

/// Decodes base64 in the standard alphabet of RFC 4648, with or without its padding. Empty if the text is anything
/// else. The result is aligned for any scalar type.
std::optional<Bytes> DecodeBase64(std::string_view text, const Executor& executor);

}  // namespace maquette::formats::gltf
