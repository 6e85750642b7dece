#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <utility>

#include "maquette/asset/image.hpp"
#include "maquette/asset/surface_format.hpp"
#include "maquette/asset/texture_data.hpp"
#include "maquette/core/handle.hpp"
#include "maquette/graphics/plain_array.hpp"
#include "maquette/math/rectangle.hpp"

namespace maquette {

class GraphicsDevice;

namespace detail {
struct TextureState;
}

/// A block of texels. Right, Bottom and Back are just outside it.
struct TextureBox {
    int Left = 0;
    int Top = 0;
    int Right = 0;
    int Bottom = 0;
    int Front = 0;
    int Back = 1;
};

struct ImageTextureOptions {
    bool MipMaps = true;  ///< Whether to generate them, where there are none.
    /// Whether the texels are sRGB colours, whose mip maps are averaged as light. False for normals and other data.
    bool IsColor = true;
};

/// Texels on the GPU, which start as zeros.
///
/// Creating, releasing and SetData are safe on any thread, and never wait for the GPU. GetData does wait, and belongs
/// to the drawing thread. Data is rows from the top, and must be exactly the size of its region, or ArgumentException
/// is thrown; a DXT region starts and ends on a block or an edge. A size or format that the GPU lacks throws
/// GraphicsException.
class Texture : public Handle<detail::TextureState> {
public:
    Texture() = default;
    /// A Texture2D, Texture3D or TextureCube, by the data's shape: cast it. It keeps the stored format and mip maps,
    /// except that DXT becomes Color on a GPU that lacks it. DXT gets no generated mip maps.
    /// Throws ArgumentException if the data makes no texture.
    Texture(const GraphicsDevice& device, const TextureData& data, const ImageTextureOptions& options = {});

    SurfaceFormat GetFormat() const;
    int GetLevelCount() const;

    /// Makes each smaller level from level 0, on the GPU. Throws InvalidOperationException for DXT formats.
    void GenerateMipMaps();

protected:
    using Handle::Handle;

    void Write(int face, int level, const std::optional<TextureBox>& box, std::span<const std::byte> bytes);
    void Read(int face, int level, const std::optional<TextureBox>& box, std::span<std::byte> bytes) const;
    static std::optional<TextureBox> ToBox(const std::optional<Rectangle>& rectangle);
};

/// Sizes are in texels, and throw ArgumentOutOfRangeException unless positive. `mipMap` gives it every level down to
/// one texel. Without a region, SetData and GetData take the whole level.
class Texture2D : public Texture {
public:
    Texture2D() = default;
    Texture2D(const GraphicsDevice& device, int width, int height, bool mipMap = false,
              SurfaceFormat format = SurfaceFormat::Color);
    Texture2D(const GraphicsDevice& device, const Image& image, const ImageTextureOptions& options = {});
    /// A cast. Throws InvalidOperationException if the texture is of another kind; null stays null.
    explicit Texture2D(const Texture& texture);

    int GetWidth() const;
    int GetHeight() const;
    Rectangle GetBounds() const { return {0, 0, GetWidth(), GetHeight()}; }

    template <PlainArray Array>
    void SetData(const Array& data) {
        SetData(0, std::nullopt, data);
    }
    template <PlainArray Array>
    void SetData(int level, const std::optional<Rectangle>& rectangle, const Array& data) {
        Write(0, level, ToBox(rectangle), detail::BytesOf(data));
    }
    template <PlainArray Array>
    void GetData(Array&& data) const {
        GetData(0, std::nullopt, data);
    }
    template <PlainArray Array>
    void GetData(int level, const std::optional<Rectangle>& rectangle, Array&& data) const {
        Read(0, level, ToBox(rectangle), detail::WritableBytesOf(data));
    }

protected:
    explicit Texture2D(std::shared_ptr<detail::TextureState> state) : Texture(std::move(state)) {}
};

/// A volume, used like a Texture2D. Its data is slices from the front.
class Texture3D : public Texture {
public:
    Texture3D() = default;
    Texture3D(const GraphicsDevice& device, int width, int height, int depth, bool mipMap = false,
              SurfaceFormat format = SurfaceFormat::Color);
    /// A cast. Throws InvalidOperationException if the texture is of another kind; null stays null.
    explicit Texture3D(const Texture& texture);

    int GetWidth() const;
    int GetHeight() const;
    int GetDepth() const;

    template <PlainArray Array>
    void SetData(const Array& data) {
        SetData(0, std::nullopt, data);
    }
    template <PlainArray Array>
    void SetData(int level, const std::optional<TextureBox>& box, const Array& data) {
        Write(0, level, box, detail::BytesOf(data));
    }
    template <PlainArray Array>
    void GetData(Array&& data) const {
        GetData(0, std::nullopt, data);
    }
    template <PlainArray Array>
    void GetData(int level, const std::optional<TextureBox>& box, Array&& data) const {
        Read(0, level, box, detail::WritableBytesOf(data));
    }
};

enum class CubeMapFace { PositiveX, NegativeX, PositiveY, NegativeY, PositiveZ, NegativeZ };

/// Six square faces of `size` texels a side, each used like a Texture2D.
class TextureCube : public Texture {
public:
    TextureCube() = default;
    TextureCube(const GraphicsDevice& device, int size, bool mipMap = false,
                SurfaceFormat format = SurfaceFormat::Color);
    /// A cast. Throws InvalidOperationException if the texture is of another kind; null stays null.
    explicit TextureCube(const Texture& texture);

    int GetSize() const;

    template <PlainArray Array>
    void SetData(CubeMapFace face, const Array& data) {
        SetData(face, 0, std::nullopt, data);
    }
    template <PlainArray Array>
    void SetData(CubeMapFace face, int level, const std::optional<Rectangle>& rectangle, const Array& data) {
        Write(static_cast<int>(face), level, ToBox(rectangle), detail::BytesOf(data));
    }
    template <PlainArray Array>
    void GetData(CubeMapFace face, Array&& data) const {
        GetData(face, 0, std::nullopt, data);
    }
    template <PlainArray Array>
    void GetData(CubeMapFace face, int level, const std::optional<Rectangle>& rectangle, Array&& data) const {
        Read(static_cast<int>(face), level, ToBox(rectangle), detail::WritableBytesOf(data));
    }

protected:
    explicit TextureCube(std::shared_ptr<detail::TextureState> state) : Texture(std::move(state)) {}
};

}  // namespace maquette
