#pragma once

#include <string_view>

#include "maquette/asset/image.hpp"
#include "maquette/math/rectangle.hpp"

namespace maquette::command {

/// Draws one line of text, centred in `box` and as high, on an opaque image that holds the box. The text may be any
/// bytes. If it is too long it loses its middle, and a character that the built-in font lacks shows as \uXXXX.
void DrawLabel(Image& image, const Rectangle& box, std::string_view text, Color ink);

}  // namespace maquette::command
