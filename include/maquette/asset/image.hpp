#pragma once

#include <string>
#include <vector>

#include "maquette/core/shared_array.hpp"
#include "maquette/math/color.hpp"

namespace maquette {

/// Decoded pixels: rows from the top, straight alpha, values as the file stores them.
struct Image {
    int Width = 0;
    int Height = 0;
    std::vector<Color> Pixels;  ///< Width times Height.
};

/// A model's image, still encoded. It is decoded only when something draws it.
struct ImageData {
    std::string Name;  ///< For messages: the file's name, else its place in the model.
    Bytes Encoded;     ///< Empty if it could not be read. The report says why, and maps that use it are neutral.
    /// Its name in the FileSource, if it is a file of its own. By it, a ContentManager's models share textures.
    std::string Source;
};

}  // namespace maquette
