// GraphicsDevice's back buffer, targets and states. Its draws are in graphics_device_draw.cpp.

#include "maquette/graphics/graphics_device.hpp"

#include <fmt/core.h>

#include "graphics/device_state.hpp"
#include "graphics/recording/recording_backend.hpp"
#include "graphics/state_checks.hpp"

namespace maquette {
namespace {

using detail::Access;
using detail::DeviceState;

struct WindowLease {
    explicit WindowLease(std::shared_ptr<backend::Backend> owner) : Owner(std::move(owner)) {}
    WindowLease(const WindowLease&) = delete;
    WindowLease& operator=(const WindowLease&) = delete;
    ~WindowLease() { Owner->ReleaseWindow(); }

    std::shared_ptr<backend::Backend> Owner;
};

std::size_t CheckSlot(int slot) {
    if (slot < 0 || slot >= GraphicsDevice::TextureSlotCount) {
        throw ArgumentOutOfRangeException(
            fmt::format("There is no texture slot {}: there are {}.", slot, GraphicsDevice::TextureSlotCount));
    }
    return static_cast<std::size_t>(slot);
}

void CheckInside(const Rectangle& area, const Rectangle& target, std::string_view noun) {
    if (area.X < 0 || area.Y < 0 || area.Width < 0 || area.Height < 0 || area.Width > target.Width - area.X ||
        area.Height > target.Height - area.Y) {
        throw ArgumentException(
            fmt::format("The {} {} lies outside {} x {} pixels.", noun, area.ToString(), target.Width, target.Height));
    }
}

bool IsFraction(float value) { return value >= 0 && value <= 1; }

}  // namespace

GraphicsDevice::GraphicsDevice(const GraphicsDeviceOptions& options) : Handle(std::make_shared<DeviceState>(options)) {
    if (options.Surface) windowLease_ = std::make_shared<WindowLease>(GetState().Backend);
}

std::string GraphicsDevice::GetAdapterName() const { return GetState().Backend->GetAdapterName(); }

int GraphicsDevice::GetBackBufferWidth() const { return GetState().Targets.GetBackBuffer().Image->Description.Width; }

int GraphicsDevice::GetBackBufferHeight() const { return GetState().Targets.GetBackBuffer().Image->Description.Height; }

int GraphicsDevice::GetMultiSampleCount() const {
    const int samples = GetState().Targets.GetBackBuffer().Target->SampleCount;
    return samples > 1 ? samples : 0;
}

void GraphicsDevice::ResizeBackBuffer(int width, int height) {
    DeviceState& state = GetState();
    state.Targets.ResizeBackBuffer({width, height});
    if (state.Targets.IsBackBufferSet()) state.ResetViewport();
}

void GraphicsDevice::SetVSync(bool enabled) { GetState().Backend->SetVSync(enabled); }

void GraphicsDevice::GetBackBufferData(std::span<Color> pixels) {
    GetBackBufferData({0, 0, GetBackBufferWidth(), GetBackBufferHeight()}, pixels);
}

void GraphicsDevice::GetBackBufferData(const Rectangle& rectangle, std::span<Color> pixels) {
    DeviceState& state = GetState();
    CheckInside(rectangle, {0, 0, GetBackBufferWidth(), GetBackBufferHeight()}, "rectangle");
    const TextureBox box{rectangle.X, rectangle.Y, rectangle.X + rectangle.Width, rectangle.Y + rectangle.Height};
    const backend::ImageRegion region =
        detail::CheckRegion(state.Targets.GetBackBuffer().Image->Description, 0, 0, box, pixels.size_bytes());
    state.Backend->ReadImage(state.Targets.ResolveBackBuffer(), region, std::as_writable_bytes(pixels));
}

Image GraphicsDevice::GetBackBufferImage() {
    Image image{GetBackBufferWidth(), GetBackBufferHeight()};
    image.Pixels.resize(static_cast<std::size_t>(image.Width) * static_cast<std::size_t>(image.Height));
    GetBackBufferData(image.Pixels);
    return image;
}

void GraphicsDevice::Clear(Color color) {
    Clear(ClearOptions::Target | ClearOptions::DepthBuffer | ClearOptions::Stencil, color, 1, 0);
}

void GraphicsDevice::Clear(ClearOptions options, Color color, float depth, int stencil) {
    Clear(options, color.ToVector4(), depth, stencil);
}

void GraphicsDevice::Clear(ClearOptions options, const Vector4& color, float depth, int stencil) {
    const auto has = [options](ClearOptions option) { return (options | option) == options; };
    backend::ClearValues values;
    if (has(ClearOptions::Target)) values.Color = color;
    if (has(ClearOptions::Stencil)) values.Stencil = static_cast<std::uint32_t>(stencil);
    if (has(ClearOptions::DepthBuffer)) {
        if (!IsFraction(depth)) throw ArgumentOutOfRangeException(fmt::format("A depth is 0 to 1, not {}.", depth));
        values.Depth = depth;
    }
    GetState().Targets.Clear(values);
}

void GraphicsDevice::Present() {
    DeviceState& state = GetState();
    if (!state.Targets.IsBackBufferSet()) {
        throw InvalidOperationException("Present cannot be called while a render target is set.");
    }
    // Off screen nothing shows the picture, so it is resolved only if it is read.
    state.Backend->Present(state.Backend->HasWindow() ? state.Targets.ResolveBackBuffer()
                                                      : *state.Targets.GetBackBuffer().Image);
    const std::optional<Point> size = state.Backend->GetWindowSize();
    if (size && *size != Point(GetBackBufferWidth(), GetBackBufferHeight())) ResizeBackBuffer(size->X, size->Y);
}

void GraphicsDevice::SetRenderTarget(std::nullptr_t) { SetRenderTargets({}); }

void GraphicsDevice::SetRenderTarget(const RenderTarget2D& target) {
    const RenderTargetBinding binding(target);
    SetRenderTargets({&binding, target ? 1U : 0U});
}

void GraphicsDevice::SetRenderTarget(const RenderTargetCube& target, CubeMapFace face) {
    const RenderTargetBinding binding(target, face);
    SetRenderTargets({&binding, target ? 1U : 0U});
}

void GraphicsDevice::SetRenderTargets(std::span<const RenderTargetBinding> targets) {
    GetState().Targets.Set(targets);
    GetState().ResetViewport();
}

std::vector<RenderTargetBinding> GraphicsDevice::GetRenderTargets() const { return GetState().Targets.Get(); }

Viewport GraphicsDevice::GetViewport() const { return GetState().States.Viewport; }

void GraphicsDevice::SetViewport(const Viewport& viewport) {
    CheckInside(viewport.GetBounds(), GetState().Targets.GetBounds(), "viewport");
    if (viewport.Width == 0 || viewport.Height == 0) throw ArgumentException("The viewport is empty.");
    if (!IsFraction(viewport.MinDepth) || !IsFraction(viewport.MaxDepth)) {
        throw ArgumentException("A viewport's depths are 0 to 1.");
    }
    GetState().States.Viewport = viewport;
}

Rectangle GraphicsDevice::GetScissorRectangle() const { return GetState().States.Scissor; }

void GraphicsDevice::SetScissorRectangle(const Rectangle& rectangle) {
    CheckInside(rectangle, GetState().Targets.GetBounds(), "scissor rectangle");
    GetState().States.Scissor = rectangle;
}

BlendState GraphicsDevice::GetBlendState() const { return GetState().States.Blend; }

void GraphicsDevice::SetBlendState(const BlendState& state) { GetState().States.Blend = detail::Checked(state); }

DepthStencilState GraphicsDevice::GetDepthStencilState() const { return GetState().States.DepthStencil; }

void GraphicsDevice::SetDepthStencilState(const DepthStencilState& state) {
    GetState().States.DepthStencil = detail::Checked(state);
}

RasterizerState GraphicsDevice::GetRasterizerState() const { return GetState().States.Rasterizer; }

void GraphicsDevice::SetRasterizerState(const RasterizerState& state) {
    GetState().States.Rasterizer = detail::Checked(state);
}

SamplerState GraphicsDevice::GetSamplerState(int slot) const { return GetState().Samplers[CheckSlot(slot)]; }

void GraphicsDevice::SetSamplerState(int slot, const SamplerState& state) {
    GetState().Samplers[CheckSlot(slot)] = detail::Checked(state);
}

Texture GraphicsDevice::GetTexture(int slot) const { return GetState().Textures[CheckSlot(slot)]; }

void GraphicsDevice::SetTexture(int slot, const Texture& texture) {
    if (texture) GetState().CheckOwns(Access::Get(texture).Backend, "texture");
    GetState().Textures[CheckSlot(slot)] = texture;
}

std::vector<RecordedCommand> GraphicsDevice::GetRecordedCommands() const {
    const auto* recording = dynamic_cast<const backend::RecordingBackend*>(GetState().Backend.get());
    if (recording == nullptr) throw InvalidOperationException("Only GraphicsBackend::Recording keeps its commands.");
    return recording->GetCommands();
}

}  // namespace maquette
