#pragma once

#include <atomic>
#include <mutex>
#include <vector>

#include "graphics/vulkan/buffer.hpp"
#include "graphics/vulkan/image.hpp"
#include "graphics/vulkan/render_pass.hpp"
#include "graphics/vulkan/staging_pool.hpp"

namespace maquette::vulkan {

/// Writes to resources, from any thread. Their data waits in staging memory until the drawing thread records them.
class UploadQueue {
public:
    explicit UploadQueue(Context& context) : context_(context), pool_(context) {}

    void ZeroBuffer(const std::shared_ptr<Buffer>& buffer);
    void WriteBuffer(const std::shared_ptr<Buffer>& buffer, std::size_t offset, std::span<const std::byte> bytes,
                     backend::WriteOrder order, backend::Spacing spacing);
    void ZeroImage(const std::shared_ptr<Image>& image);
    void WriteImage(const std::shared_ptr<Image>& image, const backend::ImageRegion& region,
                    std::span<const std::byte> bytes);
    void GenerateMipMaps(const std::shared_ptr<Image>& image);

    /// On the drawing thread: records what is queued. A write goes ahead of the frame's draws, unless one of them must
    /// see the old contents; only then is the pass interrupted.
    void Record(Frames& frames, RenderPass& pass);
    /// Gives back the staging memory that no write needs.
    void ReleaseMemory();

private:
    struct Staged {
        std::shared_ptr<Buffer> Source;  ///< Null for a write that needs no data.
        std::size_t Offset = 0;
        std::size_t Size = 0;
    };
    // The targets are weak, so that a resource that is released before it is drawn costs nothing more.
    struct BufferWrite {
        std::weak_ptr<Buffer> Target;
        Staged Data;
        std::size_t Offset = 0;
        backend::WriteOrder Order = backend::WriteOrder::Independent;
        backend::Spacing Spacing;
    };
    struct ImageWrite {
        std::weak_ptr<Image> Target;
        Staged Data;
        backend::ImageRegion Region;
        bool MakesMipMaps = false;
    };

    Staged Stage(std::span<const std::byte> bytes);
    /// Lets go of `lock` while it makes a new one.
    std::shared_ptr<Buffer> TakeStaging(std::size_t size, std::unique_lock<std::mutex>& lock);
    template <class Write>
    void Push(std::vector<Write>& queue, Write write);
    void RecordBuffers(Frames& frames, RenderPass& pass);
    void RecordImages(Frames& frames, RenderPass& pass);

    Context& context_;
    std::mutex mutex_;
    std::atomic<bool> pending_ = false;
    std::vector<BufferWrite> bufferWrites_;
    std::vector<ImageWrite> imageWrites_;
    StagingPool pool_;
    std::shared_ptr<Buffer> chunk_;  // Small writes share it.
    std::size_t chunkUsed_ = 0;
    std::uint64_t frame_ = 0;  // Of the last Record.
    std::uint64_t copyRun_ = 0;
    std::vector<VkBufferCopy> regions_;
};

}  // namespace maquette::vulkan
