#include "formats/cnj/write/texture_files.hpp"

#include <string_view>

#include "formats/text.hpp"
#include "maquette/core/exception.hpp"
#include "maquette/formats/image_codec.hpp"

namespace maquette::formats::cnj {
namespace {

/// Of a file that CNA reads as it is. Empty for any other.
std::string_view FindTextureExtension(const Bytes& file, bool isCube) {
    if (isCube) {
        const std::string_view text = AsText(file);
        if (text.starts_with("XNB")) return ".xnb";
        if (text.starts_with("CNB")) return ".cnb";
        if (text.starts_with("DDS ")) return ".dds";
    }
    const std::string_view type = DetectImageType(file);
    if (type == "image/png") return ".png";
    return type == "image/jpeg" ? ".jpg" : "";
}

}  // namespace

std::string TextureFiles::Refer(const MapData& map, const std::string& stem, bool isCube) {
    if (map.Image < 0) return {};
    const auto [entry, isNew] = references_.try_emplace({map.Image, isCube});
    if (isNew) entry->second = Write(map.Image, stem, isCube);
    return entry->second;
}

std::string TextureFiles::Write(int index, const std::string& stem, bool isCube) {
    LoadContext& context = output_->Context;
    const ImageData& image = ElementAt(output_->Model.Images, index);
    const auto drop = [&](std::string_view cause) {
        context.Warn("cnj-image-dropped", At("images", index), "{} was left out: {}", Quote(image.Name), cause);
        return std::string();
    };
    if (image.Encoded.empty()) return drop("it could not be read");

    Bytes contents = image.Encoded;
    std::string_view extension = FindTextureExtension(contents, isCube);
    if (extension.empty()) {
        try {
            contents = EncodePng(DecodeImage(image.Encoded, image.Name, context.GetLimits()));
        } catch (const ContentLoadException& failure) {
            return drop(failure.GetCause());
        }
        context.Spend(contents.size(), 1, At("images", index));
        context.Inform("cnj-image-converted", At("images", index), "the largest level of {} became a PNG",
                       Quote(image.Name));
        extension = ".png";
    }
    return output_->AddFile(fmt::format("{}_tex{}", stem, fileCount_++), extension, std::move(contents));
}

}  // namespace maquette::formats::cnj
