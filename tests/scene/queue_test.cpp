#include <gtest/gtest.h>

#include "scene/placing.hpp"
#include "scene/queue_rules.hpp"
#include "support/allocation_counter.hpp"
#include "support/dice.hpp"
#include "support/gpu.hpp"
#include "support/model_generator.hpp"
#include "support/models.hpp"

namespace maquette::test {
namespace {

/// A skinned and morphed square with a rigid one on its joint, and a blended one on its root.
ModelData MakeLitPuppet() {
    ModelData data = MakePuppet();
    AddSquare(data, Green, 0.2F, AddBone(data, "Prop", 1, {0.3F, 0.4F, 0.1F}));
    AddSquare(data, {0, 0, 1, 0.5F}, 0.3F, AddBone(data, "Pane", 0, {-0.3F, 0, 0.2F}));
    for (VertexData& vertices : data.VertexSets) {
        AddConstant(vertices, VertexElementUsage::Normal, VertexElementFormat::Vector3, Vector3(0, 0, 1));
    }
    return data;
}

/// Objects of a few models all round the origin, which move, play and hang from each other.
class RandomScene {
public:
    RandomScene(const GraphicsDevice& device, std::vector<Model> models, std::uint32_t seed)
        : Stage(device, Options), models_(std::move(models)), dice_(seed) {
        for (int copy = 0; copy < 120; ++copy) objects_.push_back(Stage.Spawn(Pick(models_), MakeWorld(8)));
        for (int change = 0; change < 150; ++change) Change();
    }

    void Step() {
        for (int change = 0; change < 20; ++change) Change();
        Stage.Update(dice_.Between(0, 0.7F));
        const Vector3 eye = dice_.Direction() * 5;
        View = Matrix::CreateLookAt(eye, dice_.Point(), Vector3::Normalize({0.1F, 1, 0.2F}));
    }

    const SceneOptions Options{.ShadowMapSize = 128};
    Scene Stage;
    Matrix View;
    const Matrix Projection = Matrix::CreatePerspectiveFieldOfView(0.9F, 1, 0.5F, 11);

private:
    template <class T>
    T Pick(const std::vector<T>& values) {
        return values[static_cast<std::size_t>(dice_.Below(values.size()))];
    }

    Matrix MakeWorld(float spread) {
        const Vector3 scale = dice_.Point(0.7F, 2) * Vector3(dice_.OneIn(4) ? -1 : 1, 1, 1);
        const Quaternion turn = dice_.Turn();
        const Vector3 position = dice_.Point(-spread, spread);
        return Matrix::CreateScale(scale) * Matrix::CreateFromQuaternion(turn) * Matrix::CreateTranslation(position);
    }

    void Change() {
        Object object = Pick(objects_);
        const Object other = Pick(objects_);
        const int change = dice_.Below(10);
        const std::size_t clips = change < 5 ? object.GetAnimator()->GetAnimations().GetClips().size() : 0;
        if (clips > 0) {
            const int clip = dice_.Below(clips);
            object.Play(clip, {.FadeIn = dice_.Between(0, 1), .Speed = dice_.Between(-2, 2), .Loop = !dice_.OneIn(3)});
        }
        if (change == 5) object.SetWorld(MakeWorld(8));
        if (change == 6) object.SetVisible(!dice_.OneIn(3));
        if (change == 7) {
            ObjectBone bone = object.GetBone(dice_.Below(static_cast<std::size_t>(object.GetBoneCount())));
            dice_.OneIn(2) ? bone.SetOffset(MakeWorld(2)) : bone.SetTransform(MakeWorld(2));
        }
        if (change == 8 && object != other && !other.GetParent() && object.GetChildren().empty()) {
            object.SetParent(other.GetBone(dice_.Below(static_cast<std::size_t>(other.GetBoneCount()))));
            object.SetTransform(MakeWorld(1));
        }
    }

    std::vector<Model> models_;
    std::vector<Object> objects_;
    Dice dice_;
};

/// Draws the scene as usual, then under `rules`, and expects one picture. Returns both statistics.
std::pair<SceneStatistics, SceneStatistics> DrawBothWays(GraphicsDevice& device, RandomScene& scene,
                                                         const detail::QueueRules& rules) {
    device.Clear(Color::Black);
    scene.Stage.Draw(scene.View, scene.Projection);
    const Picture usual(device);
    const SceneStatistics plain = DrawUnder(rules, device, scene.Stage, scene.View, scene.Projection, scene.Options);
    EXPECT_GT(usual.CountOtherThan(Color::Black), 20);
    EXPECT_EQ(Picture(device).DistanceTo(usual), 0);
    device.Present();
    return {scene.Stage.GetStatistics(), plain};
}

RandomScene MakeShadowedScene(const GraphicsDevice& device, std::uint32_t seed) {
    ModelData wall = MakeLitPuppet();
    wall.Bones[0].Scale = Vector3(2);
    RandomScene scene(device, {Model(device, MakeLitPuppet()), Model(device, wall)}, seed);
    scene.Stage.AddLight({.Direction = {0.3F, -1, -0.4F}, .Intensity = 3, .CastsShadows = true});
    if (seed % 2 == 1) {
        scene.Stage.AddLight({.Kind = LightKind::Spot,
                              .Position = {1, 7, 2},
                              .Direction = Vector3::Down,
                              .Intensity = 100,
                              .CastsShadows = true});
    }
    return scene;
}

TEST(QueuePictures, TheCulledEqualsTheUnculled) {
    GraphicsDevice device = MakeValidatedDevice();
    for (std::uint32_t seed = 0; seed < 4; ++seed) {
        RandomScene scene = MakeShadowedScene(device, seed);
        for (int frame = 0; frame < 4; ++frame) {
            SCOPED_TRACE(testing::Message() << "seed " << seed << ", frame " << frame);
            scene.Step();
            const auto [culled, all] = DrawBothWays(device, scene, {.Culls = false});
            EXPECT_LT(culled.VisibleMeshes, all.VisibleMeshes / 2);
            EXPECT_LT(culled.ShadowCasters, all.ShadowCasters);
        }
    }
}

TEST(QueuePictures, TheInstancedEqualsOneDrawEach) {
    GraphicsDevice device = MakeValidatedDevice();
    for (std::uint32_t seed = 10; seed < 14; ++seed) {
        RandomScene scene = MakeShadowedScene(device, seed);
        for (int frame = 0; frame < 4; ++frame) {
            SCOPED_TRACE(testing::Message() << "seed " << seed << ", frame " << frame);
            scene.Step();
            const auto [instanced, single] = DrawBothWays(device, scene, {.Instances = false});
            EXPECT_EQ(single.DrawCalls, single.VisibleMeshes + single.ShadowCasters);
            EXPECT_LT(instanced.DrawCalls, single.DrawCalls);
        }
    }
}

TEST(QueuePictures, NoShortCutChangesThePictureOfGeneratedModels) {
    GraphicsDevice device = MakeValidatedDevice();
    for (std::uint32_t seed = 0; seed < 4; ++seed) {
        ModelData data = GenerateModel(seed, ModelFeatures::Gltf);
        // Glass shows what is out of view behind the nearest pane, and a mesh's lights are chosen among many.
        for (MaterialData& material : data.Materials) material.Pbr = {.DoubleSided = true};
        RandomScene scene(device, {Model(device, data), Model(device, MakeLitPuppet())}, seed);
        for (int frame = 0; frame < 3; ++frame) {
            SCOPED_TRACE(testing::Message() << "seed " << seed << ", frame " << frame);
            scene.Step();
            DrawBothWays(device, scene, {.Instances = false, .Culls = false});
        }
    }
}

TEST(QueuePictures, AnObjectWhoseTransformOverflowsLeavesTheOthersTheirShadows) {
    GraphicsDevice device = MakeValidatedDevice();
    RandomScene scene = MakeShadowedScene(device, 1);
    scene.Step();
    const auto draw = [&] {
        device.Clear(Color::Black);
        scene.Stage.Draw(scene.View, scene.Projection);
        return Picture(device);
    };
    const Picture before = draw();
    const Model square(device, MakeSquareModel());
    const Object parent = scene.Stage.Spawn(square, Matrix::CreateScale(1e30F));
    parent.GetMesh(0).SetVisible(false);
    scene.Stage.Spawn(square, Matrix::CreateScale(1e30F) * At(1e30F, 0)).SetParent(parent);
    EXPECT_EQ(draw().DistanceTo(before), 0);
}

TEST(QueueDraws, ACameraThatIsNotFiniteIsRefused) {
    GraphicsDevice device = MakeRecordingDevice();
    Scene scene(device);
    scene.Spawn(Model(device, MakeSquareModel()));
    EXPECT_THROW(scene.Draw(At(NAN, 0), Matrix::Identity), ArgumentException);
    EXPECT_THROW(scene.Draw(Matrix::Identity, At(0, INFINITY)), ArgumentException);
    EXPECT_TRUE(GetDraws(device).empty());
}

TEST(QueueDraws, AHundredThousandObjectsOfSixteenKindsTakeThirtyTwoAndAllocateNothing) {
    GraphicsDevice device = MakeRecordingDevice();
    std::vector<Model> kinds;
    kinds.reserve(16);
    for (int kind = 0; kind < 16; ++kind) kinds.emplace_back(device, MakeSquareModel());
    Scene scene(device, {Executor::Serial()});
    Dice dice(1);
    std::vector<Object> objects;
    objects.reserve(100000);
    for (std::size_t copy = 0; copy < 100000; ++copy) {
        const Matrix scale = Matrix::CreateScale(dice.OneIn(3) ? -0.1F : 0.1F);
        objects.push_back(scene.Spawn(kinds[copy % 16], scale * At(dice.Between(-1, 1), dice.Between(-1, 1), 0.5F)));
    }
    const auto runFrame = [&] {
        for (std::size_t index = 0; index < objects.size(); index += 100)
            objects[index].SetPosition(dice.Point(0.2F, 0.8F));
        scene.Update(0.01F);
        device.Clear(Color::Black);
        scene.Draw(Matrix::Identity, Matrix::Identity);
    };
    for (int frame = 0; frame < 3; ++frame) {
        runFrame();
        EXPECT_EQ(scene.GetStatistics().VisibleObjects, 100000);
        EXPECT_EQ(GetDraws(device).size(), 32);
        device.Present();
    }
    const std::size_t before = CountAllocations();
    for (int frame = 0; frame < 3; ++frame) {
        runFrame();
        device.Present();
    }
    EXPECT_EQ(CountAllocations(), before);
}

TEST(QueueDraws, AShadowMapTakesOnlyTheCastersWhoseShadowsMayBeSeen) {
    GraphicsDevice device = MakeRecordingDevice();
    const Model square(device, MakeSquareModel());
    for (const LightKind kind : {LightKind::Directional, LightKind::Spot}) {
        Scene scene(device);
        scene.AddLight({.Kind = kind, .Position = {0, 0, 20}, .Direction = Vector3::Forward, .CastsShadows = true});
        for (const Matrix& world : {At(0, 0), At(0, 0, 10), At(50, 0), At(0, -50, 10)}) scene.Spawn(square, world);
        scene.Draw(At(0, 0, -2), Matrix::CreateOrthographic(2, 2, 0, 4));
        EXPECT_EQ(scene.GetStatistics().VisibleMeshes, 1);
        EXPECT_EQ(scene.GetStatistics().ShadowCasters, 2);
    }
}

}  // namespace
}  // namespace maquette::test
