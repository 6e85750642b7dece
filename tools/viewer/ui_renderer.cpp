#include "ui_renderer.hpp"

#include <algorithm>
#include <cstddef>

namespace maquette::viewer {
namespace {

Rectangle ToScissor(const ImVec4& clip, const Viewport& viewport) {
    const auto limit = [](float value, int most) {
        return static_cast<int>(std::clamp(value, 0.0F, static_cast<float>(most)));
    };
    const int left = limit(clip.x, viewport.Width);
    const int top = limit(clip.y, viewport.Height);
    return {left, top, limit(clip.z, viewport.Width) - left, limit(clip.w, viewport.Height) - top};
}

}  // namespace

UiRenderer::UiRenderer(const GraphicsDevice& device) : device_(device), effect_(device) {
    effect_.SetTextureEnabled(true);
    effect_.SetVertexColorEnabled(true);
    ImGui::GetIO().BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
}

void UiRenderer::UploadFonts() {
    unsigned char* texels = nullptr;
    int width = 0;
    int height = 0;
    ImGui::GetIO().Fonts->GetTexDataAsRGBA32(&texels, &width, &height);
    font_ = Texture2D(device_, width, height);
    font_.SetData(std::span(texels, 4 * static_cast<std::size_t>(width) * static_cast<std::size_t>(height)));
}

void UiRenderer::Upload(const ImDrawData& data) {
    vertices_.clear();
    indices_.clear();
    for (const ImDrawList* list : std::span(data.CmdLists, static_cast<std::size_t>(data.CmdListsCount))) {
        vertices_.insert(vertices_.end(), list->VtxBuffer.begin(), list->VtxBuffer.end());
        indices_.insert(indices_.end(), list->IdxBuffer.begin(), list->IdxBuffer.end());
    }
    if (!vertexBuffer_ || vertexBuffer_.GetVertexCount() < data.TotalVtxCount) {
        const VertexDeclaration layout{
            {offsetof(ImDrawVert, pos), VertexElementFormat::Vector2, VertexElementUsage::Position},
            {offsetof(ImDrawVert, uv), VertexElementFormat::Vector2, VertexElementUsage::TextureCoordinate},
            {offsetof(ImDrawVert, col), VertexElementFormat::Color, VertexElementUsage::Color}};
        vertexBuffer_ = VertexBuffer(device_, layout, 2 * data.TotalVtxCount);
    }
    if (!indexBuffer_ || indexBuffer_.GetIndexCount() < data.TotalIdxCount) {
        indexBuffer_ = IndexBuffer(device_, IndexElementSizeOf<ImDrawIdx>, 2 * data.TotalIdxCount);
    }
    vertexBuffer_.SetData(vertices_, SetDataOptions::Discard);
    indexBuffer_.SetData(indices_, SetDataOptions::Discard);
}

void UiRenderer::Draw(const ImDrawData& data) {
    if (data.TotalIdxCount == 0) return;
    Upload(data);
    device_.SetVertexBuffer(vertexBuffer_);
    device_.SetIndices(indexBuffer_);
    device_.SetDepthStencilState(DepthStencilState::None);
    device_.SetRasterizerState({.CullMode = CullMode::None, .ScissorTestEnable = true});
    device_.SetSamplerState(0, SamplerState::LinearClamp);
    effect_.SetProjection(Matrix::CreateOrthographicOffCenter(0, data.DisplaySize.x, data.DisplaySize.y, 0, -1, 1));
    // A compositor may show the desktop through whatever alpha is left below 1.
    constexpr ColorWriteChannels colors =
        ColorWriteChannels::Red | ColorWriteChannels::Green | ColorWriteChannels::Blue;
    BlendState blended = BlendState::NonPremultiplied;
    blended.ColorWriteChannels = colors;

    int firstVertex = 0;
    int firstIndex = 0;
    for (const ImDrawList* list : std::span(data.CmdLists, static_cast<std::size_t>(data.CmdListsCount))) {
        for (const ImDrawCmd& command : list->CmdBuffer) {
            const Rectangle scissor = ToScissor(command.ClipRect, device_.GetViewport());
            if (scissor.Width <= 0 || scissor.Height <= 0 || command.ElemCount == 0) continue;
            const auto* picture = static_cast<const Texture2D*>(command.GetTexID());
            device_.SetScissorRectangle(scissor);
            device_.SetBlendState(picture != nullptr ? BlendState{.ColorWriteChannels = colors} : blended);
            effect_.SetTexture(picture != nullptr ? *picture : font_);
            effect_.GetCurrentTechnique().GetPasses()[0].Apply();
            const auto offset = static_cast<int>(command.VtxOffset);
            device_.DrawIndexedPrimitives(
                PrimitiveType::TriangleList, firstVertex + offset, 0, list->VtxBuffer.Size - offset,
                firstIndex + static_cast<int>(command.IdxOffset), static_cast<int>(command.ElemCount / 3));
        }
        firstVertex += list->VtxBuffer.Size;
        firstIndex += list->IdxBuffer.Size;
    }
}

}  // namespace maquette::viewer
