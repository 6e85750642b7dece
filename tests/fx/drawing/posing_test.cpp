#include <gtest/gtest.h>

#include <array>
#include <cstdlib>
#include <cstring>

#include "fx/drawing/drawing_bench.hpp"
#include "maquette/effects/shadow_catcher_effect.hpp"
#include "maquette/effects/stock_effects.hpp"

namespace maquette::test {
namespace {

using Format = VertexElementFormat;
using Usage = VertexElementUsage;

/// Posing has a command buffer of its own, and the layer checks the barriers between those only when asked to.
GraphicsDevice MakePosingDevice(const GraphicsDeviceOptions& options = {.Width = 64, .Height = 64}) {
    setenv("VK_LAYER_ENABLES", "VALIDATION_CHECK_ENABLE_SYNCHRONIZATION_VALIDATION_QUEUE_SUBMIT", 1);
    GraphicsDevice device = MakeValidatedDevice(options);
    unsetenv("VK_LAYER_ENABLES");
    return device;
}

std::string BySkin(int bones, const std::string& instance = "", const std::string& placement = "World") {
    return "float4x3 Bones[" + std::to_string(bones) + R"(];
float4 Place(float4 p : POSITION, int4 j : BLENDINDICES, float4 w : BLENDWEIGHT0)" +
           instance + R"() : POSITION {
    float4x3 skin = Bones[j.x] * w.x + Bones[j.y] * w.y + Bones[j.z] * w.z + Bones[j.w] * w.w;
    return Project(mul(float4(mul(p, skin), 1), )" +
           placement + "));\n}";
}

void SetJoint(const Model& model, const Matrix& transform) {
    model.GetBones()["Joint"].SetTransform(transform);
    model.GetSkins()[0].UpdatePalette();
}

std::size_t CountPoses(const GraphicsDevice& device) {
    return static_cast<std::size_t>(
        std::ranges::count(device.GetRecordedCommands(), CommandKind::Pose, &RecordedCommand::Kind));
}

/// Half of each vertex's weight is in a second set, and on the joint that moves.
ModelData MakeEightInfluencePuppet() {
    ModelData data = MakePuppet();
    VertexData& vertices = data.VertexSets[0];
    vertices.Attributes.resize(2);
    for (int set = 0; set < 2; ++set) {
        AddConstant(vertices, Usage::BlendIndices, Format::Byte4, Color(set, 0, 0, 0), set);
        AddConstant(vertices, Usage::BlendWeight, Format::Vector4, Vector4(0.5F, 0, 0, 0), set);
    }
    return data;
}

struct Skinner {
    const char* Name;
    std::string Source;
};

class AnySkinner : public testing::TestWithParam<Skinner> {};

INSTANTIATE_TEST_SUITE_P(
    Posing, AnySkinner,
    testing::Values(Skinner{"World", ByWorld}, Skinner{"Array", ByArray}, Skinner{"Stream", ByStream},
                    Skinner{"Bones", BySkin(8)}, Skinner{"TooFewBones", BySkin(1)},
                    Skinner{"BonesAndStream", BySkin(8, ", float4x4 i : BLENDWEIGHT1", "transpose(i)")}),
    [](const auto& test) { return test.param.Name; });

TEST_P(AnySkinner, DrawsEachPoseAsTheBuiltInEffectDoes) {
    GraphicsDevice device = MakePosingDevice({.Width = 128, .Height = 128});
    const Effect effect = MakePlacedEffect(device, GetParam().Source);
    const std::vector<Matrix> worlds = MakeGrid(7);
    const auto drawDirectly = [&](const Model& model) {
        if (!model.GetSkins().empty()) {
            SetJoint(model, Matrix::CreateScale(-2, 1, 1) * Matrix::CreateTranslation(0.25F, 0, 0));
            model.GetMeshes()[0].SetMorphWeights(std::array{0.5F});
        }
        return Photograph(device, [&] { DrawAt(model, worlds); });
    };
    const auto drawCrowd = [&](const Model& model) {
        Scene scene(device);
        for (std::size_t index = 0; index < worlds.size(); ++index) {
            Object object = scene.Spawn(model, worlds[index]);
            if (index < 2 || model.GetSkins().empty()) continue;
            object.Play(static_cast<int>(index % 2), {.Speed = static_cast<float>(index)});
        }
        scene.Update(0.125F);
        return Photograph(device, [&] { DrawScene(scene); });
    };
    for (const ModelData& data : {MakePuppet(), MakeEightInfluencePuppet(), MakeSquareModel()}) {
        const Model own = BuildPlain(device, data);
        const Model custom = BuildWith(device, data, effect);
        const Picture crowd = drawCrowd(own);
        EXPECT_EQ(crowd.CountOtherThan(Color::Black), 7 * 64);
        EXPECT_LE(drawCrowd(custom).DistanceTo(crowd), 1);
        EXPECT_LE(drawDirectly(custom).DistanceTo(drawDirectly(own)), 1);
    }
}

TEST(Posing, TurnsAndMorphsNormalsAndTangentsAndDerivesBinormals) {
    GraphicsDevice device = MakePosingDevice();
    ModelData data = MakePuppet();
    VertexData& vertices = data.VertexSets[0];
    AddConstant(vertices, Usage::Normal, Format::Vector3, Vector3::UnitZ);
    AddConstant(vertices, Usage::Tangent, Format::Vector4, Vector4(1, 0, 0, -1));
    vertices.MorphTargets[0] = {.Positions = std::vector(4, Vector3()),
                                .Normals = std::vector(4, Vector3(1, 0, -1)),
                                .Tangents = std::vector(4, Vector3(-1, 0, -1))};
    const Model model = BuildWith(device, data,
                                  MakePlacedEffect(device, R"(
        float3 Pick;
        float4 Place(float4 p : POSITION, float3 n : NORMAL, float3 t : TANGENT, float3 b : BINORMAL, float4 c : COLOR,
                     out float4 shown : TEXCOORD0) : POSITION {
            shown = float4((n * Pick.x + t * Pick.y + b * Pick.z) * 0.4 + 0.4, 1) * c;
            return p;
        }
        float4 Show(float4 shown : TEXCOORD0) : COLOR { return shown; })",
                                                   "technique { pass { DRAW(Show()) } }"));
    const auto expectFrame = [&](const std::array<Vector3, 3>& frame) {
        const std::array picks = {Vector3::UnitX, Vector3::UnitY, Vector3::UnitZ};
        for (std::size_t axis = 0; axis < 3; ++axis) {
            const auto draw = [&] { DrawAt(model, {&Matrix::Identity, 1}, "", {{"Pick", picks[axis]}}); };
            EXPECT_TRUE(IsNear(Photograph(device, draw).Center(), Color(frame[axis] * 0.4F + Vector3(0.4F)))) << axis;
        }
    };
    SetJoint(model, Matrix::CreateScale(3, 2, 1) * Matrix::CreateRotationZ(1.5707963F));
    expectFrame({Vector3::UnitZ, Vector3::UnitY, Vector3::UnitX});
    model.GetMeshes()[0].SetMorphWeights(std::array{1.0F});
    expectFrame({Vector3::UnitY, -Vector3::UnitZ, Vector3::UnitX});
}

/// A square on bone 0, after 30 vertices that are not used. Its corners are 1 and, if that type has signs, -1.
Model BuildSquareOf(const GraphicsDevice& device, ComponentType type, const Effect& effect) {
    constexpr std::array<std::array<std::uint32_t, 2>, 10> lowAndOne = {{{0xBF800000, 0x3F800000},
                                                                         {0xBC00, 0x3C00},
                                                                         {0, 1},
                                                                         {0xFF, 1},
                                                                         {0, 1},
                                                                         {0xFFFF, 1},
                                                                         {0, 0xFF},
                                                                         {0x81, 0x7F},
                                                                         {0, 0xFFFF},
                                                                         {0x8001, 0x7FFF}}};
    const auto [low, one] = lowAndOne.at(static_cast<std::size_t>(type));
    const auto size = static_cast<std::size_t>(GetSize(type));
    const std::array<std::array<std::uint32_t, 4>, 4> corners = {
        {{low, one, one, one}, {one, one, one, one}, {low, low, one, one}, {one, low, one, one}}};
    constexpr std::size_t stride = 24;
    std::vector<std::byte> bytes(34 * stride);
    for (std::size_t corner = 0; corner < 4; ++corner) {
        std::byte* vertex = &bytes[(30 + corner) * stride];
        vertex[4] = std::byte{255};
        for (std::size_t axis = 0; axis < 4; ++axis)
            std::memcpy(vertex + 8 + axis * size, &corners[corner][axis], size);
    }
    const VertexDeclaration declaration(stride, {{0, Format::Byte4, Usage::BlendIndices},
                                                 {4, Format::Color, Usage::BlendWeight},
                                                 {8, MakeVertexElementFormat(type, 4), Usage::Position}});
    const ModelMeshPart part({.VertexBuffer = VertexBuffer(device, declaration, bytes),
                              .PrimitiveType = PrimitiveType::TriangleStrip,
                              .FrontFace = Winding::Clockwise,
                              .VertexOffset = 30,
                              .NumVertices = 4,
                              .PrimitiveCount = 2},
                             effect);
    return {device, {ModelBone("Root")}, {ModelMesh("Square", {part})}};
}

TEST(Posing, ReadsEveryComponentTypeFromThePartsOwnVertices) {
    GraphicsDevice device = MakePosingDevice();
    FxEffect custom = MakePlacedEffect(device, ByWorld);
    custom.SetBoneTransforms(std::array{Matrix::CreateScale(0.25F) * Matrix::CreateTranslation(0.5F, 0, 0)});
    for (int index = 0; index <= static_cast<int>(ComponentType::NormalizedShort); ++index) {
        const auto type = static_cast<ComponentType>(index);
        const Picture picture = Photograph(device, [&] { DrawFlat(BuildSquareOf(device, type, custom)); });
        const bool hasSigns = index < 2 || index % 2 == 1;
        EXPECT_EQ(picture.CountOtherThan(Color::Black), hasSigns ? 16 * 16 : 8 * 8) << index;
        EXPECT_EQ(picture.AtClip(0.7F, 0.2F), Color::White) << index;
    }
}

TEST(Posing, SeesVerticesAsTheyAreAtEachDrawOfAFrame) {
    GraphicsDevice device = MakePosingDevice();
    const Model model = BuildWith(device, MakePuppet(), MakePlacedEffect(device, ByWorld));
    const Model builtIn = BuildPlain(device, MakePuppet());
    VertexBuffer vertices = model.GetMeshes()[0].GetMeshParts()[0].GetVertexBuffer();
    const auto resize = [&vertices](float side) {
        const std::array<Vector3, 4> corners = {
            {{-side, side, 0.5F}, {-side, -side, 0.5F}, {side, -side, 0.5F}, {side, side, 0.5F}}};
        vertices.SetData(0, corners, vertices.GetVertexDeclaration().GetVertexStride());
    };
    for (int frame = 0; frame < 5; ++frame) {
        device.Present();
        device.Clear(Color::Black);
        resize(0.25F);
        DrawFlat(model, Matrix::CreateTranslation(-0.5F, 0.5F, 0));
        DrawFlat(builtIn, Matrix::CreateTranslation(-0.5F, -0.5F, 0));
        resize(0.125F);
        DrawFlat(model, Matrix::CreateTranslation(0.5F, 0.5F, 0));
        DrawFlat(builtIn, Matrix::CreateTranslation(0.5F, -0.5F, 0));
    }
    EXPECT_EQ(Picture(device).CountOtherThan(Color::Black), 3 * 16 * 16 + 8 * 8);
}

TEST(Posing, KeepsACrowdsPosesApartOverManyBuffersAndFrames) {
    GraphicsDevice device = MakePosingDevice({.Width = 128, .Height = 128});
    // Each pose takes over a megabyte, though its triangles use only four vertices.
    ModelData data = MakePuppet();
    VertexData& vertices = data.VertexSets[0];
    vertices = {.Count = data.Parts[0].NumVertices = 100'000, .Bounds = vertices.Bounds};
    std::vector<Vector3> corners = {{-0.25F, 0.25F, 0.5F}, {-0.25F, -0.25F, 0.5F}, {0.25F, -0.25F, 0.5F}};
    corners.resize(vertices.Count, {0.25F, 0.25F, 0.5F});
    AddAttribute(vertices, Usage::Position, Format::Vector3, corners);
    AddConstant(vertices, Usage::BlendIndices, Format::Byte4, Color(1, 0, 0, 0));
    AddConstant(vertices, Usage::BlendWeight, Format::Color, Color(255, 0, 0, 0));
    data.Meshes[0].MorphWeights.clear();
    data.Clips.pop_back();

    const auto draw = [&](const Effect& effect) {
        const Model model = BuildWith(device, data, effect);
        Scene scene(device);
        float speed = 0;
        for (const Matrix& world : MakeGrid(8)) scene.Spawn(model, world).Play("Slide", {.Speed = ++speed});
        for (int frame = 0; frame < 2; ++frame) {
            device.Present();
            device.Clear(Color::Black);
            scene.Update(1.0F / 32);
            DrawScene(scene);
        }
        return Picture(device);
    };
    const Picture picture = draw(MakePlacedEffect(device, ByWorld));
    EXPECT_EQ(picture.CountOtherThan(Color::Black), 8 * 64);
    EXPECT_LE(picture.DistanceTo(draw({})), 1);
}

TEST(Posing, HappensOnceForEachPoseInAFrameAndOnlyIfTheEffectCannotSkin) {
    GraphicsDevice device = MakeRecordingDevice();
    const char* twoPasses = "technique { pass { DRAW(Shade()) } pass { DRAW(Shade()) } }";
    const Model model = BuildWith(device, MakePuppet(), MakePlacedEffect(device, ByArray, twoPasses));
    DrawAt(model, MakeGrid(6));
    DrawFlat(model);
    EXPECT_EQ(CountPoses(device), 1U);
    EXPECT_EQ(GetInstanceCounts(device), (std::vector<std::uint32_t>{4, 2, 4, 2, 1, 1}));
    SetJoint(model, Matrix::CreateTranslation(1, 0, 0));
    DrawFlat(model);
    EXPECT_EQ(CountPoses(device), 2U);

    Scene scene(device);
    int count = 0;
    for (const Matrix& world : MakeGrid(1000)) {
        scene.Spawn(model, world).Play("Slide", {.Speed = static_cast<float>(1 + count++ % 250)});
    }
    scene.Update(0.001F);
    for (int frame = 0; frame < 2; ++frame) {
        device.Present();
        DrawScene(scene);
        EXPECT_EQ(CountPoses(device), 250U);
        EXPECT_EQ(scene.GetStatistics().Triangles, 4000U);
    }

    device.Present();
    const Model skinning = BuildWith(device, MakePuppet(), MakePlacedEffect(device, BySkin(2)));
    DrawFlat(skinning);
    DrawFlat(BuildPlain(device, MakePuppet()));
    DrawFlat(BuildWith(device, MakeSquareModel(), MakePlacedEffect(device, ByWorld)));
    EXPECT_EQ(CountPoses(device), 0U);
    skinning.GetMeshes()[0].SetMorphWeights(std::array{1.0F});
    DrawFlat(skinning);
    EXPECT_EQ(CountPoses(device), 1U);
}

TEST(Posing, APartCastsTheShadowOfItsPoseUnlessItsMaterialCutsItOut) {
    GraphicsDevice device = MakePosingDevice();
    ModelData ground = MakeSquareModel(2);
    AddConstant(ground.VertexSets[0], Usage::Normal, Format::Vector3, Vector3::UnitZ);
    ModelData puppet = MakePuppet();
    const auto draw = [&](const Effect& effect) {
        Scene scene(device, {.ShadowMapSize = 256});
        scene.AddLight({.Direction = {0, -1, -1}, .CastsShadows = true});
        scene.Spawn(BuildWith(device, ground, ShadowCatcherEffect(device)), Matrix::CreateTranslation(0, 0, -0.6F));
        scene.Spawn(BuildWith(device, puppet, effect)).Play("Slide");
        scene.Update(0.5F);
        device.Clear(Color::White);
        scene.Draw(Matrix::CreateTranslation(0, 0, -2), Matrix::CreateOrthographic(2, 2, 1, 3));
        return Picture(device);
    };
    const Picture picture = draw(MakePlacedEffect(device, ByWorld));
    EXPECT_LT(picture.AtClip(0.5F, -0.6F).R, 240);
    EXPECT_EQ(picture.AtClip(0, -0.6F), Color::White);
    EXPECT_LE(picture.DistanceTo(draw({})), 1);

    puppet.Materials[0].Pbr = {.BaseColor = {1, 0, 0, 0.25F}, .AlphaMode = AlphaMode::Mask};
    EXPECT_EQ(draw(MakePlacedEffect(device, ByWorld)).AtClip(0.5F, -0.6F), Color::White);
}

}  // namespace
}  // namespace maquette::test
