// Tags, the fields that channels animate, and the scaling of lengths.

#include <gtest/gtest.h>

#include <array>
#include <limits>

#include "asset/attributes.hpp"
#include "asset/channel_properties.hpp"
#include "maquette/asset/model_data.hpp"

namespace maquette {
namespace {

using Floats = std::vector<float>;

constexpr float Endless = std::numeric_limits<float>::infinity();

TEST(TagValue, GivesBackEachKindOfValue) {
    EXPECT_TRUE(TagValue().IsNull());
    EXPECT_TRUE(TagValue(static_cast<const char*>(nullptr)).IsNull());
    EXPECT_TRUE(TagValue(true).GetBool());
    EXPECT_EQ(TagValue(std::int64_t{1} << 60).GetInteger(), std::int64_t{1} << 60);
    EXPECT_EQ(TagValue(0.1).GetNumber(), 0.1);
    EXPECT_EQ(TagValue("text").GetString(), "text");
    EXPECT_EQ(TagValue(Vector2(1, 2)).GetVector2(), Vector2(1, 2));
    EXPECT_EQ(TagValue(Vector3(1, 2, 3)).GetVector3(), Vector3(1, 2, 3));
    EXPECT_EQ(TagValue(Vector4(1, 2, 3, 4)).GetVector4(), Vector4(1, 2, 3, 4));
    EXPECT_EQ(TagValue(Quaternion(1, 2, 3, 4)).GetQuaternion(), Quaternion(1, 2, 3, 4));
    EXPECT_EQ(TagValue(Matrix::CreateScale(2)).GetMatrix(), Matrix::CreateScale(2));
    EXPECT_EQ(TagValue(Color::CornflowerBlue).GetColor(), Color::CornflowerBlue);
    EXPECT_EQ(TagValue(BoundingBox({1, 2, 3}, {4, 5, 6})).GetBoundingBox().Max, Vector3(4, 5, 6));
    EXPECT_EQ(TagValue(BoundingSphere({1, 2, 3}, 4)).GetBoundingSphere().Radius, 4);
    EXPECT_EQ(TagValue::FromImage(3).GetImage(), 3);
    EXPECT_EQ(std::any_cast<char>(TagValue::FromObject('x').GetObject()), 'x');
}

TEST(TagValue, ReadsAnotherKindOnlyAsJsonSpellsIt) {
    EXPECT_EQ(TagValue(3).GetNumber(), 3);
    EXPECT_EQ(TagValue::FromList({1, 2.5}).GetVector2(), Vector2(1, 2.5F));
    EXPECT_THROW(TagValue::FromList({1, 2}).GetVector3(), InvalidOperationException);
    EXPECT_THROW(TagValue::FromList({1, "2"}).GetVector2(), InvalidOperationException);
    EXPECT_THROW(TagValue(1).GetBool(), InvalidOperationException);
    try {
        TagValue(1.5).GetInteger();
        ADD_FAILURE() << "a number was read as an integer";
    } catch (const InvalidOperationException& failure) {
        EXPECT_STREQ(failure.what(), "The tag is a number, not an integer.");
    }
}

TEST(TagValue, ADictionaryKeepsItsOrderAndTheLastValueOfAName) {
    const TagValue tags = TagValue::FromTags({{"z", 1}, {"a", 2}, {"z", 3}});
    ASSERT_EQ(tags.GetTags().size(), 2U);
    EXPECT_EQ(tags.GetTags()[0], (Tag{"z", 3}));
    EXPECT_EQ(tags["a"].GetInteger(), 2);
    EXPECT_EQ(tags.Find("b"), nullptr);
    EXPECT_THROW(tags["b"], KeyNotFoundException);
    EXPECT_TRUE(TagValue().GetTags().empty());
    EXPECT_EQ(TagValue(1).Find("a"), nullptr);
    EXPECT_THROW(TagValue(1).GetTags(), InvalidOperationException);
}

TEST(TagValue, EqualsByKindAndContentsButAnObjectOnlyItsCopies) {
    const auto make = [](const char* text) {
        return TagValue::FromTags({{"list", TagValue::FromList({text, Matrix::Identity})}});
    };
    EXPECT_EQ(make("a"), make("a"));
    EXPECT_NE(make("a"), make("b"));
    EXPECT_NE(TagValue(1), TagValue(1.0));
    EXPECT_NE(TagValue(1), TagValue(2));
    EXPECT_NE(TagValue(1), TagValue::FromImage(1));
    const TagValue object = TagValue::FromObject(1);
    EXPECT_EQ(TagValue::FromList({object}).GetList()[0], object);
    EXPECT_NE(object, TagValue::FromObject(1));
}

TEST(ChannelProperties, WriteTheirOwnFieldWithinItsRange) {
    PbrMaterial material;
    WriteProperty(material, ChannelKind::BaseColor, std::array{2.0F, -1.0F, Endless * 0, 2.0F});
    WriteProperty(material, ChannelKind::Ior, std::array{0.5F});
    EXPECT_EQ(material, (PbrMaterial{.BaseColor = {2, 0, 1, 1}, .Ior = 1}));

    TextureTransform transform;
    WriteProperty(transform, ChannelKind::MapScale, std::array{-2.0F, 3.0F});
    EXPECT_EQ(transform, (TextureTransform{.Scale = {-2, 3}}));

    Light light{.Kind = LightKind::Spot};
    WriteProperty(light, ChannelKind::LightIntensity, std::array{5.0F});
    EXPECT_EQ(light, (Light{.Kind = LightKind::Spot, .Intensity = 5}));
    for (const ChannelKind kind :
         {ChannelKind::LightIntensity, ChannelKind::LightRange, ChannelKind::LightOuterConeAngle}) {
        WriteProperty(light, kind, std::array{-1.0F});
    }
    EXPECT_EQ(light.FindFault(), nullptr);
}

TEST(ChannelProperties, ACamerasAbsentFieldsAreInfinite) {
    CameraData camera;
    std::array<float, 1> value{};
    for (auto index = static_cast<std::size_t>(ChannelKind::CameraFieldOfView); index < ChannelKindCount; ++index) {
        const auto kind = static_cast<ChannelKind>(index);
        ReadProperty(camera, kind, value);
        EXPECT_EQ(value[0],
                  kind == ChannelKind::CameraAspectRatio || kind == ChannelKind::CameraFarPlane ? Endless : 0);
        WriteProperty(camera, kind, std::array{2.0F});
        ReadProperty(camera, kind, value);
        EXPECT_EQ(value[0], 2);
    }
    WriteProperty(camera, ChannelKind::CameraFarPlane, std::array{Endless});
    EXPECT_FALSE(camera.FarPlane);
}

/// Every length is 1 or 2, and every channel has the same values.
ModelData MakeLengths() {
    const Vector3 one(1, 1, 1);
    ModelData model;
    model.Bones = {{.Translation = one, .ExactTransform = Matrix::CreateScale(3) * Matrix::CreateTranslation(one)}};
    model.Meshes = {{.Instances = std::vector(1, InstanceData{.Translation = one}), .Sphere = BoundingSphere(one, 1)}};
    const SharedArray<Vector3> ones = std::vector(1, one);
    const VertexData vertices{
        .Count = 1,
        .Attributes = {test::MakeAttribute(VertexElementUsage::Position, VertexElementFormat::Vector3, Floats(3, 1)),
                       test::MakeAttribute(VertexElementUsage::Normal, VertexElementFormat::Vector3, Floats(3, 1))},
        .MorphTargets = {{ones, ones, ones}},
        .Bounds = {one, one}};
    model.VertexSets = {vertices, vertices};
    model.Skins = {{.Joints = {0}, .InverseBindMatrices = std::vector(1, *model.Bones[0].ExactTransform)}};
    model.Materials = {{.Pbr = {.Thickness = 1, .AttenuationDistance = 1}}, {}};
    model.Lights = {{.Light = {.Position = one, .Range = 1}}};
    model.Cameras = {{.Kind = ProjectionKind::Orthographic, .Width = 1, .Height = 1, .NearPlane = 1, .FarPlane = 2}};
    const SharedArray<float> values = Floats(12, 1);
    model.Clips.resize(1);
    for (std::size_t index = 0; index < ChannelKindCount; ++index) {
        const auto kind = static_cast<ChannelKind>(index);
        const bool isStep = kind == ChannelKind::Visibility;
        model.Clips[0].Channels.push_back(
            {kind, isStep ? Interpolation::Step : Interpolation::CubicSpline, 0, Floats{1},
             values.Slice(0, static_cast<std::size_t>(GetComponentCount(kind)) * (isStep ? 1 : 3))});
    }
    return model;
}

TEST(ScaleLengths, MultipliesEveryLengthAndNothingElse) {
    ModelData model = MakeLengths();
    model.ScaleLengths(4);
    const Vector3 four(4, 4, 4);
    const Matrix moved = Matrix::CreateScale(3) * Matrix::CreateTranslation(four);
    EXPECT_EQ(model.Bones[0].Translation, four);
    EXPECT_EQ(model.Bones[0].Scale, Vector3::One);
    EXPECT_EQ(model.Bones[0].ExactTransform, moved);
    EXPECT_EQ(model.Skins[0].InverseBindMatrices[0], moved);
    EXPECT_EQ(model.Meshes[0].Instances[0].GetTransform(), Matrix::CreateTranslation(four));
    EXPECT_EQ(model.Meshes[0].Sphere, BoundingSphere(four, 4));
    const VertexData& vertices = model.VertexSets[0];
    EXPECT_EQ(vertices.Attributes[0].Get(0), Vector4(four, 1));
    EXPECT_EQ(vertices.Attributes[1].Get(0), Vector4(1, 1, 1, 1));
    EXPECT_EQ(vertices.Bounds, BoundingBox(four, four));
    EXPECT_EQ(vertices.MorphTargets[0].Positions[0], four);
    EXPECT_EQ(vertices.MorphTargets[0].Normals[0], Vector3::One);
    EXPECT_EQ(model.Materials[0].Pbr, (PbrMaterial{.Thickness = 4, .AttenuationDistance = 4}));
    EXPECT_EQ(model.Materials[1].Pbr, PbrMaterial{});
    EXPECT_EQ(model.Lights[0].Light, (Light{.Position = four, .Range = 4}));
    const CameraData& camera = model.Cameras[0];
    EXPECT_EQ((Floats{camera.Width, camera.Height, camera.NearPlane, camera.FarPlane.value_or(0)}),
              (Floats{4, 4, 4, 8}));

    std::vector<ChannelKind> scaled;
    for (const ChannelData& channel : model.Clips[0].Channels) {
        EXPECT_EQ(channel.Times[0], 1);
        const float first = channel.Values.empty() ? 1 : channel.Values[0];
        for (const float value : channel.Values) EXPECT_EQ(value, first == 1 ? 1 : 4);
        if (first != 1) scaled.push_back(channel.Kind);
    }
    using enum ChannelKind;
    EXPECT_EQ(scaled, (std::vector{Translation, Thickness, AttenuationDistance, LightRange, CameraWidth, CameraHeight,
                                   CameraNearPlane, CameraFarPlane}));
}

TEST(ScaleLengths, KeepsSharedArraysSharedAndLeavesCopiesAlone) {
    const ModelData original = MakeLengths();
    ModelData model = original;
    model.ScaleLengths(4);
    EXPECT_EQ(model.VertexSets[0].Attributes[0].Data.data(), model.VertexSets[1].Attributes[0].Data.data());
    EXPECT_EQ(model.VertexSets[0].MorphTargets[0].Positions.data(),
              model.VertexSets[1].MorphTargets[0].Positions.data());
    EXPECT_EQ(model.VertexSets[0].Attributes[1].Data.data(), original.VertexSets[0].Attributes[1].Data.data());
    EXPECT_EQ(original.VertexSets[0].Attributes[0].Get(0).X, 1);
}

TEST(ScaleLengths, QuantisedPositionsStayIntegersWhereTheyCan) {
    using enum ComponentType;
    for (const auto& [factor, type] :
         {std::pair(100.0F, Short), std::pair(200.0F, UShort), std::pair(1000.0F, Single), std::pair(0.5F, Single)}) {
        ModelData model = MakeLengths();
        VertexAttribute& positions = model.VertexSets[0].Attributes[0];
        positions = test::MakeAttribute<std::uint8_t>(VertexElementUsage::Position, MakeVertexElementFormat(Byte, 3),
                                                      {0, 1, 255});
        model.ScaleLengths(factor);
        EXPECT_EQ(model.VertexSets[0].Attributes[0].Format, MakeVertexElementFormat(type, 3));
        EXPECT_EQ(model.VertexSets[0].Attributes[0].Get(0), Vector4(0, factor, 255 * factor, 1));
    }
}

TEST(ScaleLengths, ChangesNothingIfTheFactorOrALengthIsOutOfRange) {
    ModelData model = MakeLengths();
    for (const float factor : {0.0F, -1.0F, Endless, Endless * 0, 3e38F}) {
        EXPECT_THROW(model.ScaleLengths(factor), ArgumentOutOfRangeException) << factor;
    }
    model.Lights[0].Light.Range = 1e30F;
    EXPECT_THROW(model.ScaleLengths(1e10F), ArgumentOutOfRangeException);
    EXPECT_EQ(model.Bones[0].Translation, Vector3::One);
    EXPECT_EQ(model.VertexSets[0].Attributes[0].Get(0).X, 1);
}

}  // namespace
}  // namespace maquette
