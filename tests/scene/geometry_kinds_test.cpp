#include <gtest/gtest.h>

#include <set>

#include "maquette/effects/stock_effects.hpp"
#include "maquette/model/mesh_model.hpp"
#include "maquette/scene/scene.hpp"
#include "support/allocation_counter.hpp"
#include "support/gpu.hpp"
#include "support/sheet_model.hpp"

namespace maquette::test {
namespace {

/// A scene whose view shows one unit as that many pixels, at any depth.
class GeometryKinds : public testing::Test {
protected:
    std::uint64_t CountTriangles(float pixelsPerUnit) {
        const Viewport viewport = Device.GetViewport();
        Stage.Draw(Matrix::Identity,
                   Matrix::CreateOrthographic(static_cast<float>(viewport.Width) / pixelsPerUnit,
                                              static_cast<float>(viewport.Height) / pixelsPerUnit, -100, 100));
        Device.Present();
        return Stage.GetStatistics().Triangles;
    }

    static ModelData WithLevels(ModelData data) {
        data.GenerateLevels(4);
        return data;
    }

    GraphicsDevice Device = MakeRecordingDevice();
    Scene Stage{Device, {Executor::Serial()}};
};

/// At time t, a white bar from X = -3 to t - 3, of 1 + t pieces.
void MakeGrowingBar(double time, ProceduralMeshModel::Triangles& bar) {
    bar.Vertices.clear();
    bar.Indices.clear();
    const auto pieces = static_cast<std::uint32_t>(time) + 1;
    for (std::uint32_t cut = 0; cut <= pieces; ++cut) {
        const auto x = static_cast<float>(time * cut / pieces - 3);
        for (const float y : {0.25F, 0.0F}) bar.Vertices.push_back({{x, y, 0.5F}, Vector3::UnitZ, {1, 0, 0, 1}, {}});
        if (cut == 0 || time == 0) continue;
        for (const std::uint32_t corner : {0U, 2U, 1U, 2U, 3U, 1U}) bar.Indices.push_back((cut - 1) * 2 + corner);
    }
}

TEST_F(GeometryKinds, TheCoarsestLevelWithinThePixelErrorIsDrawn) {
    const ModelData data = WithLevels(MakeSheetModel());
    Stage.Spawn(Model(Device, data), Matrix::CreateScale(1, 1, 3));
    for (const float pixels : {1.0F, 4.0F}) {
        Stage.SetPixelError(pixels);
        std::uint32_t finer = SheetTriangles;
        for (const LevelData& level : data.Parts[0].Levels) {
            EXPECT_EQ(CountTriangles(pixels / (level.Error * 3) * 1.02F), finer);
            EXPECT_EQ(CountTriangles(pixels / (level.Error * 3) * 0.78F), level.PrimitiveCount);
            finer = level.PrimitiveCount;
        }
    }
    Stage.SetPixelError(0);
    EXPECT_EQ(CountTriangles(0.01F), SheetTriangles);
}

TEST_F(GeometryKinds, ACameraThatWobblesAtAThresholdChangesALevelAtMostOnce) {
    const ModelData data = WithLevels(MakeSheetModel());
    Stage.Spawn(Model(Device, data));
    std::set<std::uint64_t> seen;
    const auto wobble = [&](float pixelsPerUnit) {
        int changes = 0;
        CountTriangles(pixelsPerUnit * 0.95F);
        std::uint64_t last = CountTriangles(pixelsPerUnit * 1.05F);
        for (int frame = 0; frame < 6; ++frame) {
            const std::uint64_t now = CountTriangles(pixelsPerUnit * (frame % 2 == 0 ? 0.95F : 1.05F));
            changes += now != std::exchange(last, now) ? 1 : 0;
        }
        seen.insert(last);
        return changes;
    };
    // Out and in again, through every threshold.
    for (int step = -170; step <= 170; ++step) {
        EXPECT_EQ(wobble(std::pow(1.04F, static_cast<float>(std::abs(step))) * 2), 0) << step;
    }
    EXPECT_EQ(seen.size(), 5U);
}

TEST_F(GeometryKinds, NearAndFarObjectsHaveTheirOwnLevelsAndShareADrawForEach) {
    const ModelData data = WithLevels(MakeSheetModel());
    const Model model(Device, data);
    for (const float depth : {2.0F, 3000.0F, 2.1F, 3100.0F, 3200.0F})
        Stage.Spawn(model, Matrix::CreateTranslation(0, 0, -depth));
    Stage.Draw(Matrix::Identity, Matrix::CreatePerspectiveFieldOfView(0.05F, 1, 1, 4000));
    EXPECT_EQ(Stage.GetStatistics().Triangles, 2 * SheetTriangles + 3 * data.Parts[0].Levels.back().PrimitiveCount);
    EXPECT_EQ(Stage.GetStatistics().DrawCalls, 2U);
}

TEST_F(GeometryKinds, ASkinsScaleCountsInTheChoice) {
    ModelData data = MakeSheetModel();
    SkinSheet(data, 10);
    data = WithLevels(data);
    Stage.Spawn(Model(Device, data));
    const LevelData& last = data.Parts[0].Levels.back();
    EXPECT_GT(CountTriangles(1.1F / (last.Error * 10)), last.PrimitiveCount);
    EXPECT_EQ(CountTriangles(0.7F / (last.Error * 10)), last.PrimitiveCount);
}

TEST_F(GeometryKinds, ACoarseLevelIsSkinnedAndMorphedAsTheFinestIs) {
    GraphicsDevice device = MakeValidatedDevice();
    ModelData data = MakeSheetModel(0.1F);
    SkinSheet(data, 0.25F);
    data.Bones[1].Translation = {0.5F, 0, 0.5F};
    data.Meshes[0].MorphWeights = {1};
    data.VertexSets[0].MorphTargets = {{MapSheet([](float, float) { return Vector3(0, 2, 0); })}};
    Scene scene(device);
    scene.Spawn(BuildPlain(device, WithLevels(data)));
    scene.SetForcedLevel(3);
    device.Clear(Color::Black);
    scene.Draw(Matrix::Identity, Matrix::Identity);
    const Picture picture(device);
    EXPECT_LE(scene.GetStatistics().Triangles, SheetTriangles / 8);
    EXPECT_EQ(picture.AtClip(0.5F, 0.5F), Color::Red);
    EXPECT_NEAR(picture.CountOtherThan(Color::Black), 16 * 16, 8);
}

TEST_F(GeometryKinds, AGrowingMeshIsNeverCulledWhileItShowsAndAllItsObjectsShareIt) {
    GraphicsDevice device = MakeValidatedDevice();
    int runs = 0;
    const auto bar = std::make_shared<ProceduralMeshModel>(device, [&runs](double time, auto& triangles) {
        ++runs;
        MakeGrowingBar(time, triangles);
    });
    const Model model(device, bar, BasicEffect(device));
    Scene scene(device);
    const Object first = scene.Spawn(model);
    scene.Spawn(model, Matrix::CreateTranslation(0, 0.5F, 0));
    scene.Spawn(Model(device, bar, BasicEffect(device)), Matrix::CreateTranslation(0, -0.5F, 0));
    for (int frame = 1; frame <= 16; ++frame) {
        scene.Update(0.25F);
        device.Clear(Color::Black);
        scene.Draw(Matrix::Identity, Matrix::Identity);
        EXPECT_EQ(Picture(device).CountOtherThan(Color::Black), std::max(frame - 8, 0) * 8 * 8 * 3) << frame;
        if (frame != 8) {
            EXPECT_EQ(scene.GetStatistics().VisibleObjects, frame > 8 ? 3U : 0U) << frame;
        }
        EXPECT_NEAR(first.GetBounds()->Max.X, static_cast<float>(frame) / 4 - 3, 1e-3F);
        EXPECT_NEAR(first.GetBounds()->Max.Y, 0.25F, 1e-3F);
        EXPECT_EQ(runs, 1 + frame);
        device.Present();
    }
}

TEST_F(GeometryKinds, ARayMeetsAChangingMeshAsItIsNow) {
    Stage.Spawn(Model(Device, std::make_shared<ProceduralMeshModel>(Device, MakeGrowingBar)));
    for (int frame = 1; frame <= 16; ++frame) {
        Stage.Update(0.25F);
        EXPECT_EQ(Stage.Raycast({{-0.6F, 0.1F, 5}, -Vector3::UnitZ}).has_value(), frame >= 10) << frame;
    }
}

TEST_F(GeometryKinds, AMeshWithAPlainPartAndAChangingOneIsBoundedByBoth) {
    ModelData data = MakeSquareModel();
    data.Parts.push_back(data.Parts[0]);
    data.Meshes[0].PartCount = 2;
    const Model model(Device, data);
    model.GetMeshes()[0].GetMeshParts()[1].SetMeshModel(std::make_shared<ProceduralMeshModel>(Device, MakeGrowingBar));
    const Object object = Stage.Spawn(model);
    for (const float right : {0.25F, 1.0F, 3.0F}) {
        Stage.Update(2);
        EXPECT_NEAR(object.GetBounds()->Min.X, -3, 1e-3F);
        EXPECT_NEAR(object.GetBounds()->Min.Y, -0.25F, 1e-3F);
        EXPECT_NEAR(object.GetBounds()->Max.X, right, 1e-3F);
    }
}

TEST_F(GeometryKinds, AChangingPartOfAnAnimatedMeshIsNeverCulledWhileItShows) {
    GraphicsDevice device = MakeValidatedDevice();
    for (const bool skinned : {false, true}) {
        for (const bool morphed : {false, true}) {
            ModelData data = MakePuppet();
            if (!skinned) {
                data.Meshes[0].Bone = 1;
                data.Meshes[0].Skin = -1;
            }
            if (!morphed) {
                data.Meshes[0].MorphWeights = {};
                data.Meshes[0].MorphTargetNames = {};
                data.VertexSets[0].MorphTargets = {};
                data.Clips.pop_back();
            }
            const Model model = BuildPlain(device, data);
            model.GetMeshes()[0].GetMeshParts()[0].SetMeshModel(
                std::make_shared<ProceduralMeshModel>(device, MakeGrowingBar));
            Scene scene(device);
            scene.Spawn(model, Matrix::CreateTranslation(-4, 0, 0)).Play("Slide", {.Speed = 0.125F, .Loop = false});
            // The bar's end starts at X = -7. In a second it grows by 32 pixels, and bone 1 slides by 4. It has no
            // blend weights, so in a skinned mesh it stays on the root.
            const int pace = skinned ? 32 : 36;
            for (int second = 1; second <= 7; ++second) {
                scene.Update(1);
                device.Clear(Color::Black);
                scene.Draw(Matrix::Identity, Matrix::Identity);
                EXPECT_EQ(Picture(device).CountOtherThan(Color::Black), std::max(second * pace - 6 * 32, 0) * 8)
                    << skinned << morphed << second;
                if (second == 1) {
                    EXPECT_EQ(scene.GetStatistics().VisibleObjects, 0U);
                }
            }
        }
    }
}

TEST_F(GeometryKinds, AChangingPartIsFollowedOnABoneThatIsFlatAtRest) {
    ModelData data = MakePuppet();
    data.Bones[1].Scale = Vector3::Zero;
    const Model model(Device, data);
    model.GetMeshes()[0].GetMeshParts()[0].SetMeshModel(std::make_shared<ProceduralMeshModel>(
        Device, [](double time, auto& triangles) { MakeGrowingBar(1 + time * 100, triangles); }));
    const Object object = Stage.Spawn(model);
    object.GetBone(1).SetTransform(Matrix::Identity);
    const BoundingBox before = object.GetBounds().value();
    Stage.Update(1);
    EXPECT_GT(object.GetBounds().value().Max.X, before.Max.X + 10);
}

TEST_F(GeometryKinds, AGeneratorCannotRemoveItsObjectAndLosesNoEventByThrowing) {
    Model puppet(Device, MakePuppet());
    puppet.SetEvents("Slide", {{"Step", 0.25F}});
    Stage.Spawn(puppet).Play("Slide");
    Object bar;
    const auto generate = [&](double /*time*/, ProceduralMeshModel::Triangles& /*triangles*/) {
        if (bar) Stage.Remove(bar);
    };
    bar = Stage.Spawn(Model(Device, std::make_shared<ProceduralMeshModel>(Device, generate)));
    EXPECT_THROW(Stage.Update(0.5F), InvalidOperationException);
    EXPECT_TRUE(bar);
    EXPECT_EQ(Stage.GetEvents().size(), 1);
}

TEST_F(GeometryKinds, AChangingPartOfASkinnedAndMorphedMeshAllocatesNothing) {
    const Model model(Device, MakePuppet());
    model.GetMeshes()[0].GetMeshParts()[0].SetMeshModel(std::make_shared<ProceduralMeshModel>(
        Device, [](double time, auto& triangles) { MakeGrowingBar(5 - std::fmod(time, 5), triangles); }));
    Stage.Spawn(model).Play("Slide");
    std::size_t before = 0;
    for (int frame = 0; frame < 15; ++frame) {
        if (frame == 10) before = CountAllocations();
        Stage.Update(1);
        EXPECT_GT(CountTriangles(1), 0U);
    }
    EXPECT_EQ(CountAllocations(), before);
}

TEST_F(GeometryKinds, ASteadyFrameOfChangingMeshesAndLevelsAllocatesNothing) {
    const Model bar(Device, std::make_shared<ProceduralMeshModel>(Device, [](double time, auto& triangles) {
                        MakeGrowingBar(5 - std::fmod(time, 5), triangles);
                    }));
    const Model sheet(Device, WithLevels(MakeSheetModel()));
    for (int copy = 0; copy < 50; ++copy) Stage.Spawn(copy % 2 == 0 ? bar : sheet);
    std::array<std::uint64_t, 5> triangles{};
    const auto runCycle = [&] {
        for (std::size_t frame = 0; frame < triangles.size(); ++frame) {
            Stage.Update(1);
            triangles[frame] = CountTriangles(frame % 2 == 0 ? 1 : 100);
        }
    };
    runCycle();
    runCycle();
    const std::size_t before = CountAllocations();
    runCycle();
    EXPECT_EQ(CountAllocations(), before);
    EXPECT_EQ(triangles[0] - triangles[2], 25U * 4);
    EXPECT_GT(triangles[1], triangles[0]);
}

}  // namespace
}  // namespace maquette::test
