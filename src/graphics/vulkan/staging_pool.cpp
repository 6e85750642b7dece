#include "graphics/vulkan/staging_pool.hpp"

#include <algorithm>
#include <bit>

namespace maquette::vulkan {
namespace {

/// Four frames' uploads are alive at once, so a frame may use a quarter of this.
constexpr std::size_t MostPooledBytes = std::size_t{128} << 20;
constexpr std::uint64_t MostIdleStagingFrames = 120;

bool IsUnheldSince(const std::shared_ptr<Buffer>& buffer, std::uint64_t frame) {
    return buffer.use_count() == 1 && buffer->LastFrame <= frame;
}

}  // namespace

std::size_t StagingPool::RoundUp(std::size_t size) {
    const std::size_t step = std::max<std::size_t>(std::bit_floor(size) / 8, 1);
    return (size + step - 1) / step * step;
}

std::shared_ptr<Buffer> StagingPool::Take(std::size_t size) const {
    const std::uint64_t finished = context_.GetFinishedFrame();
    const std::shared_ptr<Buffer>* best = nullptr;
    for (const std::shared_ptr<Buffer>& buffer : buffers_) {
        if (buffer->GetSize() < size || buffer->GetSize() / 2 > size || !IsUnheldSince(buffer, finished)) continue;
        if (best == nullptr || buffer->GetSize() < (*best)->GetSize()) best = &buffer;
    }
    return best != nullptr ? *best : nullptr;
}

void StagingPool::Keep(const std::shared_ptr<Buffer>& buffer) {
    const auto hasRoom = [&] {
        std::size_t bytes = buffer->GetSize();
        for (const std::shared_ptr<Buffer>& kept : buffers_) bytes += kept->GetSize();
        return bytes <= MostPooledBytes;
    };
    if (!hasRoom()) ReleaseFree();
    if (hasRoom()) buffers_.push_back(buffer);
}

void StagingPool::Trim(std::uint64_t frame) {
    if (frame < MostIdleStagingFrames) return;
    std::erase_if(buffers_, [frame](const auto& kept) { return IsUnheldSince(kept, frame - MostIdleStagingFrames); });
}

void StagingPool::ReleaseFree() {
    const std::uint64_t finished = context_.GetFinishedFrame();
    std::erase_if(buffers_, [finished](const auto& kept) { return IsUnheldSince(kept, finished); });
}

}  // namespace maquette::vulkan
