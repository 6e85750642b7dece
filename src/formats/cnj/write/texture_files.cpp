#include "formats/cnj/write/texture_files.hpp"

#include <string_view>

#include "formats/out_of_memory.hpp"
#include "maquette/core/exception.hpp"
#include "maquette/formats/image_codec.hpp"

namespace maquette::formats::cnj {
namespace {

/// Of a file that can hold a cube map. Empty for any other.
std::string_view FindCubeExtension(const Bytes& file) {
    const std::string_view type = DetectImageType(file);
    if (type == "application/x-xnb") return ".xnb";
    if (type == "application/x-cnb") return ".cnb";
    return type == "image/vnd-ms.dds" ? ".dds" : "";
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
    const Place place = At("images", index);
    const std::string name = Quote(GetPortableName(image));
    const auto drop = [&](std::string_view cause) {
        context.Warn("cnj-image-dropped", place, "{} was left out: {}", name, cause);
        return std::string();
    };
    const auto add = [&](std::string_view extension, const Bytes& contents) {
        return output_->AddFile(fmt::format("{}_tex{}", stem, fileCount_++), extension, contents);
    };
    if (image.Encoded.empty()) return drop("it could not be read");
    if (const std::string_view extension = FindCubeExtension(image.Encoded); isCube && !extension.empty()) {
        return add(extension, image.Encoded);
    }

    ExportedImage exported;
    try {
        exported = exporter_.Export(index);
    } catch (const ContentLoadException& failure) {
        if (IsExhaustion(failure)) throw;
        return drop(failure.GetCause());
    }
    if (exported.IsTranscoded) {
        context.Spend(exported.Encoded.size(), 1, place);
        context.Inform("cnj-image-converted", place, "the largest level of {} became a PNG", name);
    }
    return add(exported.MediaType == "image/png" ? ".png" : ".jpg", exported.Encoded);
}

}  // namespace maquette::formats::cnj
