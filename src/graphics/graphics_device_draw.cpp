// GraphicsDevice's buffers and draws: every range is checked here, so that none that is wrong reaches a driver.

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "graphics/device_state.hpp"
#include "graphics/index_mirror.hpp"
#include "maquette/graphics/graphics_device.hpp"

namespace maquette {
namespace {

using detail::Access;
using detail::BufferState;
using detail::DeviceState;

std::int64_t CountElements(PrimitiveType type, int primitiveCount) {
    if (type > PrimitiveType::PointList) throw ArgumentException("The primitive type is unknown.");
    if (primitiveCount <= 0) {
        throw ArgumentOutOfRangeException(fmt::format("A draw needs at least one primitive, not {}.", primitiveCount));
    }
    return static_cast<std::int64_t>(GetElementCount(type, static_cast<std::uint64_t>(primitiveCount)));
}

void CheckRun(std::int64_t first, std::int64_t count, std::int64_t available, std::string_view noun) {
    if (first < 0 || count <= 0 || first + count > available) {
        throw ArgumentOutOfRangeException(
            fmt::format("The draw uses {} {} from {}, but there are {}.", count, noun, first, available));
    }
}

/// The device's vertex buffers, checked against the vertices and instances that a draw will read.
class BoundStreams {
public:
    BoundStreams(const DeviceState& device, std::int64_t firstVertex, std::int64_t vertexCount, int instanceCount) {
        if (device.VertexBuffers.empty()) throw InvalidOperationException("Set a vertex buffer before drawing.");
        const auto perVertex = [](const VertexBufferBinding& binding) { return binding.InstanceFrequency == 0; };
        if (std::none_of(device.VertexBuffers.begin(), device.VertexBuffers.end(), perVertex)) {
            throw InvalidOperationException("One of the vertex buffers must have an instance frequency of 0.");
        }
        for (const VertexBufferBinding& binding : device.VertexBuffers) {
            const BufferState& buffer = Access::Get(binding.VertexBuffer);
            const int available = buffer.ElementCount - binding.VertexOffset;
            if (binding.InstanceFrequency == 0) {
                CheckRun(firstVertex, vertexCount, available, "vertices");
            } else {
                CheckRun(0, (instanceCount - 1) / binding.InstanceFrequency + 1, available, "instance vertices");
            }
            const std::size_t offset = static_cast<std::size_t>(binding.VertexOffset) *
                                       static_cast<std::size_t>(buffer.Declaration->GetVertexStride());
            streams_[count_++] = {buffer.Buffer.get(), offset, &*buffer.Declaration, binding.InstanceFrequency};
        }
    }

    std::span<const backend::VertexStream> Get() const { return {streams_.data(), count_}; }

private:
    std::array<backend::VertexStream, backend::MaxVertexStreams> streams_;
    std::size_t count_ = 0;
};

/// Copies a checked run of the program's own elements into the frame.
backend::FrameSlice UploadRun(const DeviceState& device, std::span<const std::byte> bytes, int elementSize,
                              std::int64_t first, std::int64_t count, std::string_view noun) {
    CheckRun(first, count, static_cast<std::int64_t>(bytes.size()) / elementSize, noun);
    return device.Upload(
        bytes.subspan(static_cast<std::size_t>(first * elementSize), static_cast<std::size_t>(count * elementSize)));
}

}  // namespace

void GraphicsDevice::SetVertexBuffer(const VertexBuffer& buffer, int vertexOffset) {
    const VertexBufferBinding binding{buffer, vertexOffset};
    SetVertexBuffers({&binding, buffer ? 1U : 0U});
}

void GraphicsDevice::SetVertexBuffers(std::span<const VertexBufferBinding> bindings) {
    DeviceState& state = GetState();
    if (bindings.size() > backend::MaxVertexStreams) {
        throw ArgumentException(fmt::format("At most {} vertex buffers can be set.", backend::MaxVertexStreams));
    }
    for (const VertexBufferBinding& binding : bindings) {
        if (!binding.VertexBuffer) throw ArgumentNullException("A vertex buffer in the list is null.");
        const BufferState& buffer = Access::Get(binding.VertexBuffer);
        state.CheckOwns(buffer.Backend, "vertex buffer");
        if (binding.VertexOffset < 0 || binding.VertexOffset >= buffer.ElementCount) {
            throw ArgumentOutOfRangeException(
                fmt::format("Vertex {} is outside a buffer of {}.", binding.VertexOffset, buffer.ElementCount));
        }
        if (binding.InstanceFrequency < 0) throw ArgumentOutOfRangeException("An instance frequency is negative.");
    }
    state.VertexBuffers.assign(bindings.begin(), bindings.end());
}

std::vector<VertexBufferBinding> GraphicsDevice::GetVertexBuffers() const { return GetState().VertexBuffers; }

IndexBuffer GraphicsDevice::GetIndices() const { return GetState().Indices; }

void GraphicsDevice::SetIndices(const IndexBuffer& buffer) {
    if (buffer) GetState().CheckOwns(Access::Get(buffer).Backend, "index buffer");
    GetState().Indices = buffer;
}

void GraphicsDevice::DrawPrimitives(PrimitiveType type, int startVertex, int primitiveCount) {
    const std::int64_t count = CountElements(type, primitiveCount);
    const BoundStreams streams(GetState(), startVertex, count, 1);
    GetState().Draw({.Streams = streams.Get(),
                     .Type = type,
                     .FirstElement = static_cast<std::uint32_t>(startVertex),
                     .ElementCount = static_cast<std::uint32_t>(count)});
}

void GraphicsDevice::DrawIndexedPrimitives(PrimitiveType type, int baseVertex, int minVertexIndex, int numVertices,
                                           int startIndex, int primitiveCount) {
    DrawInstancedPrimitives(type, baseVertex, minVertexIndex, numVertices, startIndex, primitiveCount, 1);
}

void GraphicsDevice::DrawInstancedPrimitives(PrimitiveType type, int baseVertex, int minVertexIndex, int numVertices,
                                             int startIndex, int primitiveCount, int instanceCount) {
    DeviceState& state = GetState();
    const std::int64_t count = CountElements(type, primitiveCount);
    if (instanceCount <= 0) {
        throw ArgumentOutOfRangeException(fmt::format("A draw needs at least one instance, not {}.", instanceCount));
    }
    if (minVertexIndex < 0) {
        throw ArgumentOutOfRangeException(fmt::format("The smallest index cannot be {}.", minVertexIndex));
    }
    if (!state.Indices) throw InvalidOperationException("Set an index buffer before an indexed draw.");
    const BufferState& indices = Access::Get(state.Indices);
    CheckRun(startIndex, count, indices.ElementCount, "indices");
    const BoundStreams streams(state, std::int64_t{baseVertex} + minVertexIndex, numVertices, instanceCount);
    // XNA takes the vertex range as a hint, so the indices are held to the buffers and not to it.
    const std::uint32_t largest =
        indices.Mirror->GetLargest(static_cast<std::size_t>(startIndex), static_cast<std::size_t>(count));
    for (const VertexBufferBinding& binding : state.VertexBuffers) {
        const int available = binding.VertexBuffer.GetVertexCount() - binding.VertexOffset;
        if (binding.InstanceFrequency == 0 && std::int64_t{baseVertex} + largest >= available) {
            throw ArgumentOutOfRangeException(
                fmt::format("The draw has the index {} with a base of {}, but there are {} vertices.", largest,
                            baseVertex, available));
        }
    }
    state.Draw({.Streams = streams.Get(),
                .Indices = {indices.Buffer.get(), 0, indices.IndexSize},
                .Type = type,
                .FirstElement = static_cast<std::uint32_t>(startIndex),
                .ElementCount = static_cast<std::uint32_t>(count),
                .BaseVertex = baseVertex,
                .InstanceCount = static_cast<std::uint32_t>(instanceCount)});
}

void GraphicsDevice::DrawUser(PrimitiveType type, std::span<const std::byte> vertices,
                              const VertexDeclaration& declaration, int vertexOffset, int primitiveCount) {
    DeviceState& state = GetState();
    const std::int64_t count = CountElements(type, primitiveCount);
    const backend::FrameSlice data =
        UploadRun(state, vertices, declaration.GetVertexStride(), vertexOffset, count, "vertices");
    const backend::VertexStream stream{data.Source, data.Offset, &declaration};
    state.Draw({.Streams = {&stream, 1}, .Type = type, .ElementCount = static_cast<std::uint32_t>(count)});
}

void GraphicsDevice::DrawUserIndexed(PrimitiveType type, std::span<const std::byte> vertices,
                                     const VertexDeclaration& declaration, int vertexOffset, int numVertices,
                                     std::span<const std::byte> indices, IndexElementSize indexSize, int indexOffset,
                                     int primitiveCount) {
    DeviceState& state = GetState();
    const std::int64_t count = CountElements(type, primitiveCount);
    const backend::FrameSlice vertexData =
        UploadRun(state, vertices, declaration.GetVertexStride(), vertexOffset, numVertices, "vertices");
    const backend::FrameSlice indexData = UploadRun(state, indices, GetSize(indexSize), indexOffset, count, "indices");

    const IndexData view{indexSize, Bytes(nullptr, indices)};
    for (std::int64_t position = indexOffset; position < indexOffset + count; ++position) {
        const std::uint32_t index = view.Get(static_cast<std::uint32_t>(position));
        if (index >= static_cast<std::uint32_t>(numVertices)) {
            throw ArgumentOutOfRangeException(
                fmt::format("Index {} is {}, but the draw has {} vertices.", position, index, numVertices));
        }
    }
    const backend::VertexStream stream{vertexData.Source, vertexData.Offset, &declaration};
    state.Draw({.Streams = {&stream, 1},
                .Indices = {indexData.Source, indexData.Offset, indexSize},
                .Type = type,
                .ElementCount = static_cast<std::uint32_t>(count)});
}

}  // namespace maquette
