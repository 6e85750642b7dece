#include "formats/image_export.hpp"

#include "formats/image/texture_decoding.hpp"
#include "formats/out_of_memory.hpp"

namespace maquette::formats {

ImageExporter::ImageExporter(const ModelData& model, const Limits& limits, bool keepsWebp)
    : model_(model), limits_(limits), keepsWebp_(keepsWebp), budget_(model, limits) {
    const std::vector<bool> used = image_formats::FindUsedImages(model);
    for (std::size_t index = 0; index < used.size(); ++index) {
        const ImageData& image = model.Images[index];
        if (!used[index] || IsKept(DetectImageType(image.Encoded))) continue;
        try {
            budget_.Charge(image_formats::MeasureTexture({image.Encoded, model.File, image.Name}, limits));
        } catch (const ContentLoadException& failure) {
            // Export meets any other failure again, and its caller reports it.
            if (IsExhaustion(failure)) throw;
        }
    }
}

ExportedImage ImageExporter::Export(int index) {
    const ImageData& image = model_.Images[static_cast<std::size_t>(index)];
    if (const std::string_view type = DetectImageType(image.Encoded); IsKept(type)) return {image.Encoded, type};
    const Image decoded = DecodeImage(image.Encoded, image.Name, limits_);
    // Its header did not tell its size.
    if (image_formats::IsCompiledTexture(image.Encoded)) budget_.Charge(decoded.Pixels.size() * sizeof(Color));
    return {EncodePng(decoded), "image/png", true};
}

bool ImageExporter::IsKept(std::string_view mediaType) const {
    return mediaType == "image/png" || mediaType == "image/jpeg" || (keepsWebp_ && mediaType == "image/webp");
}

}  // namespace maquette::formats
