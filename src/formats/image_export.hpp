#pragma once

#include <string>
#include <string_view>

#include "maquette/asset/image.hpp"
#include "maquette/core/limits.hpp"

namespace maquette::formats {

/// An image as a file that other programs read.
struct ExportedImage {
    Bytes Encoded;
    std::string_view MediaType;  ///< "image/png", "image/jpeg" or "image/webp".
    bool IsTranscoded = false;
};

/// A PNG, a JPEG or, with `keepsWebp`, a WebP as it is, without decoding it. Any other kind becomes a PNG with straight
/// alpha, of the largest level of its first face. Throws ContentLoadException as DecodeImage does, also for an image
/// that was not read.
ExportedImage ExportImage(const ImageData& image, const Limits& limits, bool keepsWebp = true);

/// What a written file may call an image. The Name of one that is a file may be a path of this machine.
inline const std::string& GetPortableName(const ImageData& image) {
    return image.Source.empty() ? image.Name : image.Source;
}

}  // namespace maquette::formats
