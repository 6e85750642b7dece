#pragma once

// What the buffer and texture handles share. They hold the back end and not the device, because the device holds the
// ones that are bound to it.

#include <memory>
#include <optional>

#include "asset/texture_conversion.hpp"
#include "graphics/backend.hpp"
#include "maquette/graphics/render_targets.hpp"

namespace maquette::detail {

class IndexMirror;

struct BufferState {
    std::shared_ptr<backend::Backend> Backend;
    std::shared_ptr<backend::Buffer> Buffer;
    std::size_t Size = 0;
    int ElementCount = 0;
    std::uint64_t Writes = 0;  ///< Counts them, so that what was made from it can tell if it is current.
    std::optional<VertexDeclaration> Declaration;  ///< A vertex buffer's.
    IndexElementSize IndexSize = IndexElementSize::SixteenBits;
    std::shared_ptr<IndexMirror> Mirror;  ///< An index buffer's.
};

/// What a texture that can be drawn to has besides its texels.
struct TargetState {
    std::vector<std::shared_ptr<backend::Image>> Samples;  ///< One for each face, if it is multisampled.
    std::shared_ptr<backend::Image> Depth;
    DepthFormat DepthStencilFormat = DepthFormat::None;
    int SampleCount = 1;
    RenderTargetUsage Usage = RenderTargetUsage::DiscardContents;
    unsigned ClearedFaces = 0;  ///< A bit for each face whose samples have had their first clear.
    bool DepthCleared = false;
    bool IsSet = false;
};

struct TextureState {
    std::shared_ptr<backend::Backend> Backend;
    std::shared_ptr<backend::Image> Image;
    std::optional<TargetState> Target;
    // What a texture that was loaded for the stock effects held then. Any other counts as opaque.
    TextureAlpha Alpha = TextureAlpha::Opaque;
    bool Premultiplied = true;
};

TextureShape GetShape(const Texture& texture);
backend::TextureKind ToKind(TextureShape shape);
/// Such as "TextureCube".
const char* GetTypeName(TextureShape shape);

/// A texture of zeros. Checks the description's size and format.
std::shared_ptr<TextureState> CreateTexture(const std::shared_ptr<backend::Backend>& owner,
                                            backend::ImageDescription description, bool mipMap);

std::shared_ptr<TextureState> CreateTarget(const std::shared_ptr<backend::Backend>& owner,
                                           backend::ImageDescription description, bool mipMap, DepthFormat depthFormat,
                                           int preferredSamples, RenderTargetUsage usage);

/// Checks a region and the size of its data, and returns it with the box filled in.
backend::ImageRegion CheckRegion(const backend::ImageDescription& image, int face, int level,
                                 const std::optional<TextureBox>& box, std::size_t byteCount);

}  // namespace maquette::detail
