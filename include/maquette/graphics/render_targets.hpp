#pragma once

#include <utility>

#include "maquette/graphics/textures.hpp"

namespace maquette {

enum class RenderTargetUsage {
    DiscardContents,   ///< Cleared to transparent black each time that it is set.
    PreserveContents,  ///< Keeps its colour, depth and stencil.
    PlatformContents,  ///< The same as PreserveContents.
};

/// A texture that can be drawn to. Its samples are resolved, and its mip maps made, when another target is set.
/// It gets the largest sample count that the GPU has, up to the one preferred. Its SetData belongs to the drawing
/// thread. While it is set on the device, SetData and GetData throw InvalidOperationException. A DXT format throws
/// ArgumentException.
class RenderTarget2D : public Texture2D {
public:
    RenderTarget2D() = default;
    RenderTarget2D(const GraphicsDevice& device, int width, int height, bool mipMap = false,
                   SurfaceFormat format = SurfaceFormat::Color, DepthFormat depthFormat = DepthFormat::None,
                   int preferredMultiSampleCount = 0, RenderTargetUsage usage = RenderTargetUsage::DiscardContents);
    /// A cast. Throws InvalidOperationException if the texture is of another kind; null stays null.
    explicit RenderTarget2D(const Texture& texture);

    DepthFormat GetDepthStencilFormat() const;
    /// 0 without multisampling, as in XNA.
    int GetMultiSampleCount() const;
    RenderTargetUsage GetRenderTargetUsage() const;
};

/// A cube texture whose faces can be drawn to, like a RenderTarget2D. The faces share one depth buffer.
class RenderTargetCube : public TextureCube {
public:
    RenderTargetCube() = default;
    RenderTargetCube(const GraphicsDevice& device, int size, bool mipMap = false,
                     SurfaceFormat format = SurfaceFormat::Color, DepthFormat depthFormat = DepthFormat::None,
                     int preferredMultiSampleCount = 0, RenderTargetUsage usage = RenderTargetUsage::DiscardContents);
    /// A cast. Throws InvalidOperationException if the texture is of another kind; null stays null.
    explicit RenderTargetCube(const Texture& texture);

    DepthFormat GetDepthStencilFormat() const;
    /// 0 without multisampling, as in XNA.
    int GetMultiSampleCount() const;
    RenderTargetUsage GetRenderTargetUsage() const;
};

/// A 2D target, or one face of a cube.
class RenderTargetBinding {
public:
    RenderTargetBinding(RenderTarget2D target) : target_(std::move(target)) {}
    RenderTargetBinding(RenderTargetCube target, CubeMapFace face) : target_(std::move(target)), face_(face) {}

    const Texture& GetRenderTarget() const { return target_; }
    CubeMapFace GetCubeMapFace() const { return face_; }

private:
    Texture target_;
    CubeMapFace face_ = CubeMapFace::PositiveX;
};

}  // namespace maquette
