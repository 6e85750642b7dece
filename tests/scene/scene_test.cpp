#include "maquette/scene/scene.hpp"

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <atomic>
#include <cmath>
#include <cstring>
#include <random>

#include "maquette/animation/posed_geometry.hpp"
#include "scene/placing.hpp"
#include "scene/queue_rules.hpp"
#include "support/allocation_counter.hpp"
#include "support/gpu.hpp"
#include "support/models.hpp"

namespace maquette::test {
namespace {

void DrawFlat(Scene& scene) { scene.Draw(Matrix::Identity, Matrix::Identity); }

Picture Shoot(GraphicsDevice& device, Scene& scene) {
    device.Clear(Color::Black);
    DrawFlat(scene);
    return Picture(device);
}

class SceneTest : public testing::Test {
protected:
    GraphicsDevice Device = MakeRecordingDevice();
    Model Puppet{Device, MakePuppet()};
    Scene Stage{Device};
};

TEST_F(SceneTest, ObjectsThatShareAPartAreOneInstancedDraw) {
    ModelData data = MakeSquareModel();
    AddSquare(data, Green);
    data.Meshes.push_back(data.Meshes[0]);
    const Model squares(Device, data);
    for (int copy = 0; copy < 500; ++copy) {
        Stage.Spawn(squares);
        Stage.Spawn(Puppet).Play(copy % 2, {.StartTime = static_cast<float>(copy) / 500});
    }
    DrawFlat(Stage);

    std::vector<std::uint32_t> instances;
    for (const RecordedCommand& draw : GetDraws(Device)) instances.push_back(draw.InstanceCount);
    EXPECT_EQ(instances, (std::vector<std::uint32_t>{1000, 500, 500}));
    const SceneStatistics statistics = Stage.GetStatistics();
    EXPECT_EQ(statistics.VisibleObjects, 1000);
    EXPECT_EQ(statistics.DrawCalls, 3);
    EXPECT_EQ(statistics.Triangles, 4000);
}

TEST_F(SceneTest, BlendedPartsShareDrawsUnlessTheyOverlap) {
    ModelData data = MakeEmptyModel();
    AddSquare(data, {1, 0, 0, 0.5F}, 0.02F);
    AddSquare(data, {0, 1, 0, 0.5F}, 0.02F);
    const Model panes(Device, data);
    for (int copy = 0; copy < 10; ++copy) {
        const float step = static_cast<float>(copy) / 10;
        Stage.Spawn(panes, At(step, 0, step / 4));
    }
    DrawFlat(Stage);
    EXPECT_EQ(Stage.GetStatistics().DrawCalls, 2);
    Stage.Spawn(panes, At(0.01F, 0, 0.4F));
    DrawFlat(Stage);
    EXPECT_EQ(Stage.GetStatistics().DrawCalls, 4);
}

TEST_F(SceneTest, CullsObjectsAndMeshesOutOfView) {
    ModelData data = MakeSquareModel();
    AddSquare(data, Green, 0.25F, AddBone(data, "Away", 0, {10, 0, 0}));
    const Model pair(Device, data);
    for (const Matrix& world : {At(0, 0), At(-5, 0), At(0, 2), At(0, -2), At(0, 0, 1), At(0, 0, -1), At(2, 0)}) {
        Stage.Spawn(pair, world);
    }
    DrawFlat(Stage);
    EXPECT_EQ(Stage.GetStatistics().Objects, 7);
    EXPECT_EQ(Stage.GetStatistics().VisibleObjects, 1);
    EXPECT_EQ(Stage.GetStatistics().Triangles, 2);
}

TEST_F(SceneTest, AnObjectThatAClipCarriesIntoViewIsDrawn) {
    Stage.Spawn(Puppet, At(-2, 0)).Play("Slide", {.Loop = false});
    Stage.Spawn(Puppet, At(0, -1.5F)).Play("Rise", {.Loop = false});
    DrawFlat(Stage);
    EXPECT_EQ(Stage.GetStatistics().VisibleObjects, 0);
    Stage.Update(5);
    DrawFlat(Stage);
    EXPECT_EQ(Stage.GetStatistics().VisibleObjects, 2);
}

TEST_F(SceneTest, AnInfiniteProjectionCullsNothingByDistance) {
    Stage.Spawn(Puppet, At(0, 0, -1e6F));
    Stage.Draw(Matrix::Identity, Matrix::CreateInfinitePerspectiveFieldOfView(1, 1, 0.1F));
    EXPECT_EQ(Stage.GetStatistics().VisibleObjects, 1);
}

TEST_F(SceneTest, PlaysFadesAndStops) {
    Object puppet = Stage.Spawn(Puppet, At(0, 3));
    const auto getJoint = [&puppet] { return puppet.GetBone(1).GetWorld().GetTranslation(); };
    EXPECT_EQ(puppet.GetClip(), -1);
    puppet.Play("Slide", {.FadeIn = 1, .Speed = 0.5F});
    Stage.Update(0.5F);
    EXPECT_EQ(puppet.GetTime(), 0.25F);
    EXPECT_EQ(getJoint(), Vector3(0.125F, 3, 0));
    Stage.Update(2);
    EXPECT_EQ(getJoint(), Vector3(0.25F, 3, 0));
    puppet.Stop();
    EXPECT_EQ(getJoint(), Vector3(0, 3, 0));
}

TEST_F(SceneTest, BadInputThrowsAndChangesNothing) {
    Object puppet = Stage.Spawn(Puppet, At(1, 2));
    puppet.Play("Rise");
    try {
        puppet.Play("Jump");
        ADD_FAILURE() << "an unknown clip played";
    } catch (const KeyNotFoundException& error) {
        for (const char* name : {"Jump", "Slide", "Rise"}) EXPECT_NE(std::strstr(error.what(), name), nullptr) << name;
    }
    EXPECT_THROW(puppet.Play(2), ArgumentOutOfRangeException);
    EXPECT_THROW(puppet.SetPosition({NAN, 0, 0}), ArgumentException);
    EXPECT_THROW(puppet.SetWorld(Matrix()), ArgumentException);
    EXPECT_THROW(puppet.GetBone(2).GetWorld(), ArgumentOutOfRangeException);
    EXPECT_THROW(Stage.Update(NAN), ArgumentOutOfRangeException);
    EXPECT_THROW(Stage.Spawn(Puppet, At(INFINITY, 0)), ArgumentException);
    EXPECT_THROW(Stage.Spawn(Model()), ArgumentNullException);
    EXPECT_THROW(Stage.Spawn(Model(MakeRecordingDevice(), MakePuppet())), ArgumentException);
    EXPECT_THROW(Scene(Device).Remove(puppet), ArgumentException);
    EXPECT_EQ(puppet.GetClip(), 1);
    EXPECT_EQ(puppet.GetWorld(), At(1, 2));
    EXPECT_EQ(Stage.GetObjectCount(), 1);
}

TEST_F(SceneTest, ARemovedObjectThrowsEvenAfterItsSlotIsReused) {
    Object first = Stage.Spawn(Puppet);
    Object second = Stage.Spawn(Puppet);
    first.Play("Rise");
    second.Play("Slide", {.StartTime = 0.5F});
    Stage.Remove(first);
    const Object third = Stage.Spawn(Puppet);

    EXPECT_FALSE(first);
    EXPECT_THROW(first.GetWorld(), InvalidOperationException);
    EXPECT_THROW(Stage.Remove(first), InvalidOperationException);
    EXPECT_THROW(Object().GetWorld(), InvalidOperationException);
    EXPECT_EQ(third.GetClip(), -1);
    EXPECT_EQ(second.GetBone(1).GetWorld(), At(0.5F, 0));
    Stage.Remove(second);
    DrawFlat(Stage);
    EXPECT_EQ(Stage.GetStatistics().VisibleObjects, 1);
}

TEST_F(SceneTest, AModelWithoutGeometryHasNoBounds) {
    EXPECT_FALSE(Stage.Spawn(Model(Device, MakeEmptyModel())).GetBounds());
    DrawFlat(Stage);
    EXPECT_TRUE(GetDraws(Device).empty());
}

TEST_F(SceneTest, PosesThroughTheExecutorThatItIsGiven) {
    struct Counting final : Executor {
        void ParallelFor(std::size_t count, std::size_t /*grain*/, Body body) const override {
            for (std::size_t index = count; index-- > 0; ++Items) body(index, index + 1);
        }
        mutable std::atomic<int> Items = 0;
    };
    const auto executor = std::make_shared<Counting>();
    Scene scene(Device, {executor});
    scene.Spawn(Puppet);
    Object moving = scene.Spawn(Puppet);
    moving.Play("Slide");
    scene.Update(0.5F);
    const int advanced = executor->Items;
    EXPECT_EQ(advanced, 1);
    DrawFlat(scene);
    EXPECT_GT(executor->Items, advanced);
    EXPECT_EQ(moving.GetBone(1).GetWorld(), At(0.5F, 0));
}

TEST_F(SceneTest, ASteadyFrameAllocatesNothing) {
    Scene scene(Device, {Executor::Serial()});
    for (int copy = 0; copy < 300; ++copy) scene.Spawn(Puppet).Play(copy % 2);
    const auto runFrame = [&] {
        scene.Update(0.01F);
        Device.Clear(Color::Black);
        DrawFlat(scene);
        test::DrawFlat(Puppet);
        Device.Present();
    };
    runFrame();
    const std::size_t before = CountAllocations();
    runFrame();
    EXPECT_EQ(CountAllocations(), before);
}

TEST_F(SceneTest, BoundsHoldEveryVertexOfAnyPose) {
    const auto any = [] { return static_cast<float>(*rc::gen::resize(100, rc::gen::inRange(-200, 201))) / 100; };
    const auto anyVector = [&any] { return Vector3{any(), any(), any()}; };
    EXPECT_TRUE(rc::check([&] {
        ModelData data = MakePuppet();
        for (BoneData& bone : data.Bones) {
            bone.Rotation = Quaternion::CreateFromYawPitchRoll(any(), any(), any());
            bone.Scale = anyVector();
        }
        data.Bones[1].Translation = anyVector();
        std::vector<Vector4> weights;
        for (const float share : {std::abs(any()) / 2, 0.0F, 1.0F, 0.5F}) weights.emplace_back(share, 1 - share, 0, 0);
        data.VertexSets[0].Attributes.back().Data = ToBytes(weights);
        data.VertexSets[0].MorphTargets[0].Positions = std::vector{anyVector(), anyVector(), anyVector(), anyVector()};
        data.Meshes[0].MorphWeights = {any()};
        if (any() < 0) data.Meshes[0].Skin = -1;

        const Model model(Device, data);
        const Skeleton& skeleton = model.GetAnimations()->GetSkeleton();
        const BoundingBox exact =
            MeasureGeometry(data, *model.GetAnimations(), skeleton.GetRestTransforms(), skeleton.GetRestMorphWeights())
                .Bounds.value();
        const BoundingBox bounds = Stage.Spawn(model).GetBounds().value();
        const Vector3 rounding(1e-4F);
        RC_ASSERT(BoundingBox(bounds.Min - rounding, bounds.Max + rounding).Contains(exact) ==
                  ContainmentType::Contains);
    }));
}

TEST(SceneDraw, EachInstanceHasItsOwnPaletteAndMorphWeights) {
    GraphicsDevice device = MakeValidatedDevice();
    const Model model = BuildPlain(device, MakePuppet());
    Scene scene(device);
    scene.Spawn(model, At(-0.5F, -0.5F));
    scene.Spawn(model, At(-0.5F, -0.5F)).Play("Slide", {.Loop = false});
    scene.Spawn(model, At(-0.5F, 0)).Play("Rise", {.Loop = false});
    scene.Update(1);

    const Picture picture = Shoot(device, scene);
    EXPECT_EQ(scene.GetStatistics().DrawCalls, 1);
    EXPECT_EQ(picture.AtClip(-0.5F, -0.5F), Color::Red);
    EXPECT_EQ(picture.AtClip(0.5F, -0.5F), Color::Red);
    EXPECT_EQ(picture.AtClip(-0.5F, 0.5F), Color::Red);
    EXPECT_EQ(picture.CountOtherThan(Color::Black), 3 * 16 * 16);
}

TEST(SceneDraw, AnInstanceLooksLikeTheDirectDraw) {
    GraphicsDevice device = MakeValidatedDevice();
    ModelData data = MakePuppet();
    AddSquare(data, Green, 0.25F, AddBone(data, "Prop", 1, {0.4F, 0.3F, 0.1F}));
    data.Bones[1].Rotation = Quaternion::CreateFromYawPitchRoll(0.3F, -0.4F, 0.5F);
    for (VertexData& vertices : data.VertexSets) {
        AddConstant(vertices, VertexElementUsage::Normal, VertexElementFormat::Vector3, Vector3(0.6F, 0, 0.8F));
    }
    const Model model(device, data);
    const Matrix world = Matrix::CreateScale(2, 1, 1) * Matrix::CreateRotationZ(1);
    const Matrix view = Matrix::CreateLookAt({1, 1, 3}, {}, Vector3::Up);
    const Matrix projection = Matrix::CreatePerspectiveFieldOfView(0.8F, 1, 0.1F, 10);
    device.Clear(Color::Black);
    model.Draw(world, view, projection);
    const Picture direct(device);

    Scene scene(device);
    scene.Spawn(model, world);
    device.Clear(Color::Black);
    scene.Draw(view, projection);
    EXPECT_GT(direct.CountOtherThan(Color::Black), 300);
    EXPECT_LE(Picture(device).DistanceTo(direct), 1);
}

TEST(SceneDraw, AnyMirrorFlipsTheWindingAndSplitsTheDraw) {
    GraphicsDevice device = MakeValidatedDevice();
    ModelData mirroredJoint = MakePuppet();
    mirroredJoint.Bones[1].Scale = {-1, 1, 1};
    const Model model = BuildPlain(device, mirroredJoint);
    Scene scene(device);
    scene.Spawn(model, At(-0.5F, 0));
    scene.Spawn(model, Matrix::CreateScale(1, -1, 1) * At(0.5F, 0));
    scene.Spawn(model, At(0, 0.5F));
    EXPECT_EQ(Shoot(device, scene).CountOtherThan(Color::Black), 3 * 16 * 16);
    EXPECT_EQ(scene.GetStatistics().DrawCalls, 2);
}

TEST(SceneDraw, BlendedObjectsFollowOpaqueOnesFromBackToFront) {
    GraphicsDevice device = MakeValidatedDevice();
    const auto build = [&device](const Vector4& color) {
        ModelData data = MakeEmptyModel();
        AddSquare(data, color);
        return BuildPlain(device, data);
    };
    const Model red = build({1, 0, 0, 0.5F});
    Scene scene(device);
    scene.Spawn(red, At(0, 0, -1));
    scene.Spawn(red, At(0, 0, -3));
    scene.Spawn(build({0, 1, 0, 0.5F}), At(0, 0, -2));
    scene.Spawn(build(Blue), At(0, 0, -4));
    device.Clear(Color::Black);
    scene.Draw(Matrix::Identity, Matrix::CreateOrthographic(2, 2, 0, 5));
    EXPECT_TRUE(IsNear(Picture(device).Center(), Color(159, 64, 32)));
}

TEST(SceneDraw, GroupingBlendedPartsKeepsThePictureOfOneDrawEach) {
    GraphicsDevice device = MakeValidatedDevice();
    std::vector<Model> panes;
    for (const Vector4& color : {Red, Green, Blue}) {
        ModelData data = MakeEmptyModel();
        AddSquare(data, color * Vector4(1, 1, 1, 0.6F), 0.12F);
        panes.push_back(BuildPlain(device, data));
    }
    std::mt19937 random(1);
    std::uniform_real_distribution<float> across(-1.1F, 1.1F);
    Scene scene(device);
    device.Clear(Color::Black);
    for (int copy = 0; copy < 150; ++copy) {
        const Model& pane = panes[random() % panes.size()];
        const Matrix world =
            Matrix::CreateTranslation({across(random), across(random), static_cast<float>(copy) / 400});
        test::DrawFlat(pane, world);
        scene.Spawn(pane, world);
    }
    const Picture oneByOne(device);
    EXPECT_EQ(Shoot(device, scene).DistanceTo(oneByOne), 0);
    EXPECT_LT(scene.GetStatistics().DrawCalls, 50);
}

TEST(SceneDraw, SpawnTakesTheEffectsAsTheyStandAndNoBoneTransform) {
    GraphicsDevice device = MakeValidatedDevice();
    Model model = BuildPlain(device, MakeSquareModel());
    Scene scene(device);
    scene.Spawn(model, At(-0.5F, 0));
    GetEffect(model).SetMaterial({.BaseColor = Green});
    model.GetRoot().SetTransform(At(0, 5));
    scene.Spawn(model);
    // A direct draw sets the effect's matrices, which is no reason to split the scene's draw.
    test::DrawFlat(model);
    scene.Spawn(model, At(0.5F, 0));
    model.GetMeshes()[0].GetMeshParts()[0].SetEffect({});
    scene.Spawn(model, At(0, 0.5F));
    model = {};

    const Picture picture = Shoot(device, scene);
    EXPECT_EQ(picture.AtClip(-0.5F, 0), Color::Red);
    EXPECT_EQ(picture.Center(), Color::Lime);
    EXPECT_EQ(picture.AtClip(0, 0.5F), Color::Black);
    EXPECT_EQ(scene.GetStatistics().DrawCalls, 2);
}

TEST(SceneDraw, MoreThanOneDrawCanBindIsSplitWithoutChangingThePicture) {
    GraphicsDevice device = MakeValidatedDevice();
    const Model puppet = BuildPlain(device, MakePuppet());
    const Model square = BuildPlain(device, MakeSquareModel());
    Scene scene(device);
    for (int copy = 0; copy < 9; ++copy) {
        const float place = static_cast<float>(copy) / 5 - 0.8F;
        scene.Spawn(puppet, Matrix::CreateScale(0.25F) * At(0, place)).Play(copy % 2, {.StartTime = place});
        scene.Spawn(square, Matrix::CreateScale(0.25F) * At(-0.5F, place));
    }
    const Picture whole = Shoot(device, scene);
    EXPECT_EQ(scene.GetStatistics().DrawCalls, 2);
    // Room for four instances, or for two poses of two joints and a weight.
    EXPECT_EQ(DrawUnder({.BindingBytes = 256}, device, scene, Matrix::Identity, Matrix::Identity).DrawCalls, 3 + 5);
    EXPECT_EQ(Picture(device).DistanceTo(whole), 0);
}

}  // namespace
}  // namespace maquette::test
