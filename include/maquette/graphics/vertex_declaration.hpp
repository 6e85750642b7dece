#pragma once

#include <concepts>
#include <cstddef>
#include <initializer_list>
#include <memory>
#include <span>
#include <type_traits>

#include "maquette/asset/vertex_format.hpp"

namespace maquette {

/// One value of a vertex. UsageIndex tells apart those of one usage, such as two sets of texture coordinates.
struct VertexElement {
    int Offset = 0;  ///< Bytes from the start of the vertex.
    VertexElementFormat Format = VertexElementFormat::Single;
    VertexElementUsage Usage = VertexElementUsage::Position;
    int UsageIndex = 0;

    bool operator==(const VertexElement&) const = default;
};

/// The layout of one vertex. Immutable and cheap to copy; two are equal if their strides and elements are.
class VertexDeclaration {
public:
    /// The stride ends with the last element. Throws ArgumentException if there are no elements, if one overlaps or
    /// repeats another or lies outside the stride, or if an offset or the stride is not a multiple of four.
    explicit VertexDeclaration(std::span<const VertexElement> elements);
    VertexDeclaration(int vertexStride, std::span<const VertexElement> elements);
    VertexDeclaration(std::initializer_list<VertexElement> elements);
    VertexDeclaration(int vertexStride, std::initializer_list<VertexElement> elements);
    // Declared so that a move copies, which leaves no declaration empty.
    VertexDeclaration(const VertexDeclaration&) = default;
    VertexDeclaration& operator=(const VertexDeclaration&) = default;

    /// In bytes.
    int GetVertexStride() const;
    /// Lasts as long as this declaration or a copy of it.
    std::span<const VertexElement> GetVertexElements() const;
    /// Null if there is none.
    const VertexElement* Find(VertexElementUsage usage, int usageIndex = 0) const;

    std::size_t GetHashCode() const;
    bool operator==(const VertexDeclaration& other) const;

private:
    struct Layout;
    std::shared_ptr<const Layout> layout_;
};

/// Plain data whose bytes are a vertex, and which says how.
template <class T>
concept IVertexType = std::is_trivially_copyable_v<T> && requires {
    { T::GetVertexDeclaration() } -> std::convertible_to<VertexDeclaration>;
};

}  // namespace maquette
