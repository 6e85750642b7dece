#include "graphics/index_mirror.hpp"

#include <algorithm>
#include <cstring>

namespace maquette::detail {
namespace {

template <class Index>
std::uint32_t FindLargest(const std::byte* bytes, std::size_t first, std::size_t last) {
    Index largest = 0;
    for (std::size_t position = first; position < last; ++position) {
        Index index = 0;
        std::memcpy(&index, bytes + position * sizeof(Index), sizeof(Index));
        largest = std::max(largest, index);
    }
    return largest;
}

}  // namespace

IndexMirror::IndexMirror(IndexElementSize elementSize, std::size_t count)
    : elementSize_(static_cast<std::size_t>(GetSize(elementSize))),
      bytes_(count * elementSize_),
      largestOfBlock_(count / BlockLength) {}

void IndexMirror::Write(std::size_t byteOffset, std::span<const std::byte> bytes) {
    const std::lock_guard lock(mutex_);
    std::copy(bytes.begin(), bytes.end(), bytes_.data() + byteOffset);
    const std::size_t blockBytes = BlockLength * elementSize_;
    const std::size_t end = std::min((byteOffset + bytes.size() + blockBytes - 1) / blockBytes, largestOfBlock_.size());
    for (std::size_t block = byteOffset / blockBytes; block < end; ++block) {
        largestOfBlock_[block] = Scan(block * BlockLength, (block + 1) * BlockLength);
    }
}

std::uint32_t IndexMirror::GetLargest(std::size_t first, std::size_t count) const {
    const std::lock_guard lock(mutex_);
    const std::size_t firstBlock = (first + BlockLength - 1) / BlockLength;
    const std::size_t lastBlock = (first + count) / BlockLength;
    if (firstBlock >= lastBlock) return Scan(first, first + count);
    const std::uint32_t* blocks = largestOfBlock_.data();
    return std::max({Scan(first, firstBlock * BlockLength), *std::max_element(blocks + firstBlock, blocks + lastBlock),
                     Scan(lastBlock * BlockLength, first + count)});
}

std::uint32_t IndexMirror::Scan(std::size_t first, std::size_t last) const {
    return elementSize_ == 2 ? FindLargest<std::uint16_t>(bytes_.data(), first, last)
                             : FindLargest<std::uint32_t>(bytes_.data(), first, last);
}

}  // namespace maquette::detail
