#pragma once

#include <cstddef>
#include <initializer_list>
#include <memory>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "maquette/core/handle.hpp"
#include "maquette/graphics/buffers.hpp"
#include "maquette/graphics/device_options.hpp"
#include "maquette/graphics/recorded_command.hpp"
#include "maquette/graphics/render_states.hpp"
#include "maquette/graphics/render_targets.hpp"
#include "maquette/graphics/sampler_state.hpp"
#include "maquette/graphics/textures.hpp"
#include "maquette/graphics/viewport.hpp"

namespace maquette {

namespace detail {
class DeviceState;
}

/// What Clear clears. Join them with `|`.
enum class ClearOptions { Target = 1, DepthBuffer = 2, Stencil = 4 };

constexpr ClearOptions operator|(ClearOptions left, ClearOptions right) {
    return static_cast<ClearOptions>(static_cast<int>(left) | static_cast<int>(right));
}

/// A GPU and a back buffer, off screen or in a window.
///
/// Its methods belong to one thread at a time, the drawing thread. Resources may be made from it on any thread, keep
/// alive what they need of it, and work only with the device that made them (ArgumentException).
class GraphicsDevice : public Handle<detail::DeviceState> {
public:
    /// A slot outside these throws ArgumentOutOfRangeException.
    static constexpr int TextureSlotCount = 16;

    /// Throws GraphicsException, which says what to install if there is no Vulkan 1.3 driver.
    explicit GraphicsDevice(const GraphicsDeviceOptions& options = {});

    /// The GPU's name.
    std::string GetAdapterName() const;

    // The back buffer. It is SurfaceFormat::Color with depth and stencil, and keeps its contents until cleared.

    int GetBackBufferWidth() const;
    int GetBackBufferHeight() const;
    /// 0 without multisampling, as in XNA.
    int GetMultiSampleCount() const;
    /// Replaces the back buffer with a cleared one, and resets the viewport. A window's does this by itself.
    void ResizeBackBuffer(int width, int height);
    /// Whether Present waits for the display. Off screen it does nothing.
    void SetVSync(bool enabled);
    /// Waits for what was drawn, and copies its rows from the top. Throws ArgumentException unless `pixels` is exactly
    /// the size of the back buffer, or of the rectangle.
    void GetBackBufferData(std::span<Color> pixels);
    void GetBackBufferData(const Rectangle& rectangle, std::span<Color> pixels);
    /// All of those pixels, as they are, in a new image.
    Image GetBackBufferImage();

    /// Clears the whole target, whatever the viewport: colour, depth to 1 and stencil to 0.
    void Clear(Color color);
    /// Buffers that the target lacks are passed over. Throws ArgumentOutOfRangeException unless a depth that is asked
    /// for is from 0 to 1.
    void Clear(ClearOptions options, Color color, float depth, int stencil);
    void Clear(ClearOptions options, const Vector4& color, float depth, int stencil);

    /// Ends the frame: hands it to the GPU, and shows it if there is a window. Waits only while two earlier frames are
    /// unfinished, or for vertical sync. Throws InvalidOperationException while a render target is set.
    void Present();

    // State. Setting a target resets the viewport and the scissor rectangle to all of it. A state with a field
    // out of its range throws ArgumentException.

    /// Null sets the back buffer.
    void SetRenderTarget(std::nullptr_t);
    void SetRenderTarget(const RenderTarget2D& target);
    void SetRenderTarget(const RenderTargetCube& target, CubeMapFace face);
    /// Up to four, of one size and sample count; the first supplies the depth buffer. None sets the back buffer.
    void SetRenderTargets(std::span<const RenderTargetBinding> targets);
    void SetRenderTargets(std::initializer_list<RenderTargetBinding> targets) { SetRenderTargets(std::span(targets)); }
    std::vector<RenderTargetBinding> GetRenderTargets() const;

    Viewport GetViewport() const;
    /// Throws ArgumentException unless it has an area and lies inside the target, with depths from 0 to 1.
    void SetViewport(const Viewport& viewport);
    Rectangle GetScissorRectangle() const;
    /// Applies under RasterizerState::ScissorTestEnable. Throws ArgumentException unless it lies inside the target.
    void SetScissorRectangle(const Rectangle& rectangle);

    BlendState GetBlendState() const;
    void SetBlendState(const BlendState& state);
    DepthStencilState GetDepthStencilState() const;
    void SetDepthStencilState(const DepthStencilState& state);
    RasterizerState GetRasterizerState() const;
    void SetRasterizerState(const RasterizerState& state);
    SamplerState GetSamplerState(int slot) const;
    void SetSamplerState(int slot, const SamplerState& state);
    Texture GetTexture(int slot) const;
    /// Applying an effect's pass sets the slots that it uses. A null texture reads as opaque black.
    void SetTexture(int slot, const Texture& texture);

    /// Null unbinds. The offset is in vertices.
    void SetVertexBuffer(const VertexBuffer& buffer, int vertexOffset = 0);
    void SetVertexBuffers(std::span<const VertexBufferBinding> bindings);
    void SetVertexBuffers(std::initializer_list<VertexBufferBinding> bindings) {
        SetVertexBuffers(std::span(bindings));
    }
    std::vector<VertexBufferBinding> GetVertexBuffers() const;
    IndexBuffer GetIndices() const;
    void SetIndices(const IndexBuffer& buffer);

    // Draws, with the effect pass that was applied last. Without a pass, a buffer, or a vertex element that the effect
    // needs, they throw InvalidOperationException. A range outside a buffer throws ArgumentOutOfRangeException.

    void DrawPrimitives(PrimitiveType type, int startVertex, int primitiveCount);
    /// `baseVertex` is added to each index. The indices lie in [minVertexIndex, minVertexIndex + numVertices).
    void DrawIndexedPrimitives(PrimitiveType type, int baseVertex, int minVertexIndex, int numVertices, int startIndex,
                               int primitiveCount);
    void DrawInstancedPrimitives(PrimitiveType type, int baseVertex, int minVertexIndex, int numVertices,
                                 int startIndex, int primitiveCount, int instanceCount);

    /// Draws from the program's own memory, which may change as soon as the call returns.
    template <PlainArray Vertices>
    void DrawUserPrimitives(
        PrimitiveType type, const Vertices& vertices, int vertexOffset, int primitiveCount,
        const VertexDeclaration& declaration = detail::ElementOf<Vertices>::GetVertexDeclaration()) {
        DrawUser(type, detail::BytesOf(vertices), declaration, vertexOffset, primitiveCount);
    }
    template <PlainArray Vertices, PlainArray Indices>
    void DrawUserIndexedPrimitives(
        PrimitiveType type, const Vertices& vertices, int vertexOffset, int numVertices, const Indices& indices,
        int indexOffset, int primitiveCount,
        const VertexDeclaration& declaration = detail::ElementOf<Vertices>::GetVertexDeclaration()) {
        DrawUserIndexed(type, detail::BytesOf(vertices), declaration, vertexOffset, numVertices,
                        detail::BytesOf(indices), IndexElementSizeOf<detail::ElementOf<Indices>>, indexOffset,
                        primitiveCount);
    }

    /// The commands since the last Present. Throws InvalidOperationException unless the back end is Recording.
    std::vector<RecordedCommand> GetRecordedCommands() const;

private:
    friend class detail::DeviceState;
    explicit GraphicsDevice(std::shared_ptr<detail::DeviceState> state) : Handle(std::move(state)) {}

    void DrawUser(PrimitiveType type, std::span<const std::byte> vertices, const VertexDeclaration& declaration,
                  int vertexOffset, int primitiveCount);
    void DrawUserIndexed(PrimitiveType type, std::span<const std::byte> vertices, const VertexDeclaration& declaration,
                         int vertexOffset, int numVertices, std::span<const std::byte> indices,
                         IndexElementSize indexSize, int indexOffset, int primitiveCount);

    // Shared by the program's copies but not by the library's, so that the window is let go of with the former.
    std::shared_ptr<void> windowLease_;
};

}  // namespace maquette
