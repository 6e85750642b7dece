#include "maquette/graphics/vertex_types.hpp"

#include <gtest/gtest.h>

#include <bit>
#include <sstream>

namespace maquette {
namespace {

using Format = VertexElementFormat;
using Usage = VertexElementUsage;

constexpr VertexElement Position{0, Format::Vector3, Usage::Position, 0};
constexpr VertexElement Tint{12, Format::Color, Usage::Color, 0};
constexpr VertexElement Normal{12, Format::Vector3, Usage::Normal, 0};
constexpr VertexElement Tangent{24, Format::Vector4, Usage::Tangent, 0};
constexpr VertexElement TextureAt(int offset) { return {offset, Format::Vector2, Usage::TextureCoordinate, 0}; }
constexpr VertexElement WeightsAt(int offset) { return {offset, Format::Vector4, Usage::BlendWeight, 0}; }
constexpr VertexElement IndicesAt(int offset) { return {offset, Format::Byte4, Usage::BlendIndices, 0}; }

TEST(VertexTypes, DeclareTheirOwnBytes) {
    EXPECT_EQ(VertexPositionColor::GetVertexDeclaration(), VertexDeclaration(16, {Position, Tint}));
    EXPECT_EQ(VertexPositionTexture::GetVertexDeclaration(), VertexDeclaration(20, {Position, TextureAt(12)}));
    EXPECT_EQ(VertexPositionColorTexture::GetVertexDeclaration(),
              VertexDeclaration(24, {Position, Tint, TextureAt(16)}));
    EXPECT_EQ(VertexPositionNormalTexture::GetVertexDeclaration(),
              VertexDeclaration(32, {Position, Normal, TextureAt(24)}));
    EXPECT_EQ(VertexPositionNormalTangentTexture::GetVertexDeclaration(),
              VertexDeclaration(48, {Position, Normal, Tangent, TextureAt(40)}));
    EXPECT_EQ(VertexPositionNormalTextureSkinned::GetVertexDeclaration(),
              VertexDeclaration(52, {Position, Normal, TextureAt(24), WeightsAt(32), IndicesAt(48)}));
    EXPECT_EQ(VertexPositionNormalTangentTextureSkinned::GetVertexDeclaration(),
              VertexDeclaration(68, {Position, Normal, Tangent, TextureAt(40), WeightsAt(48), IndicesAt(64)}));
}

template <class Vertex>
void ExpectEveryWordToCount() {
    using Words = std::array<std::uint32_t, sizeof(Vertex) / 4>;
    EXPECT_EQ(std::bit_cast<Words>(Vertex()), Words{});
    for (std::size_t i = 0; i < Words().size(); ++i) {
        Words words{};
        words[i] = std::bit_cast<std::uint32_t>(1.0F);
        const auto changed = std::bit_cast<Vertex>(words);
        EXPECT_TRUE(changed != Vertex() && changed.GetHashCode() != Vertex().GetHashCode()) << changed;
    }
    Vertex negativeZero;
    negativeZero.Position.X = -0.0F;
    EXPECT_TRUE(negativeZero.Equals(Vertex()) && std::hash<Vertex>()(negativeZero) == Vertex().GetHashCode());
}

TEST(VertexTypes, DefaultToZeroAndCompareAndHashEveryField) {
    ExpectEveryWordToCount<VertexPositionColor>();
    ExpectEveryWordToCount<VertexPositionTexture>();
    ExpectEveryWordToCount<VertexPositionColorTexture>();
    ExpectEveryWordToCount<VertexPositionNormalTexture>();
    ExpectEveryWordToCount<VertexPositionNormalTangentTexture>();
    ExpectEveryWordToCount<VertexPositionNormalTextureSkinned>();
    ExpectEveryWordToCount<VertexPositionNormalTangentTextureSkinned>();
}

TEST(VertexTypes, PrintEachFieldByName) {
    std::ostringstream stream;
    stream << VertexPositionColorTexture({1, 2, 3}, Color::Red, {4, 5});
    EXPECT_EQ(stream.str(), "{Position:{X:1 Y:2 Z:3} Color:{R:255 G:0 B:0 A:255} TextureCoordinate:{X:4 Y:5}}");
    EXPECT_EQ(
        VertexPositionNormalTextureSkinned({1, 2, 3}, Vector3::Up, {4, 5}, Vector4::UnitX, {6, 7, 8, 9}).ToString(),
        "{Position:{X:1 Y:2 Z:3} Normal:{X:0 Y:1 Z:0} TextureCoordinate:{X:4 Y:5} "
        "BlendWeight:{X:1 Y:0 Z:0 W:0} BlendIndices:{X:6 Y:7 Z:8 W:9}}");
}

}  // namespace
}  // namespace maquette
