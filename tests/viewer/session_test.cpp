#include "viewer/session/session.hpp"

#include <numeric>

#include "viewer/desktop.hpp"
#include "viewer/session/effect_trial.hpp"
#include "viewer/session/file_kinds.hpp"

namespace maquette::test {
namespace {

TEST(ViewerBoneTree, ListsDepthFirstAndFoldsAndFilters) {
    const std::vector<std::string> names = {"Root", "Left", "Right", "LeftHand", "Other"};
    viewer::BoneTree tree(std::vector{-1, 0, 0, 1, -1}, names);
    const auto rows = [&] { return std::vector(tree.GetRows().begin(), tree.GetRows().end()); };
    EXPECT_EQ(rows(), (std::vector{0, 1, 3, 2, 4}));
    EXPECT_TRUE(tree.IsWithin(3, 0));
    EXPECT_FALSE(tree.IsWithin(2, 1));
    tree.SetAllOpen(false);
    EXPECT_EQ(rows(), (std::vector{0, 4}));
    tree.SetFilter("LEFT");
    EXPECT_EQ(rows(), (std::vector{1, 3}));
    EXPECT_EQ(tree.Reveal(2), -1);
}

TEST(ViewerBoneTree, RevealsTheEndOfAVeryLongChain) {
    std::vector<int> parents(100000);
    std::iota(parents.begin(), parents.end(), -1);
    viewer::BoneTree tree(parents, std::vector<std::string>(parents.size()));
    EXPECT_EQ(tree.GetRows().size(), 4U);
    EXPECT_EQ(tree.Reveal(99999), 99999);
}

TEST(ViewerCamera, FramesABoxOfAnySizeAndComesToRest) {
    for (const float size : {1e-4F, 1.0F, 1e6F}) {
        const BoundingBox box(Vector3(5, 0, 0) * size, Vector3(9, 1, 2) * size);
        viewer::OrbitCamera camera;
        camera.SetSubject(box);
        camera.Frame(box, 0.5F);
        for (int frame = 0; frame < 200 && camera.IsMoving(); ++frame) camera.Update(1.0F / 60);
        ASSERT_FALSE(camera.IsMoving());
        float widest = 0;
        for (const Vector3& corner : box.GetCorners()) {
            const Vector4 seen = Vector4::Transform(Vector4(corner, 1), camera.GetView() * camera.GetProjection(0.5F));
            widest = std::max({widest, std::abs(seen.X / seen.W), std::abs(seen.Y / seen.W)});
            EXPECT_TRUE(seen.Z > 0 && seen.Z < seen.W);
        }
        EXPECT_TRUE(widest > 0.8F && widest < 1) << widest;
    }
}

TEST(ViewerDrop, OpensAModelAndNotTheFilesThatCameWithIt) {
    using Files = std::vector<std::string>;
    EXPECT_EQ(viewer::ChooseDropped({"a.bin", "sky.HDR", "a.gltf", "b.glb", "a.png"}), (Files{"a.gltf", "sky.HDR"}));
    EXPECT_EQ(viewer::ChooseDropped({"a.obj", "a.mtl"}), Files{"a.obj"});
    EXPECT_EQ(viewer::ChooseDropped({}), Files{});
}

std::string WriteScript(const TemporaryFolder& folder, const std::string& body) {
    const std::filesystem::path path = folder.Write("compiler", "#!/bin/sh\n" + body + "\n");
    std::filesystem::permissions(path, std::filesystem::perms::owner_all);
    return path;
}

TEST(ViewerEffectTrial, StopsACompilerThatHangs) {
    const TemporaryFolder folder;
    const std::atomic<bool> isCancelled = false;
    EXPECT_THROW(
        viewer::TryEffect(WriteScript(folder, "exec sleep 600"), {}, isCancelled, std::chrono::milliseconds(20)),
        ContentLoadException);
}

class ViewerSession : public testing::Test {
protected:
    /// Until the loads under way have ended.
    static void Finish(viewer::Session& session) {
        ASSERT_TRUE(WaitUntil([&] {
            session.Poll();
            return !session.IsLoading();
        }));
        session.Update(0);
    }

    static void AwaitReload(viewer::Session& session) {
        ASSERT_TRUE(WaitUntil([&] { return session.Poll(); }));
        Finish(session);
    }

    TemporaryFolder Folder;
    const std::string Contents = ReadWholeFile(MAQUETTE_CHARACTER);
    const std::string File = Folder.Write("cub.glb", Contents);
    GraphicsDevice Device{{.Backend = GraphicsBackend::Recording}};
};

TEST_F(ViewerSession, KeepsTheLastGoodModelAndThenItsCameraAndClip) {
    viewer::Session session(Device, {.File = File, .Model = {.Clip = "Run", .Time = 0.5F}, .StartsPaused = true});
    Finish(session);
    session.Look.Instances = 3;
    session.TakeCamera().Orbit(1, 0);
    session.Update(10);
    const viewer::Lens lens = session.GetLens();

    Folder.Write("cub.glb", Contents.substr(0, 100));
    AwaitReload(session);
    EXPECT_NE(session.ModelFile.GetError().find("cub.glb"), std::string::npos);
    EXPECT_EQ(session.GetLoadCount(), 1);

    Folder.Write("cub.glb", Contents);
    AwaitReload(session);
    EXPECT_EQ(session.ModelFile.GetError(), "");
    EXPECT_EQ(session.GetLoadCount(), 2);
    EXPECT_TRUE(session.GetLens() == lens);
    EXPECT_EQ(session.GetStage()->GetCopies().size(), 3U);
    EXPECT_EQ(session.Player.GetClip(), 1);
    EXPECT_FLOAT_EQ(session.Player.GetTime(), 0.5F);
    EXPECT_FALSE(session.IsMoving() || session.HasRefusedInput());
}

TEST_F(ViewerSession, ShowsTheModelDespiteAnUnknownClip) {
    viewer::Session session(Device, {.File = File, .Model = {.Clip = "Fly"}});
    Finish(session);
    EXPECT_NE(session.GetStage(), nullptr);
    EXPECT_NE(session.Problem.find("\"Run\""), std::string::npos);
    EXPECT_TRUE(session.HasRefusedInput());
}

TEST_F(ViewerSession, KeepsItsLimitsForFilesThatAreOpenedLater) {
    viewer::Session session(Device, {.Model = {.Load = {.Limits = {.MaxFileBytes = 9}}}});
    session.Open(File);
    session.Open(Folder.Write("sky.hdr", "more than nine bytes"));
    session.Open(Folder.Write("flat.fx", "more than nine bytes"));
    Finish(session);
    for (const viewer::LiveFile* file : session.GetFiles()) {
        if (file == &session.EffectFile && !MAQUETTE_WITH_FX) continue;
        EXPECT_NE(file->GetError().find("--limit MaxFileBytes="), std::string::npos) << file->GetError();
    }
}

TEST_F(ViewerSession, FollowsAnIncludeAndKeepsTheValuesThatWereSet) {
    if (!MAQUETTE_WITH_FX) GTEST_SKIP() << "built without the effect compiler";
    const std::string effect = Folder.Write("glow.fx",
                                            "#include \"values.fxh\"\n"
                                            "float4 Paint() : COLOR0 { return Gain + Bias; }\n"
                                            "technique T { pass { PixelShader = compile ps_3_0 Paint(); } }\n");
    viewer::Session session(Device, {.File = File, .Effect = effect, .TrialProgram = MAQUETTE_VIEWER});
    Finish(session);
    EXPECT_NE(session.EffectFile.GetError().find("values.fxh"), std::string::npos);
    EXPECT_TRUE(session.HasRefusedInput());

    Folder.Write("values.fxh", "float Gain = 1; float Bias = 2;");
    AwaitReload(session);
    ASSERT_EQ(session.EffectFile.GetError(), "");
    session.Look.Effect.GetParameters()["Gain"].SetValue(5.0F);
    Folder.Write("values.fxh", "float Gain = 30; float Bias = 40;");
    AwaitReload(session);
    EXPECT_EQ(session.Look.Effect.GetParameters()["Gain"].GetValueSingle(), 5);
    EXPECT_EQ(session.Look.Effect.GetParameters()["Bias"].GetValueSingle(), 40);
    EXPECT_FALSE(session.HasRefusedInput());
}

TEST_F(ViewerSession, LetsGoOfTheBoneAndClipThatAReloadTakesAway) {
    viewer::Session session(Device, {.File = File, .Model = {.Clip = "Run"}});
    Finish(session);
    session.Selected = {.Bone = session.GetStage()->GetCopies().front().GetBoneCount() - 1};
    Folder.Write("cub.glb", R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{}]})");
    AwaitReload(session);
    ASSERT_EQ(session.ModelFile.GetError(), "");
    EXPECT_EQ(session.Selected.Bone, -1);
    EXPECT_EQ(session.Player.GetClip(), -1);
}

TEST_F(ViewerSession, ShowsTheLastOfTwoFilesThatLoadAtOnce) {
    viewer::Session session(Device, {.File = File});
    const std::string other = Folder.Write("other.glb", Contents);
    session.Open(other);
    Finish(session);
    EXPECT_EQ(session.ModelFile.GetFile(), other);
    EXPECT_EQ(session.GetLoadCount(), 1);
}

TEST_F(ViewerSession, NeverCompilesAnEffectThatKilledItsTrial) {
    const std::string effect = Folder.Write("fine.fx", "technique T { pass { CullMode = None; } }");
    viewer::Session session(Device, {.Effect = effect, .TrialProgram = WriteScript(Folder, "kill -KILL $$")});
    Finish(session);
    EXPECT_NE(session.EffectFile.GetError().find("crashes the shader compiler (signal 9)"), std::string::npos);
    EXPECT_FALSE(session.Look.Effect);
}

}  // namespace
}  // namespace maquette::test
