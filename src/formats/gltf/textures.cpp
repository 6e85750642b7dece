#include "formats/gltf/textures.hpp"

#include <utility>

#include "formats/gltf/sampler_constants.hpp"
#include "formats/out_of_memory.hpp"
#include "formats/text.hpp"
#include "maquette/formats/image_codec.hpp"

namespace maquette::formats::gltf {
namespace {

Resource OpenImage(const Reading& reading, const Image& image, UriReader& uris, const Place& place) {
    if (image.BufferView != None) return {reading.Accessors.GetView(image.BufferView, place)};
    if (image.Uri.Text.empty()) {
        reading.Context.Warn("image-missing", place,
                             "it has no \"uri\" or \"bufferView\"; export the model with its images");
        return {};
    }
    try {
        return uris.Read(image.Uri, place);
    } catch (const ContentLoadException& failure) {
        if (IsExhaustion(failure)) throw;
        const bool isAbsent = failure.GetCode() == "file-not-found";
        reading.Context.Warn(failure.GetCode() == "outside-root" ? "image-outside-root" : "image-missing", place,
                             "{}{}; a neutral stand-in is used", failure.GetCause(),
                             isAbsent ? "; put the image there, relative to the model, or correct the URI" : "");
        return {.File = IsDataUri(image.Uri) ? "" : image.Uri.Text};
    }
}

/// Whether it is a type that DecodeTexture knows and glTF does not.
bool IsForeignImage(std::string_view type) {
    return type == "image/bmp" || type == "image/x-tga" || type == "image/vnd-ms.dds" ||
           type.starts_with("application/");
}

ImageData ReadImage(const Reading& reading, const Image& image, UriReader& uris, const Place& place) {
    Resource resource = OpenImage(reading, image, uris, place);
    reading.Context.Borrow(resource.Data.size(), 1, place);
    const std::string declared = image.MimeType.empty() ? resource.MediaType : ToLower(image.MimeType);
    const std::string_view actual = DetectImageType(resource.Data);
    if (declared.starts_with("image/") && !actual.empty() && declared != actual) {
        reading.Context.Warn("image-type-differs", place, "it is declared {}, but is {} and is decoded as that",
                             Quote(declared), actual);
    }
    if (IsForeignImage(actual)) {
        reading.Context.Warn("image-type-foreign", place,
                             "it is {}, which glTF does not allow; it is decoded, but other programs may refuse it",
                             actual);
    }
    return {resource.File.empty() ? place.ToString() : std::move(resource.File), std::move(resource.Data),
            std::move(resource.Name)};
}

TextureAddressMode ReadWrap(LoadContext& context, std::uint32_t wrap, const Place& place) {
    if (wrap == ClampToEdge) return TextureAddressMode::Clamp;
    if (wrap == MirroredRepeat) return TextureAddressMode::Mirror;
    if (wrap != Repeat && wrap != Unset)
        context.Warn("sampler-repaired", place, "{} is no wrap mode; it repeats", wrap);
    return TextureAddressMode::Wrap;
}

MapData ReadSampler(LoadContext& context, const Sampler& sampler, const Place& place) {
    const std::uint32_t min = sampler.MinFilter;
    const bool isMinKnown =
        min == Unset || min == Nearest || min == Bilinear || (min >= NearestMipmapNearest && min <= LinearMipmapLinear);
    if (!isMinKnown || (sampler.MagFilter != Unset && sampler.MagFilter != Nearest && sampler.MagFilter != Bilinear)) {
        context.Warn("sampler-repaired", place, "a filter is not one that glTF allows; it is linear");
    }

    const bool isMinPoint = min == Nearest || min == NearestMipmapNearest || min == NearestMipmapLinear;
    const bool isMipPoint = min == Nearest || min == NearestMipmapNearest || min == LinearMipmapNearest;
    return {.Filter = FiltersByPointMinMagMip[isMinPoint][sampler.MagFilter == Nearest][isMipPoint],
            .AddressU = ReadWrap(context, sampler.WrapS, place),
            .AddressV = ReadWrap(context, sampler.WrapT, place),
            .UseMipMaps = min != Nearest && min != Bilinear};
}

/// The WebP image, unless it could not be read and there is another.
int ChooseImage(const Reading& reading, const Texture& texture, const Place& place) {
    if (texture.Source != None) reading.Context.Lookup(reading.Document.Images, texture.Source, "image", place);
    if (texture.WebpSource == None) return texture.Source;
    reading.Context.Lookup(reading.Document.Images, texture.WebpSource, "image", place);
    const bool isUnread = Get(reading.Model.Images, texture.WebpSource).Encoded.empty();
    return isUnread && texture.Source != None ? texture.Source : texture.WebpSource;
}

}  // namespace

void ReadImages(const Reading& reading, UriReader& uris) {
    for (const Image& image : reading.Document.Images) {
        reading.Model.Images.push_back(ReadImage(reading, image, uris, At("images", reading.Model.Images.size())));
    }
}

std::vector<MapData> ReadTextures(const Reading& reading) {
    const Document& document = reading.Document;
    std::vector<MapData> samplers;
    samplers.reserve(document.Samplers.size());
    for (const Sampler& sampler : document.Samplers) {
        samplers.push_back(ReadSampler(reading.Context, sampler, At("samplers", samplers.size())));
    }
    std::vector<MapData> maps;
    for (const Texture& texture : document.Textures) {
        const Place place = At("textures", maps.size());
        MapData map;
        if (texture.Sampler != None) map = reading.Context.Lookup(samplers, texture.Sampler, "sampler", place);
        map.Image = ChooseImage(reading, texture, place);
        if (map.Image == None) {
            reading.Context.Warn("image-missing", place,
                                 "it has no PNG, JPEG or WebP \"source\"; export the model with one");
            // An image that could not be read, so that the map gets the same stand-in as one whose file is missing.
            map.Image = static_cast<int>(reading.Model.Images.size());
            reading.Model.Images.push_back({place.ToString()});
        }
        maps.push_back(map);
    }
    return maps;
}

}  // namespace maquette::formats::gltf
