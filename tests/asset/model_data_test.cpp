#include "maquette/asset/model_data.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <numbers>

#include "asset/attributes.hpp"
#include "asset/special_numbers.hpp"

namespace maquette {
namespace {

using test::Infinity;
using test::MakeAttribute;
using test::NotANumber;
using Usage = VertexElementUsage;
using Format = VertexElementFormat;
using Floats = std::vector<float>;

template <class T>
Vector4 Decode(ComponentType type, const std::vector<T>& values) {
    return MakeAttribute(Usage::Color, MakeVertexElementFormat(type, static_cast<int>(values.size())), values).Get(0);
}

TEST(VertexAttribute, DecodesEachComponentType) {
    using enum ComponentType;
    EXPECT_EQ(Decode<float>(Single, {1.5F}), Vector4(1.5F, 0, 0, 1));
    EXPECT_EQ(Decode<std::uint16_t>(Half, {0x3C00, 0xC100, 0x0001, 0x7C00}), Vector4(1, -2.5F, 0x1p-24F, Infinity));
    EXPECT_EQ(Decode<std::uint8_t>(Byte, {255, 2}), Vector4(255, 2, 0, 1));
    EXPECT_EQ(Decode<std::int8_t>(SByte, {-128, 2, 3}), Vector4(-128, 2, 3, 1));
    EXPECT_EQ(Decode<std::uint16_t>(UShort, {65535}), Vector4(65535, 0, 0, 1));
    EXPECT_EQ(Decode<std::int16_t>(Short, {-300}), Vector4(-300, 0, 0, 1));
    EXPECT_EQ(Decode<std::uint8_t>(NormalizedByte, {255, 51, 0, 0}), Vector4(1, 0.2F, 0, 0));
    EXPECT_EQ(Decode<std::int8_t>(NormalizedSByte, {-128, -127, 127}), Vector4(-1, -1, 1, 1));
    EXPECT_EQ(Decode<std::uint16_t>(NormalizedUShort, {65535, 13107}), Vector4(1, 0.2F, 0, 1));
    EXPECT_EQ(Decode<std::int16_t>(NormalizedShort, {-32768, 32767}), Vector4(-1, 1, 0, 1));
}

TEST(VertexAttribute, StepsByItsStride) {
    VertexAttribute attribute = MakeAttribute<float>(Usage::Color, Format::Vector2, {1, 2, 9, 3, 4});
    attribute.Stride = 12;
    EXPECT_EQ(attribute.Get(1), Vector4(3, 4, 0, 1));
}

TEST(BoneData, ScalesThenTurnsThenMovesUnlessItHasAnExactTransform) {
    BoneData bone{.Translation = {1, 2, 3}, .Rotation = {0.5F, 0.5F, 0.5F, 0.5F}, .Scale = {2, 3, 4}};
    EXPECT_EQ(Vector3::Transform({1, 1, 1}, bone.GetTransform()), Vector3(5, 4, 6));
    bone.ExactTransform = Matrix::CreateTranslation(7, 8, 9);
    EXPECT_EQ(bone.GetTransform(), *bone.ExactTransform);
}

void ExpectProjection(const Matrix& projection, const Vector3& point, const Vector3& expected) {
    const Vector4 clip = Vector4::Transform(Vector4(point, 1), projection);
    EXPECT_LT(Vector3::Distance(Vector3(clip.X, clip.Y, clip.Z) / clip.W, expected), 1e-5F);
}

TEST(CameraData, PerspectiveKeepsItsHeightAndMapsDepthFromZeroToOne) {
    CameraData camera{.FieldOfView = std::numbers::pi_v<float> / 2, .AspectRatio = 1, .NearPlane = 2, .FarPlane = 10};
    ExpectProjection(camera.GetProjection(3), {6, 2, -2}, {1, 1, 0});
    ExpectProjection(camera.GetProjection(3), {0, -10, -10}, {0, -1, 1});
    camera.FarPlane.reset();
    ExpectProjection(camera.GetProjection(3), {6, 2, -2}, {1, 1, 0});
    ExpectProjection(camera.GetProjection(3), {0, 0, -1e7F}, {0, 0, 1});
    EXPECT_THROW(camera.GetProjection(0), ArgumentOutOfRangeException);
    EXPECT_THROW(camera.GetProjection(NotANumber), ArgumentOutOfRangeException);
}

TEST(CameraData, OrthographicKeepsItsHeight) {
    CameraData camera{.Kind = ProjectionKind::Orthographic, .Width = 100, .Height = 4, .FarPlane = 8};
    ExpectProjection(camera.GetProjection(2), {4, 2, -8}, {1, 1, 1});
    ExpectProjection(camera.GetProjection(2), {-2, 0, 0}, {-0.5F, 0, 0});
    camera.FarPlane.reset();
    EXPECT_THROW(camera.GetProjection(2), InvalidOperationException);
}

}  // namespace
}  // namespace maquette
