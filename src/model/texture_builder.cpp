#include "model/texture_builder.hpp"

#include <fmt/core.h>

#include "asset/texture_conversion.hpp"
#include "asset/texture_layout.hpp"
#include "core/access.hpp"
#include "formats/image/texture_decoding.hpp"
#include "graphics/resource_state.hpp"

namespace maquette::detail {

Texture TextureCache::Find(const std::string& file, TextureRole role) {
    const std::lock_guard lock(mutex_);
    const auto entry = textures_.find({file, role});
    return entry != textures_.end() ? Access::Wrap<Texture>(entry->second.lock()) : Texture();
}

Texture TextureCache::Add(const std::string& file, TextureRole role, const Texture& texture) {
    const std::lock_guard lock(mutex_);
    std::weak_ptr<TextureState>& entry = textures_[{file, role}];
    if (std::shared_ptr<TextureState> first = entry.lock()) return Access::Wrap<Texture>(std::move(first));
    entry = Access::Share(texture);
    return texture;
}

Texture MakeTexture(const GraphicsDevice& device, TextureData data, const Bytes& encoded, TextureRole role) {
    if (role == TextureRole::Color) {
        data = StraightenAlpha(data);
        // Only Color and DXT have an sRGB view. Floats hold linear light, and need none.
        if (!IsCompressed(data.Format) && data.Format < SurfaceFormat::Single) data = ConvertToColor(data);
    }
    const bool isPlain = role == TextureRole::Plain;
    Texture texture(
        device, data,
        {.MipMaps = !isPlain || !image_formats::IsCompiledTexture(encoded), .IsColor = role == TextureRole::Color});
    if (isPlain && data.Shape == TextureShape::Flat) {
        Access::Get(texture).Alpha = FindTextureAlpha(data);
        Access::Get(texture).Premultiplied = data.Premultiplied;
    }
    return texture;
}

TextureBuilder::TextureBuilder(const GraphicsDevice& device, const ModelData& model, const LoadOptions& options,
                               Report& report, TextureCache* cache)
    : device_(device),
      model_(model),
      limits_(options.Limits),
      report_(report),
      cache_(cache),
      cached_(model.Images.size()),
      misshapen_(model.Images.size()) {
    for (std::size_t image = 0; cache != nullptr && image < model.Images.size(); ++image) {
        if (model.Images[image].Source.empty()) continue;
        for (const TextureRole role : {TextureRole::Plain, TextureRole::Color, TextureRole::Data}) {
            const Texture texture = cache->Find(model.Images[image].Source, role);
            if (!texture) continue;
            textures_[{image, role}] = texture;
            cached_[image] = true;
        }
    }
    decoded_ = image_formats::DecodeImagesExcept(model, cached_, options, report);
}

Texture TextureBuilder::Get(int image, TextureRole role) {
    if (image < 0) return {};
    Texture& texture = textures_[{static_cast<std::size_t>(image), role}];
    if (!texture) texture = Make(static_cast<std::size_t>(image), role);
    return texture;
}

Texture2D TextureBuilder::GetFlat(int image, TextureRole role) {
    return Texture2D(GetShaped(image, role, TextureShape::Flat));
}

TextureCube TextureBuilder::GetCube(int image) {
    return TextureCube(GetShaped(image, TextureRole::Plain, TextureShape::Cube));
}

Texture TextureBuilder::GetSolid(Color color, TextureShape shape) {
    Texture& texture = solids_[{color.GetPackedValue(), shape}];
    if (texture) return texture;
    TextureData data{.Shape = shape, .Width = 1, .Height = 1};
    data.Texels = ToBytes(std::vector(static_cast<std::size_t>(data.GetFaceCount()), color));
    texture = Texture(device_, data);
    return texture;
}

Texture TextureBuilder::Make(std::size_t image, TextureRole role) {
    const ImageData& source = model_.Images[image];
    std::optional<TextureData>& data = decoded_[image];
    if (!data && cached_[image]) data = DecodeTexture(source.Encoded, source.Name, limits_);
    if (!data) return {};
    const Texture texture = MakeTexture(device_, *data, source.Encoded, role);
    return cache_ != nullptr && !source.Source.empty() ? cache_->Add(source.Source, role, texture) : texture;
}

Texture TextureBuilder::GetShaped(int image, TextureRole role, TextureShape shape) {
    Texture texture = Get(image, role);
    if (!texture || GetShape(texture) == shape) return texture;
    const auto index = static_cast<std::size_t>(image);
    if (!misshapen_[index]) {
        report_.Add(Severity::Warning, "texture-shape-differs", model_.Images[index].Name,
                    fmt::format("it is a {} where a material needs a {}; a neutral stand-in is used",
                                GetTypeName(GetShape(texture)), GetTypeName(shape)));
    }
    misshapen_[index] = true;
    return {};
}

}  // namespace maquette::detail
