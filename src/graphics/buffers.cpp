#include "maquette/graphics/buffers.hpp"

#include <fmt/core.h>

#include <climits>
#include <cstring>
#include <vector>

#include "graphics/device_state.hpp"
#include "graphics/index_mirror.hpp"
#include "graphics/resource_state.hpp"

namespace maquette {
namespace {

using detail::BufferState;

std::shared_ptr<BufferState> Allocate(const GraphicsDevice& device, int elementSize, int count) {
    if (count <= 0) throw ArgumentOutOfRangeException(fmt::format("A buffer cannot hold {} elements.", count));
    auto state = std::make_shared<BufferState>();
    state->Backend = detail::Access::Get(device).Backend;
    state->ElementCount = count;
    state->Size = static_cast<std::size_t>(elementSize) * static_cast<std::size_t>(count);
    state->Buffer = state->Backend->CreateBuffer(state->Size);
    return state;
}

std::shared_ptr<BufferState> CreateZeroed(const GraphicsDevice& device, int elementSize, int count) {
    auto state = Allocate(device, elementSize, count);
    state->Backend->ZeroBuffer(state->Buffer);
    return state;
}

std::shared_ptr<BufferState> CreateFilled(const GraphicsDevice& device, int elementSize,
                                          std::span<const std::byte> bytes) {
    const auto size = static_cast<std::size_t>(elementSize);
    if (bytes.size() % size != 0 || bytes.size() / size > INT_MAX) {
        throw ArgumentException(fmt::format("{} bytes do not make a buffer of {}-byte elements.", bytes.size(), size));
    }
    auto state = Allocate(device, elementSize, static_cast<int>(bytes.size() / size));
    state->Backend->WriteBuffer(state->Buffer, 0, bytes, backend::WriteOrder::Independent, {});
    return state;
}

std::size_t CheckRange(const BufferState& buffer, int offset, std::size_t size) {
    const auto start = static_cast<std::size_t>(offset);
    if (offset < 0 || start > buffer.Size || size > buffer.Size - start) {
        throw ArgumentOutOfRangeException(
            fmt::format("{} bytes at offset {} lie outside a buffer of {} bytes.", size, offset, buffer.Size));
    }
    return start;
}

/// From the first byte of the first spaced element to the last byte of the last.
std::size_t GetSpacedExtent(std::size_t byteCount, std::size_t elementSize, int stride) {
    if (stride <= 0 || static_cast<std::size_t>(stride) < elementSize) {
        throw ArgumentOutOfRangeException(
            fmt::format("A stride of {} is too small for elements of {} bytes.", stride, elementSize));
    }
    return byteCount == 0 ? 0 : (byteCount / elementSize - 1) * static_cast<std::size_t>(stride) + elementSize;
}

}  // namespace

void GraphicsBuffer::Write(int offset, std::span<const std::byte> bytes, SetDataOptions options) {
    BufferState& state = GetState();
    const std::size_t start = CheckRange(state, offset, bytes.size());
    if (bytes.empty()) return;
    // Fresh storage leaves the old to the draws that use it, so the write need not wait behind them.
    auto storage = options == SetDataOptions::Discard ? state.Backend->CreateBuffer(state.Size) : state.Buffer;
    const auto order =
        options == SetDataOptions::None ? backend::WriteOrder::AfterEarlierDraws : backend::WriteOrder::Independent;
    state.Backend->WriteBuffer(storage, start, bytes, order, {});
    if (storage != state.Buffer) state.Buffer = std::move(storage);
    ++state.Writes;
    if (state.Mirror) state.Mirror->Write(start, bytes);
}

void GraphicsBuffer::Read(int offset, std::span<std::byte> bytes) const {
    const BufferState& state = GetState();
    const std::size_t start = CheckRange(state, offset, bytes.size());
    if (!bytes.empty()) state.Backend->ReadBuffer(*state.Buffer, start, bytes);
}

VertexBuffer::VertexBuffer(const GraphicsDevice& device, const VertexDeclaration& declaration, int vertexCount)
    : GraphicsBuffer(CreateZeroed(device, declaration.GetVertexStride(), vertexCount)) {
    GetState().Declaration = declaration;
}

VertexBuffer::VertexBuffer(const GraphicsDevice& device, const VertexDeclaration& declaration,
                           std::span<const std::byte> vertices)
    : GraphicsBuffer(CreateFilled(device, declaration.GetVertexStride(), vertices)) {
    GetState().Declaration = declaration;
}

VertexDeclaration VertexBuffer::GetVertexDeclaration() const { return GetState().Declaration.value(); }

int VertexBuffer::GetVertexCount() const { return GetState().ElementCount; }

void VertexBuffer::Scatter(int offset, std::span<const std::byte> elements, std::size_t elementSize, int stride) {
    if (stride == 0) stride = static_cast<int>(elementSize);
    BufferState& state = GetState();
    const std::size_t start = CheckRange(state, offset, GetSpacedExtent(elements.size(), elementSize, stride));
    if (elements.empty()) return;
    const auto step = static_cast<std::size_t>(stride);
    state.Backend->WriteBuffer(state.Buffer, start, elements, backend::WriteOrder::AfterEarlierDraws,
                               step == elementSize ? backend::Spacing{} : backend::Spacing{elementSize, step});
    ++state.Writes;
}

void VertexBuffer::Gather(int offset, std::span<std::byte> elements, std::size_t elementSize, int stride) const {
    if (stride == 0) stride = static_cast<int>(elementSize);
    const std::size_t extent = GetSpacedExtent(elements.size(), elementSize, stride);
    CheckRange(GetState(), offset, extent);
    std::vector<std::byte> spaced(extent);
    Read(offset, spaced);
    for (std::size_t index = 0; index * elementSize < elements.size(); ++index) {
        std::memcpy(&elements[index * elementSize], &spaced[index * static_cast<std::size_t>(stride)], elementSize);
    }
}

IndexBuffer::IndexBuffer(const GraphicsDevice& device, IndexElementSize elementSize, int indexCount)
    : GraphicsBuffer(CreateZeroed(device, GetSize(elementSize), indexCount)) {
    GetState().IndexSize = elementSize;
    GetState().Mirror = std::make_shared<detail::IndexMirror>(elementSize, static_cast<std::size_t>(GetIndexCount()));
}

IndexBuffer::IndexBuffer(const GraphicsDevice& device, IndexElementSize elementSize, std::span<const std::byte> indices)
    : GraphicsBuffer(CreateFilled(device, GetSize(elementSize), indices)) {
    GetState().IndexSize = elementSize;
    GetState().Mirror = std::make_shared<detail::IndexMirror>(elementSize, static_cast<std::size_t>(GetIndexCount()));
    GetState().Mirror->Write(0, indices);
}

IndexElementSize IndexBuffer::GetIndexElementSize() const { return GetState().IndexSize; }

int IndexBuffer::GetIndexCount() const { return GetState().ElementCount; }

}  // namespace maquette
