#include "maquette/content/content_manager.hpp"

#include <gtest/gtest.h>
#include <malloc.h>

#include <array>
#include <chrono>
#include <thread>

#include "formats/gltf/gltf_file.hpp"
#include "formats/xnb/xnb_file.hpp"
#include "maquette/effects/stock_effects.hpp"
#include "maquette/formats/image_codec.hpp"
#include "support/dds_file.hpp"
#include "support/files.hpp"
#include "support/gpu.hpp"
#include "support/load_failure.hpp"
#include "support/models.hpp"

namespace maquette::test {
namespace {

/// A triangle on a node with this name.
GltfFile MakeNamed(const std::string& name) {
    GltfFile file = GltfFile::Triangle();
    file.Set("nodes", {"{'mesh':0,'name':'" + name + "'}"});
    return file;
}

/// A triangle whose material has one map, from this image.
GltfFile MakeTextured(const std::string& uri,
                      const std::string& map = "'pbrMetallicRoughness':{'baseColorTexture':{'index':0}}") {
    GltfFile file = GltfFile::Triangle("'TEXCOORD_0':2", "'material':0");
    file.AddFloats("VEC2", {0, 0, 1, 0, 0, 1});
    file.Add("materials", "{" + map + "}");
    file.Add("textures", "{'source':0}");
    file.Add("images", "{'uri':'" + uri + "'}");
    return file;
}

std::string GetNodeName(const Model& model) { return model.GetBones()[1].GetName(); }

class Content : public testing::Test {
protected:
    TemporaryFolder Folder;
    GraphicsDevice Device = MakeRecordingDevice();
    ContentManager Manager{Device, Folder.GetPath().string()};
};

TEST_F(Content, TriesCompiledFilesThenTheLiteralNameThenSources) {
    const auto load = [this] {
        Manager.Unload();
        return GetNodeName(Manager.Load<Model>("models/ship"));
    };
    for (const std::string name : {"ship.glb", "ship.gltf", "ship.cnj", "ship", "ship.cnb", "ship.xnb"}) {
        Folder.Write("models/" + name, MakeNamed(name).ToGlb());
        EXPECT_EQ(load(), name);
    }
}

TEST_F(Content, ReportsACompiledFileThatHidesANewerSource) {
    const std::filesystem::path compiled = Folder.Write("ship.cnb", MakeNamed("compiled").ToGlb());
    const std::filesystem::path source = Folder.Write("Ship.glb", MakeNamed("source").ToGlb());
    const auto load = [&](int hoursNewer) {
        last_write_time(source, last_write_time(compiled) + std::chrono::hours(hoursNewer));
        return ContentManager(Device, Folder.GetPath().string(), {.Strict = true}).Load<Model>("ship").GetReport();
    };
    EXPECT_EQ(load(0).Find("source-hidden"), nullptr);
    const Report report = load(1);
    ASSERT_NE(report.Find("source-hidden"), nullptr);
    EXPECT_EQ(report.Find("source-hidden")->Subject, source.string());
}

TEST_F(Content, LoadsTexturesOfEachShapeAndRefusesAnother) {
    Folder.Write("flat.png", EncodePng({2, 2, std::vector(4, Color::Red)}));
    Folder.Write("sky.dds", DdsParts{.Caps = DdsParts::CubeCaps, .Words = std::vector(6, 0U)}.Write());
    Folder.Write("fog.dds", DdsParts{.Depth = 2, .Caps = DdsParts::VolumeCaps, .Words = {1, 2}}.Write());
    const Texture2D flat = Manager.Load<Texture2D>("flat");
    EXPECT_EQ(flat.GetLevelCount(), 2);
    EXPECT_EQ(Manager.Load<Texture>("./FLAT.png"), flat);
    EXPECT_EQ(Manager.Load<TextureCube>("sky").GetSize(), 1);
    EXPECT_EQ(Manager.Load<Texture3D>("fog").GetDepth(), 2);
    EXPECT_EQ(CatchLoadFailure([this] { Manager.Load<Texture2D>("sky"); }).GetCode(), "texture-shape-differs");
    EXPECT_EQ(CatchLoadFailure([this] { Manager.Load<Model>("flat.png"); }).GetCode(), "not-a-model");

    Folder.Write("flat.glb", MakeNamed("model").ToGlb());
    EXPECT_EQ(GetNodeName(Manager.Load<Model>("flat")), "model");
    EXPECT_EQ(CatchLoadFailure([this] { Manager.Load<Texture>("flat.glb"); }).GetCode(), "image-undecodable");
}

TEST_F(Content, ModelsThatReferToOneImageShareItsTexture) {
    const auto getMap = [this](const char* name, PbrMap map) {
        return GetEffect(Manager.Load<Model>(name)).GetMap(map).Texture;
    };
    Folder.Write("hull.png", EncodePng({1, 1, {Color::Red}}));
    Folder.Write("ship.glb", MakeTextured("hull.png").ToGlb());
    Folder.Write("old/boat.glb", MakeTextured("../hull.png").ToGlb());
    Folder.Write("raft.glb", MakeTextured("hull.png", "'occlusionTexture':{'index':0}").ToGlb());
    const Texture2D hull = getMap("ship", PbrMap::BaseColor);
    EXPECT_EQ(getMap("old/boat", PbrMap::BaseColor), hull);
    EXPECT_TRUE(getMap("raft", PbrMap::Occlusion));
    EXPECT_NE(getMap("raft", PbrMap::Occlusion), hull);
    Manager.Unload();
    EXPECT_NE(getMap("ship", PbrMap::BaseColor), hull);
}

TEST_F(Content, ACompiledTextureIsAsStoredAndIsTheOneThatModelsHave) {
    const XnbModel ship{.Effect = [](XnbFile& file) {
        file.Begin("BasicEffect").Text("..\\hull").Put(Vector3::One, Vector3::Zero, Vector3::One, 16.0F, 1.0F, false);
    }};
    Folder.Write("models/ship.xnb", ship.Write().GetFile());
    XnbFile hull;
    hull.Begin("Texture2D").Put(0, 2, 1, 1, 8, Color::Red, Color::Blue);
    Folder.Write("Hull.xnb", hull.GetFile());
    const BasicEffect effect = Manager.Load<Model>("models/ship").GetMeshes()[0].GetEffects()[0];
    EXPECT_EQ(effect.GetTexture(), Manager.Load<Texture2D>("hull"));
    EXPECT_EQ(effect.GetTexture().GetWidth(), 2);
    EXPECT_EQ(effect.GetTexture().GetLevelCount(), 1);

    Manager.Unload();
    Folder.Write("Hull.xnb", hull.GetFile().substr(0, 30));
    EXPECT_NE(Manager.Load<Model>("models/ship").GetReport().Find("image-undecodable"), nullptr);
    EXPECT_EQ(CatchLoadFailure([this] { Manager.Load<Texture2D>("hull"); }).GetCode(), "file-truncated");
}

TEST_F(Content, AnImageThatGltfDoesNotAllowIsDrawnAndReported) {
    Folder.Write("hull.dds", DdsParts{.Words = {0}}.Write());
    Folder.Write("ship.glb", MakeTextured("hull.dds").ToGlb());
    const Model ship = Manager.Load<Model>("ship");
    EXPECT_TRUE(GetEffect(ship).GetMap(PbrMap::BaseColor).Texture);
    EXPECT_NE(ship.GetReport().Find("image-type-foreign"), nullptr);
}

TEST_F(Content, LoadsAClipOnce) {
    Folder.Write("hop.cnj", R"({"cnjVersion": 1, "type": "AnimationClip", "duration": 2,
        "tracks": [{"boneIndex": 1, "keys": [{"time": 0, "translation": [0, 1, 0]}]}]})");
    const ClipAsset hop = Manager.Load<ClipAsset>("hop");
    EXPECT_EQ(hop.Clip.Duration, 2);
    EXPECT_EQ(Manager.Load<ClipAsset>("hop.cnj").Clip.Channels.at(0).Values.data(),
              hop.Clip.Channels.at(0).Values.data());
}

TEST_F(Content, FindsASkinnedModelOnlyAsThatType) {
    Folder.Write("avatar.skinnedmodel.json", MakeNamed("avatar").ToGltf());
    const SkinnedModel avatar = Manager.Load<SkinnedModel>("avatar");
    EXPECT_EQ(GetNodeName(avatar.GetModel()), "avatar");
    EXPECT_EQ(Manager.Load<SkinnedModel>("avatar.skinnedmodel.json"), avatar);
    EXPECT_EQ(CatchLoadFailure([this] { Manager.Load<Model>("avatar"); }).GetCode(), "file-not-found");
}

TEST(SkinnedModel, IsDrawnInThePoseOfANamedClip) {
    GraphicsDevice device = MakeValidatedDevice();
    SkinnedModel puppet(BuildPlain(device, MakePuppet()));
    EXPECT_EQ(puppet.GetParts()["Square0"], puppet.GetModel().GetMeshes()[0]);
    EXPECT_THROW(puppet.GetClip("Dance"), KeyNotFoundException);
    const auto expectAt = [&](float seconds, bool loop, float x) {
        puppet.SetPose(puppet.GetClip("Slide"), seconds, loop);
        device.Clear(Color::Black);
        puppet.Draw(Matrix::Identity, Matrix::Identity, Matrix::Identity);
        EXPECT_EQ(Picture(device).AtClip(x - 0.2F, 0), Color::Red) << seconds;
        EXPECT_EQ(Picture(device).AtClip(x - 0.3F, 0), Color::Black) << seconds;
        EXPECT_NEAR(puppet.GetModel().GetBones()["Joint"].GetTransform().M41, x, 1e-5F);
    };
    expectAt(2.5F, true, 0.5F);
    expectAt(-0.25F, true, 0.75F);
    expectAt(2.5F, false, 1);
    EXPECT_THROW(SkinnedModel{Model()}, ArgumentNullException);
}

TEST_F(Content, AFolderOfTheSameNameDoesNotHideTheModel) {
    Folder.Write("ship/notes.txt", "");
    Folder.Write("ship.glb", MakeNamed("glb").ToGlb());
    EXPECT_EQ(GetNodeName(Manager.Load<Model>("ship")), "glb");
}

TEST_F(Content, OneFileIsOneModelHoweverItIsSpelled) {
    Folder.Write("models/ship.glb", MakeNamed("ship").ToGlb());
    const Model ship = Manager.Load<Model>("models/ship");
    for (const char* name : {"models/ship", "models\\ship", "./models/../models/ship", "models/ship.glb"}) {
        EXPECT_EQ(Manager.Load<Model>(name), ship) << name;
    }
    EXPECT_NE(ContentManager(Device, Folder.GetPath().string()).Load<Model>("models/ship"), ship);
}

TEST_F(Content, FindsAFileInAnotherCaseUnlessOneHasTheExactName) {
    Folder.Write("Models/SHIP.GLB", MakeNamed("ship").ToGlb());
    const Model ship = Manager.Load<Model>("models/ship");
    EXPECT_EQ(GetNodeName(ship), "ship");
    EXPECT_EQ(Manager.Load<Model>("MODELS/Ship.glb"), ship);

    // These arrive after their folder was listed.
    Folder.Write("Models/Boat.Gltf", MakeNamed("boat").ToGltf());
    EXPECT_EQ(GetNodeName(Manager.Load<Model>("models/boat")), "boat");
    Folder.Write("Models/boat.glb", MakeNamed("exact").ToGlb());
    EXPECT_EQ(GetNodeName(Manager.Load<Model>("Models/boat")), "exact");

    Folder.Write("Models/Ship.glb", MakeNamed("rival").ToGlb());
    Manager.Unload();
    EXPECT_EQ(CatchLoadFailure([this] { Manager.Load<Model>("models/ship"); }).GetCode(), "file-not-found");
}

TEST_F(Content, AModelOutlivesUnload) {
    Folder.Write("ship.glb", MakeNamed("ship").ToGlb());
    const Model ship = Manager.Load<Model>("ship");
    Manager.Unload();
    EXPECT_NE(Manager.Load<Model>("ship"), ship);
    DrawFlat(ship);
    EXPECT_EQ(GetDraws(Device).size(), 1);
}

TEST_F(Content, AMissListsWhatWasTried) {
    const ContentLoadException failure = CatchLoadFailure([this] { Manager.Load<Model>("ghost"); });
    EXPECT_EQ(failure.GetCode(), "file-not-found");
    EXPECT_EQ(failure.GetFile(), (Folder.GetPath() / "ghost").string());
    EXPECT_NE(failure.GetCause().find("ghost.xnb, ghost.cnb, ghost, ghost.cnj, ghost.gltf, ghost.glb"),
              std::string::npos);
    EXPECT_EQ(CatchLoadFailure([this] { Manager.Load<Model>(""); }).GetCode(), "file-not-found");
    EXPECT_EQ(CatchLoadFailure([this] { Manager.Load<Model>("../ghost"); }).GetCode(), "outside-root");
}

TEST_F(Content, AFailureIsNotCached) {
    const std::string whole = MakeNamed("ship").ToGlb();
    Folder.Write("ship.glb", whole.substr(0, 40));
    EXPECT_THROW(Manager.Load<Model>("ship"), ContentLoadException);
    Folder.Write("ship.glb", whole);
    EXPECT_EQ(GetNodeName(Manager.Load<Model>("ship")), "ship");
}

TEST(ContentManager, AModelOutlivesItsManagerAndItsDevice) {
    const auto source = std::make_shared<MemorySource>();
    source->Add("ship.glb", MakeNamed("ship").ToGlb());
    const Model ship = ContentManager(MakeValidatedDevice(), source).Load<Model>("ship");
    DrawFlat(ship);
    GraphicsDevice device = GetEffect(ship).GetGraphicsDevice();
    EXPECT_EQ(Picture(device).AtClip(0.2F, 0.2F).A, 255);
}

/// What the C library has handed out, which with a software driver includes the GPU's memory. Under a sanitizer it is
/// zero, and that sanitizer's own leak check stands in.
std::size_t GetHeapBytes() {
    const struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}

TEST(ContentManager, AThousandLoadsAndUnloadsLeakNothing) {
    const auto source = std::make_shared<MemorySource>();
    source->Add("ship.glb", MakeTextured("hull.png").ToGlb());
    source->Add("hull.png", EncodePng({128, 128, std::vector(128 * 128, Color::White)}));

    // A program that only loads never gives the device a frame in which to tidy up.
    for (const bool draws : {true, false}) {
        GraphicsDevice device = MakeValidatedDevice({.Width = 4, .Height = 4, .MultiSampleCount = 0});
        ContentManager content(device, source);
        const auto cycle = [&](int count) {
            for (int round = 0; round < count; ++round) {
                const Model ship = content.Load<Model>("ship");
                content.Unload();
                if (!draws) continue;
                DrawFlat(ship);
                device.Present();
            }
        };
        cycle(100);
        const std::size_t before = GetHeapBytes();
        cycle(1000);
        // The textures alone come to 85 MiB.
        EXPECT_LE(GetHeapBytes(), before + (std::size_t{1} << 20)) << draws;
    }
}

TEST(ContentManager, ThreadsThatLoadWhileAnotherDrawsGetOneModel) {
    const auto source = std::make_shared<MemorySource>();
    source->Add("ship.glb", MakeNamed("ship").ToGlb());
    GraphicsDevice device = MakeValidatedDevice();
    ContentManager content(device, source);
    std::array<Model, 4> models;
    {
        std::vector<std::jthread> loaders;
        loaders.reserve(models.size());
        for (Model& model : models) loaders.emplace_back([&] { model = content.Load<Model>("ship"); });
        for (int frame = 0; frame < 8; ++frame) {
            device.Clear(Color::Black);
            device.Present();
        }
    }
    for (const Model& model : models) EXPECT_EQ(model, models[0]);
    DrawFlat(models[0]);
    EXPECT_NE(Picture(device).AtClip(0.2F, 0.2F), Color::Black);
}

}  // namespace
}  // namespace maquette::test
