#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>

#include "maquette/graphics/vertex_declaration.hpp"
#include "maquette/math/color.hpp"

// Each type's bytes are its vertex: its size is the stride, and a field's offset is its element's.

namespace maquette {

struct VertexPositionColor : detail::Value<VertexPositionColor> {
    Vector3 Position;
    maquette::Color Color;

    constexpr VertexPositionColor() = default;
    constexpr VertexPositionColor(const Vector3& position, maquette::Color color) : Position(position), Color(color) {}

    static VertexDeclaration GetVertexDeclaration();
    constexpr bool operator==(const VertexPositionColor&) const = default;
    std::size_t GetHashCode() const;
    std::string ToString() const;
};

struct VertexPositionTexture : detail::Value<VertexPositionTexture> {
    Vector3 Position;
    Vector2 TextureCoordinate;

    constexpr VertexPositionTexture() = default;
    constexpr VertexPositionTexture(const Vector3& position, const Vector2& textureCoordinate)
        : Position(position), TextureCoordinate(textureCoordinate) {}

    static VertexDeclaration GetVertexDeclaration();
    constexpr bool operator==(const VertexPositionTexture&) const = default;
    std::size_t GetHashCode() const;
    std::string ToString() const;
};

struct VertexPositionColorTexture : detail::Value<VertexPositionColorTexture> {
    Vector3 Position;
    maquette::Color Color;
    Vector2 TextureCoordinate;

    constexpr VertexPositionColorTexture() = default;
    constexpr VertexPositionColorTexture(const Vector3& position, maquette::Color color,
                                         const Vector2& textureCoordinate)
        : Position(position), Color(color), TextureCoordinate(textureCoordinate) {}

    static VertexDeclaration GetVertexDeclaration();
    constexpr bool operator==(const VertexPositionColorTexture&) const = default;
    std::size_t GetHashCode() const;
    std::string ToString() const;
};

struct VertexPositionNormalTexture : detail::Value<VertexPositionNormalTexture> {
    Vector3 Position;
    Vector3 Normal;
    Vector2 TextureCoordinate;

    constexpr VertexPositionNormalTexture() = default;
    constexpr VertexPositionNormalTexture(const Vector3& position, const Vector3& normal,
                                          const Vector2& textureCoordinate)
        : Position(position), Normal(normal), TextureCoordinate(textureCoordinate) {}

    static VertexDeclaration GetVertexDeclaration();
    constexpr bool operator==(const VertexPositionNormalTexture&) const = default;
    std::size_t GetHashCode() const;
    std::string ToString() const;
};

struct VertexPositionNormalTangentTexture : detail::Value<VertexPositionNormalTangentTexture> {
    Vector3 Position;
    Vector3 Normal;
    Vector4 Tangent;  ///< W is 1 or -1: the bitangent is `Cross(normal, tangent) * W`.
    Vector2 TextureCoordinate;

    constexpr VertexPositionNormalTangentTexture() = default;
    constexpr VertexPositionNormalTangentTexture(const Vector3& position, const Vector3& normal, const Vector4& tangent,
                                                 const Vector2& textureCoordinate)
        : Position(position), Normal(normal), Tangent(tangent), TextureCoordinate(textureCoordinate) {}

    static VertexDeclaration GetVertexDeclaration();
    constexpr bool operator==(const VertexPositionNormalTangentTexture&) const = default;
    std::size_t GetHashCode() const;
    std::string ToString() const;
};

struct VertexPositionNormalTextureSkinned : detail::Value<VertexPositionNormalTextureSkinned> {
    Vector3 Position;
    Vector3 Normal;
    Vector2 TextureCoordinate;
    Vector4 BlendWeight;
    std::array<std::uint8_t, 4> BlendIndices{};  ///< The palette entry that each weight belongs to.

    constexpr VertexPositionNormalTextureSkinned() = default;
    constexpr VertexPositionNormalTextureSkinned(const Vector3& position, const Vector3& normal,
                                                 const Vector2& textureCoordinate, const Vector4& blendWeight,
                                                 std::array<std::uint8_t, 4> blendIndices)
        : Position(position),
          Normal(normal),
          TextureCoordinate(textureCoordinate),
          BlendWeight(blendWeight),
          BlendIndices(blendIndices) {}

    static VertexDeclaration GetVertexDeclaration();
    constexpr bool operator==(const VertexPositionNormalTextureSkinned&) const = default;
    std::size_t GetHashCode() const;
    std::string ToString() const;
};

struct VertexPositionNormalTangentTextureSkinned : detail::Value<VertexPositionNormalTangentTextureSkinned> {
    Vector3 Position;
    Vector3 Normal;
    Vector4 Tangent;  ///< W is 1 or -1: the bitangent is `Cross(normal, tangent) * W`.
    Vector2 TextureCoordinate;
    Vector4 BlendWeight;
    std::array<std::uint8_t, 4> BlendIndices{};  ///< The palette entry that each weight belongs to.

    constexpr VertexPositionNormalTangentTextureSkinned() = default;
    constexpr VertexPositionNormalTangentTextureSkinned(const Vector3& position, const Vector3& normal,
                                                        const Vector4& tangent, const Vector2& textureCoordinate,
                                                        const Vector4& blendWeight,
                                                        std::array<std::uint8_t, 4> blendIndices)
        : Position(position),
          Normal(normal),
          Tangent(tangent),
          TextureCoordinate(textureCoordinate),
          BlendWeight(blendWeight),
          BlendIndices(blendIndices) {}

    static VertexDeclaration GetVertexDeclaration();
    constexpr bool operator==(const VertexPositionNormalTangentTextureSkinned&) const = default;
    std::size_t GetHashCode() const;
    std::string ToString() const;
};

}  // namespace maquette
