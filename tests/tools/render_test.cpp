#include <gtest/gtest.h>

#include <algorithm>
#include <filesystem>
#include <future>
#include <set>

#include "tools/render_fixture.hpp"

namespace maquette::test {
namespace {

class Render : public RenderFixture {};

TEST_F(Render, WithNoFlagsGivesALargeOpaquePictureAndPrintsNothing) {
    const CommandResult result = Run({"sail.glb", "-o", "out.png"});
    EXPECT_EQ(result.Status, 0);
    EXPECT_EQ(result.Output + result.Errors, "");
    const Image image = Read("out.png");
    EXPECT_EQ(Point(image.Width, image.Height), Point(1024, 1024));
    EXPECT_EQ(image.Pixels[0], Color(104, 110, 120, 255));
    EXPECT_GT(At(image, 300, 700).R, At(image, 300, 700).G + 100);
}

TEST_F(Render, FramesTheWholeModelAtAnyScalePlaceAndShape) {
    for (const char* node :
         {"{'mesh':0,'scale':[1e-6,1e-6,1e-6]}", "{'mesh':0,'scale':[1e5,1e5,1e5],'translation':[3e6,0,-1e6]}"}) {
        GltfFile file = GltfFile::Triangle();
        file.Set("nodes", {node});
        Folder.Write("sail.glb", file.ToGlb());
        const Rectangle outline = GetOutline(Shoot({}, "64x128"));
        EXPECT_TRUE(Rectangle(1, 1, 62, 126).Contains(outline)) << node << outline;
        EXPECT_GT(outline.Width, 54) << node;
        EXPECT_NEAR(outline.GetCenter().Y, 64, 6) << node;
    }
}

TEST_F(Render, LooksFromTheEyeWithAVerticalFieldOfView) {
    // A unit is a quarter of the height.
    EXPECT_EQ(GetOutline(Shoot({"--eye=0,0,2", "--forward", "0,0,-5", "--fov=90"}, "128x64")),
              Rectangle(64, 16, 16, 16));
    EXPECT_GT(GetOutline(Shoot({"--eye=-1,2,6"})).Width, 10);
}

TEST_F(Render, LooksThroughTheFilesCameraWithoutItsScale) {
    EXPECT_EQ(GetOutline(Shoot({"--camera=Close"})), Rectangle(32, 0, 32, 32));
    EXPECT_EQ(GetOutline(Shoot({"--camera=0"}, "128x64")), Rectangle(64, 0, 32, 32));
}

TEST_F(Render, TheClipMovesTheFilesCameraAndChangesItsLens) {
    GltfFile file = MakeFile();
    file.Add("extensionsUsed", "'KHR_animation_pointer'");
    file.AddFloats("SCALAR", {1, 2});
    file.AddFloats("VEC3", {0, 0, 3, 1, 0, 3});
    file.Add("animations",
             "{'name':'Pan','samplers':[{'input':2,'output':4},{'input':2,'output':5}],'channels':["
             "{'sampler':0,'target':{'path':'pointer','extensions':{'KHR_animation_pointer':"
             "{'pointer':'/cameras/0/orthographic/ymag'}}}},{'sampler':1,'target':{'node':1,'path':'translation'}}]}");
    Folder.Write("sail.glb", file.ToGlb());
    EXPECT_EQ(GetOutline(Shoot({"--camera=Close", "--clip=Pan", "--time=1"})), Rectangle(16, 16, 16, 16));
}

TEST_F(Render, DrawsTheChosenVariantAndSceneAtTheChosenScale) {
    GltfFile file = GltfFile::Triangle(
        "", "'material':0,'extensions':{'KHR_materials_variants':{'mappings':[{'material':1,'variants':[0]}]}}");
    file.Header += ",'extensions':{'KHR_materials_variants':{'variants':[{'name':'Green'}]}}";
    for (const char* glow : {"1,0,0", "0,1,0"}) {
        file.Add("materials",
                 fmt::format("{{'emissiveFactor':[{}],'pbrMetallicRoughness':{{'baseColorFactor':[0,0,0,1]}}}}", glow));
    }
    file.Add("nodes", "{'mesh':0,'translation':[-2,0,0]}");
    file.Add("scenes", "{'name':'Left','nodes':[1]}");
    Folder.Write("sail.glb", file.ToGlb());
    EXPECT_GT(At(Shoot({}), 20, 44).R, 200);
    EXPECT_GT(At(Shoot({"--variant=Green"}), 20, 44).G, 200);
    EXPECT_EQ(GetOutline(Shoot({"--eye=0,0,2", "--forward=0,0,-1", "--fov=90", "--scene=Left", "--unit-scale=0.5"})),
              Rectangle(16, 24, 8, 8));
    EXPECT_TRUE(FailsWith(Run({"sail.glb", "-o", "out.png", "--variant=Blue"}), 1, {"sail.glb", "Blue", "Green"}));
}

TEST_F(Render, FramesOnlyWhatIsNotHidden) {
    const Image alone = Shoot({});
    GltfFile file = MakeFile();
    file.Add("nodes", "{'mesh':0,'scale':[99,99,99],'extensions':{'KHR_node_visibility':{'visible':false}}}");
    file.Set("scenes", {"{'nodes':[0,2]}", "{'nodes':[2]}"});
    Folder.Write("sail.glb", file.ToGlb());
    EXPECT_EQ(Shoot({}).Pixels, alone.Pixels);
    const CommandResult crowd =
        Run({"sail.glb", "--scene=1", "--clip=0", "--instances=20", "--shadows", "--size=8x8", "-o", "out.png"});
    EXPECT_EQ(crowd.Status, 0);
    EXPECT_NE(crowd.Errors.find("nothing is in view"), std::string::npos) << crowd.Errors;
}

TEST_F(Render, ClampsTheClipsTime) {
    const auto getWidth = [this](const char* time) {
        return GetOutline(Shoot({"--eye=0,0,4", "--forward=0,0,-1", "--fov=90", "--clip=Grow", time})).Width;
    };
    EXPECT_EQ(getWidth("--time=0.5"), 12);
    EXPECT_EQ(getWidth("--time=7.25"), 16);
}

TEST_F(Render, TransparentPicturesHaveSmoothEdgesAndStraightAlpha) {
    Folder.Write("sail.glb", MakeFile(0.5F).ToGlb());
    const Image image = Shoot({"--tonemap=none"});
    std::set<int> alphas;
    for (const Color pixel : image.Pixels) {
        alphas.insert(pixel.A);
        if (pixel.A > 0) {
            EXPECT_GE(pixel.R, 250) << pixel;
        }
    }
    EXPECT_GE(alphas.size(), 4);
    EXPECT_NEAR(*alphas.rbegin(), 128, 1);
}

TEST_F(Render, TakesABackgroundColour) {
    EXPECT_EQ(Run({"sail.glb", "-o", "out.png", "--size=8x8", "--background", "#12aBcd"}).Status, 0);
    EXPECT_EQ(Read("out.png").Pixels[7], Color(0x12, 0xAB, 0xCD, 255));
}

TEST_F(Render, AnEnvironmentLightsTheModelAndCanBeItsBackground) {
    // Two texels of a quarter green, and a white metal that mirrors them.
    Folder.Write("green.hdr", std::string("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 2\n") + '\0' + '\x80' + '\0' +
                                  '\x7F' + '\0' + '\x80' + '\0' + '\x7F');
    Folder.Write("sail.glb", GltfFile::Triangle().ToGlb());
    const Words flags{"sail.glb", "--env=green.hdr", "--tonemap=none", "--exposure=2", "--size=32x32", "-o", "out.png"};
    EXPECT_EQ(Run(flags).Errors, "");
    const Color metal = At(Read("out.png"), 8, 22);
    EXPECT_LE(metal.R + metal.B, 30) << metal;
    EXPECT_NEAR(metal.G, 188, 4) << metal;

    Words framed = flags;
    framed.emplace_back("--background=environment");
    EXPECT_EQ(Run(framed).Errors, "");
    EXPECT_NEAR(At(Read("out.png"), 31, 0).G, 188, 1);

    Folder.Write("green.hdr", "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 2\n");
    EXPECT_TRUE(FailsWith(Run(flags), 1, {"green.hdr"}));
}

TEST_F(Render, ProcessesShareOneEnvironmentCache) {
    Folder.Write("grey.hdr", "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 2\n\x80\x80\x80\x7F\x40\x40\x40\x7F");
    const auto draw = [this](const std::string& name) {
        EXPECT_EQ(Run({"sail.glb", "--env=grey.hdr", "--size=16x16", "-o", name}).Errors, "");
        return Read(name).Pixels;
    };
    Folder.Write("sail.glb", GltfFile::Triangle().ToGlb());
    auto rival = std::async(std::launch::async, draw, "rival.png");
    const std::vector<Color> cold = draw("cold.png");
    EXPECT_EQ(rival.get(), cold);
    EXPECT_EQ(draw("warm.png"), cold);

    const std::filesystem::recursive_directory_iterator cache(Folder.GetPath() / "cache");
    EXPECT_EQ(std::count_if(begin(cache), end(cache), [](const auto& entry) { return entry.is_regular_file(); }), 1);
}

TEST_F(Render, ShadowsFallOnAGroundThatIsOtherwiseUnseen) {
    const auto countShadow = [](const Image& image) {
        return std::count_if(image.Pixels.begin(), image.Pixels.end(),
                             [](Color pixel) { return pixel.A > 50 && pixel.R == 0; });
    };
    EXPECT_EQ(countShadow(Shoot({"--forward=-1,-1,-0.3"})), 0);
    const Image shaded = Shoot({"--forward=-1,-1,-0.3", "--shadows", "--stats"});
    EXPECT_GT(countShadow(shaded), 50);
    EXPECT_EQ(shaded.Pixels[0].A, 0);
    EXPECT_NE(Last.Output.find(R"("instances": 1, "visible": 1,)"), std::string::npos) << Last.Output;
}

TEST_F(Render, ACrowdIsOneDrawWithEachCopyAtItsOwnTime) {
    const Image crowd = Shoot({"--instances=1000", "--clip=Grow", "--stats"}, "256x256");
    EXPECT_NE(Last.Output.find(R"("instances": 1000, "visible": 1000, "drawCalls": 1, "triangles": 1000, )"
                               R"("milliseconds": {"load": )"),
              std::string::npos)
        << Last.Output;
    EXPECT_EQ(std::count(Last.Output.begin(), Last.Output.end(), '\n'), 1);
    EXPECT_TRUE(Rectangle(1, 1, 254, 254).Contains(GetOutline(crowd)));
    // The clip starts at the rest pose, so if every copy were at time 0 the two would be alike.
    EXPECT_NE(crowd.Pixels, Shoot({"--instances=1000"}, "256x256").Pixels);
}

TEST_F(Render, AnEmptyPictureComesWithAWarning) {
    Folder.Write("void.gltf", R"({"asset": {"version": "2.0"}})");
    for (Words words : {Words{"void.gltf", "--instances=3"}, Words{"sail.glb", "--eye=0,0,2", "--forward=0,0,1"}}) {
        words.insert(words.end(), {"--background=transparent", "--size=8x8", "-o", "out.png"});
        const CommandResult result = Run(words);
        EXPECT_EQ(result.Status, 0);
        EXPECT_NE(result.Errors.find(words[0] + ": nothing is in view"), std::string::npos) << result.Errors;
        EXPECT_EQ(GetOutline(Read("out.png")).Width, 0);
    }
}

TEST_F(Render, CopiesThatGrowDoNotTouch) {
    // Side by side, the first is at its smallest and the second well grown. A clear column must part them.
    const Image pair = Shoot({"--instances=2", "--clip=Grow", "--forward=0,0,-1"});
    const Rectangle outline = GetOutline(pair);
    int clearColumns = 0;
    for (int x = outline.X; x < outline.GetRight(); ++x) clearColumns += At(pair, x, outline.GetBottom() - 2).A == 0;
    EXPECT_GT(clearColumns, outline.Width / 4);
    EXPECT_GT(outline.Width, 54);
}

TEST_F(Render, SeveralFilesGoToAFolderAndABadOneDoesNotStopTheRest) {
    Folder.Write("other/sail.gltf", MakeFile().ToGltf());
    const CommandResult result =
        Run({"sail.glb", "ghost.glb", "other/sail.gltf", "-o", "new/pictures", "--size=32x32"});
    EXPECT_TRUE(FailsWith(result, 1, {"ghost.glb"}));
    EXPECT_EQ(Read("new/pictures/sail.glb.png").Pixels, Read("new/pictures/other/sail.gltf.png").Pixels);
    EXPECT_FALSE(Exists("new/pictures/ghost.glb.png"));
}

TEST_F(Render, BadInputGetsOneMessageAndNoPicture) {
    GltfFile overrun = GltfFile::Triangle("", "'indices':2");
    overrun.AddAccessor<std::uint16_t>("SCALAR", {0, 1, 3});
    Folder.Write("overrun.glb", overrun.ToGlb());
    Folder.Write("empty.glb", "");
    Folder.Write("cut.glb", MakeFile().ToGlb().substr(0, 200));
    Folder.Write("notes.glb", "Remember the milk.\n");
    const auto run = [this](const char* file, const char* flag = "--stats") {
        return Run({file, flag, "-o", "out.png"});
    };

    EXPECT_TRUE(FailsWith(run("ghost.glb"), 1, {"ghost.glb", "file-not-found"}));
    EXPECT_TRUE(FailsWith(run("empty.glb"), 1, {"empty.glb", "is empty"}));
    EXPECT_TRUE(FailsWith(run("cut.glb"), 1, {"cut.glb", "cut short"}));
    EXPECT_TRUE(FailsWith(run("notes.glb"), 1, {"notes.glb", "not a model"}));
    EXPECT_TRUE(FailsWith(run("overrun.glb"), 1, {"overrun.glb", "index-out-of-range"}));
    EXPECT_TRUE(FailsWith(run("sail.glb", "--clip=Jump"), 1, {"sail.glb", "Jump", "Grow"}));
    EXPECT_TRUE(FailsWith(run("sail.glb", "--camera=Far"), 1, {"sail.glb", "Far", "Close"}));
    EXPECT_TRUE(FailsWith(run("sail.glb", "--size=99999x9"), 1, {"99999", "too large"}));
    EXPECT_TRUE(FailsWith(run("sail.glb", "--device=abacus"), 1, {"abacus"}));
    EXPECT_FALSE(Exists("out.png"));
    EXPECT_TRUE(FailsWith(Run({"sail.glb", "--size=8x8", "-o", "missing/out.png"}), 1, {"missing/out.png"}));
}

TEST_F(Render, WithNoDriverSaysWhatToInstall) {
    const std::string none = (Folder.GetPath() / "none.json").string();
    const CommandResult result =
        Run({"sail.glb", "-o", "out.png"}, {"VK_ICD_FILENAMES=" + none, "VK_DRIVER_FILES=" + none});
    EXPECT_TRUE(FailsWith(result, 1, {"mesa-vulkan-drivers"}));
}

TEST_F(Render, WrongUsageExitsWithTwo) {
    for (const std::string flag : {"--size=64", "--size=0x8", "--eye=1,2", "--eye=1,2,nan", "--forward=0,0,0",
                                   "--fov=180", "--instances=0", "--background=red", "--tonemap=filmic"}) {
        EXPECT_TRUE(FailsWith(Run({"sail.glb", "-o", "out.png", flag}), 2, {flag.substr(0, flag.find('='))})) << flag;
    }
    EXPECT_TRUE(FailsWith(Run({"sail.glb", "-o", "out.png", "--camera=0", "--fov=40"}), 2, {"--camera"}));
    EXPECT_TRUE(FailsWith(Run({"sail.glb", "-o", "sail.glb"}), 2, {".png"}));
    EXPECT_TRUE(FailsWith(Run({"sail.glb"}), 2, {"--output"}));
}

}  // namespace
}  // namespace maquette::test
