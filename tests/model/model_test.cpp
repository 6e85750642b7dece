#include "maquette/model/model.hpp"

#include <gtest/gtest.h>

#include <array>
#include <cmath>

#include "maquette/formats/image_codec.hpp"
#include "support/gpu.hpp"
#include "support/load_failure.hpp"
#include "support/models.hpp"

namespace maquette::test {
namespace {

Picture Shoot(GraphicsDevice& device, const Model& model, const Matrix& world = Matrix::Identity) {
    device.Clear(Color::Black);
    DrawFlat(model, world);
    return Picture(device);
}

/// One square, placed by "Left" and again by its child "Right".
ModelData MakeTwicePlaced() {
    ModelData data = MakeEmptyModel();
    const int left = AddBone(data, "Left", 0, {-0.5F, 0, 0});
    AddSquare(data, Red, 0.25F, left);
    data.Meshes.push_back(data.Meshes[0]);
    data.Meshes[1].Bone = AddBone(data, "Right", left, {1, 0, 0});
    return data;
}

TEST(ModelBuilder, MirrorsTheHierarchyOfItsData) {
    const Model model(MakeRecordingDevice(), MakeTwicePlaced());
    const ModelBone right = model.GetBones()["Right"];
    EXPECT_EQ(model.GetBones().size(), 3);
    EXPECT_EQ(right.GetIndex(), 2);
    EXPECT_EQ(right.GetParent().GetParent(), model.GetRoot());
    EXPECT_EQ(right.GetParent().GetChildren()[0], right);
    EXPECT_FALSE(model.GetRoot().GetParent());
    EXPECT_EQ(model.GetMeshes()[1].GetParentBone(), right);

    std::array<Matrix, 3> absolute;
    model.CopyAbsoluteBoneTransformsTo(absolute);
    EXPECT_EQ(absolute[2], Matrix::CreateTranslation(0.5F, 0, 0));
}

TEST(ModelBuilder, AMeshPlacedTwiceIsTwoMeshesOverOneSetOfBuffers) {
    const Model model(MakeRecordingDevice(), MakeTwicePlaced());
    const ModelMeshPart first = model.GetMeshes()[0].GetMeshParts()[0];
    const ModelMeshPart second = model.GetMeshes()[1].GetMeshParts()[0];
    EXPECT_NE(first, second);
    EXPECT_EQ(first.GetVertexBuffer(), second.GetVertexBuffer());
    EXPECT_EQ(first.GetIndexBuffer(), second.GetIndexBuffer());
    EXPECT_EQ(first.GetEffect(), second.GetEffect());

    std::array<Vector3, 4> positions;
    const VertexBuffer buffer = second.GetVertexBuffer();
    buffer.GetData(0, positions, buffer.GetVertexDeclaration().GetVertexStride());
    EXPECT_EQ(positions[2], Vector3(0.25F, -0.25F, 0.5F));
}

TEST(ModelBuilder, KeepsNothingOfItsDataAlive) {
    ModelData data = MakePuppet();
    const std::weak_ptr vertices = data.VertexSets[0].Attributes[0].Data.GetOwner();
    const std::weak_ptr keys = data.Clips[0].Channels[0].Values.GetOwner();
    const Model model(MakeRecordingDevice(), data);
    data = {};
    EXPECT_TRUE(vertices.expired());
    EXPECT_TRUE(keys.expired());
    EXPECT_EQ(model.GetAnimations()->GetClips().size(), 2);
}

TEST(ModelBuilder, RefusesBadDataByName) {
    ModelData data = MakeSquareModel();
    data.IndexSets[0].Data = ToBytes<std::uint16_t>({0, 1, 2, 0, 2, 4});
    const ContentLoadException failure = CatchLoadFailure([&] { Model(MakeRecordingDevice(), data); });
    EXPECT_EQ(failure.GetCode(), "index-out-of-range");
    EXPECT_EQ(failure.GetFile(), "test-model");
}

TEST(ModelBuilder, AnUndecodableImageIsReportedAndLeftNeutral) {
    ModelData data = MakeSquareModel();
    data.Images.push_back({"broken.png", ToBytes<char>({'n', 'o'})});
    data.Materials[0].GetMap(PbrMap::BaseColor).Image = 0;
    const GraphicsDevice device = MakeRecordingDevice();
    const Model model(device, data);
    EXPECT_NE(model.GetReport().Find("image-undecodable"), nullptr);
    EXPECT_FALSE(GetEffect(model).GetMap(PbrMap::BaseColor).Texture);
    EXPECT_EQ(CatchLoadFailure([&] { Model(device, data, {.Strict = true}); }).GetCode(), "image-undecodable");
}

TEST(ModelBuilder, MaterialsShareATextureAndKeepTheirOwnSamplers) {
    ModelData data = MakeSquareModel();
    AddSquare(data, Green);
    data.Images.push_back({"tile.png", EncodePng({4, 2, std::vector(8, Color::White)})});
    data.Materials[0].GetMap(PbrMap::BaseColor) = {.Image = 0, .Filter = TextureFilter::Point, .UseMipMaps = false};
    data.Materials[1].GetMap(PbrMap::Emissive) = {.Image = 0, .AddressV = TextureAddressMode::Mirror};
    const Model model(MakeRecordingDevice(), data);
    const TextureMap first = GetEffect(model, 0).GetMap(PbrMap::BaseColor);
    const TextureMap second = GetEffect(model, 1).GetMap(PbrMap::Emissive);
    EXPECT_EQ(first.Texture, second.Texture);
    EXPECT_EQ(first.Texture.GetLevelCount(), 3);
    EXPECT_EQ(first.Sampler, (SamplerState{.Filter = TextureFilter::Point, .UseMipMaps = false}));
    EXPECT_EQ(second.Sampler, (SamplerState{.AddressV = TextureAddressMode::Mirror}));
}

TEST(ModelBuilder, AMeshSphereHoldsItsVerticesUnderTheRestMorphWeights) {
    ModelData data = MakePuppet();
    data.Meshes[0].MorphWeights = {1};
    const BoundingSphere sphere = Model(MakeRecordingDevice(), data).GetMeshes()[0].GetBoundingSphere();
    EXPECT_EQ(sphere.Center, Vector3(0, 0.5F, 0.5F));
    EXPECT_NEAR(sphere.Radius, std::sqrt(0.125F), 1e-5F);
}

TEST(ModelBuilder, AChainOfAHundredThousandBonesIsBuiltDrawnAndReleased) {
    ModelData data = MakeEmptyModel();
    for (int bone = 0; bone < 100'000; ++bone) AddBone(data, "", bone);
    AddSquare(data, Red, 0.25F, 100'000);
    const GraphicsDevice device = MakeRecordingDevice();
    DrawFlat(Model(device, data));
    EXPECT_EQ(GetDraws(device).size(), 1);
}

TEST(ModelDraw, AMissingEmissiveMapDoesNotMakeTheWholePartGlow) {
    GraphicsDevice device = MakeValidatedDevice();
    ModelData data = MakeSquareModel();
    data.Images.push_back({"missing.png"});
    data.Materials[0].Pbr.Emissive = {1, 1, 1};
    data.Materials[0].GetMap(PbrMap::Emissive).Image = 0;
    data.Materials[0].GetMap(PbrMap::BaseColor).Image = 0;
    EXPECT_EQ(Shoot(device, BuildPlain(device, data)).Center(), Color::Red);
}

TEST(ModelDraw, PlacesEachMeshByItsBoneAndThenTheWorld) {
    GraphicsDevice device = MakeValidatedDevice();
    const Model model = BuildPlain(device, MakeTwicePlaced());
    model.GetBones()["Right"].SetTransform(Matrix::CreateTranslation(1, 1, 0));
    const Picture picture = Shoot(device, model, Matrix::CreateTranslation(0, -0.5F, 0));
    EXPECT_EQ(picture.AtClip(-0.5F, -0.5F), Color::Red);
    EXPECT_EQ(picture.AtClip(0.5F, 0.5F), Color::Red);
    EXPECT_EQ(picture.CountOtherThan(Color::Black), 2 * 16 * 16);
}

TEST(ModelDraw, CullsTheBackOfEitherWinding) {
    GraphicsDevice device = MakeValidatedDevice();
    ModelData data = MakeSquareModel();
    EXPECT_EQ(Shoot(device, BuildPlain(device, data)).Center(), Color::Red);
    data.Parts[0].FrontFace = Winding::Clockwise;
    EXPECT_EQ(Shoot(device, BuildPlain(device, data)).Center(), Color::Black);
    data.IndexSets[0].Data = ToBytes<std::uint16_t>({2, 1, 0, 3, 2, 0});
    EXPECT_EQ(Shoot(device, BuildPlain(device, data)).Center(), Color::Red);
}

TEST(ModelDraw, ItsOwnBonesAndJointsFlipTheWindingButTheWorldDoesNot) {
    GraphicsDevice device = MakeValidatedDevice();
    const Matrix mirror = Matrix::CreateScale(-1, 1, 1);
    const Model model = BuildPlain(device, MakeSquareModel());
    model.GetRoot().SetTransform(mirror);
    EXPECT_EQ(Shoot(device, model).Center(), Color::Red);

    ModelData puppet = MakePuppet();
    puppet.Bones[1].Scale = {-1, 1, 1};
    EXPECT_EQ(Shoot(device, BuildPlain(device, puppet)).Center(), Color::Red);

    EXPECT_EQ(Shoot(device, model, mirror).Center(), Color::Black);
    device.SetRasterizerState(RasterizerState::CullClockwise);
    EXPECT_EQ(Shoot(device, model, mirror).Center(), Color::Red);
}

TEST(ModelDraw, ASkinStartsInItsRestPose) {
    GraphicsDevice device = MakeValidatedDevice();
    ModelData data = MakePuppet();
    data.Bones[1].Translation = {0.5F, 0, 0};
    data.Meshes[0].MorphWeights = {-1};
    const Picture picture = Shoot(device, BuildPlain(device, data));
    EXPECT_EQ(picture.AtClip(0.5F, -0.5F), Color::Red);
    EXPECT_EQ(picture.CountOtherThan(Color::Black), 16 * 16);
}

TEST(ModelDraw, ANewEffectOnASkinnedPartKeepsItsPose) {
    GraphicsDevice device = MakeValidatedDevice();
    ModelData data = MakePuppet();
    data.Bones[1].Translation = {0.5F, 0, 0};
    const Model model(device, data);
    model.GetMeshes()[0].GetMeshParts()[0].SetEffect(PbrEffect(device));
    const Picture picture = Shoot(device, model);
    EXPECT_NE(picture.AtClip(0.5F, 0), Color::Black);
    EXPECT_EQ(picture.Center(), Color::Black);
}

TEST(ModelDraw, BlendedPartsGoLastFromBackToFront) {
    GraphicsDevice device = MakeValidatedDevice();
    ModelData data = MakeEmptyModel();
    AddSquare(data, {1, 0, 0, 0.5F}, 1, AddBone(data, "Near", 0, {0, 0, -1}));
    AddSquare(data, {0, 1, 0, 0.5F}, 1, AddBone(data, "Far", 0, {0, 0, -2}));
    AddSquare(data, Blue, 1, AddBone(data, "Wall", 0, {0, 0, -3}));
    device.Clear(Color::Black);
    BuildPlain(device, data).Draw(Matrix::Identity, Matrix::Identity, Matrix::CreateOrthographic(2, 2, 0, 5));
    EXPECT_TRUE(IsNear(Picture(device).Center(), Color(128, 64, 64)));
}

TEST(ModelDraw, DrawsEachTopologyWithAndWithoutIndices) {
    GraphicsDevice device = MakeValidatedDevice({.Width = 64, .Height = 64, .MultiSampleCount = 0});
    // The corners are at pixel centres, 33 pixels apart.
    ModelData data = MakeSquareModel(33.0F / 64);
    const auto count = [&](PrimitiveType type, std::uint32_t primitives) {
        data.Parts[0].PrimitiveType = type;
        data.Parts[0].PrimitiveCount = primitives;
        return Shoot(device, BuildPlain(device, data)).CountOtherThan(Color::Black);
    };
    data.IndexSets[0] = {IndexElementSize::ThirtyTwoBits, ToBytes<std::uint32_t>({0, 1, 3, 2})};
    EXPECT_EQ(count(PrimitiveType::TriangleStrip, 2), 33 * 33);
    data.Parts[0].Indices = -1;
    EXPECT_EQ(count(PrimitiveType::PointList, 4), 4);
    EXPECT_NEAR(count(PrimitiveType::LineList, 2), 2 * 33, 2);
    EXPECT_NEAR(count(PrimitiveType::LineStrip, 3), 3 * 33, 3);
}

TEST(ModelDraw, AModelOutlivesItsDeviceAndAMeshItsModel) {
    ModelMesh mesh;
    {
        GraphicsDevice device = MakeValidatedDevice();
        mesh = BuildPlain(device, MakeSquareModel()).GetMeshes()[0];
    }
    GraphicsDevice device = mesh.GetEffects()[0].GetGraphicsDevice();
    mesh.Draw();
    EXPECT_EQ(Picture(device).Center(), Color::Red);
    EXPECT_EQ(mesh.GetParentBone().GetName(), "Root");
}

TEST(ModelDraw, AMeshByItselfFollowsEachChangeToTheBonesAboveIt) {
    ModelData data = MakeEmptyModel();
    AddSquare(data, Red, 0.25F, AddBone(data, "Hand", AddBone(data, "Arm", 0)));
    AddBone(data, "Loose", -1);
    const GraphicsDevice device = MakeRecordingDevice();
    Model model(device, data);
    const auto draw = [&] {
        model.GetMeshes()[0].Draw();
        return GetDraws(device).back().FrontFace;
    };
    const Matrix mirror = Matrix::CreateScale(-1, 1, 1);
    EXPECT_EQ(draw(), Winding::CounterClockwise);
    model.GetBones()["Arm"].SetTransform(mirror);
    EXPECT_EQ(draw(), Winding::Clockwise);
    model.CopyBoneTransformsFrom(std::vector{mirror, Matrix::Identity, mirror, mirror});
    EXPECT_EQ(draw(), Winding::CounterClockwise);
    model.GetBones()["Loose"].AddChild(model.GetRoot());
    EXPECT_EQ(draw(), Winding::Clockwise);
}

TEST(ModelBuilder, CountsAPaletteForEachMaterialOfASkinAgainstTheLimit) {
    ModelData data = MakePuppet();
    data.Meshes.resize(5, data.Meshes[0]);
    const GraphicsDevice device = MakeRecordingDevice();
    const LoadOptions options{.Limits = {.MaxExpandedBytes = 2 * sizeof(AffineMatrix)}};
    EXPECT_EQ(GetEffect(Model(device, data, options), 4).GetBoneTransforms().size(), 2);

    data.Materials.emplace_back();
    data.Parts.push_back(data.Parts[0]);
    data.Parts[1].Material = 1;
    data.Meshes[4].FirstPart = 1;
    EXPECT_EQ(CatchLoadFailure([&] { Model(device, data, options); }).GetCode(), "limit-exceeded");
}

}  // namespace
}  // namespace maquette::test
