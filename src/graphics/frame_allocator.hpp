#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <vector>

#include "graphics/backend.hpp"

namespace maquette::backend {

/// The most that Vulkan may ask of a buffer offset.
inline constexpr std::size_t BufferAlignment = 256;

/// Hands out one frame's FrameSlices from chunks that it keeps, so that a steady frame allocates nothing.
class FrameAllocator {
public:
    struct Chunk {
        std::shared_ptr<Buffer> Source;
        std::byte* Data = nullptr;  ///< Null if the CPU cannot reach it.
        std::size_t Size = 0;
        std::size_t Used = 0;
    };

    /// `makeChunk(size)` returns a new Chunk.
    template <class MakeChunk>
    FrameSlice Allocate(std::size_t size, const MakeChunk& makeChunk) {
        size = (std::max<std::size_t>(size, 1) + BufferAlignment - 1) / BufferAlignment * BufferAlignment;
        auto chunk = std::find_if(chunks_.begin(), chunks_.end(),
                                  [size](const Chunk& each) { return each.Size - each.Used >= size; });
        if (chunk == chunks_.end()) {
            // The headroom spares a growing scene a new chunk in every frame.
            const std::size_t roomy = std::min(size + size / 2, MaxStorageBytes);
            chunk = chunks_.insert(chunk, makeChunk(std::max({size, roomy, SmallestChunk})));
        }
        const FrameSlice slice{chunk->Source.get(), static_cast<std::uint32_t>(chunk->Used),
                               chunk->Data != nullptr ? chunk->Data + chunk->Used : nullptr};
        chunk->Used += size;
        return slice;
    }

    /// Frees every slice. Large chunks that the frame did not need are given back, and so is one too large to be
    /// bound as a storage buffer, which no other slice may share.
    void Reset() {
        std::erase_if(chunks_, [](const Chunk& chunk) {
            return chunk.Size > (chunk.Used == 0 ? SmallestChunk : MaxStorageBytes);
        });
        for (Chunk& chunk : chunks_) chunk.Used = 0;
    }

private:
    static constexpr std::size_t SmallestChunk = std::size_t{1} << 20;

    std::vector<Chunk> chunks_;
};

}  // namespace maquette::backend
