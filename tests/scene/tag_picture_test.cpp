// What tags, variants and effects do to the picture, with the built-in effects.

#include "maquette/effects/stock_effects.hpp"
#include "maquette/formats/image_codec.hpp"
#include "scene/tag_bench.hpp"

namespace maquette::test {
namespace {

class TagPicture : public testing::Test {
protected:
    Color ShowCenter() { return ShowScene(Device, World).Center(); }

    /// Each shows its texture as it is.
    std::vector<Effect> MakeStockEffects() const {
        SkinnedEffect skinned(Device);
        skinned.SetAmbientLightColor(Vector3::One);
        skinned.GetDirectionalLight0().SetEnabled(false);
        skinned.SetPreferPerPixelLighting(true);
        DualTextureEffect dual(Device);
        dual.SetTexture2(MakeSwatch(Device, Color(128, 128, 128, 255)));
        EnvironmentMapEffect mirror(Device);
        mirror.SetAmbientLightColor(Vector3::One);
        mirror.GetDirectionalLight0().SetEnabled(false);
        mirror.SetEnvironmentMapAmount(0);
        return {BasicEffect(Device), skinned, AlphaTestEffect(Device), dual, mirror};
    }

    GraphicsDevice Device = MakeValidatedDevice();
    std::shared_ptr<MemorySource> Files = std::make_shared<MemorySource>();
    Model Square = BuildPlain(Device, MakeFullSquare());
    Scene World{ContentManager(Device, Files)};
};

TEST_F(TagPicture, ATintShowsAsItsOwnColourInOneDraw) {
    World.Spawn(Square, At(-0.6F, 0)).SetTag("Tint", Color(200, 100, 20, 0));
    World.Spawn(Square);
    Object right = World.Spawn(Square, At(0.6F, 0));
    right.GetMesh(0).SetTag("Tint", Vector3(0, 1, 0));
    right.SetTag("Tint", Color::Blue);
    const Picture picture = ShowScene(Device, World);
    EXPECT_EQ(World.GetStatistics().DrawCalls, 1);
    EXPECT_TRUE(IsNear(picture.AtClip(-0.6F, 0), {200, 100, 20, 255}));
    EXPECT_EQ(picture.Center(), Color::White);
    EXPECT_EQ(picture.AtClip(0.6F, 0), Color::Lime);
    right.GetMesh(0).RemoveTag("Tint");
    EXPECT_EQ(ShowScene(Device, World).AtClip(0.6F, 0), Color::Blue);
}

TEST_F(TagPicture, AlbedoReplacesTheMapAndTintMultipliesItInEveryEffect) {
    std::vector<Effect> effects = MakeStockEffects();
    effects.emplace_back();
    Object object = World.Spawn(Square);
    object.SetTag("tAlbedo", MakeSwatch(Device, Color(255, 100, 200, 255)));
    object.SetTag("Tint", Color(128, 255, 0, 10));
    for (std::size_t index = 0; index < effects.size(); ++index) {
        object.SetEffect(effects[index]);
        EXPECT_TRUE(IsNear(ShowCenter(), {128, 100, 0, 255})) << "effect " << index;
    }
}

TEST_F(TagPicture, ATintsAlphaFadesWhatBlends) {
    Object object = World.Spawn(Square);
    object.SetTag("Tint", Vector4(1, 0, 0, 0.5F));
    object.SetTag("AlphaMode", static_cast<int>(AlphaMode::Blend));
    EXPECT_TRUE(IsNear(ShowCenter(), {128, 0, 0, 255}));
    object.SetEffect(BasicEffect(Device));
    EXPECT_EQ(ShowCenter(), Color::Red);
    object.SetTag("Alpha", 0.5);
    EXPECT_TRUE(IsNear(ShowCenter(), {64, 0, 0, 255}));
}

TEST_F(TagPicture, AStringIsAnAssetAndAFailedLoadChangesNothing) {
    Files->Add("skins/arctic.png", ToBytes(EncodePng({1, 1, {Color(10, 120, 240, 255)}})));
    Object object = World.Spawn(Square);
    object.SetTag("tAlbedo", "skins/arctic.png");
    World.Spawn(Square, At(0.6F, 0)).SetTag("tAlbedo", "skins/arctic");
    EXPECT_TRUE(IsRefusedWith<ContentLoadException>("\"tAlbedo\"", [&] { object.SetTag("tAlbedo", "skins/none"); }));
    EXPECT_EQ(object.GetTag("tAlbedo").GetString(), "skins/arctic.png");
    EXPECT_TRUE(IsNear(ShowCenter(), {10, 120, 240, 255}));
    EXPECT_EQ(World.GetStatistics().DrawCalls, 1);
    object.RemoveTag("tAlbedo");
    EXPECT_EQ(ShowCenter(), Color::White);
}

TEST_F(TagPicture, ClipsStillAnimateATaggedMaterial) {
    ModelData data = MakeSquareModel();
    const ChannelData pale{
        .Kind = ChannelKind::BaseColor, .Times = std::vector<float>{0}, .Values = std::vector<float>{1, 1, 1, 1}};
    data.Clips = {{"Pale", 1, {pale}}};
    Object object = World.Spawn(BuildPlain(Device, data));
    object.SetTag("tAlbedo", MakeSwatch(Device, Color::Yellow));
    EXPECT_EQ(ShowCenter(), Color::Red);
    object.Play("Pale");
    World.Update(0.5F);
    EXPECT_EQ(ShowCenter(), Color::Yellow);
}

TEST_F(TagPicture, VariantsAreAsTheyStoodAtSpawn) {
    ModelData data = MakeSquareModel();
    data.Materials.push_back({.Pbr = {.BaseColor = {0, 1, 1, 1}}});
    data.Variants = {{"Cyan", {{0, 1}}}};
    Model model(Device, data);
    World.SetToneMapping(ToneMapping::None);
    Object early = World.Spawn(model);
    model.SetVariant("Cyan");
    GetEffect(model).SetMaterial({.BaseColor = White});
    model.SetVariant(-1);
    Object late = World.Spawn(model, At(0.6F, 0));
    EXPECT_EQ(ShowCenter(), Color::Red);

    for (Object object : {early, late}) object.SetVariant("Cyan");
    const Picture picture = ShowScene(Device, World);
    EXPECT_EQ(picture.Center(), Color::Cyan);
    EXPECT_EQ(picture.AtClip(0.6F, 0), Color::White);
    early.SetTag("tAlbedo", MakeSwatch(Device, Color::Yellow));
    EXPECT_EQ(ShowCenter(), Color::Lime);
    early.SetVariant(-1);
    EXPECT_EQ(ShowCenter(), Color::Red);
}

TEST_F(TagPicture, AVariantBringsItsOwnVertices) {
    ModelData data = MakeSquareModel();
    data.VertexSets.push_back(data.VertexSets[0]);
    AddConstant(data.VertexSets[1], VertexElementUsage::Color, VertexElementFormat::Color, Color::Yellow);
    data.Materials.push_back({.Pbr = {.BaseColor = {0, 1, 1, 1}}});
    data.Variants = {{"Painted", {{0, 1, 1}}}};
    World.SetToneMapping(ToneMapping::None);
    World.Spawn(Model(Device, data)).SetVariant(0);
    EXPECT_EQ(ShowCenter(), Color::Lime);
}

TEST_F(TagPicture, AnotherEffectIsTakenAsItStandsAndKeepsThePose) {
    BasicEffect effect(Device);
    effect.SetDiffuseColor({0, 1, 0});
    Object object = World.Spawn(Square);
    object.SetEffect(effect);
    effect.SetDiffuseColor({0, 0, 1});
    object.Play("Slide");
    World.Update(0.6F);
    const Picture picture = ShowScene(Device, World);
    EXPECT_EQ(picture.AtClip(0.6F, 0), Color::Lime);
    EXPECT_EQ(picture.Center(), Color::Black);
}

TEST_F(TagPicture, WhatIsFadedOrMadeOfGlassCastsNoShadow) {
    ModelData data = MakeFullSquare();
    data.Materials[0].Pbr.Shading = ShadingModel::MetallicRoughness;
    const Model lit = BuildPlain(Device, data);
    World.AddLight({.Direction = {1, 0, -1}, .Intensity = 2, .CastsShadows = true});
    World.Spawn(lit, Matrix::CreateScale(4, 4, 1) * At(0, 0, -1));
    const auto showShade = [this] {
        Device.Clear(Color::Black);
        World.Draw(Matrix::CreateLookAt({0, 0, 3}, Vector3::Zero, Vector3::Up), Matrix::CreateOrthographic(2, 2, 1, 5));
        return Picture(Device).AtClip(0.5F, 0);
    };
    const Color bright = showShade();
    Object caster = World.Spawn(lit, At(-0.5F, 0));
    caster.SetTag("Tint", Vector4(1, 1, 1, 0.25F));
    EXPECT_LT(showShade().R, bright.R - 10);
    caster.SetTag("AlphaMode", static_cast<int>(AlphaMode::Blend));
    EXPECT_TRUE(IsNear(showShade(), bright));
    caster.RemoveTag("Tint");
    EXPECT_LT(showShade().R, bright.R - 10);
    caster.SetTag("Transmission", 1);
    EXPECT_TRUE(IsNear(showShade(), bright));
}

}  // namespace
}  // namespace maquette::test
