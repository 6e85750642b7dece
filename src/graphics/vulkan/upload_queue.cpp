#include "graphics/vulkan/upload_queue.hpp"

#include <cstring>

#include "graphics/vulkan/barriers.hpp"
#include "graphics/vulkan/check.hpp"

namespace maquette::vulkan {
namespace {

constexpr std::size_t ChunkSize = std::size_t{2} << 20;
constexpr std::size_t StagingAlignment = 16;  // The largest texel block.

}  // namespace

void UploadQueue::ZeroBuffer(const std::shared_ptr<Buffer>& buffer) { Push(bufferWrites_, {buffer}); }

void UploadQueue::WriteBuffer(const std::shared_ptr<Buffer>& buffer, std::size_t offset,
                              std::span<const std::byte> bytes, backend::WriteOrder order, backend::Spacing spacing) {
    Push(bufferWrites_, {buffer, Stage(bytes), offset, order, spacing});
}

void UploadQueue::ZeroImage(const std::shared_ptr<Image>& image) { Push(imageWrites_, {image}); }

void UploadQueue::WriteImage(const std::shared_ptr<Image>& image, const backend::ImageRegion& region,
                             std::span<const std::byte> bytes) {
    Push(imageWrites_, {image, Stage(bytes), region});
}

void UploadQueue::GenerateMipMaps(const std::shared_ptr<Image>& image) {
    Push(imageWrites_, {.Target = image, .MakesMipMaps = true});
}

UploadQueue::Staged UploadQueue::Stage(std::span<const std::byte> bytes) {
    context_.CheckNotLost();
    Staged staged{.Size = bytes.size()};
    std::unique_lock lock(mutex_);
    if (bytes.size() > ChunkSize / 4) {
        staged.Source = TakeStaging(bytes.size(), lock);
    } else {
        if (!chunk_ || chunkUsed_ + bytes.size() > ChunkSize) {
            chunk_ = TakeStaging(ChunkSize, lock);
            chunkUsed_ = 0;
        }
        staged.Source = chunk_;
        staged.Offset = chunkUsed_;
        chunkUsed_ += (bytes.size() + StagingAlignment - 1) / StagingAlignment * StagingAlignment;
    }
    lock.unlock();
    std::memcpy(staged.Source->GetData() + staged.Offset, bytes.data(), bytes.size());
    return staged;
}

std::shared_ptr<Buffer> UploadQueue::TakeStaging(std::size_t size, std::unique_lock<std::mutex>& lock) {
    // Without this, a program that loads and releases models and never draws would keep all their staging memory.
    const auto isGone = [](const auto& write) { return write.Target.expired(); };
    std::erase_if(bufferWrites_, isGone);
    std::erase_if(imageWrites_, isGone);
    if (std::shared_ptr<Buffer> free = pool_.Take(size)) return free;

    lock.unlock();
    auto buffer = context_.Make<Buffer>(StagingPool::RoundUp(size), MemoryUse::Staging);
    lock.lock();
    pool_.Keep(buffer);
    return buffer;
}

template <class Write>
void UploadQueue::Push(std::vector<Write>& queue, Write write) {
    context_.CheckNotLost();
    const std::lock_guard lock(mutex_);
    queue.push_back(std::move(write));
    pending_ = true;
}

void UploadQueue::Record(Frames& frames, RenderPass& pass) {
    context_.CheckNotLost();
    if (frame_ != frames.GetNumber()) {
        frame_ = frames.GetNumber();
        const std::lock_guard lock(mutex_);
        // A chunk serves one frame, so that the pool reaches its steady size in a few, however little they write.
        chunk_.reset();
        pool_.Trim(frame_);
    }
    if (!pending_) return;
    // Begun here, so that nothing fails halfway through the queue. The first use of a frame may also wait for the GPU,
    // which is no time to hold the lock.
    frames.GetCommands(Phase::Uploads);
    frames.GetCommands(Phase::Draws);
    const std::lock_guard lock(mutex_);
    RecordBuffers(frames, pass);
    RecordImages(frames, pass);
    bufferWrites_.clear();
    imageWrites_.clear();
    pending_ = false;
}

void UploadQueue::ReleaseMemory() {
    const std::lock_guard lock(mutex_);
    chunk_.reset();
    pool_.ReleaseFree();
}

void UploadQueue::RecordBuffers(Frames& frames, RenderPass& pass) {
    const std::uint64_t frame = frames.GetNumber();
    VkCommandBuffer open = VK_NULL_HANDLE;
    for (const BufferWrite& write : bufferWrites_) {
        const std::shared_ptr<Buffer> target = write.Target.lock();
        if (!target) continue;
        const bool ordered = write.Order == backend::WriteOrder::AfterEarlierDraws;
        const bool late = (ordered && target->LastDrawFrame == frame) || target->LastLateWriteFrame == frame;
        VkCommandBuffer commands = late ? pass.Leave() : frames.GetCommands(Phase::Uploads);
        if (late) target->LastLateWriteFrame = frame;
        target->LastFrame = frame;

        // Copies to different buffers share one pair of barriers.
        if (commands != open || target->LastCopyRun == copyRun_) {
            if (open != VK_NULL_HANDLE && commands != open) RecordBarrier(open, Copies, Copies | BufferDraws);
            RecordBarrier(commands, Copies | BufferDraws, Copies);
            open = commands;
            ++copyRun_;
        }
        target->LastCopyRun = copyRun_;

        if (!write.Data.Source) {
            vkCmdFillBuffer(commands, *target, 0, VK_WHOLE_SIZE, 0);
            continue;
        }
        write.Data.Source->LastFrame = frame;
        const std::size_t piece = write.Spacing.PieceSize != 0 ? write.Spacing.PieceSize : write.Data.Size;
        regions_.clear();
        for (std::size_t index = 0; index * piece < write.Data.Size; ++index) {
            regions_.push_back({write.Data.Offset + index * piece, write.Offset + index * write.Spacing.Stride, piece});
        }
        vkCmdCopyBuffer(commands, *write.Data.Source, *target, Count(regions_), regions_.data());
    }
    if (open != VK_NULL_HANDLE) RecordBarrier(open, Copies, Copies | BufferDraws);
}

void UploadQueue::RecordImages(Frames& frames, RenderPass& pass) {
    const std::uint64_t frame = frames.GetNumber();
    for (const ImageWrite& write : imageWrites_) {
        const std::shared_ptr<Image> target = write.Target.lock();
        if (!target) continue;
        const bool late = target->LastDrawFrame == frame || pass.DrawsTo(*target);
        VkCommandBuffer commands = late ? pass.Leave() : frames.GetCommands(Phase::Uploads);
        target->LastFrame = frame;
        // The frame's later writes must follow this one, even if nothing draws with the image.
        if (late) target->MarkDrawn(frame);
        if (write.MakesMipMaps) {
            target->RecordMipMaps(commands);
        } else if (write.Data.Source) {
            write.Data.Source->LastFrame = frame;
            target->Transition(commands, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL);
            const VkBufferImageCopy copy = Image::DescribeCopy(write.Region, write.Data.Offset);
            vkCmdCopyBufferToImage(commands, *write.Data.Source, *target, target->GetLayout(), 1, &copy);
        } else {
            target->RecordZero(commands);
        }
        target->Transition(commands, VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL);
    }
}

}  // namespace maquette::vulkan
