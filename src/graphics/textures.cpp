#include "maquette/graphics/textures.hpp"

#include <fmt/core.h>

#include <climits>
#include <vector>

#include "asset/mip_maps.hpp"
#include "asset/texture_conversion.hpp"
#include "graphics/device_state.hpp"
#include "graphics/resource_state.hpp"
#include "graphics/texel_layout.hpp"

namespace maquette {
namespace {

using backend::ImageDescription;
using backend::TextureKind;
using detail::Access;
using detail::TextureState;

std::shared_ptr<TextureState> Allocate(const std::shared_ptr<backend::Backend>& owner, ImageDescription description,
                                       bool mipMap) {
    if (description.Width <= 0 || description.Height <= 0 || description.Depth <= 0) {
        throw ArgumentOutOfRangeException(fmt::format("A texture cannot be {} x {} x {} texels.", description.Width,
                                                      description.Height, description.Depth));
    }
    if (description.Format > SurfaceFormat::HdrBlendable) throw ArgumentException("The surface format is unknown.");
    if (mipMap) description.Levels = CountLevels(description.Width, description.Height, description.Depth);
    return std::make_shared<TextureState>(TextureState{owner, owner->CreateImage(description)});
}

void WriteZeroBlocks(const TextureState& texture) {
    const ImageDescription& description = texture.Image->Description;
    const std::vector<std::byte> zeros(backend::GetByteSize(description.Format, GetLevelBox(description, 0)));
    for (int face = 0; face < description.GetFaceCount(); ++face) {
        for (int level = 0; level < description.Levels; ++level) {
            const TextureBox box = GetLevelBox(description, level);
            texture.Backend->WriteImage(texture.Image, {face, level, box},
                                        std::span(zeros).first(backend::GetByteSize(description.Format, box)));
        }
    }
}

const Texture& CheckShape(const Texture& texture, TextureShape shape) {
    if (texture && detail::GetShape(texture) != shape) {
        throw InvalidOperationException(fmt::format("The texture is not a {}.", detail::GetTypeName(shape)));
    }
    return texture;
}

const std::shared_ptr<backend::Backend>& BackendOf(const GraphicsDevice& device) { return Access::Get(device).Backend; }

std::shared_ptr<TextureState> UploadTexture(const std::shared_ptr<backend::Backend>& owner, TextureData data,
                                            const ImageTextureOptions& options) {
    if (const std::string fault = FindTextureFault(data); !fault.empty()) {
        throw ArgumentException(fmt::format("The data makes no texture: {}.", fault));
    }
    if (data.Texels.size() != GetTextureBytes(data)) {
        throw ArgumentException(
            fmt::format("The texture holds {} bytes, but the data has {}.", GetTextureBytes(data), data.Texels.size()));
    }
    // A software driver would first spend tens of milliseconds on compiling its own filter, in every process.
    if (options.MipMaps && owner->IsSoftware() && CanAddMipMaps(data)) data = AddMipMaps(data, options.IsColor);
    const bool generates = options.MipMaps && data.Levels == 1 && !IsCompressed(data.Format);
    if (IsCompressed(data.Format) && !owner->CanSample(detail::ToKind(data.Shape), data.Format))
        data = ConvertToColor(data);

    const ImageDescription description{.Kind = detail::ToKind(data.Shape),
                                       .Format = data.Format,
                                       .Width = data.Width,
                                       .Height = data.Height,
                                       .Depth = data.Depth,
                                       .Levels = data.Levels,
                                       .SrgbMipMaps = options.IsColor};
    auto texture = Allocate(owner, description, generates);
    for (int face = 0; face < data.GetFaceCount(); ++face) {
        for (int level = 0; level < data.Levels; ++level) {
            owner->WriteImage(texture->Image, {face, level, GetLevelBox(description, level)},
                              data.GetLevel(face, level));
        }
    }
    if (texture->Image->Description.Levels > data.Levels) owner->GenerateMipMaps(texture->Image);
    return texture;
}

}  // namespace

std::shared_ptr<TextureState> detail::CreateTexture(const std::shared_ptr<backend::Backend>& owner,
                                                    ImageDescription description, bool mipMap) {
    auto texture = Allocate(owner, description, mipMap);
    if (IsCompressed(description.Format)) {
        WriteZeroBlocks(*texture);
    } else {
        owner->ZeroImage(texture->Image);
    }
    return texture;
}

TextureKind detail::ToKind(TextureShape shape) {
    if (shape == TextureShape::Flat) return TextureKind::Flat;
    return shape == TextureShape::Volume ? TextureKind::Volume : TextureKind::Cube;
}

TextureShape detail::GetShape(const Texture& texture) {
    const TextureKind kind = Access::Get(texture).Image->Description.Kind;
    if (kind == TextureKind::Flat) return TextureShape::Flat;
    return kind == TextureKind::Volume ? TextureShape::Volume : TextureShape::Cube;
}

const char* detail::GetTypeName(TextureShape shape) {
    if (shape == TextureShape::Flat) return "Texture2D";
    return shape == TextureShape::Volume ? "Texture3D" : "TextureCube";
}

backend::ImageRegion detail::CheckRegion(const ImageDescription& image, int face, int level,
                                         const std::optional<TextureBox>& box, std::size_t byteCount) {
    if (face < 0 || face >= image.GetFaceCount()) throw ArgumentOutOfRangeException("The cube map face is unknown.");
    if (level < 0 || level >= image.Levels) {
        throw ArgumentOutOfRangeException(fmt::format("There is no mip level {}: there are {}.", level, image.Levels));
    }
    const TextureBox whole = GetLevelBox(image, level);
    const TextureBox part = box.value_or(whole);
    const auto fits = [](int start, int end, int limit) { return start >= 0 && start < end && end <= limit; };
    if (!fits(part.Left, part.Right, whole.Right) || !fits(part.Top, part.Bottom, whole.Bottom) ||
        !fits(part.Front, part.Back, whole.Back)) {
        throw ArgumentException(fmt::format("The region is empty, or reaches outside a level of {} x {} x {} texels.",
                                            whole.Right, whole.Bottom, whole.Back));
    }
    const int side = GetBlockSide(image.Format);
    const auto onBlocks = [side](int start, int end, int limit) {
        return start % side == 0 && (end % side == 0 || end == limit);
    };
    if (!onBlocks(part.Left, part.Right, whole.Right) || !onBlocks(part.Top, part.Bottom, whole.Bottom)) {
        throw ArgumentException("A region of a DXT texture starts and ends on a multiple of 4, or at the edge.");
    }
    const std::size_t size = backend::GetByteSize(image.Format, part);
    if (byteCount != size) {
        throw ArgumentException(fmt::format("The region holds {} bytes, but the data has {}.", size, byteCount));
    }
    return {face, level, part};
}

Texture::Texture(const GraphicsDevice& device, const TextureData& data, const ImageTextureOptions& options)
    : Handle(UploadTexture(BackendOf(device), data, options)) {}

SurfaceFormat Texture::GetFormat() const { return GetState().Image->Description.Format; }

int Texture::GetLevelCount() const { return GetState().Image->Description.Levels; }

void Texture::GenerateMipMaps() {
    if (IsCompressed(GetFormat())) {
        throw InvalidOperationException("Mip maps cannot be generated for a DXT texture: set each level's data.");
    }
    if (GetLevelCount() > 1) GetState().Backend->GenerateMipMaps(GetState().Image);
}

void Texture::Write(int face, int level, const std::optional<TextureBox>& box, std::span<const std::byte> bytes) {
    const TextureState& state = GetState();
    if (state.Target && state.Target->IsSet) {
        throw InvalidOperationException("A render target cannot be written to while it is set on the device.");
    }
    state.Backend->WriteImage(state.Image,
                              detail::CheckRegion(state.Image->Description, face, level, box, bytes.size()), bytes);
}

void Texture::Read(int face, int level, const std::optional<TextureBox>& box, std::span<std::byte> bytes) const {
    const TextureState& state = GetState();
    if (state.Target && state.Target->IsSet) {
        throw InvalidOperationException("A render target cannot be read while it is set on the device.");
    }
    state.Backend->ReadImage(*state.Image,
                             detail::CheckRegion(state.Image->Description, face, level, box, bytes.size()), bytes);
}

std::optional<TextureBox> Texture::ToBox(const std::optional<Rectangle>& rectangle) {
    if (!rectangle) return std::nullopt;
    const auto end = [](int start, int size) {
        return static_cast<int>(std::clamp<std::int64_t>(std::int64_t{start} + size, INT_MIN, INT_MAX));
    };
    return TextureBox{rectangle->X, rectangle->Y, end(rectangle->X, rectangle->Width),
                      end(rectangle->Y, rectangle->Height)};
}

Texture2D::Texture2D(const GraphicsDevice& device, int width, int height, bool mipMap, SurfaceFormat format)
    : Texture(detail::CreateTexture(BackendOf(device), {.Format = format, .Width = width, .Height = height}, mipMap)) {}

Texture2D::Texture2D(const GraphicsDevice& device, const Image& image, const ImageTextureOptions& options)
    : Texture(Allocate(BackendOf(device),
                       {.Width = image.Width, .Height = image.Height, .SrgbMipMaps = options.IsColor},
                       options.MipMaps)) {
    SetData(image.Pixels);
    GenerateMipMaps();
}

Texture2D::Texture2D(const Texture& texture) : Texture(CheckShape(texture, TextureShape::Flat)) {}

int Texture2D::GetWidth() const { return GetState().Image->Description.Width; }
int Texture2D::GetHeight() const { return GetState().Image->Description.Height; }

Texture3D::Texture3D(const GraphicsDevice& device, int width, int height, int depth, bool mipMap, SurfaceFormat format)
    : Texture(detail::CreateTexture(
          BackendOf(device),
          {.Kind = TextureKind::Volume, .Format = format, .Width = width, .Height = height, .Depth = depth}, mipMap)) {}

Texture3D::Texture3D(const Texture& texture) : Texture(CheckShape(texture, TextureShape::Volume)) {}

int Texture3D::GetWidth() const { return GetState().Image->Description.Width; }
int Texture3D::GetHeight() const { return GetState().Image->Description.Height; }
int Texture3D::GetDepth() const { return GetState().Image->Description.Depth; }

TextureCube::TextureCube(const GraphicsDevice& device, int size, bool mipMap, SurfaceFormat format)
    : Texture(detail::CreateTexture(
          BackendOf(device), {.Kind = TextureKind::Cube, .Format = format, .Width = size, .Height = size}, mipMap)) {}

TextureCube::TextureCube(const Texture& texture) : Texture(CheckShape(texture, TextureShape::Cube)) {}

int TextureCube::GetSize() const { return GetState().Image->Description.Width; }

}  // namespace maquette
