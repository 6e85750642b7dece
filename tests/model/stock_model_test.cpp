#include <gtest/gtest.h>

#include <cstring>

#include "maquette/effects/stock_effects.hpp"
#include "maquette/scene/scene.hpp"
#include "support/dds_file.hpp"
#include "support/gpu.hpp"
#include "support/models.hpp"

namespace maquette::test {
namespace {

class StockModel : public testing::Test {
protected:
    StockModel() { Data.Materials[0].Stock.emplace(); }

    StockMaterial& GetStock() { return Data.Materials[0].Stock.value(); }

    int AddImage(const DdsParts& file) {
        Data.Images.push_back({"image", file.Write()});
        return static_cast<int>(Data.Images.size() - 1);
    }

    void SetTexture(const DdsParts& file) { Data.Materials[0].GetMap(PbrMap::BaseColor).Image = AddImage(file); }

    void AddNormals() {
        AddConstant(Data.VertexSets[0], VertexElementUsage::Normal, VertexElementFormat::Vector3, Vector3::Backward);
    }

    Effect BuildEffect(const LoadOptions& options = {}) const {
        return Model(Device, Data, options).GetMeshes()[0].GetEffects()[0];
    }

    /// The colour at a point, over blue, which a direct draw and a scene must agree on.
    Color Shoot(float x = 0) {
        const Model model(Device, Data);
        Device.Clear(Color::Blue);
        DrawFlat(model);
        const Color direct = Picture(Device).AtClip(x, 0);
        Scene scene(Device);
        scene.Spawn(model);
        Device.Clear(Color::Blue);
        scene.Draw(Matrix::Identity, Matrix::Identity);
        EXPECT_EQ(Picture(Device).AtClip(x, 0), direct);
        return direct;
    }

    GraphicsDevice Device = MakeValidatedDevice({.Width = 16, .Height = 16});
    ModelData Data = MakeSquareModel(1);
};

TEST_F(StockModel, EachKindGetsItsEffectAndItsValues) {
    Data = MakePuppet();
    AddNormals();
    Data.Materials[0].Stock = {.DiffuseColor = {0.5F, 0, 0},
                               .SpecularPower = 5,
                               .WeightsPerVertex = 2,
                               .ReferenceAlpha = 7,
                               .FresnelFactor = 3};
    const BasicEffect basic = BuildEffect();
    EXPECT_EQ(basic.GetDiffuseColor(), Vector3(0.5F, 0, 0));
    EXPECT_EQ(basic.GetSpecularPower(), 5);
    EXPECT_FALSE(basic.GetTextureEnabled());
    GetStock().Kind = StockEffectKind::Skinned;
    EXPECT_EQ(SkinnedEffect(BuildEffect()).GetWeightsPerVertex(), 2);
    GetStock().Kind = StockEffectKind::AlphaTest;
    EXPECT_EQ(AlphaTestEffect(BuildEffect()).GetReferenceAlpha(), 7);
    GetStock().Kind = StockEffectKind::EnvironmentMap;
    GetStock().SecondMap.Image = AddImage({.Caps = DdsParts::CubeCaps, .Words = std::vector(6, 0xFF00FF00)});
    EXPECT_EQ(EnvironmentMapEffect(BuildEffect()).GetFresnelFactor(), 3);
    GetStock().FresnelFactor = 0;
    EXPECT_EQ(Shoot(), Color::Lime);
}

TEST_F(StockModel, LightingFollowsTheFileAndThenTheOption) {
    EXPECT_FALSE(BasicEffect(BuildEffect()).GetLightingEnabled());
    AddNormals();
    EXPECT_TRUE(BasicEffect(BuildEffect()).GetDirectionalLight2().GetEnabled());
    EXPECT_FALSE(BasicEffect(BuildEffect({.DefaultLighting = false})).GetLightingEnabled());
    GetStock().Lighting = StockLighting::Default;
    EXPECT_TRUE(BasicEffect(BuildEffect({.DefaultLighting = false})).GetLightingEnabled());
    GetStock().Lighting = StockLighting::Stored;
    GetStock().Lights = {{Vector3::Forward, {1, 0, 0}}, {Vector3::Forward, {0, 1, 0}}};
    EXPECT_EQ(Shoot(), Color::Yellow);
    GetStock().Lighting = StockLighting::Unlit;
    EXPECT_EQ(Shoot(), Color::White);
}

TEST_F(StockModel, AnyKindDrawsWithoutItsTexturesOrElements) {
    Data.Images.push_back({"unread"});
    Data.Materials[0].GetMap(PbrMap::BaseColor).Image = 0;
    GetStock() = {.DiffuseColor = {1, 0, 0}, .VertexColorEnabled = true, .SecondMap = {.Image = 0}};
    for (int round = 0; round < 2; ++round) {
        for (int kind = 0; kind < 5; ++kind) {
            GetStock().Kind = static_cast<StockEffectKind>(kind);
            EXPECT_EQ(Shoot(), Color::Red) << kind;
        }
        Data.VertexSets[0].Attributes.resize(1);
    }
    EXPECT_NE(Model(Device, Data).GetReport().Find("vertex-element-missing"), nullptr);
}

TEST_F(StockModel, ATextureOfTheWrongShapeIsReported) {
    SetTexture({.Caps = DdsParts::CubeCaps, .Words = std::vector(6, 0U)});
    EXPECT_EQ(Shoot(), Color::White);
    EXPECT_NE(Model(Device, Data).GetReport().Find("texture-shape-differs"), nullptr);
}

TEST_F(StockModel, PartsShareAnEffectUnlessTheirVerticesNeedAnother) {
    AddNormals();
    AddSquare(Data, Red);
    AddSquare(Data, Red);
    Data.Parts[1].Material = Data.Parts[2].Material = 0;
    const ModelMeshCollection meshes = Model(Device, Data).GetMeshes();
    EXPECT_NE(meshes[0].GetEffects()[0], meshes[1].GetEffects()[0]);
    EXPECT_EQ(meshes[1].GetEffects()[0], meshes[2].GetEffects()[0]);
}

TEST_F(StockModel, BasicAndSkinnedEffectsFollowASkinAndDoWithoutOne) {
    for (const StockEffectKind kind : {StockEffectKind::Basic, StockEffectKind::Skinned}) {
        Data = MakePuppet();
        AddNormals();
        Data.Materials[0].Stock = {.Kind = kind, .Lighting = StockLighting::Unlit};
        Data.Bones[1].Translation = {0.7F, 0, 0};
        EXPECT_EQ(Shoot(), Color::Blue);
        EXPECT_EQ(Shoot(0.7F), Color::White);
        Data.Meshes[0].Skin = -1;
        Data.Skins.clear();
        EXPECT_EQ(Shoot(), Color::White);
    }
}

TEST_F(StockModel, SamplersAndBothSidesApplyWhereTheFileAsks) {
    SetTexture({.Width = 2, .Words = {0xFF0000FF, 0xFF00FF00}});
    Data.Materials[0].GetMap(PbrMap::BaseColor).Filter = TextureFilter::Point;
    EXPECT_NE(Shoot(0.1F), Color::Lime);
    GetStock().HasSamplers = true;
    EXPECT_EQ(Shoot(0.1F), Color::Lime);
    Data.Parts[0].FrontFace = Winding::Clockwise;
    EXPECT_EQ(Shoot(0.1F), Color::Blue);
    Data.Materials[0].Pbr.DoubleSided = true;
    EXPECT_EQ(Shoot(0.1F), Color::Lime);
}

TEST_F(StockModel, ASecondTextureIsReadAtTheOnlyCoordinatesThereAre) {
    GetStock() = {.Kind = StockEffectKind::DualTexture, .HasSamplers = true};
    GetStock().SecondMap = {.Image = AddImage({.Width = 2, .Words = {0xFF000080, 0xFF008000}}),
                            .Filter = TextureFilter::Point};
    EXPECT_EQ(Shoot(0.5F), Color::Lime);
    AddConstant(Data.VertexSets[0], VertexElementUsage::TextureCoordinate, VertexElementFormat::Vector2,
                Vector2(0.2F, 0), 1);
    EXPECT_EQ(Shoot(0.5F), Color::Red);
}

TEST_F(StockModel, AlphaIsOpacityWithNoSetUp) {
    GetStock() = {.DiffuseColor = {1, 0, 0}, .Alpha = 0.4F};
    EXPECT_TRUE(IsNear(Shoot(), {102, 0, 153}));
    GetStock() = {};
    SetTexture({.Words = {0x660000FF}});
    EXPECT_TRUE(IsNear(Shoot(), {102, 0, 153}));
    SetTexture({.FourCc = DdsParts::Dx10, .Words = {28, 3, 0, 1, 2, 0x66000066}});
    EXPECT_TRUE(IsNear(Shoot(), {102, 0, 153}));

    Data.Materials[0].Stock.reset();
    Data.Materials[0].Pbr = {.AlphaMode = AlphaMode::Blend, .Shading = ShadingModel::Unlit};
    Device.Clear(Color::Blue);
    DrawFlat(BuildPlain(Device, Data));
    EXPECT_TRUE(IsNear(Picture(Device).Center(), {102, 0, 153}));
}

TEST_F(StockModel, ACutOutHasHolesAndNoDarkRim) {
    SetTexture({.Width = 4, .Height = 4, .FourCc = DdsParts::Dxt1, .Words = {0xFFFFF800, 0xF0F0F0F0}});
    EXPECT_EQ(BasicEffect(BuildEffect()).GetTexture().GetFormat(), SurfaceFormat::Dxt1);
    EXPECT_EQ(Shoot(0.5F), Color::Blue);
    SetTexture({.Width = 2, .FourCc = DdsParts::Dx10, .Words = {28, 3, 0, 1, 2, 0xFF0000FF, 0}});
    EXPECT_TRUE(IsNear(Shoot(-0.1F), Color::Red));
    EXPECT_EQ(Shoot(0.1F), Color::Blue);
}

TEST_F(StockModel, TheGamesOwnLoopBlendStateAndEffectDecideForThemselves) {
    SetTexture({.Words = {0x660000FF}});
    const Model model(Device, Data);
    Device.Clear(Color::Blue);
    for (BasicEffect effect : model.GetMeshes()[0].GetEffects()) effect.SetWorld(Matrix::Identity);
    model.GetMeshes()[0].Draw();
    EXPECT_EQ(Picture(Device).Center(), Color(255, 0, 0, 102));

    Device.SetBlendState(BlendState::Additive);
    EXPECT_TRUE(IsNear(Shoot(), {102, 0, 255}));
    Device.SetBlendState(BlendState::Opaque);
    Data.Materials[0].CustomEffect = "shiny";
    EXPECT_EQ(Shoot(), Color::Red);
}

TEST_F(StockModel, ATextureKeepsItsLevelsAndIsDecodedOnlyIfTheGpuMust) {
    TextureData data{.Shape = TextureShape::Cube, .Width = 4, .Height = 4, .Levels = 2};
    std::vector<Color> texels(std::size_t{6} * 20);
    texels.back() = Color::Red;
    data.Texels = ToBytes(texels);
    const TextureCube cube(Texture(Device, data));
    EXPECT_EQ(cube.GetLevelCount(), 2);
    std::array<Color, 4> level;
    cube.GetData(CubeMapFace::NegativeZ, 1, std::nullopt, level);
    EXPECT_EQ(level[3], Color::Red);
    data.Levels = 3;
    EXPECT_THROW(Texture(Device, data), ArgumentException);

    const TextureData blocks{
        TextureShape::Volume, SurfaceFormat::Dxt1, 2, 1, 2, 1, false, ToBytes<std::uint32_t>({0, 0, 0x1F, 0})};
    const Texture3D volume(Texture(MakeRecordingDevice(), blocks));
    EXPECT_EQ(volume.GetFormat(), SurfaceFormat::Color);
    volume.GetData(level);
    EXPECT_EQ(level[3], Color::Blue);
}

TEST_F(StockModel, AMeshIsBoundedByItsOwnWindowOfASharedBuffer) {
    VertexData shared{.Count = 6, .Bounds = {{0, 0, 0}, {12, 2, 0}}};
    AddAttribute<Vector3>(shared, VertexElementUsage::Position, VertexElementFormat::Vector3,
                          {{0, 0, 0}, {2, 0, 0}, {0, 2, 0}, {10, 0, 0}, {12, 0, 0}, {10, 2, 0}});
    Data.VertexSets[0] = shared;
    Data.Parts[0] = {.VertexOffset = 3, .NumVertices = 3, .PrimitiveCount = 1};
    const BoundingSphere sphere = Model(Device, Data).GetMeshes()[0].GetBoundingSphere();
    EXPECT_EQ(sphere.Center, Vector3(11, 1, 0));
    EXPECT_NEAR(sphere.Radius, 1.4142F, 1e-3F);
}

TEST_F(StockModel, InterleavedVerticesKeepTheirLayoutUnlessItHasGaps) {
    VertexData& vertices = Data.VertexSets[0];
    const VertexAttribute positions = *vertices.Find(VertexElementUsage::Position);
    GetStock().VertexColorEnabled = true;
    for (const std::uint32_t stride : {16U, 20U}) {
        std::vector<std::byte> stored(std::size_t{stride} * vertices.Count);
        for (std::size_t vertex = 0; vertex < vertices.Count; ++vertex) {
            std::memcpy(&stored[vertex * stride], &Color::Lime, sizeof(Color));
            std::memcpy(&stored[vertex * stride + 4], &positions.Data[vertex * positions.Stride], sizeof(Vector3));
        }
        const Bytes all(stored);
        vertices.Attributes = {
            {VertexElementUsage::Position, 0, VertexElementFormat::Vector3, stride, all.Slice(4, all.size() - 4)},
            {VertexElementUsage::Color, 0, VertexElementFormat::Color, stride, all}};
        const VertexDeclaration declaration =
            Model(Device, Data).GetMeshes()[0].GetMeshParts()[0].GetVertexBuffer().GetVertexDeclaration();
        EXPECT_EQ(declaration.GetVertexStride(), 16);
        EXPECT_EQ(declaration.Find(VertexElementUsage::Position)->Offset, stride == 16 ? 4 : 0);
        EXPECT_EQ(Shoot(), Color::Lime);
    }
}

}  // namespace
}  // namespace maquette::test
