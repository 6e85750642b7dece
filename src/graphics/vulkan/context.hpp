#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "graphics/vulkan/device.hpp"
#include "graphics/vulkan/instance.hpp"
#include "graphics/vulkan/memory.hpp"
#include "graphics/vulkan/owned.hpp"

namespace maquette::vulkan {

/// Frames are numbered from 1. Anything that the GPU may use notes the last frame that did.
struct Tracked {
    virtual ~Tracked() = default;

    std::uint64_t LastFrame = 0;
    /// The last frame whose draw commands used it. Until then, a write can run ahead of all that frame's draws.
    std::uint64_t LastDrawFrame = 0;

    void MarkDrawn(std::uint64_t frame) { LastFrame = LastDrawFrame = frame; }
};

/// What all of a device's resources share. Each keeps it alive, so it goes last. Safe on any thread.
class Context : public std::enable_shared_from_this<Context> {
public:
    /// Makes the window's surface too, if the options have a window.
    explicit Context(const GraphicsDeviceOptions& options);

    /// Makes a resource whose destruction waits until the GPU has finished its last frame.
    template <class Resource, class... Arguments>
    std::shared_ptr<Resource> Make(Arguments&&... arguments) {
        CheckNotLost();
        return {new Resource(*this, std::forward<Arguments>(arguments)...),
                [self = shared_from_this()](Resource* resource) { self->Retire(std::unique_ptr<Tracked>(resource)); }};
    }

    /// Destroys what was waiting for this frame or an earlier one.
    void OnFrameFinished(std::uint64_t frame);
    /// The last that the GPU is known to have finished.
    std::uint64_t GetFinishedFrame();

    // A driver may report a loss once and then seem to work, with undefined contents in all memory. So the first report
    // is kept, and thrown again by every later use. The first two of these are for the drawing thread.

    /// Like the free function, for a call that can report a loss.
    void Check(VkResult result, const char* doing);
    /// Gives the device up because of this error, and throws.
    [[noreturn]] void Lose(VkResult result, const char* doing);
    void CheckNotLost() const {
        if (isLost_) ThrowLoss();
    }

    vulkan::Instance Instance;
    OwnedSurface Surface;
    vulkan::Device Device;
    MemoryAllocator Memory;
    /// Set 0 of every program: the effect's constants and the vertex stage's storage buffers.
    OwnedSetLayout DrawSetLayout;

private:
    void Retire(std::unique_ptr<Tracked> resource);
    [[noreturn]] void ThrowLoss() const;

    std::atomic<bool> isLost_ = false;
    std::string loss_;  // Written once, before isLost_.
    std::mutex mutex_;
    std::uint64_t finishedFrame_ = 0;
    std::vector<std::unique_ptr<Tracked>> retired_;
};

}  // namespace maquette::vulkan
