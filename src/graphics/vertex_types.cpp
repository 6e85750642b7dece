#include "maquette/graphics/vertex_types.hpp"

#include <fmt/core.h>

#include <bit>
#include <vector>

namespace maquette {
namespace {

using Format = VertexElementFormat;
using Usage = VertexElementUsage;
using Indices = std::array<std::uint8_t, 4>;

/// Calls `visit(name, field, format, usage)` for each field that a vertex has, in the order in which they are stored.
template <class Vertex, class Visit>
void ForEachField(const Vertex& vertex, Visit visit) {
    visit("Position", vertex.Position, Format::Vector3, Usage::Position);
    if constexpr (requires { vertex.Color; }) visit("Color", vertex.Color, Format::Color, Usage::Color);
    if constexpr (requires { vertex.Normal; }) visit("Normal", vertex.Normal, Format::Vector3, Usage::Normal);
    if constexpr (requires { vertex.Tangent; }) visit("Tangent", vertex.Tangent, Format::Vector4, Usage::Tangent);
    if constexpr (requires { vertex.TextureCoordinate; }) {
        visit("TextureCoordinate", vertex.TextureCoordinate, Format::Vector2, Usage::TextureCoordinate);
    }
    if constexpr (requires { vertex.BlendWeight; }) {
        visit("BlendWeight", vertex.BlendWeight, Format::Vector4, Usage::BlendWeight);
        visit("BlendIndices", vertex.BlendIndices, Format::Byte4, Usage::BlendIndices);
    }
}

template <class Vertex>
VertexDeclaration Declare() {
    static const VertexDeclaration declaration = [] {
        std::vector<VertexElement> elements;
        int offset = 0;
        ForEachField(Vertex(), [&](const char*, const auto&, Format format, Usage usage) {
            elements.push_back({offset, format, usage, 0});
            offset += GetSize(format);
        });
        return VertexDeclaration(sizeof(Vertex), elements);
    }();
    return declaration;
}

std::size_t HashField(const Indices& indices) { return std::bit_cast<std::uint32_t>(indices); }
std::size_t HashField(const auto& field) { return field.GetHashCode(); }

std::size_t Hash(const auto& vertex) {
    constexpr std::size_t prime = 16777619;
    std::size_t hash = 0;
    ForEachField(vertex,
                 [&](const char*, const auto& field, Format, Usage) { hash = (hash ^ HashField(field)) * prime; });
    return hash;
}

std::string FieldText(const Indices& indices) {
    return fmt::format("{{X:{} Y:{} Z:{} W:{}}}", indices[0], indices[1], indices[2], indices[3]);
}
std::string FieldText(const auto& field) { return field.ToString(); }

std::string Text(const auto& vertex) {
    std::string text;
    ForEachField(vertex, [&](const char* name, const auto& field, Format, Usage) {
        text += fmt::format("{}{}:{}", text.empty() ? '{' : ' ', name, FieldText(field));
    });
    return text + '}';
}

}  // namespace

VertexDeclaration VertexPositionColor::GetVertexDeclaration() { return Declare<VertexPositionColor>(); }
std::size_t VertexPositionColor::GetHashCode() const { return Hash(*this); }
std::string VertexPositionColor::ToString() const { return Text(*this); }

VertexDeclaration VertexPositionTexture::GetVertexDeclaration() { return Declare<VertexPositionTexture>(); }
std::size_t VertexPositionTexture::GetHashCode() const { return Hash(*this); }
std::string VertexPositionTexture::ToString() const { return Text(*this); }

VertexDeclaration VertexPositionColorTexture::GetVertexDeclaration() { return Declare<VertexPositionColorTexture>(); }
std::size_t VertexPositionColorTexture::GetHashCode() const { return Hash(*this); }
std::string VertexPositionColorTexture::ToString() const { return Text(*this); }

VertexDeclaration VertexPositionNormalTexture::GetVertexDeclaration() { return Declare<VertexPositionNormalTexture>(); }
std::size_t VertexPositionNormalTexture::GetHashCode() const { return Hash(*this); }
std::string VertexPositionNormalTexture::ToString() const { return Text(*this); }

VertexDeclaration VertexPositionNormalTangentTexture::GetVertexDeclaration() {
    return Declare<VertexPositionNormalTangentTexture>();
}
std::size_t VertexPositionNormalTangentTexture::GetHashCode() const { return Hash(*this); }
std::string VertexPositionNormalTangentTexture::ToString() const { return Text(*this); }

VertexDeclaration VertexPositionNormalTextureSkinned::GetVertexDeclaration() {
    return Declare<VertexPositionNormalTextureSkinned>();
}
std::size_t VertexPositionNormalTextureSkinned::GetHashCode() const { return Hash(*this); }
std::string VertexPositionNormalTextureSkinned::ToString() const { return Text(*this); }

VertexDeclaration VertexPositionNormalTangentTextureSkinned::GetVertexDeclaration() {
    return Declare<VertexPositionNormalTangentTextureSkinned>();
}
std::size_t VertexPositionNormalTangentTextureSkinned::GetHashCode() const { return Hash(*this); }
std::string VertexPositionNormalTangentTextureSkinned::ToString() const { return Text(*this); }

static_assert(IVertexType<VertexPositionColor> && detail::IsPlainData<VertexPositionColor, 16>);
static_assert(offsetof(VertexPositionColor, Position) == 0);
static_assert(offsetof(VertexPositionColor, Color) == 12);

static_assert(IVertexType<VertexPositionTexture> && detail::IsPlainData<VertexPositionTexture, 20>);
static_assert(offsetof(VertexPositionTexture, Position) == 0);
static_assert(offsetof(VertexPositionTexture, TextureCoordinate) == 12);

static_assert(IVertexType<VertexPositionColorTexture> && detail::IsPlainData<VertexPositionColorTexture, 24>);
static_assert(offsetof(VertexPositionColorTexture, Position) == 0);
static_assert(offsetof(VertexPositionColorTexture, Color) == 12);
static_assert(offsetof(VertexPositionColorTexture, TextureCoordinate) == 16);

static_assert(IVertexType<VertexPositionNormalTexture> && detail::IsPlainData<VertexPositionNormalTexture, 32>);
static_assert(offsetof(VertexPositionNormalTexture, Position) == 0);
static_assert(offsetof(VertexPositionNormalTexture, Normal) == 12);
static_assert(offsetof(VertexPositionNormalTexture, TextureCoordinate) == 24);

static_assert(IVertexType<VertexPositionNormalTangentTexture> &&
              detail::IsPlainData<VertexPositionNormalTangentTexture, 48>);
static_assert(offsetof(VertexPositionNormalTangentTexture, Position) == 0);
static_assert(offsetof(VertexPositionNormalTangentTexture, Normal) == 12);
static_assert(offsetof(VertexPositionNormalTangentTexture, Tangent) == 24);
static_assert(offsetof(VertexPositionNormalTangentTexture, TextureCoordinate) == 40);

static_assert(IVertexType<VertexPositionNormalTextureSkinned> &&
              detail::IsPlainData<VertexPositionNormalTextureSkinned, 52>);
static_assert(offsetof(VertexPositionNormalTextureSkinned, Position) == 0);
static_assert(offsetof(VertexPositionNormalTextureSkinned, Normal) == 12);
static_assert(offsetof(VertexPositionNormalTextureSkinned, TextureCoordinate) == 24);
static_assert(offsetof(VertexPositionNormalTextureSkinned, BlendWeight) == 32);
static_assert(offsetof(VertexPositionNormalTextureSkinned, BlendIndices) == 48);

static_assert(IVertexType<VertexPositionNormalTangentTextureSkinned> &&
              detail::IsPlainData<VertexPositionNormalTangentTextureSkinned, 68>);
static_assert(offsetof(VertexPositionNormalTangentTextureSkinned, Position) == 0);
static_assert(offsetof(VertexPositionNormalTangentTextureSkinned, Normal) == 12);
static_assert(offsetof(VertexPositionNormalTangentTextureSkinned, Tangent) == 24);
static_assert(offsetof(VertexPositionNormalTangentTextureSkinned, TextureCoordinate) == 40);
static_assert(offsetof(VertexPositionNormalTangentTextureSkinned, BlendWeight) == 48);
static_assert(offsetof(VertexPositionNormalTangentTextureSkinned, BlendIndices) == 64);

}  // namespace maquette
