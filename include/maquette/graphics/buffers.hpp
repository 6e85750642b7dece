#pragma once

#include <cstddef>
#include <span>
#include <type_traits>

#include "maquette/asset/geometry_data.hpp"
#include "maquette/core/handle.hpp"
#include "maquette/graphics/plain_array.hpp"
#include "maquette/graphics/vertex_declaration.hpp"

namespace maquette {

class GraphicsDevice;

namespace detail {
struct BufferState;
}

/// What a write to a buffer may assume. Each draw sees the writes that came before it and none that come after.
enum class SetDataOptions {
    None,
    Discard,      ///< The rest of the buffer is no longer needed, and its contents become undefined.
    NoOverwrite,  ///< No draw of this frame has used the bytes being written.
};

/// Bytes on the GPU, which start as zeros.
///
/// Creating, releasing and SetData are safe on any thread, and never wait for the GPU. GetData does wait, and belongs
/// to the drawing thread, as does SetDataOptions::Discard. A range outside the buffer throws
/// ArgumentOutOfRangeException.
class GraphicsBuffer : public Handle<detail::BufferState> {
public:
    template <PlainArray Array>
    void SetData(const Array& data, SetDataOptions options = SetDataOptions::None) {
        Write(0, detail::BytesOf(data), options);
    }
    template <PlainArray Array>
    void SetData(int offsetInBytes, const Array& data, SetDataOptions options = SetDataOptions::None) {
        Write(offsetInBytes, detail::BytesOf(data), options);
    }
    template <PlainArray Array>
    void GetData(Array&& data) const {
        Read(0, detail::WritableBytesOf(data));
    }
    template <PlainArray Array>
    void GetData(int offsetInBytes, Array&& data) const {
        Read(offsetInBytes, detail::WritableBytesOf(data));
    }

protected:
    using Handle::Handle;

    void Write(int offset, std::span<const std::byte> bytes, SetDataOptions options);
    void Read(int offset, std::span<std::byte> bytes) const;
};

/// Vertices of one layout. Its size never changes.
class VertexBuffer : public GraphicsBuffer {
public:
    VertexBuffer() = default;
    /// Throws ArgumentOutOfRangeException unless the count is positive.
    VertexBuffer(const GraphicsDevice& device, const VertexDeclaration& declaration, int vertexCount);

    /// A buffer that holds `vertices`.
    template <PlainArray Array>
    requires IVertexType<detail::ElementOf<Array>> VertexBuffer(const GraphicsDevice& device, const Array& vertices)
        : VertexBuffer(device, detail::ElementOf<Array>::GetVertexDeclaration(), detail::BytesOf(vertices)) {}
    /// A buffer that holds `vertices`. Throws ArgumentException unless they are whole vertices.
    VertexBuffer(const GraphicsDevice& device, const VertexDeclaration& declaration,
                 std::span<const std::byte> vertices);

    VertexDeclaration GetVertexDeclaration() const;
    int GetVertexCount() const;

    using GraphicsBuffer::GetData;
    using GraphicsBuffer::SetData;

    /// Writes one element to each of several vertices, `vertexStride` bytes apart, and leaves what is between them.
    /// A stride of 0 means that the elements are packed.
    template <PlainArray Array>
    void SetData(int offsetInBytes, const Array& data, int vertexStride) {
        Scatter(offsetInBytes, detail::BytesOf(data), sizeof(detail::ElementOf<Array>), vertexStride);
    }
    /// Reads one element from each of several vertices: their positions, say.
    template <PlainArray Array>
    void GetData(int offsetInBytes, Array&& data, int vertexStride) const {
        Gather(offsetInBytes, detail::WritableBytesOf(data), sizeof(detail::ElementOf<Array>), vertexStride);
    }

private:
    void Scatter(int offset, std::span<const std::byte> elements, std::size_t elementSize, int stride);
    void Gather(int offset, std::span<std::byte> elements, std::size_t elementSize, int stride) const;
};

/// A 16-bit or 32-bit integer.
template <class T>
concept IndexType = std::is_integral_v<T> &&(sizeof(T) == 2 || sizeof(T) == 4);

/// The size to give an IndexBuffer that will hold `T`.
template <IndexType T>
inline constexpr IndexElementSize IndexElementSizeOf = sizeof(T) == 2 ? IndexElementSize::SixteenBits
                                                                      : IndexElementSize::ThirtyTwoBits;

/// Unsigned indices of one size. Their number never changes.
class IndexBuffer : public GraphicsBuffer {
public:
    IndexBuffer() = default;
    /// Throws ArgumentOutOfRangeException unless the count is positive.
    IndexBuffer(const GraphicsDevice& device, IndexElementSize elementSize, int indexCount);

    /// A buffer that holds `indices`.
    template <PlainArray Array>
    requires IndexType<detail::ElementOf<Array>> IndexBuffer(const GraphicsDevice& device, const Array& indices)
        : IndexBuffer(device, IndexElementSizeOf<detail::ElementOf<Array>>, detail::BytesOf(indices)) {}
    /// A buffer that holds `indices`. Throws ArgumentException unless they are whole indices.
    IndexBuffer(const GraphicsDevice& device, IndexElementSize elementSize, std::span<const std::byte> indices);

    IndexElementSize GetIndexElementSize() const;
    int GetIndexCount() const;
};

/// Every buffer may be rewritten each frame, so XNA's dynamic buffers are other names for the same types.
using DynamicVertexBuffer = VertexBuffer;
using DynamicIndexBuffer = IndexBuffer;

/// One of the streams of a draw.
struct VertexBufferBinding {
    maquette::VertexBuffer VertexBuffer;
    int VertexOffset = 0;       ///< In vertices.
    int InstanceFrequency = 0;  ///< 0 steps with each vertex; n steps with every n-th instance.
};

}  // namespace maquette
