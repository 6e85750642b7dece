#pragma once

#include <string_view>

#include "formats/detect_format.hpp"

namespace maquette::formats {

/// The format that the keys of a JSON object show, in whatever order they come. It stops at the first that settles
/// it, and checks no syntax. What shows no other format is left for the glTF reader to refuse.
ModelFormat DetectJsonFormat(std::string_view object);

}  // namespace maquette::formats
