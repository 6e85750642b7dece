#include "maquette/graphics/render_targets.hpp"

#include "graphics/device_state.hpp"
#include "graphics/resource_state.hpp"
#include "graphics/texel_layout.hpp"

namespace maquette {
namespace {

const Texture& CheckTarget(const Texture& texture) {
    if (texture && !detail::Access::Get(texture).Target)
        throw InvalidOperationException("The texture is not a render target.");
    return texture;
}

int ToXnaSampleCount(const detail::TargetState& target) { return target.SampleCount > 1 ? target.SampleCount : 0; }

}  // namespace

std::shared_ptr<detail::TextureState> detail::CreateTarget(const std::shared_ptr<backend::Backend>& owner,
                                                           backend::ImageDescription description, bool mipMap,
                                                           DepthFormat depthFormat, int preferredSamples,
                                                           RenderTargetUsage usage) {
    if (IsCompressed(description.Format)) throw ArgumentException("A render target cannot be DXT.");
    if (depthFormat > DepthFormat::Depth24Stencil8) throw ArgumentException("The depth format is unknown.");
    description.Use = backend::ImageUse::SampledTarget;
    auto texture = CreateTexture(owner, description, mipMap);
    // If the GPU cannot do this, say so now: otherwise the target could be set but never left.
    if (texture->Image->Description.Levels > 1) owner->GenerateMipMaps(texture->Image);

    TargetState target{.DepthStencilFormat = depthFormat,
                       .SampleCount = owner->GetSampleCount(description.Format, depthFormat, preferredSamples),
                       .Usage = usage};
    backend::ImageDescription attachment{.Format = description.Format,
                                         .Width = description.Width,
                                         .Height = description.Height,
                                         .Samples = target.SampleCount};
    attachment.Use = backend::ImageUse::ColorSamples;
    for (int face = 0; target.SampleCount > 1 && face < description.GetFaceCount(); ++face) {
        target.Samples.push_back(owner->CreateImage(attachment));
    }
    if (depthFormat != DepthFormat::None) {
        attachment.Use = backend::ImageUse::Depth;
        attachment.DepthStencilFormat = depthFormat;
        target.Depth = owner->CreateImage(attachment);
    }
    texture->Target = std::move(target);
    return texture;
}

RenderTarget2D::RenderTarget2D(const GraphicsDevice& device, int width, int height, bool mipMap, SurfaceFormat format,
                               DepthFormat depthFormat, int preferredMultiSampleCount, RenderTargetUsage usage)
    : Texture2D(detail::CreateTarget(detail::Access::Get(device).Backend,
                                     {.Format = format, .Width = width, .Height = height}, mipMap, depthFormat,
                                     preferredMultiSampleCount, usage)) {}

RenderTarget2D::RenderTarget2D(const Texture& texture) : Texture2D(CheckTarget(texture)) {}

DepthFormat RenderTarget2D::GetDepthStencilFormat() const { return GetState().Target.value().DepthStencilFormat; }
int RenderTarget2D::GetMultiSampleCount() const { return ToXnaSampleCount(GetState().Target.value()); }
RenderTargetUsage RenderTarget2D::GetRenderTargetUsage() const { return GetState().Target.value().Usage; }

RenderTargetCube::RenderTargetCube(const GraphicsDevice& device, int size, bool mipMap, SurfaceFormat format,
                                   DepthFormat depthFormat, int preferredMultiSampleCount, RenderTargetUsage usage)
    : TextureCube(
          detail::CreateTarget(detail::Access::Get(device).Backend,
                               {.Kind = backend::TextureKind::Cube, .Format = format, .Width = size, .Height = size},
                               mipMap, depthFormat, preferredMultiSampleCount, usage)) {}

RenderTargetCube::RenderTargetCube(const Texture& texture) : TextureCube(CheckTarget(texture)) {}

DepthFormat RenderTargetCube::GetDepthStencilFormat() const { return GetState().Target.value().DepthStencilFormat; }
int RenderTargetCube::GetMultiSampleCount() const { return ToXnaSampleCount(GetState().Target.value()); }
RenderTargetUsage RenderTargetCube::GetRenderTargetUsage() const { return GetState().Target.value().Usage; }

}  // namespace maquette
