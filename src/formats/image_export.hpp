#pragma once

#include <string>
#include <string_view>

#include "formats/image/image_budget.hpp"
#include "maquette/asset/image.hpp"
#include "maquette/core/limits.hpp"

namespace maquette::formats {

/// An image as a file that other programs read.
struct ExportedImage {
    Bytes Encoded;
    std::string_view MediaType;  ///< "image/png", "image/jpeg" or "image/webp".
    bool IsTranscoded = false;
};

/// Gives a PNG, a JPEG or, with `keepsWebp`, a WebP as it is, without decoding it. Any other kind becomes a PNG with
/// straight alpha, of the largest level of its first face.
class ImageExporter {
public:
    /// Borrows both. Throws ContentLoadException if the headers of the images to decode exceed the limits together.
    ImageExporter(const ModelData& model, const Limits& limits, bool keepsWebp);

    /// Throws ContentLoadException as DecodeImage does, also for an image that was not read.
    ExportedImage Export(int index);

private:
    bool IsKept(std::string_view mediaType) const;

    const ModelData& model_;
    const Limits& limits_;
    bool keepsWebp_;
    image_formats::ImageBudget budget_;
};

/// What a written file may call an image. The Name of one that is a file may be a path of this machine.
inline const std::string& GetPortableName(const ImageData& image) {
    return image.Source.empty() ? image.Name : image.Source;
}

}  // namespace maquette::formats
