#include "maquette/scene/debug_lines.hpp"

#include <limits>

#include "scene/tag_bench.hpp"
#include "support/allocation_counter.hpp"

namespace maquette::test {
namespace {

/// In clip space, the middle of a pixel of the 64 that a side has. They count from the left, and from the bottom.
constexpr float OnPixel(int pixel) { return (static_cast<float>(pixel) + 0.5F) / 32 - 1; }

class Lines : public testing::Test {
protected:
    Picture Show(const DebugLineOptions& options = {}) {
        Device.Clear(Color::Black);
        CountSceneDraws(World);
        List.Draw(Matrix::Identity, Matrix::Identity, options);
        return Picture(Device);
    }

    void AddAcross(float depth, Color color) { List.AddLine({-1, OnPixel(32), depth}, {1, OnPixel(32), depth}, color); }

    static Color Read(const Picture& picture, int x, int y) { return picture.AtClip(OnPixel(x), OnPixel(y)); }

    GraphicsDevice Device = MakeValidatedDevice({.Width = 64, .Height = 64, .MultiSampleCount = 0});
    Scene World{Device};
    DebugLines List{Device};
};

TEST_F(Lines, ShowTheirColoursUntilCleared) {
    AddAcross(0.5F, Color(200, 100, 20, 255));
    List.AddLine({-1, OnPixel(10), 0.5F}, {1, OnPixel(10), 0.5F}, Color(200, 100, 20, 128));
    Show();
    const Picture picture = Show();
    EXPECT_EQ(Read(picture, 5, 32), Color(200, 100, 20, 255));
    EXPECT_TRUE(IsNear(Read(picture, 5, 10), {100, 50, 10, 255}));
    EXPECT_NEAR(picture.CountOtherThan(Color::Black), 128, 2);
    List.Clear();
    EXPECT_EQ(Show().CountOtherThan(Color::Black), 0);
}

TEST_F(Lines, AreHiddenUnlessOnTopAndHideNothing) {
    World.Spawn(BuildPlain(Device, MakeSquareModel()));
    AddAcross(0.8F, Color::Lime);
    EXPECT_EQ(Read(Show(), 32, 32), Color::Red);
    EXPECT_EQ(Read(Show(), 5, 32), Color::Lime);
    EXPECT_EQ(Read(Show({.OnTop = true}), 32, 32), Color::Lime);
    AddAcross(0.2F, Color::Blue);
    EXPECT_EQ(Read(Show(), 32, 32), Color::Blue);
    CountSceneDraws(World);
    EXPECT_EQ(Read(Picture(Device), 32, 32), Color::Red);
}

TEST_F(Lines, NeitherTakeNorChangeTheDevicesStates) {
    const Texture2D texture = MakeSwatch(Device, Color::Red);
    Device.SetTexture(0, texture);
    Device.SetBlendState(BlendState::Additive);
    Device.SetDepthStencilState(DepthStencilState::None);
    Device.SetRasterizerState(RasterizerState::CullClockwise);
    AddAcross(0.4F, Color::Blue);
    AddAcross(0.8F, Color::Lime);
    Device.Clear(ClearOptions::Target | ClearOptions::DepthBuffer, Color::Red, 0.5F, 0);
    List.Draw(Matrix::Identity, Matrix::Identity);
    EXPECT_EQ(Read(Picture(Device), 32, 32), Color::Blue);
    EXPECT_EQ(Device.GetBlendState(), BlendState::Additive);
    EXPECT_EQ(Device.GetDepthStencilState(), DepthStencilState::None);
    EXPECT_EQ(Device.GetRasterizerState(), RasterizerState::CullClockwise);
    EXPECT_EQ(Device.GetTexture(0), texture);

    Device.SetDepthStencilState({.DepthBufferFunction = CompareFunction::Greater});
    List.Draw(Matrix::Identity, Matrix::Identity);
    EXPECT_EQ(Read(Picture(Device), 32, 32), Color::Lime) << "with reversed depth";
}

TEST_F(Lines, OutlineBoxesSpheresAndAxes) {
    List.AddBox({{0, 0, 0.1F}, {1, 1, 0.9F}}, Matrix::CreateScale(0.25F, 0.5F, 1) * At(OnPixel(4), OnPixel(4)),
                Color::White);
    List.AddSphere({{OnPixel(44), OnPixel(44), 0.5F}, 0.25F}, Color::Yellow);
    List.AddAxes(Matrix::CreateScale(2) * At(OnPixel(40), OnPixel(4), 0.2F), 0.125F);
    const Picture picture = Show();
    for (const Point edge : {Point(4, 12), Point(12, 12), Point(8, 4), Point(8, 20)}) {
        EXPECT_EQ(Read(picture, edge.X, edge.Y), Color::White);
    }
    EXPECT_EQ(Read(picture, 8, 12), Color::Black);
    EXPECT_EQ(Read(picture, 52, 45), Color::Yellow);
    EXPECT_EQ(Read(picture, 47, 47), Color::Black);
    EXPECT_EQ(Read(picture, 47, 4), Color::Red);
    EXPECT_EQ(Read(picture, 50, 4), Color::Black);
    EXPECT_EQ(Read(picture, 40, 11), Color::Lime);
}

TEST_F(Lines, JoinAPlainHierarchysBonesAsTheyArePosed) {
    ModelData data = MakeEmptyModel();
    AddBone(data, "Hand", AddBone(data, "Arm", 0, {0.5F, 0, 0}), {0.5F, 0, 0});
    Object object = World.Spawn(Model(Device, data), At(OnPixel(16), OnPixel(16), 0.5F));
    object.GetBone("Arm").SetOffset(Matrix::CreateRotationZ(1.5707964F));
    List.AddSkeleton(object, Color::Cyan);
    const Picture picture = Show();
    EXPECT_EQ(Read(picture, 24, 16), Color::Cyan);
    EXPECT_EQ(Read(picture, 32, 24), Color::Cyan);
    EXPECT_EQ(Read(picture, 40, 16), Color::Black);
}

TEST_F(Lines, FollowAClipWithOnlyTheSkinsJointsAndTheShownMeshes) {
    ModelData data = MakePuppet();
    AddBone(data, "Lamp", 0, {0, 1, 0});
    data.Skins[0].Joints = {0, 1, AddBone(data, "Control", 0, {-0.375F, 0, 0}), AddBone(data, "Tip", 1, {0, 1, 0})};
    data.Skins[0].InverseBindMatrices = std::vector(4, Matrix::Identity);
    Object object = World.Spawn(BuildPlain(Device, data), At(OnPixel(16), OnPixel(16), 0.1F));
    object.Play("Slide");
    World.Update(0.75F);
    List.AddSkeleton(object, Color::Cyan);
    const Picture bones = Show({.OnTop = true});
    EXPECT_EQ(Read(bones, 38, 16), Color::Cyan);
    EXPECT_EQ(Read(bones, 44, 16), Color::Red);
    EXPECT_EQ(Read(bones, 40, 44), Color::Cyan) << "towards the tip";
    EXPECT_EQ(Read(bones, 16, 32), Color::Black) << "towards the lamp";
    EXPECT_EQ(Read(bones, 10, 16), Color::Black) << "towards the control";

    List.Clear();
    List.AddBounds(object, Color::Yellow);
    const Picture bounds = Show({.OnTop = true});
    List.Clear();
    List.AddBox(object.GetMesh(0).GetBounds().value_or(BoundingBox()), Color::Yellow);
    EXPECT_EQ(bounds.DistanceTo(Show({.OnTop = true})), 0);
    EXPECT_EQ(Read(bounds, 48, 16), Color::Yellow);

    List.Clear();
    object.GetMesh(0).SetVisible(false);
    List.AddBounds(object, Color::Yellow);
    EXPECT_EQ(Show().CountOtherThan(Color::Black), 0);
}

TEST_F(Lines, AreOneDrawAndAllocateNothingInASteadyFrame) {
    GraphicsDevice device = MakeRecordingDevice();
    Scene scene(device);
    const Object object = scene.Spawn(Model(device, MakePuppet()));
    DebugLines lines(device);
    std::size_t allocations = 0;
    for (int frame = 0; frame < 4; ++frame) {
        device.Present();
        const std::size_t before = CountAllocations();
        lines.Clear();
        for (int sphere = 0; sphere < 1000; ++sphere) lines.AddSphere({{}, 1}, Color::Red);
        lines.AddSkeleton(object, Color::Red);
        lines.AddBounds(object, Color::Red);
        lines.Draw(Matrix::Identity, Matrix::Identity);
        allocations = CountAllocations() - before;
    }
    EXPECT_EQ(allocations, 0);
    EXPECT_EQ(GetDraws(device).size(), 1);
}

TEST_F(Lines, RefuseWhatIsNotFiniteAndAddNothing) {
    constexpr float nan = std::numeric_limits<float>::quiet_NaN();
    constexpr float endless = std::numeric_limits<float>::infinity();
    const BoundingBox box({-0.5F, -0.5F, 0.1F}, {0.5F, 0.5F, 0.9F});
    EXPECT_TRUE(IsRefusedWith("end", [&] { List.AddLine({}, {nan, 0, 0}, Color::Red); }));
    EXPECT_TRUE(IsRefusedWith("Max", [&] { List.AddBox({box.Min, {1, 1, endless}}, Color::Red); }));
    EXPECT_TRUE(IsRefusedWith("transform", [&] { List.AddBox(box, At(nan, 0), Color::Red); }));
    EXPECT_TRUE(IsRefusedWith("radius", [&] { List.AddSphere({{}, endless}, Color::Red); }));
    EXPECT_TRUE(IsRefusedWith("length", [&] { List.AddAxes(Matrix::Identity, nan); }));
    EXPECT_TRUE(IsRefusedWith("view", [&] { List.Draw(At(nan, 0), Matrix::Identity); }));
    EXPECT_THROW(List.AddSkeleton(Object(), Color::Red), InvalidOperationException);
    EXPECT_THROW(List.AddBounds(Object(), Color::Red), InvalidOperationException);
    EXPECT_EQ(Show().CountOtherThan(Color::Black), 0);
}

}  // namespace
}  // namespace maquette::test
