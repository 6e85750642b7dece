#pragma once

#include <imgui.h>

#include <vector>

#include "maquette/effects/stock_effects.hpp"

namespace maquette::viewer {

/// Draws ImGui's lists. An ImTextureID is the address of a Texture2D, which is drawn opaque, or null for the font.
class UiRenderer {
public:
    explicit UiRenderer(const GraphicsDevice& device);

    /// After ImGui's fonts have changed.
    void UploadFonts();
    void Draw(const ImDrawData& data);

private:
    void Upload(const ImDrawData& data);

    GraphicsDevice device_;
    BasicEffect effect_;
    Texture2D font_;
    VertexBuffer vertexBuffer_;
    IndexBuffer indexBuffer_;
    std::vector<ImDrawVert> vertices_;
    std::vector<ImDrawIdx> indices_;
};

}  // namespace maquette::viewer
