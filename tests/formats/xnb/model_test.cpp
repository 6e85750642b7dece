#include <gtest/gtest.h>

#include <limits>

#include "formats/xnb/influences.hpp"
#include "formats/xnb/posing.hpp"
#include "formats/xnb/sample_skin.hpp"
#include "formats/xnb/xnb_file.hpp"

namespace maquette::test {
namespace {

ModelData LoadXnbModel(const XnbModel& model) { return LoadXnb(model.Write().GetFile()); }

TEST(XnbModel, KeepsItsBonesSphereTagsAndWindows) {
    const ModelData model = LoadXnbModel({.Bones = {{""}, {"Arm", 0, Shift(2)}}, .Root = 1, .MeshBone = 1});
    EXPECT_EQ(ListCodes(model), "");
    ASSERT_EQ(model.Bones.size(), 2U);
    EXPECT_EQ(std::tuple(model.Bones[1].Name, model.Bones[1].Parent, model.Root), std::tuple("Arm", 0, 1));
    EXPECT_EQ(model.Bones[1].GetTransform(), Shift(2));
    const MeshData& mesh = model.Meshes.at(0);
    EXPECT_EQ(std::tuple(mesh.Name, mesh.Bone, mesh.Tags.GetString()), std::tuple("Triangle", 1, "of the mesh"));
    EXPECT_EQ(mesh.Sphere, BoundingSphere({0, 0, 0}, 7));
    EXPECT_EQ(model.Parts.at(0).FrontFace, Winding::Clockwise);
    EXPECT_EQ(model.Parts[0].Tags, "of the part");
    EXPECT_EQ(model.IndexSets.at(0).Get(1), 2U);
    EXPECT_EQ(MeasureAt(model, -1).Bounds, BoundingBox({2, 0, 0}, {3, 1, 0}));
}

TEST(XnbModel, BuffersAreSlicesOfTheFile) {
    MemorySource source;
    source.Add("m.xnb", XnbModel().Write().GetFile());
    const Bytes file = source.Read("m.xnb", {});
    const ModelData model = LoadModelData(source, "m.xnb");
    for (const Bytes& data : {model.VertexSets.at(0).Attributes.at(0).Data, model.IndexSets.at(0).Data}) {
        EXPECT_TRUE(std::less<>()(file.begin(), data.begin()) && std::less<>()(data.begin(), file.end()));
    }
}

TEST(XnbModel, ParentsAreMovedBeforeTheirChildrenAndCyclesRefused) {
    const ModelData model = LoadXnbModel({.Bones = {{"Hand", 2, Shift(1)}, {"Root"}, {"Arm", 1, Shift(2)}}, .Root = 1});
    EXPECT_EQ(ListCodes(model), "bones-reordered");
    EXPECT_EQ(model.Bones.at(0).Name + model.Bones.at(1).Name + model.Bones.at(2).Name, "RootArmHand");
    EXPECT_EQ(std::tuple(model.Root, model.Meshes.at(0).Bone, model.Bones[2].Parent), std::tuple(0, 2, 1));
    EXPECT_EQ(GetRefusal(XnbModel{.Bones = {{"A", 1}, {"B", 0}}}.Write().GetFile()), "node-cycle");
    EXPECT_EQ(GetRefusal(XnbModel{.MeshBone = 1}.Write().GetFile()), "index-out-of-range");
}

TEST(XnbModel, BoneReferencesWidenAt255Bones) {
    for (const int count : {254, 255}) {
        XnbModel source{.MeshBone = count - 1};
        for (int bone = 1; bone < count; ++bone) source.Bones.push_back({"", bone - 1});
        EXPECT_EQ(LoadXnbModel(source).Meshes.at(0).Bone, count - 1);
    }
}

TEST(XnbModel, WhatXnaToleratedIsRepairedAndReported) {
    const ModelData bare = LoadXnbModel({.Bones = {}, .Root = -1, .MeshBone = -1, .Effect = &XnbFile::Null});
    EXPECT_EQ(ListCodes(bare), "root-added material-repaired");
    EXPECT_FALSE(bare.Meshes.at(0).HasParentBone);
    for (const std::uint32_t claimed : {1U, 9U}) {
        const ModelData model = LoadXnbModel({.NumVertices = claimed});
        EXPECT_EQ(ListCodes(model), "part-repaired");
        EXPECT_EQ(model.Parts.at(0).NumVertices, 3U);
    }
    EXPECT_EQ(GetRefusal(XnbModel{.Effect = [](XnbFile& file) { file.String("?"); }}.Write().GetFile()), "xnb-invalid");
}

TEST(XnbModel, Xna3PartsEachSeeTheirMeshsBufferThroughADeclaration) {
    using Element = std::array<std::uint8_t, 8>;
    XnbFile file;
    file.Version = 4;
    file.SharedCount = 1;
    XnbModel().WriteBones(file);
    file.Put(2).Begin("VertexDeclaration").Put(1, Element{0, 0, 0, 0, 2, 0, 0, 0});
    file.Begin("VertexDeclaration")
        .Put(3, Element{0, 0, 0, 0, 2, 0, 0, 0}, Element{0, 0, 12, 0, 4, 0, 10, 0}, Element{0, 0, 16, 0, 14, 0, 3, 0});
    file.Put(1)
        .Null()
        .Put('\1', BoundingSphere())
        .Begin("VertexBuffer")
        .Put(36 + 80, Vector3::Zero, Vector3::UnitX, Vector3::UnitY);
    for (const float z : {9.0F, 1.0F, 2.0F, 3.0F}) file.Put(Vector3(0, 0, z), 0xFFFF0000, 513 << 10);
    file.Begin("IndexBuffer").Put(true, 6, std::array<std::uint16_t, 3>{0, 1, 2}).Null().Put(2);
    file.Put(0, 0, 3, 0, 1, 0).Null().Packed(1).Put(36, 1, 3, 0, 1, 1).Null().Packed(1).Put('\1').Null();
    file.Begin("BasicEffect").Text("").Put(Vector3::One, Vector3::Zero, Vector3::One, 16.0F, 1.0F, true);

    const ModelData model = LoadXnb(file.GetFile(), {.Strict = true});
    EXPECT_EQ(model.Materials.size(), 1U);
    EXPECT_EQ(MeasureAt(model, -1).Bounds, BoundingBox({0, 0, 0}, {1, 1, 3}));
    const VertexData& second = model.VertexSets.at(1);
    EXPECT_EQ(second.Find(VertexElementUsage::Color)->Get(2), Vector4(1, 0, 0, 1));
    EXPECT_EQ(second.Find(VertexElementUsage::Normal)->Get(2), Vector4(0, -1, 0, 1));
}

TEST(XnbEffects, EachStockEffectKeepsItsValues) {
    const Vector3 a(1, 2, 3), b(4, 5, 6), c(7, 8, 9);
    const auto read = [](const XnbWriter& effect) { return LoadXnbModel({.Effect = effect}).Materials.at(0).Stock; };
    EXPECT_EQ(read({}),
              (StockMaterial{StockEffectKind::Basic, Vector3::UnitX, Vector3::UnitY, Vector3::UnitZ, 8, 0.5F, true}));
    EXPECT_EQ(read([&](XnbFile& file) { file.Begin("SkinnedEffect").Text("").Put(2, a, b, c, 3.0F, 0.25F); }),
              (StockMaterial{StockEffectKind::Skinned, a, b, c, 3, 0.25F, false, 2}));
    EXPECT_EQ(read([&](XnbFile& file) { file.Begin("DualTextureEffect").Text("one").Text("two").Put(a, 0.25F, true); }),
              (StockMaterial{.Kind = StockEffectKind::DualTexture,
                             .DiffuseColor = a,
                             .Alpha = 0.25F,
                             .VertexColorEnabled = true,
                             .SecondMap = {1, 1}}));
    EXPECT_EQ(read([&](XnbFile& file) { file.Begin("AlphaTestEffect").Text("").Put(3, 99, a, 0.25F, false); }),
              (StockMaterial{.Kind = StockEffectKind::AlphaTest,
                             .DiffuseColor = a,
                             .Alpha = 0.25F,
                             .AlphaFunction = CompareFunction::LessEqual,
                             .ReferenceAlpha = 99}));
    EXPECT_EQ(read([&](XnbFile& file) {
                  file.Begin("EnvironmentMapEffect").Text("").Text("sky").Put(0.5F, a, 2.0F, b, c, 0.25F);
              }),
              (StockMaterial{.Kind = StockEffectKind::EnvironmentMap,
                             .DiffuseColor = b,
                             .EmissiveColor = c,
                             .Alpha = 0.25F,
                             .EnvironmentMapAmount = 0.5F,
                             .EnvironmentMapSpecular = a,
                             .FresnelFactor = 2,
                             .SecondMap = {0}}));
}

TEST(XnbEffects, ACustomEffectKeepsItsParametersAndGetsAStandIn) {
    XnbFile texture;
    WriteTexel(texture);
    MemorySource source;
    source.Add("Textures/skin.jpg_0.xnb", texture.GetFile());
    const XnbWriter effect = [](XnbFile& file) {
        file.Begin("EffectMaterial")
            .Text("..\\shaders\\Toon_0")
            .Begin("Dictionary", {"System.String", "System.Object"})
            .Put(5);
        file.String("NormalMap").Begin("ExternalReference").Text("absent");
        file.String("Skin").Begin("ExternalReference").Text("..\\textures\\Skin.jpg_0");
        file.String("diffuseColor").Begin("Vector4").Put(Vector4(0.5F, 0.25F, 1, 1));
        file.String("LightDiffuse").Begin("Vector3").Put(Vector3::UnitX);
        file.String("specularColor").Begin("Int32").Put(1);
    };
    const ModelData model = LoadXnb(XnbModel{.HasWeights = true, .Effect = effect}.Write().GetFile(), {}, source);
    EXPECT_EQ(ListCodes(model), "image-missing custom-effect");
    const MaterialData& material = model.Materials.at(0);
    EXPECT_EQ(material.CustomEffect, "shaders/Toon_0");
    EXPECT_EQ(material.Tags["specularColor"], 1);
    EXPECT_EQ(material.Tags["Skin"], TagValue::FromImage(1));
    EXPECT_EQ(material.GetMap(PbrMap::BaseColor).Image, 1);
    EXPECT_FALSE(model.Images.at(1).Encoded.empty());
    EXPECT_EQ(material.Stock, (StockMaterial{StockEffectKind::Skinned, {0.5F, 0.25F, 1}, {}, {}}));
}

/// Whether the triangle's first corner goes where the sample's player puts it.
testing::AssertionResult PlaysAsTheSample(const ModelData& model) {
    for (const auto& [time, expected] :
         {std::pair(-1.0F, Vector3()), {0.9F, {}}, {1.9F, {4, 0, 0}}, {2.5F, {4, 2, 0}}}) {
        const Vector3 corner = MeasureAt(model, time).Bounds.value_or(BoundingBox({9, 9, 9}, {9, 9, 9})).Min;
        if (Vector3::Distance(corner, expected) > 1e-4F)
            return testing::AssertionFailure() << time << corner.ToString();
    }
    return testing::AssertionSuccess();
}

TEST(XnbSkinning, TheSamplesDataBecomesASkinAndAClipOnTheModelsBones) {
    for (const bool isReflective : {true, false}) {
        const ModelData model = LoadXnbModel(MakeSkinned(SampleSkin{isReflective}));
        EXPECT_EQ(ListCodes(model), "");
        EXPECT_EQ(model.Skins.at(0).Joints, (std::vector{2, 3}));
        EXPECT_EQ(std::tuple(model.Clips.at(0).Name, model.Clips[0].Duration), std::tuple("Walk", 3.0F));
        EXPECT_TRUE(model.Tags.IsNull());
        EXPECT_TRUE(PlaysAsTheSample(model));
    }
}

TEST(XnbSkinning, ItPlaysTheSameHoweverTheBonesDifferFromTheSkeleton) {
    const Matrix turn = Matrix::CreateScale(2) * Matrix::CreateRotationX(1) * Shift(3);
    const std::vector<std::tuple<std::vector<XnbBone>, std::vector<int>, std::string>> cases = {
        {{{"Scene"}, {"Skin", 0}, {"Hip", 0, Shift(1)}, {"Prop", 2}, {"Knee", 2, Shift(0, 1)}}, {2, 4}, ""},
        {{{"Scene"}, {"Skin", 0}, {"Decoy", 0, Shift(7)}, {"Hip", 0, Shift(1)}, {"Knee", 3, Shift(0, 1)}, {"Tip", 4}},
         {3, 4},
         ""},
        {{{"Scene", -1, turn}, {"Skin", 0}, {"Hip", 0, Shift(1)}, {"Knee", 2, Shift(0, 1)}}, {2, 3}, "bones-rebound"},
        {{{"Scene"}, {"Skin", 0}, {"Hip", 0, Shift(10)}, {"Knee", 2, Shift(0, 10)}}, {2, 3}, "bones-rebound"},
        {{{"Scene", -1, Matrix::CreateScale(0)}, {"Skin", 0}, {"Hip", 0, Shift(1)}, {"Knee", 2, Shift(0, 1)}},
         {4, 5},
         "joints-added"},
        {{{"Scene", -1, turn}, {"Skin", 0}}, {2, 3}, "joints-added"},
    };
    for (const auto& [bones, joints, codes] : cases) {
        XnbModel source = MakeSkinned(SampleSkin());
        source.Bones = bones;
        const ModelData model = LoadXnbModel(source);
        EXPECT_EQ(model.Skins.at(0).Joints, joints);
        EXPECT_EQ(ListCodes(model), codes);
        EXPECT_TRUE(PlaysAsTheSample(model)) << codes;
    }
}

TEST(XnbSkinning, ItIsFoundInADictionaryAndWithAddedCollections) {
    const ModelData inside = LoadXnbModel(MakeSkinned([](XnbFile& file) {
        SampleSkin()(file.Begin("Dictionary", {"System.String", "System.Object"}).Put(2).String("SkinningData"));
        file.String("Height").Begin("Single").Put(2.0F);
    }));
    EXPECT_TRUE(PlaysAsTheSample(inside));
    EXPECT_EQ(inside.Tags["Height"], 2.0);

    const ModelData extended = LoadXnbModel(MakeSkinned([](XnbFile& file) {
        SampleSkin()(file);
        file.Begin("Dictionary", {"System.String", "System.Int32"}).Put(1).String("Knee").Put(1);
    }));
    EXPECT_TRUE(PlaysAsTheSample(extended));
    EXPECT_EQ(extended.Tags.GetList()[0]["Knee"], 1);
}

TEST(XnbSkinning, AethersJointsAreFoundByNameOrWithoutNames) {
    for (const bool hasNames : {true, false}) {
        XnbModel source = MakeSkinned([&](XnbFile& file) {
            const Vector3 x = Vector3::UnitX, y = Vector3::UnitY, z = Vector3::UnitZ;
            constexpr std::int64_t second = 10'000'000;
            file.Begin("tainicom.Aether.Animation.Content.AnimationsReader").Put(1).Text("Walk");
            file.Begin("tainicom.Aether.Animation.Content.ClipReader").Put(3 * second, 2);
            file.Put(0, second, x, y, z, x * 5).Put(1, 2 * second, x, y, z, y * 3);
            file.Put(2, Shift(1), Shift(0, 1)).Put(2, Shift(-1), Shift(-1, -1)).Put(2, -1, 0);
            if (hasNames) file.Put(2).Text("Hip").Text("Knee");
        });
        source.Bones.insert(source.Bones.end(), {{"OtherHip", 0, Shift(1)}, {"OtherKnee", 4, Shift(0, 1)}});
        const ModelData model = LoadXnbModel(source);
        EXPECT_EQ(model.Skins.at(0).Joints.at(0), hasNames ? 2 : 4);
        EXPECT_TRUE(PlaysAsTheSample(model));
    }
}

TEST(XnbSkinning, FaultsAreRepairedOrRefused) {
    XnbModel loose = MakeSkinned(SampleSkin());
    loose.Joints = 0x6301;
    loose.Weights = {0.5F, 0, 0, 0};
    const ModelData model = LoadXnbModel(loose);
    EXPECT_EQ(ListCodes(model), "weights-renormalized joints-repaired");
    EXPECT_TRUE(PlaysAsTheSample(model));
    loose.Weights = {0.5F, 0.5F, 0, 0};
    EXPECT_EQ(GetRefusal(loose.Write().GetFile()), "joint-out-of-range");

    Matrix sheared = Matrix::Identity;
    sheared.M12 = 1;
    EXPECT_EQ(ListCodes(LoadXnbModel(MakeSkinned(SampleSkin{.LastKey = sheared}))), "channel-repaired");
    EXPECT_EQ(ListCodes(LoadXnbModel(MakeSkinned(SampleSkin{.LastJoint = 2}))), "channel-dropped");
    const auto refusal = [](const SampleSkin& skin) { return GetRefusal(MakeSkinned(skin).Write().GetFile()); };
    EXPECT_EQ(refusal({.LastKey = Shift(std::numeric_limits<float>::quiet_NaN())}), "not-finite");
    EXPECT_EQ(refusal({.SecondParent = 1}), "xnb-invalid");
}

TEST(XnbSkinning, InfluencesOfAnyFormatBecomeFourAndSoundOnesStayInPlace) {
    using enum VertexElementUsage;
    using Format = VertexElementFormat;
    const MemorySource nothing;
    const LoadOptions options;
    formats::LoadContext context(nothing, "m.xnb", options);
    VertexData narrow{1,
                      {{BlendIndices, 0, Format::Short2, 4, ToBytes<std::int16_t>({2, 1})},
                       {BlendWeight, 0, Format::HalfVector2, 4, ToBytes<std::uint16_t>({0x3400, 0x3A00})}}};
    formats::xnb::RepairInfluences(context, narrow, 3, {});
    EXPECT_EQ(narrow.Find(BlendIndices)->Get(0), Vector4(2, 1, 0, 0));
    EXPECT_EQ(narrow.Find(BlendWeight)->Get(0), Vector4(0.25F, 0.75F, 0, 0));

    const Bytes weights = ToBytes<std::uint8_t>({51, 204, 0, 0});
    VertexData sound{1,
                     {{BlendIndices, 0, Format::Byte4, 4, ToBytes<std::uint8_t>({2, 1, 0, 0})},
                      {BlendWeight, 0, Format::Color, 4, weights}}};
    formats::xnb::RepairInfluences(context, sound, 3, {});
    EXPECT_EQ(sound.Find(BlendWeight)->Data.data(), weights.data());
    EXPECT_FLOAT_EQ(sound.Find(BlendWeight)->Get(0).Y, 0.8F);
    EXPECT_TRUE(context.TakeReport().empty());
}

}  // namespace
}  // namespace maquette::test
