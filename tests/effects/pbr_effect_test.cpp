#include "maquette/effects/pbr_effect.hpp"

#include <gtest/gtest.h>

#include <array>
#include <cmath>

#include "support/gpu.hpp"
#include "support/models.hpp"

namespace maquette::test {
namespace {

using Usage = VertexElementUsage;
using Format = VertexElementFormat;

class Pbr : public testing::Test {
protected:
    Picture Shoot(const Model& model, const Matrix& world = Matrix::Identity, Color background = Color::Black) {
        Device.Clear(background);
        DrawFlat(model, world);
        return Picture(Device);
    }

    Color ShootCenter(const ModelData& data) { return Shoot(BuildPlain(Device, data)).Center(); }

    TextureMap MakeMap(std::vector<Color> row, const SamplerState& sampler = SamplerState::PointClamp) const {
        return {Texture2D(Device, {static_cast<int>(row.size()), 1, std::move(row)}), sampler};
    }

    /// A grey square, lit, whose tangent is +X.
    static ModelData MakeLit(const Vector3& normal = Vector3::Backward) {
        ModelData data = MakeEmptyModel();
        AddSquare(data, {0.5F, 0.5F, 0.5F, 1});
        AddConstant(data.VertexSets[0], Usage::Normal, Format::Vector3, Vector3::Normalize(normal));
        AddConstant(data.VertexSets[0], Usage::Tangent, Format::Vector4, Vector4(1, 0, 0, 1));
        return data;
    }

    GraphicsDevice Device = MakeValidatedDevice();
};

TEST_F(Pbr, EncodesLinearColourAsSrgb) {
    ModelData data = MakeEmptyModel();
    AddSquare(data, {0.5F, 0.002F, 1, 1});
    EXPECT_TRUE(IsNear(ShootCenter(data), Color(188, 7, 255)));
}

TEST_F(Pbr, MultipliesFactorMapAndVertexColour) {
    ModelData data = MakeEmptyModel();
    AddSquare(data, {0.5F, 1, 1, 1});
    // Three bytes, so the alpha has to be made up.
    AddConstant(data.VertexSets[0], Usage::Color, MakeVertexElementFormat(ComponentType::NormalizedByte, 3),
                std::array<std::uint8_t, 4>{255, 128, 255, 0});
    data.Materials[0].Pbr.AlphaMode = AlphaMode::Mask;
    const Model model = BuildPlain(Device, data);
    GetEffect(model).SetMap(PbrMap::BaseColor, MakeMap({Color(255, 255, 100)}));
    // The factor and the vertex colour are linear. The map is sRGB, so it comes out as it went in.
    EXPECT_TRUE(IsNear(Shoot(model).Center(), Color(188, 188, 100)));
}

TEST_F(Pbr, ReadsEachMapWithItsOwnUvSetAndSampler) {
    ModelData data = MakeEmptyModel();
    AddSquare(data, White, 1);
    AddConstant(data.VertexSets[0], Usage::TextureCoordinate, Format::Vector2, Vector2(1.25F, 0), 1);
    const Model model = BuildPlain(Device, data);
    TextureMap map = MakeMap({Color::Red, Color::Blue});
    GetEffect(model).SetMap(PbrMap::BaseColor, map);
    const Picture first = Shoot(model);
    EXPECT_EQ(first.AtClip(-0.5F, 0), Color::Red);
    EXPECT_EQ(first.AtClip(0.5F, 0), Color::Blue);

    map.TextureCoordinate = 1;
    GetEffect(model).SetMap(PbrMap::BaseColor, map);
    EXPECT_EQ(Shoot(model).AtClip(-0.5F, 0), Color::Blue);
    map.Sampler = SamplerState::PointWrap;
    GetEffect(model).SetMap(PbrMap::BaseColor, map);
    EXPECT_EQ(Shoot(model).AtClip(0.5F, 0), Color::Red);
}

TEST_F(Pbr, AddsEmission) {
    ModelData data = MakeEmptyModel();
    AddSquare(data, Red);
    data.Materials[0].Pbr.Emissive = {0, 1, 0.5F};
    const Model model = BuildPlain(Device, data);
    GetEffect(model).SetMap(PbrMap::Emissive, MakeMap({Color(255, 100, 255)}));
    EXPECT_TRUE(IsNear(Shoot(model).Center(), Color(255, 100, 188)));
}

TEST_F(Pbr, ReadsRoughnessFromGreenAndMetalnessFromBlue) {
    ModelData data = MakeLit({-0.2F, 0.35F, 1});
    PbrMaterial& material = data.Materials[0].Pbr;
    material.Metallic = 1;
    const Model mapped = BuildPlain(Device, data);
    GetEffect(mapped).SetMap(PbrMap::MetallicRoughness, MakeMap({Color(0, 153, 51)}));
    material.Roughness = 0.6F;
    material.Metallic = 0.2F;
    const Color expected = ShootCenter(data);
    EXPECT_TRUE(IsNear(Shoot(mapped).Center(), expected));
    std::swap(material.Roughness, material.Metallic);
    EXPECT_FALSE(IsNear(ShootCenter(data), expected, 10));
}

TEST_F(Pbr, NormalMapShadesLikeTheNormalThatItEncodes) {
    ModelData data = MakeLit();
    const auto shootMapped = [&] {
        const Model model = BuildPlain(Device, data);
        GetEffect(model).SetMap(PbrMap::Normal, MakeMap({Color(64, 191, 218)}));
        return Shoot(model).Center();
    };
    EXPECT_TRUE(IsNear(shootMapped(), ShootCenter(MakeLit({-0.5F, 0.5F, 0.71F}))));
    data.VertexSets[0].Attributes.back().Data = ToBytes(std::vector(4, Vector4(1, 0, 0, -1)));
    EXPECT_TRUE(IsNear(shootMapped(), ShootCenter(MakeLit({-0.5F, -0.5F, 0.71F}))));
    data.Materials[0].Pbr.NormalScale = 0;
    EXPECT_TRUE(IsNear(shootMapped(), ShootCenter(MakeLit())));
}

TEST_F(Pbr, OcclusionDarkensByItsStrength) {
    ModelData data = MakeLit();
    const auto shootOccluded = [&](float strength) {
        data.Materials[0].Pbr.OcclusionStrength = strength;
        const Model model = BuildPlain(Device, data);
        GetEffect(model).SetMap(PbrMap::Occlusion, MakeMap({Color(0, 255, 255)}));
        return Shoot(model).Center();
    };
    const Color open = ShootCenter(data);
    EXPECT_EQ(shootOccluded(0), open);
    EXPECT_LT(shootOccluded(0.5F).G, open.G - 10);
    EXPECT_LT(shootOccluded(1).G, shootOccluded(0.5F).G - 10);
}

TEST_F(Pbr, AMetalIsNeverBlack) {
    for (const Vector3& normal : {Vector3(0, 0, 1), Vector3(0, -1, 1), Vector3(1, -1, 1)}) {
        ModelData data = MakeLit(normal);
        data.Materials[0].Pbr = {.Metallic = 1, .Roughness = 0};
        EXPECT_GT(ShootCenter(data).G, 90) << normal;
    }
}

TEST_F(Pbr, AlphaIsIgnoredCutOrBlended) {
    ModelData data = MakeEmptyModel();
    AddSquare(data, {1, 0, 0, 0.4F});
    PbrMaterial& material = data.Materials[0].Pbr;
    const auto shoot = [&](Color background) {
        return Shoot(BuildPlain(Device, data), Matrix::Identity, background).Center();
    };
    EXPECT_TRUE(IsNear(shoot(Color::Blue), Color(102, 0, 153)));
    EXPECT_TRUE(IsNear(shoot(Color::Transparent), Color(102, 0, 0, 102)));
    material.AlphaMode = AlphaMode::Opaque;
    EXPECT_EQ(shoot(Color::Transparent), Color::Red);
    material.AlphaMode = AlphaMode::Mask;
    EXPECT_EQ(shoot(Color::Blue), Color::Blue);
    material.AlphaCutoff = 0.3F;
    EXPECT_EQ(shoot(Color::Transparent), Color::Red);
}

TEST_F(Pbr, ADoubleSidedBackIsLitAsAFront) {
    const Matrix turned = Matrix::CreateRotationY(3.14159265F) * Matrix::CreateTranslation(0, 0, 1);
    ModelData data = MakeLit({0, 0.5F, 1});
    EXPECT_EQ(Shoot(BuildPlain(Device, data), turned).Center(), Color::Black);
    data.Materials[0].Pbr.DoubleSided = true;
    EXPECT_TRUE(IsNear(Shoot(BuildPlain(Device, data), turned).Center(), ShootCenter(MakeLit({0, -0.5F, 1}))));
}

TEST_F(Pbr, NormalsSurviveUnevenTinyAndZeroScale) {
    ModelData data = MakeLit({1, 0, 1});
    const Model model = BuildPlain(Device, data);
    EXPECT_TRUE(IsNear(Shoot(model, Matrix::CreateScale(3, 1, 1)).Center(), ShootCenter(MakeLit({1, 0, 3}))));
    EXPECT_EQ(Shoot(model, Matrix::CreateScale(0)).CountOtherThan(Color::Black), 0);

    const Color plain = Shoot(model).Center();
    Device.Clear(Color::Black);
    model.Draw(Matrix::CreateScale(1e-10F), Matrix::Identity, Matrix::CreateScale(1e10F));
    EXPECT_TRUE(IsNear(Picture(Device).Center(), plain));
}

TEST_F(Pbr, ToneMappingFollowsItsFormula) {
    ModelData data = MakeEmptyModel();
    AddSquare(data, {0.5F, 0.25F, 0.125F, 1});
    const Model model(Device, data);
    // Below its knee, Neutral only takes 0.04 off each channel.
    EXPECT_TRUE(IsNear(Shoot(model).Center(), Color(181, 126, 82)));
    GetEffect(model).SetMaterial({});
    GetEffect(model).SetExposure(2);
    // The peak of 1.96 is compressed to 1 - 0.24^2 / 1.44.
    EXPECT_TRUE(IsNear(Shoot(model).Center(), Color(250, 250, 250)));
    GetEffect(model).SetToneMapping(ToneMapping::Aces);
    GetEffect(model).SetExposure(0.6F);
    // The fit at 1 is 1.024488 / 1.654761.
    EXPECT_TRUE(IsNear(Shoot(model).Center(), Color(206, 206, 206)));
}

TEST_F(Pbr, SkinsWithEightInfluencesFromALargePalette) {
    ModelData data = MakeSquareModel(0.1F);
    const Format wide = MakeVertexElementFormat(ComponentType::UShort, 4);
    AddConstant(data.VertexSets[0], Usage::BlendIndices, wide, std::array<std::uint16_t, 4>{0, 0, 0, 700});
    AddConstant(data.VertexSets[0], Usage::BlendWeight, Format::Vector4, Vector4(0.25F, 0, 0, 0.25F));
    AddConstant(data.VertexSets[0], Usage::BlendIndices, wide, std::array<std::uint16_t, 4>{0, 1999, 0, 0}, 1);
    AddConstant(data.VertexSets[0], Usage::BlendWeight, Format::Vector4, Vector4(0, 0.5F, 0, 0), 1);
    const Model model = BuildPlain(Device, data);
    std::vector<Matrix> palette(2000, Matrix::Identity);
    palette[700] = Matrix::CreateTranslation(2, 0, 0);
    palette[1999] = Matrix::CreateTranslation(0, -1, 0);
    GetEffect(model).SetBoneTransforms(palette);

    const Picture picture = Shoot(model);
    EXPECT_EQ(picture.AtClip(0.5F, -0.5F), Color::Red);
    EXPECT_EQ(picture.Center(), Color::Black);
    EXPECT_EQ(GetEffect(model).GetBoneTransforms(), palette);
}

TEST_F(Pbr, MorphsPositionsNormalsAndTangentsByWeight) {
    ModelData data = MakeLit();
    const auto all = [](const Vector3& delta) { return SharedArray<Vector3>(std::vector(4, delta)); };
    data.VertexSets[0].MorphTargets = {{.Positions = all({1, 0, 0})},
                                       {.Positions = all({0, 1, 0}), .Normals = all({0, -2, 0})},
                                       {.Tangents = all({-1, 1, 0})}};
    data.Meshes[0].MorphWeights = {0.5F, -0.5F, 0};
    const Model model = BuildPlain(Device, data);
    EXPECT_TRUE(IsNear(Shoot(model).AtClip(0.5F, -0.5F), ShootCenter(MakeLit({0, 1, 1}))));

    // The tangent turns to +Y, and with it the lean of the normal map.
    model.GetMeshes()[0].SetMorphWeights(std::array{0.0F, 0.0F, 1.0F});
    GetEffect(model).SetMap(PbrMap::Normal, MakeMap({Color(218, 128, 218)}));
    EXPECT_TRUE(IsNear(Shoot(model).Center(), ShootCenter(MakeLit({0, 1, 1}))));
}

TEST(PbrEffect, ItsStatesDoNotLeakIntoLaterDraws) {
    const GraphicsDevice device = MakeRecordingDevice();
    ModelData glass = MakeEmptyModel();
    AddSquare(glass, {1, 1, 1, 0.5F});
    glass.Materials[0].Pbr.DoubleSided = true;
    DrawFlat(Model(device, glass));
    DrawFlat(Model(device, MakeSquareModel()));

    const std::vector<RecordedCommand> draws = GetDraws(device);
    ASSERT_EQ(draws.size(), 2);
    EXPECT_EQ(draws[0].BlendState, BlendState::AlphaBlend);
    EXPECT_EQ(draws[0].DepthStencilState, DepthStencilState::DepthRead);
    EXPECT_EQ(draws[0].RasterizerState, RasterizerState::CullNone);
    EXPECT_EQ(draws[1].BlendState, BlendState::Opaque);
    EXPECT_EQ(draws[1].DepthStencilState, DepthStencilState::Default);
    EXPECT_EQ(draws[1].RasterizerState, RasterizerState::CullCounterClockwise);
}

TEST(PbrEffect, RefusesWhatItCannotUse) {
    const GraphicsDevice device = MakeRecordingDevice();
    PbrEffect effect(device);
    EXPECT_THROW(effect.SetMap(PbrMap::Normal, {Texture2D(MakeRecordingDevice(), 1, 1)}), ArgumentException);
    EXPECT_THROW(effect.SetMap(PbrMap::Normal, {.TextureCoordinate = 2}), ArgumentOutOfRangeException);
    EXPECT_THROW(effect.SetExposure(NAN), ArgumentOutOfRangeException);
    EXPECT_THROW(effect.SetCurrentTechnique(PbrEffect(device).GetCurrentTechnique()), ArgumentException);
    EXPECT_THROW(PbrEffect().GetMaterial(), InvalidOperationException);

    const Model rigid(device, MakeSquareModel());
    GetEffect(rigid).SetBoneTransforms(std::array{Matrix::Identity});
    EXPECT_THROW(DrawFlat(rigid), InvalidOperationException);
}

TEST(PbrEffect, CopiesAreOneEffectAndACloneIsAnother) {
    PbrEffect effect(MakeRecordingDevice(), {.Roughness = 0.25F});
    const Effect copy = effect;
    const PbrEffect clone = effect.Clone();
    effect.SetMaterial({.Roughness = 0.75F});
    EXPECT_EQ(copy, effect);
    EXPECT_EQ(copy.As<PbrEffect>().value().GetMaterial().Roughness, 0.75F);
    EXPECT_EQ(clone.GetMaterial().Roughness, 0.25F);
    EXPECT_NE(clone.GetCurrentTechnique(), effect.GetCurrentTechnique());
    EXPECT_FALSE(Effect().As<PbrEffect>());
}

TEST(PbrEffect, APassOutlivesEveryOtherHandle) {
    const EffectPass pass = PbrEffect(MakeRecordingDevice()).GetCurrentTechnique().GetPasses()[0];
    EXPECT_EQ(pass.GetName(), "PbrEffect");
    EXPECT_NO_THROW(pass.Apply());
}

}  // namespace
}  // namespace maquette::test
