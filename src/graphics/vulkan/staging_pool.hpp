#pragma once

#include <vector>

#include "graphics/vulkan/buffer.hpp"

namespace maquette::vulkan {

/// Staging buffers that are kept for reuse, so that uploading in every frame allocates nothing. One is free once only
/// the pool holds it and the GPU has finished its last frame. The caller locks.
class StagingPool {
public:
    explicit StagingPool(Context& context) : context_(context) {}

    /// The size to give a new buffer, which leaves a write room to grow.
    static std::size_t RoundUp(std::size_t size);

    /// The smallest free buffer of `size` to twice that, or null.
    std::shared_ptr<Buffer> Take(std::size_t size) const;
    /// Keeps a new buffer, if the pool has room for it or can make room from free ones.
    void Keep(const std::shared_ptr<Buffer>& buffer);
    /// Releases those that have gone unused for a while before this frame.
    void Trim(std::uint64_t frame);
    void ReleaseFree();

private:
    Context& context_;
    std::vector<std::shared_ptr<Buffer>> buffers_;
};

}  // namespace maquette::vulkan
