#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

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

static_assert(IVertexType<VertexPositionColor> && detail::IsPlainData<VertexPositionColor, 16>);
static_assert(offsetof(VertexPositionColor, Position) == 0);
static_assert(offsetof(VertexPositionColor, Color) == 12);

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

static_assert(IVertexType<VertexPositionTexture> && detail::IsPlainData<VertexPositionTexture, 20>);
static_assert(offsetof(VertexPositionTexture, Position) == 0);
static_assert(offsetof(VertexPositionTexture, TextureCoordinate) == 12);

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

static_assert(IVertexType<VertexPositionColorTexture> && detail::IsPlainData<VertexPositionColorTexture, 24>);
static_assert(offsetof(VertexPositionColorTexture, Position) == 0);
static_assert(offsetof(VertexPositionColorTexture, Color) == 12);
static_assert(offsetof(VertexPositionColorTexture, TextureCoordinate) == 16);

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

static_assert(IVertexType<VertexPositionNormalTexture> && detail::IsPlainData<VertexPositionNormalTexture, 32>);
static_assert(offsetof(VertexPositionNormalTexture, Position) == 0);
static_assert(offsetof(VertexPositionNormalTexture, Normal) == 12);
static_assert(offsetof(VertexPositionNormalTexture, TextureCoordinate) == 24);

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

static_assert(IVertexType<VertexPositionNormalTangentTexture> &&
              detail::IsPlainData<VertexPositionNormalTangentTexture, 48>);
static_assert(offsetof(VertexPositionNormalTangentTexture, Position) == 0);
static_assert(offsetof(VertexPositionNormalTangentTexture, Normal) == 12);
static_assert(offsetof(VertexPositionNormalTangentTexture, Tangent) == 24);
static_assert(offsetof(VertexPositionNormalTangentTexture, TextureCoordinate) == 40);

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

static_assert(IVertexType<VertexPositionNormalTextureSkinned> &&
              detail::IsPlainData<VertexPositionNormalTextureSkinned, 52>);
static_assert(offsetof(VertexPositionNormalTextureSkinned, Position) == 0);
static_assert(offsetof(VertexPositionNormalTextureSkinned, Normal) == 12);
static_assert(offsetof(VertexPositionNormalTextureSkinned, TextureCoordinate) == 24);
static_assert(offsetof(VertexPositionNormalTextureSkinned, BlendWeight) == 32);
static_assert(offsetof(VertexPositionNormalTextureSkinned, BlendIndices) == 48);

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

static_assert(IVertexType<VertexPositionNormalTangentTextureSkinned> &&
              detail::IsPlainData<VertexPositionNormalTangentTextureSkinned, 68>);
static_assert(offsetof(VertexPositionNormalTangentTextureSkinned, Position) == 0);
static_assert(offsetof(VertexPositionNormalTangentTextureSkinned, Normal) == 12);
static_assert(offsetof(VertexPositionNormalTangentTextureSkinned, Tangent) == 24);
static_assert(offsetof(VertexPositionNormalTangentTextureSkinned, TextureCoordinate) == 40);
static_assert(offsetof(VertexPositionNormalTangentTextureSkinned, BlendWeight) == 48);
static_assert(offsetof(VertexPositionNormalTangentTextureSkinned, BlendIndices) == 64);

}  // namespace maquette
