#pragma once

#include <filesystem>
#include <optional>

#include "maquette/scene/debug_lines.hpp"
#include "session.hpp"

namespace maquette::viewer {

/// The session's scene and overlays, in a texture. It is drawn only when it would differ, so the panels stay quick
/// however slow the model is.
class Picture {
public:
    explicit Picture(const GraphicsDevice& device) : device_(device), lines_(device) {}

    /// Returns whether it drew. The session must have a stage. What cannot be drawn becomes the session's Problem.
    bool Refresh(Session& session);
    /// Null before the first Refresh.
    const Texture2D& GetTexture() const { return target_; }

    /// Writes it to `folder` as NAME-001.png, or with the first number that is free, and returns the path.
    /// Throws Exception.
    std::filesystem::path Save(const std::filesystem::path& folder, const std::string& name) const;

private:
    struct Contents {
        Settings Look;
        viewer::Lens Lens;
        Selection Selected;
        int Revision = 0;

        bool operator==(const Contents&) const = default;
    };

    void DrawGrid(const Stage& stage, const Lens& lens);
    void DrawOverlays(Session& session, const Lens& lens);

    GraphicsDevice device_;
    DebugLines lines_;
    RenderTarget2D target_;
    std::optional<Contents> drawn_;
};

}  // namespace maquette::viewer
