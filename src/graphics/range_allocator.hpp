#pragma once

#include <cstdint>
#include <iterator>
#include <map>
#include <optional>

namespace maquette::backend {

/// Divides a block of memory: first fit, with freed neighbours joined.
class RangeAllocator {
public:
    explicit RangeAllocator(std::uint64_t size) : size_(size), free_{{0, size}} {}

    /// The offset of a free range, or nothing if none is large enough.
    std::optional<std::uint64_t> Allocate(std::uint64_t size, std::uint64_t alignment) {
        for (auto range = free_.begin(); range != free_.end(); ++range) {
            const auto [start, end] = *range;
            const std::uint64_t offset = (start + alignment - 1) / alignment * alignment;
            if (offset > end || size > end - offset) continue;
            if (offset + size < end) free_.emplace(offset + size, end);
            if (offset > start) {
                range->second = offset;
            } else {
                free_.erase(range);
            }
            return offset;
        }
        return std::nullopt;
    }

    void Free(std::uint64_t offset, std::uint64_t size) {
        std::uint64_t end = offset + size;
        auto next = free_.lower_bound(offset);
        if (next != free_.end() && next->first == end) {
            end = next->second;
            next = free_.erase(next);
        }
        if (next != free_.begin() && std::prev(next)->second == offset) {
            std::prev(next)->second = end;
        } else {
            free_.emplace_hint(next, offset, end);
        }
    }

    bool IsUnused() const { return free_.size() == 1 && free_.begin()->first == 0 && free_.begin()->second == size_; }

private:
    std::uint64_t size_;
    std::map<std::uint64_t, std::uint64_t> free_;  // From each free range's start to its end.
};

}  // namespace maquette::backend
