#pragma once

#include <memory>
#include <span>
#include <vector>

#include "graphics/resource_state.hpp"

namespace maquette::detail {

/// The back buffer, and which targets are being drawn to: clears them when they are set, and resolves them when left.
/// A call that throws leaves the same targets set as before.
class TargetBinder {
public:
    TargetBinder(std::shared_ptr<backend::Backend> owner, Point size, int preferredSamples);
    ~TargetBinder();
    TargetBinder(const TargetBinder&) = delete;
    TargetBinder& operator=(const TargetBinder&) = delete;

    /// None means the back buffer.
    void Set(std::span<const RenderTargetBinding> targets);
    const std::vector<RenderTargetBinding>& Get() const { return targets_; }
    bool IsBackBufferSet() const { return targets_.empty(); }
    /// All of what is being drawn to.
    Rectangle GetBounds() const;
    void Clear(backend::ClearValues values);
    /// Before a draw: a change that failed halfway may have left the back end with other targets than these.
    void EnsureBound() {
        if (!isBound_) Bind();
    }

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
    /// Gives the back end any targets.
    void Send(const backend::TargetSet& set);
    void ClearIfNew(TextureState& texture, int face);
    TextureState& GetFirst() const;

    std::shared_ptr<backend::Backend> backend_;
    int preferredSamples_;
    std::shared_ptr<TextureState> backBuffer_;
    std::vector<RenderTargetBinding> targets_;
    TextureState* diverted_ = nullptr;
    bool isBound_ = false;  // Whether the back end has the targets that are set, or the diverted one.
    Vector4 clearColor_;
};

}  // namespace maquette::detail
