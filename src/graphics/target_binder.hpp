#pragma once

#include <memory>
#include <span>
#include <vector>

#include "graphics/resource_state.hpp"

namespace maquette::detail {

/// The back buffer, and which targets are being drawn to: clears them when they are set, and resolves them when left.
class TargetBinder {
public:
    TargetBinder(std::shared_ptr<backend::Backend> owner, Point size, int preferredSamples);
    ~TargetBinder();
    TargetBinder(const TargetBinder&) = delete;
    TargetBinder& operator=(const TargetBinder&) = delete;

    /// None means the back buffer. Changes nothing if it throws ArgumentException.
    void Set(std::span<const RenderTargetBinding> targets);
    const std::vector<RenderTargetBinding>& Get() const { return targets_; }
    bool IsBackBufferSet() const { return targets_.empty(); }
    /// All of what is being drawn to.
    Rectangle GetBounds() const;
    void Clear(backend::ClearValues values);

    /// The colour that was last cleared to since the targets were set.
    const Vector4& GetClearColor() const { return clearColor_; }

    /// Draws to `target`, cleared to `color` and the far depth, for a pass of the library's own. What was set is left
    /// as it is. `target` must have a depth buffer and one sample, and last until Resume.
    void Divert(TextureState& target, const Vector4& color);
    /// Makes that target's mip maps, and goes back to what was set.
    void Resume();

    const TextureState& GetBackBuffer() const { return *backBuffer_; }
    void ResizeBackBuffer(Point size);
    /// The back buffer's pixels, as drawn so far.
    backend::Image& ResolveBackBuffer();

private:
    void Check(std::span<const RenderTargetBinding> targets) const;
    void Leave();
    void Enter();
    void Bind();
    void ClearIfNew(TextureState& texture, int face);
    TextureState& GetFirst() const;

    std::shared_ptr<backend::Backend> backend_;
    int preferredSamples_;
    std::shared_ptr<TextureState> backBuffer_;
    std::vector<RenderTargetBinding> targets_;
    TextureState* diverted_ = nullptr;
    Vector4 clearColor_;
};

}  // namespace maquette::detail
