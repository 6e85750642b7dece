// Visibility, GPU instances, variants and animated properties, on every route that draws them.

#include <gtest/gtest.h>

#include <array>
#include <utility>

#include "maquette/animation/posed_geometry.hpp"
#include "maquette/asset/environment_data.hpp"
#include "maquette/effects/stock_effects.hpp"
#include "maquette/formats/image_codec.hpp"
#include "maquette/math/plane.hpp"
#include "maquette/scene/scene.hpp"
#include "support/allocation_counter.hpp"
#include "support/gpu.hpp"
#include "support/models.hpp"

namespace maquette::test {
namespace {

enum class Route { Model, Meshes, Scene };
constexpr std::array Routes = {Route::Model, Route::Meshes, Route::Scene};

constexpr Color PureGreen(0, 255, 0);

Matrix Shift(float x, float y = 0, float z = 0) { return Matrix::CreateTranslation(x, y, z); }

/// Keys at 0 and 1 seconds.
ChannelData Ramp(ChannelKind kind, std::vector<float> values, int target = 0) {
    return {kind, kind == ChannelKind::Visibility ? Interpolation::Step : Interpolation::Linear, target,
            std::vector<float>{0, 1}, std::move(values)};
}

void Hold(Object object, float seconds) { object.Play(0, {.Speed = 0, .StartTime = seconds, .Loop = false}); }

/// A square that shows E / pi under E lux.
ModelData MakeWall(float halfSide) {
    ModelData data = MakeEmptyModel();
    AddSquare(data, White, halfSide);
    AddConstant(data.VertexSets[0], VertexElementUsage::Normal, VertexElementFormat::Vector3, Vector3::Backward);
    data.Materials[0].Pbr.Specular = 0;
    return data;
}

/// The same picture, from a bone and a mesh for each instance.
ModelData ExpandInstances(ModelData data) {
    MeshData mesh = data.Meshes[0];
    const SharedArray<InstanceData> instances = std::exchange(mesh.Instances, {});
    const int parent = mesh.Bone;
    data.Meshes.clear();
    for (const InstanceData& one : instances) {
        mesh.Bone = static_cast<int>(data.Bones.size());
        data.Bones.push_back({"", parent, -1, one.Translation, one.Rotation, one.Scale});
        data.Meshes.push_back(mesh);
    }
    return data;
}

/// Three lit, morphed squares on a bone that is off centre. The second mirrors.
ModelData MakeGrove() {
    ModelData data = MakeWall(0.125F);
    data.Meshes[0].Bone = AddBone(data, "Grove", 0, {0, 0.25F, 0});
    data.VertexSets[0].MorphTargets.push_back({.Positions = std::vector(4, Vector3(0.125F, 0, 0))});
    data.Meshes[0].MorphWeights = {1};
    data.Meshes[0].Instances = std::vector<InstanceData>{
        {.Translation = {-0.75F, 0, 0}},
        {.Translation = {0, -0.5F, 0}, .Scale = {-2, 1, 1}},
        {.Translation = {0.25F, 0, 0}, .Rotation = Quaternion::CreateFromYawPitchRoll(0.5F, 0, 0)}};
    return data;
}

/// Red and white squares. "Green" repaints the first; "Blue" repaints both, and gives the first a larger vertex set.
ModelData MakeWardrobe() {
    ModelData data = MakeSquareModel();
    AddSquare(data, White, 0.125F, AddBone(data, "Side", 0, {0.75F, 0, 0}));
    AddSquare(data, Green);
    AddSquare(data, Blue, 0.5F);
    data.Meshes.resize(2);
    data.Parts.resize(2);
    data.Variants = {{"Green", {{0, 2}}}, {"Blue", {{0, 3, 3}, {1, 3}}}};
    return data;
}

class Features : public testing::Test {
protected:
    Features() { Stage.SetEnvironment(Dark); }

    /// In the dark, with linear output.
    Model Build(const ModelData& data) const {
        Model model(Device, data);
        for (int variant = static_cast<int>(data.Variants.size()) - 1; variant >= -1; --variant) {
            model.SetVariant(variant);
            for (const ModelMesh& mesh : model.GetMeshes()) {
                for (PbrEffect effect : mesh.GetEffects()) {
                    effect.SetToneMapping(ToneMapping::Linear);
                    effect.SetEnvironment(Dark);
                }
            }
        }
        return model;
    }

    Picture Shoot(const Model& model, Route route, const Matrix& world = Matrix::Identity) {
        Device.Clear(Color::Black);
        DrawBy(route, model, world);
        return Picture(Device);
    }

    Picture Shoot() {
        Device.Clear(Color::Black);
        Stage.Draw(Matrix::Identity, Projection);
        return Picture(Device);
    }

    void DrawBy(Route route, const Model& model, const Matrix& world = Matrix::Identity) {
        if (route == Route::Model) {
            model.Draw(world, Matrix::Identity, Projection);
        } else if (route == Route::Scene) {
            Scene scene(model.GetMeshes()[0].GetEffects()[0].GetGraphicsDevice());
            scene.Spawn(model, world);
            scene.Draw(Matrix::Identity, Projection);
        } else {
            std::vector<Matrix> bones(model.GetBones().size());
            model.CopyAbsoluteBoneTransformsTo(bones);
            for (const ModelMesh& mesh : model.GetMeshes()) {
                IEffectMatrices effect = mesh.GetEffects()[0];
                const Matrix placed = bones[static_cast<std::size_t>(mesh.GetParentBone().GetIndex())] * world;
                effect.SetWorld(placed);
                effect.SetProjection(Projection);
                mesh.Draw();
                EXPECT_EQ(effect.GetWorld(), placed);
            }
        }
    }

    /// A wall at z = 0, where what is at z = 0.5 casts a shadow 0.5 to its right.
    void AddSunlitWall() {
        Stage.Spawn(Build(MakeWall(1)), Shift(0, 0, -0.5F));
        Stage.AddLight({.Direction = {1, 0, -1}, .Intensity = 3, .CastsShadows = true});
    }

    GraphicsDevice Device = MakeValidatedDevice();
    Environment Dark{Device, FilterEnvironment(2, 1, std::vector(2, Vector3::Zero), {.CubeSize = 16})};
    Scene Stage{Device};
    Matrix Projection = Matrix::CreateOrthographic(2, 2, -4, 4);
};

TEST_F(Features, AHiddenBoneHidesTheMeshesAndLightsBelowIt) {
    ModelData data = MakeWall(0.25F);
    const int child = AddBone(data, "Child", AddBone(data, "Switch", 0), {0.75F, 0, 0});
    data.Bones[1].Visible = false;
    AddSquare(data, Red, 0.125F, child);
    data.Lights.push_back({.Bone = child, .Light = {.Intensity = 4}});
    const Model model = Build(data);
    const Model clone = model.Clone();
    EXPECT_TRUE(model.GetBones()["Child"].GetVisible());
    EXPECT_FALSE(Stage.Spawn(model).GetBounds().value().Max.X > 0.5F);
    model.GetBones()["Switch"].SetVisible(true);
    EXPECT_EQ(Shoot().CountOtherThan(Color::Black), 0);
    for (const Route route : Routes) {
        EXPECT_EQ(Shoot(clone, route).CountOtherThan(Color::Black), 0);
        const Picture shown = Shoot(model, route);
        EXPECT_EQ(shown.Center(), Color::White);
        EXPECT_EQ(shown.AtClip(0.75F, 0), Color::Red);
    }
}

TEST_F(Features, ASkinnedMeshIsHiddenByTheBoneThatPlacedItAndNotByItsJoints) {
    ModelData data = MakePuppet();
    data.Meshes[0].VisibilityBone = AddBone(data, "Holder", 0);
    data.Bones[1].Visible = false;
    const Model model = Build(data).Clone();
    for (const bool visible : {true, false}) {
        model.GetBones()["Holder"].SetVisible(visible);
        for (const Route route : Routes) EXPECT_EQ(Shoot(model, route).Center(), visible ? Color::Red : Color::Black);
    }
}

TEST_F(Features, InstancesLookLikeOneMeshEach) {
    ModelData data = MakeGrove();
    data.Lights.push_back({.Light = {.Kind = LightKind::Point, .Position = {0, 0, 1.5F}, .Intensity = 2}});
    const Matrix world = Matrix::CreateRotationY(0.25F) * Shift(0, 0.125F);
    const Model instanced = Build(data);
    const Model expanded = Build(ExpandInstances(data));
    BasicEffect stock(Device);
    stock.EnableDefaultLighting();
    for (const bool isStock : {false, true}) {
        for (const Model& model : {instanced, expanded}) {
            for (const ModelMesh& mesh : model.GetMeshes()) {
                if (isStock) mesh.GetMeshParts()[0].SetEffect(stock);
            }
        }
        const Picture expected = Shoot(expanded, Route::Model, world);
        EXPECT_GT(expected.CountOtherThan(Color::Black), 200);
        for (const Route route : Routes) EXPECT_LE(Shoot(instanced, route, world).DistanceTo(expected), 1);
    }
    const Matrix flattened = Matrix::CreateShadow({0.5F, 0, 2}, Plane(Vector3::Backward, 0));
    stock.SetLightingEnabled(false);
    const Picture shadow = Shoot(expanded, Route::Model, flattened);
    EXPECT_GT(shadow.CountOtherThan(Color::Black), 100);
    EXPECT_EQ(Shoot(instanced, Route::Model, flattened).DistanceTo(shadow), 0);
}

TEST_F(Features, InstancesAreOneDrawAndASecondForThoseThatMirror) {
    for (const Route route : Routes) {
        const GraphicsDevice recorder = MakeRecordingDevice();
        DrawBy(route, Model(recorder, MakeGrove()));
        const std::vector<RecordedCommand> draws = GetDraws(recorder);
        ASSERT_EQ(draws.size(), 2);
        EXPECT_EQ(draws[0].InstanceCount, 2);
        EXPECT_EQ(draws[1].InstanceCount, 1);
        EXPECT_NE(draws[0].FrontFace, draws[1].FrontFace);
    }
}

TEST_F(Features, BlendedInstancesGoFromBackToFront) {
    ModelData data = MakeEmptyModel();
    AddSquare(data, {1, 1, 1, 0.5F});
    // Red on the left and blue on the right, so that the order of overlapping copies shows.
    AddAttribute<Vector4>(data.VertexSets[0], VertexElementUsage::Color, VertexElementFormat::Vector4,
                          {Red, Red, Blue, Blue});
    data.Meshes[0].Instances = std::vector<InstanceData>{{.Translation = {0.25F, 0, 1}},
                                                         {.Translation = {0, 0, -1}},
                                                         {.Translation = {0.125F, 0, 0}, .Scale = {-1, 1, 1}}};
    const Picture expected = Shoot(Build(ExpandInstances(data)), Route::Model);
    for (const Route route : Routes) EXPECT_LE(Shoot(Build(data), route).DistanceTo(expected), 1);
}

TEST_F(Features, InstancesAreMeasuredBoundedAndCulledOneByOne) {
    ModelData data = MakeGrove();
    data.Bones[1].Visible = false;
    const auto measure = [](const ModelData& model) {
        const AnimationSet animations(model);
        const Skeleton& skeleton = animations.GetSkeleton();
        return MeasureGeometry(model, animations, skeleton.GetRestTransforms(), skeleton.GetRestMorphWeights());
    };
    const GeometryMeasure all = measure(data);
    const GeometryMeasure expanded = measure(ExpandInstances(data));
    EXPECT_EQ(all.Triangles, 6);
    EXPECT_LT(Vector3::Distance(all.Centroid.value(), expanded.Centroid.value()), 1e-6F);
    const BoundingBox box = all.Bounds.value();
    EXPECT_LT(Vector3::Distance(box.Max, expanded.Bounds.value().Max), 1e-6F);
    EXPECT_EQ(box.Min.X, -0.75F);

    const Model model = Build(MakeGrove());
    ModelMesh mesh = model.GetMeshes()[0];
    EXPECT_EQ(mesh.GetInstanceTransforms().at(0), Shift(-0.75F));
    for (const Vector3 corner : {Vector3(-0.75F, 0.375F, 0.5F), Vector3(-0.5F, -0.375F, 0.5F)}) {
        EXPECT_EQ(model.GetBoundingSphere().value().Contains(corner), ContainmentType::Contains);
    }
    const Object object = Stage.Spawn(model, Shift(1.25F));
    EXPECT_NEAR(object.GetBounds().value().Max.X, box.Max.X + 1.25F, 1e-5F);
    const Picture culled = Shoot();
    EXPECT_EQ(Stage.GetStatistics().Triangles, 4);
    mesh.SetBoundingSphere(mesh.GetBoundingSphere());
    EXPECT_EQ(Shoot(model, Route::Scene, Shift(1.25F)).DistanceTo(culled), 0);
}

TEST_F(Features, InstancesCastShadowsEvenFromOutOfView) {
    AddSunlitWall();
    ModelData data = MakeSquareModel(0.125F);
    data.Meshes[0].Instances = std::vector<InstanceData>{{.Translation = {-1.25F, 0, 0}}, {}};
    Stage.Spawn(Build(data));
    const Picture picture = Shoot();
    EXPECT_TRUE(IsNear(picture.AtClip(-0.75F, 0), Color::Black));
    EXPECT_TRUE(IsNear(picture.AtClip(0.5F, 0), Color::Black));
    EXPECT_GT(picture.AtClip(0.5F, 0.5F).R, 100);
}

TEST_F(Features, AVariantChangesTheListedPartsAndReturnsTheOthers) {
    Model model = Build(MakeWardrobe());
    EXPECT_EQ(model.GetVariants(), (std::vector<std::string>{"Green", "Blue"}));
    model.SetVariant("Blue");
    Model clone = model.Clone();
    Stage.Spawn(model);
    model.SetVariant(0);
    EXPECT_THROW(model.SetVariant(2), ArgumentOutOfRangeException);
    EXPECT_THROW(model.SetVariant(-2), ArgumentOutOfRangeException);
    EXPECT_THROW(model.SetVariant("Pink"), KeyNotFoundException);
    EXPECT_EQ(model.GetVariant(), 0);
    EXPECT_EQ(clone.GetVariant(), 1);

    const auto look = [](const Picture& at) {
        return std::array{at.Center(), at.AtClip(0.4F, 0), at.AtClip(0.75F, 0)};
    };
    const std::array blue = {Color::Blue, Color::Blue, Color::Blue};
    EXPECT_EQ(look(Shoot()), blue);
    for (const Route route : Routes) {
        EXPECT_EQ(look(Shoot(model, route)), (std::array{PureGreen, Color::Black, Color::White}));
        EXPECT_EQ(look(Shoot(clone, route)), blue);
    }
    EXPECT_EQ(Shoot(clone, Route::Scene, Shift(1.375F)).AtClip(0.95F, 0), Color::Blue);
    clone.SetVariant(0);
    EXPECT_NE(GetEffect(clone), GetEffect(model));
    model.SetVariant(-1);
    EXPECT_EQ(Shoot(model, Route::Model).Center(), Color::Red);
}

TEST_F(Features, ObjectsSpawnedUnderOneVariantShareDraws) {
    Model model = Build(MakeWardrobe());
    for (int copy = 0; copy < 10; ++copy) {
        model.SetVariant(copy % 2);
        Stage.Spawn(model);
    }
    Shoot();
    EXPECT_EQ(Stage.GetStatistics().DrawCalls, 4);

    model.GetMeshes()[0].GetMeshParts()[0].SetEffect(BasicEffect(Device));
    EXPECT_EQ(Shoot(model, Route::Scene).Center(), Color::White);
    model.SetVariant(1);
    EXPECT_EQ(Shoot(model, Route::Scene).Center(), Color::Blue);
}

TEST_F(Features, AVariantKeepsThePoseOfASkinAndHasItsOwnImages) {
    ModelData data = MakePuppet();
    data.Images.push_back({"Green", ToBytes(EncodePng({1, 1, {PureGreen}}))});
    data.Materials.emplace_back().GetMap(PbrMap::BaseColor).Image = 0;
    data.Variants = {{"Painted", {{0, 1}}}};
    Model model = Build(data);
    model.GetBones()["Joint"].SetTransform(Shift(0.5F));
    model.GetSkins()[0].UpdatePalette();
    model.SetVariant(0);
    EXPECT_EQ(GetEffect(model).GetBoneTransforms().at(1), Shift(0.5F));
    EXPECT_EQ(Shoot(model, Route::Model).AtClip(0.5F, 0), PureGreen);
}

TEST_F(Features, EachObjectShowsItsOwnMaterialValuesAndEqualOnesShareADraw) {
    ModelData data = MakeSquareModel(0.125F);
    data.Clips = {{"Paint", 1, {Ramp(ChannelKind::BaseColor, {1, 0, 0, 1, 0, 1, 0, 1})}}};
    const Model model = Build(data);
    GetEffect(model).SetMaterial({.BaseColor = Blue});
    Stage.Spawn(model);
    Stage.Spawn(model, Shift(0, 0.5F)).Stop();
    for (int copy = 0; copy < 200; ++copy) {
        Hold(Stage.Spawn(model, Shift(copy % 2 == 0 ? -0.5F : 0.5F)), static_cast<float>(copy % 2));
        Hold(Stage.Spawn(model, Shift(0, -0.5F)), static_cast<float>(copy % 100) / 99);
    }
    const Picture picture = Shoot();
    EXPECT_EQ(picture.Center(), Color::Blue);
    EXPECT_EQ(picture.AtClip(0, 0.5F), Color::Blue);
    EXPECT_EQ(picture.AtClip(-0.5F, 0), Color::Red);
    EXPECT_EQ(picture.AtClip(0.5F, 0), PureGreen);
    EXPECT_EQ(Stage.GetStatistics().DrawCalls, 101);
    EXPECT_EQ(GetEffect(model).GetMaterial().BaseColor, Blue);
}

TEST_F(Features, AClipSlidesAMap) {
    ModelData data = MakeEmptyModel();
    AddSquare(data, White);
    data.Images.push_back({"Halves", ToBytes(EncodePng({2, 1, {Color::Red, Color::Blue}}))});
    data.Materials[0].GetMap(PbrMap::BaseColor) = {.Image = 0, .Filter = TextureFilter::Point};
    data.Clips = {{"Slide", 1, {Ramp(ChannelKind::MapOffset, {0, 0, 0.5F, 0})}}};
    const Model model = Build(data);
    Hold(Stage.Spawn(model, Shift(0, 0.5F)), 1);
    Hold(Stage.Spawn(model), 0);
    const Picture picture = Shoot();
    EXPECT_EQ(picture.AtClip(-0.125F, 0.5F), Color::Blue);
    EXPECT_EQ(picture.AtClip(-0.125F, 0), Color::Red);
}

TEST_F(Features, StagesAndShadowsFollowTheClip) {
    AddSunlitWall();
    const Picture bare = Shoot();
    for (const ChannelData& vanish :
         {Ramp(ChannelKind::Transmission, {0, 1}), Ramp(ChannelKind::AlphaCutoff, {0.5F, 2}),
          Ramp(ChannelKind::Visibility, {1, 0})}) {
        ModelData data = MakeWall(0.125F);
        data.Materials[0].Pbr.AlphaMode = AlphaMode::Mask;
        data.Materials[0].Pbr.Roughness = 0;
        data.Clips = {{"Vanish", 1, {vanish}}};
        const Object object = Stage.Spawn(Build(data));
        Hold(object, 0);
        EXPECT_TRUE(IsNear(Shoot().AtClip(0.5F, 0), Color::Black));
        Hold(object, 1);
        const Picture gone = Shoot();
        EXPECT_TRUE(IsNear(gone.AtClip(0.5F, 0), bare.AtClip(0.5F, 0)));
        EXPECT_TRUE(IsNear(gone.Center(), bare.Center(), 3));
        Stage.Remove(object);
    }
}

TEST_F(Features, AClipDimsAndRevealsLightsAndTheFirstCopyThatShinesCounts) {
    Stage.Spawn(Build(MakeWall(1)));
    ModelData data = MakeEmptyModel();
    data.Bones[0].Visible = false;
    data.Lights.emplace_back();
    data.Clips = {
        {"Dawn", 1, {Ramp(ChannelKind::LightIntensity, {0, 3.1415927F}), Ramp(ChannelKind::Visibility, {1, 1})}}};
    const Model lamp = Build(data);
    Stage.Spawn(lamp);
    EXPECT_EQ(Shoot().Center(), Color::Black);
    Hold(Stage.Spawn(lamp), 0.4F);
    Hold(Stage.Spawn(lamp), 1);
    EXPECT_TRUE(IsNear(Shoot().Center(), Color(102, 102, 102), 2));
}

TEST_F(Features, AnObjectGivesItsPosedCameras) {
    ModelData data = MakeEmptyModel();
    data.Cameras.push_back({.Bone = AddBone(data, "Dolly", 0), .FieldOfView = 1, .NearPlane = 1});
    data.Clips = {
        {"Zoom",
         1,
         {Ramp(ChannelKind::CameraFieldOfView, {1, 2}), Ramp(ChannelKind::Translation, {0, 0, 0, 2, 0, 0}, 1)}}};
    const Object object = Stage.Spawn(Build(data), Shift(0, 3));
    EXPECT_EQ(object.GetCamera(0).Data.FieldOfView, 1);
    Hold(object, 0.5F);
    EXPECT_EQ(object.GetCamera(0).Data.FieldOfView, 1.5F);
    EXPECT_EQ(object.GetCamera(0).World, Shift(1, 3));
    EXPECT_EQ(object.GetCamera(0).GetView(), Shift(-1, -3));
    EXPECT_THROW(object.GetCamera(1), ArgumentOutOfRangeException);
}

TEST(FeatureCost, ASteadyFrameAllocatesNothing) {
    GraphicsDevice device = MakeRecordingDevice();
    ModelData data = MakeGrove();
    data.Lights.emplace_back();
    data.Clips = {{"All",
                   1,
                   {Ramp(ChannelKind::Roughness, {0, 1}), Ramp(ChannelKind::LightIntensity, {1, 2}),
                    Ramp(ChannelKind::Visibility, {1, 0}), Ramp(ChannelKind::MapRotation, {0, 1})}}};
    const Model model(device, data);
    Scene scene(device, {Executor::Serial()});
    for (int copy = 0; copy < 100; ++copy) {
        scene.Spawn(model).Play(0, {.FadeIn = 1, .StartTime = static_cast<float>(copy) / 200});
    }
    std::size_t before = 0;
    for (int frame = 0; frame < 2; ++frame) {
        before = CountAllocations();
        scene.Update(0.01F);
        scene.Draw(Matrix::Identity, Matrix::Identity);
        DrawFlat(model);
        device.Present();
    }
    EXPECT_EQ(CountAllocations(), before);
}

}  // namespace
}  // namespace maquette::test
