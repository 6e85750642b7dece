#include "formats/gltf/materials.hpp"

#include <algorithm>
#include <utility>

#include "formats/text.hpp"
#include "maquette/formats/image_codec.hpp"

namespace maquette::formats::gltf {
namespace {

constexpr std::array<std::string_view, PbrMapCount> MapNames{"pbrMetallicRoughness.baseColorTexture",
                                                             "pbrMetallicRoughness.metallicRoughnessTexture",
                                                             "normalTexture", "occlusionTexture", "emissiveTexture"};

enum GlConstant : std::uint32_t {
    Unset = 0,
    Nearest = 9728,
    Bilinear = 9729,
    NearestMipmapNearest = 9984,
    LinearMipmapNearest = 9985,
    NearestMipmapLinear = 9986,
    LinearMipmapLinear = 9987,
    Repeat = 10497,
    ClampToEdge = 33071,
    MirroredRepeat = 33648,
};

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
        if (failure.GetCode() == "limit-exceeded") throw;
        const bool isAbsent = failure.GetCode() == "file-not-found";
        reading.Context.Warn(failure.GetCode() == "outside-root" ? "image-outside-root" : "image-missing", place,
                             "{}{}; a neutral stand-in is used", failure.GetCause(),
                             isAbsent ? "; put the image there, relative to the model, or correct the URI" : "");
        return {.File = IsDataUri(image.Uri) ? "" : image.Uri.Text};
    }
}

ImageData ReadImage(const Reading& reading, const Image& image, UriReader& uris, const Place& place) {
    Resource resource = OpenImage(reading, image, uris, place);
    const std::string declared = image.MimeType.empty() ? resource.MediaType : ToLower(image.MimeType);
    const std::string_view actual = DetectImageType(resource.Data);
    if (declared.starts_with("image/") && !actual.empty() && declared != actual) {
        reading.Context.Warn("image-type-differs", place, "it is declared {}, but is {} and is decoded as that",
                             Quote(declared), actual);
    }
    return {resource.File.empty() ? place.ToString() : std::move(resource.File), std::move(resource.Data)};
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

    using enum TextureFilter;
    constexpr TextureFilter byPointMinMagMip[2][2][2] = {
        {{Linear, LinearMipPoint}, {MinLinearMagPointMipLinear, MinLinearMagPointMipPoint}},
        {{MinPointMagLinearMipLinear, MinPointMagLinearMipPoint}, {PointMipLinear, Point}}};
    const bool isMinPoint = min == Nearest || min == NearestMipmapNearest || min == NearestMipmapLinear;
    const bool isMipPoint = min == Nearest || min == NearestMipmapNearest || min == LinearMipmapNearest;
    return {.Filter = byPointMinMagMip[isMinPoint][sampler.MagFilter == Nearest][isMipPoint],
            .AddressU = ReadWrap(context, sampler.WrapS, place),
            .AddressV = ReadWrap(context, sampler.WrapT, place),
            .UseMipMaps = min != Nearest && min != Bilinear};
}

/// Each texture as a map that lacks only its UV set.
std::vector<MapData> ReadTextures(const Reading& reading) {
    const Document& document = reading.Document;
    std::vector<MapData> samplers;
    for (const Sampler& sampler : document.Samplers) {
        samplers.push_back(ReadSampler(reading.Context, sampler, At("samplers", samplers.size())));
    }
    std::vector<MapData> maps;
    for (const Texture& texture : document.Textures) {
        const Place place = At("textures", maps.size());
        MapData map;
        if (texture.Sampler != None) map = reading.Context.Lookup(samplers, texture.Sampler, "sampler", place);
        map.Image = texture.Source;
        if (texture.Source == None) {
            reading.Context.Warn("image-missing", place, "it has no PNG or JPEG \"source\"; export the model with one");
            // An image that could not be read, so that the map gets the same stand-in as one whose file is missing.
            map.Image = static_cast<int>(reading.Model.Images.size());
            reading.Model.Images.push_back({place.ToString()});
        } else {
            reading.Context.Lookup(document.Images, texture.Source, "image", place);
        }
        maps.push_back(map);
    }
    return maps;
}

PbrMaterial ClampFactors(LoadContext& context, PbrMaterial pbr, const Place& place) {
    bool isRepaired = false;
    for (float* factor : {&pbr.Metallic, &pbr.Roughness, &pbr.OcclusionStrength, &pbr.BaseColor.W}) {
        isRepaired |= *factor < 0 || *factor > 1;
        *factor = std::clamp(*factor, 0.0F, 1.0F);
    }
    // A colour above 1 is out of range too, but it is how some exporters brighten, and it draws as they meant.
    for (float* factor :
         {&pbr.BaseColor.X, &pbr.BaseColor.Y, &pbr.BaseColor.Z, &pbr.Emissive.X, &pbr.Emissive.Y, &pbr.Emissive.Z}) {
        isRepaired |= *factor < 0;
        *factor = std::max(*factor, 0.0F);
    }
    if (isRepaired) context.Warn("material-repaired", place, "a factor is outside 0 to 1; it was clamped");
    return pbr;
}

/// TEXCOORD_0 and TEXCOORD_1 keep their places, and a later set takes a place that no map uses.
UvSources AssignUvSets(LoadContext& context, const Material& source, MaterialData& material, const Place& place) {
    UvSources sources{None, None};
    for (const bool isLater : {false, true}) {
        for (std::size_t i = 0; i < PbrMapCount; ++i) {
            const int set = source.Maps[i].TexCoord;
            if (material.Maps[i].Image == None || (set > 1) != isLater) continue;
            auto* slot = isLater ? std::find(sources.begin(), sources.end(), set) : &Get(sources, set);
            if (slot == sources.end()) slot = std::find(sources.begin(), sources.end(), None);
            if (slot == sources.end()) {
                context.Warn("uv-set-dropped", place.With(MapNames[i]),
                             "a material can use two UV sets; this map uses TEXCOORD_{} in place of TEXCOORD_{}",
                             sources[0], set);
                continue;
            }
            *slot = set;
            material.Maps[i].TextureCoordinate = static_cast<int>(slot - sources.begin());
        }
    }
    return {sources[0] == None ? 0 : sources[0], sources[1] == None ? 1 : sources[1]};
}

}  // namespace

void ReadImages(const Reading& reading, UriReader& uris) {
    for (const Image& image : reading.Document.Images) {
        reading.Model.Images.push_back(ReadImage(reading, image, uris, At("images", reading.Model.Images.size())));
    }
}

std::vector<UvSources> ReadMaterials(const Reading& reading) {
    const std::vector<MapData> textures = ReadTextures(reading);
    std::vector<UvSources> uvSources;
    reading.Model.Materials.reserve(reading.Document.Materials.size() + 1);
    for (const Material& source : reading.Document.Materials) {
        const Place place = At("materials", uvSources.size());
        MaterialData material{source.Name, ClampFactors(reading.Context, source.Pbr, place)};
        for (std::size_t i = 0; i < PbrMapCount; ++i) {
            if (source.Maps[i].Index == None) continue;
            material.Maps[i] =
                reading.Context.Lookup(textures, source.Maps[i].Index, "texture", place.With(MapNames[i]));
        }
        uvSources.push_back(AssignUvSets(reading.Context, source, material, place));
        reading.Model.Materials.push_back(std::move(material));
    }
    return uvSources;
}

}  // namespace maquette::formats::gltf
