#include "formats/image_export.hpp"

#include "maquette/formats/image_codec.hpp"

namespace maquette::formats {

ExportedImage ExportImage(const ImageData& image, const Limits& limits, bool keepsWebp) {
    const std::string_view type = DetectImageType(image.Encoded);
    if (type == "image/png" || type == "image/jpeg" || (keepsWebp && type == "image/webp"))
        return {image.Encoded, type};
    return {EncodePng(DecodeImage(image.Encoded, image.Name, limits)), "image/png", true};
}

}  // namespace maquette::formats
