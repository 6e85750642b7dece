#pragma once

#include <exception>

#include "graphics/device_state.hpp"

namespace maquette::detail {

/// While it lives, draws go to a target of the library's own. The program's target, its contents and the device's
/// states are as they were afterwards.
class OffscreenPass {
public:
    /// `target` has a depth buffer and one sample. It is cleared to `color`, and the viewport is all of it.
    OffscreenPass(DeviceState& device, const RenderTarget2D& target, const Vector4& color)
        : device_(device), states_(device.States) {
        for (Texture& slot : device.Textures) {
            if (slot == target) slot = {};
        }
        device.Targets.Divert(Access::Get(target), color);
        device.ResetViewport();
    }
    OffscreenPass(const OffscreenPass&) = delete;
    OffscreenPass& operator=(const OffscreenPass&) = delete;

    /// Throws only if the GPU fails, and then not over another exception.
    ~OffscreenPass() noexcept(false) {
        device_.States = states_;
        try {
            device_.Targets.Resume();
        } catch (const GraphicsException&) {
            if (std::uncaught_exceptions() == 0) throw;
        }
    }

private:
    DeviceState& device_;
    backend::DrawStates states_;
};

}  // namespace maquette::detail
