#include "maquette/content/content_manager.hpp"

#include <gtest/gtest.h>
#include <malloc.h>

#include <array>
#include <thread>

#include "formats/gltf/gltf_file.hpp"
#include "maquette/formats/image_codec.hpp"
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

std::string GetNodeName(const Model& model) { return model.GetBones()[1].GetName(); }

class Content : public testing::Test {
protected:
    TemporaryFolder Folder;
    GraphicsDevice Device = MakeRecordingDevice();
    ContentManager Manager{Device, Folder.GetPath().string()};
};

TEST_F(Content, TriesTheLiteralNameThenGltfThenGlb) {
    const auto load = [this] {
        Manager.Unload();
        return GetNodeName(Manager.Load<Model>("models/ship"));
    };
    Folder.Write("models/ship.glb", MakeNamed("glb").ToGlb());
    EXPECT_EQ(load(), "glb");
    Folder.Write("models/ship.gltf", MakeNamed("gltf").ToGltf());
    EXPECT_EQ(load(), "gltf");
    Folder.Write("models/ship", MakeNamed("literal").ToGlb());
    EXPECT_EQ(load(), "literal");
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
    EXPECT_NE(failure.GetCause().find("ghost, ghost.gltf, ghost.glb"), std::string::npos);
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
    GltfFile file = GltfFile::Triangle("'TEXCOORD_0':2", "'material':0");
    file.AddFloats("VEC2", {0, 0, 1, 0, 0, 1});
    file.Add("materials", "{'pbrMetallicRoughness':{'baseColorTexture':{'index':0}}}");
    file.Add("textures", "{'source':0}");
    file.Add("images", "{'uri':'hull.png'}");
    const auto source = std::make_shared<MemorySource>();
    source->Add("ship.glb", file.ToGlb());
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
