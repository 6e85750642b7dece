// What tags, variants and effects do to draws and memory, on the recording back end.

#include <algorithm>
#include <limits>
#include <random>
#include <set>

#include "maquette/effects/stock_effects.hpp"
#include "scene/appearances.hpp"
#include "scene/tag_bench.hpp"
#include "support/allocation_counter.hpp"

namespace maquette::test {
namespace {

ModelData MakeTwoSquares() {
    ModelData data = MakeSquareModel();
    AddSquare(data, Green);
    data.Materials.push_back({.Pbr = {.BaseColor = Blue}});
    data.Variants = {{"Night", {{0, 2}}}, {"Same", {}}};
    return data;
}

class Tags : public testing::Test {
protected:
    GraphicsDevice Device = MakeRecordingDevice();
    Model Square{Device, MakeSquareModel()};
    Model Pair{Device, MakeTwoSquares()};
    Scene World{Device};
};

TEST_F(Tags, AreReadBackAndAMeshsWin) {
    Object object = World.Spawn(Pair);
    const Texture2D swatch = MakeSwatch(Device, Color::Red);
    EXPECT_TRUE(object.GetTag("Team").IsNull());
    EXPECT_FALSE(object.RemoveTag("Team"));
    object.SetTag("Team", "blue");
    object.SetTag("Tint", Color::Red);
    object.SetTag("World", 3);
    object.SetTag("Icon", swatch);
    object.GetMesh(1).SetTag("Team", Matrix::Identity);

    std::vector<std::string> names;
    for (const Tag& tag : object.GetTags()) names.push_back(tag.Name);
    EXPECT_EQ(names, (std::vector<std::string>{"Icon", "Team", "Tint", "World"}));
    EXPECT_TRUE(std::any_cast<Texture>(object.GetTag("Icon").GetObject()) == swatch);
    EXPECT_EQ(object.GetMesh(0).GetTag("Team").GetString(), "blue");
    EXPECT_EQ(object.GetMesh(1).GetTag("Team").GetMatrix(), Matrix::Identity);
    EXPECT_EQ(object.GetMesh(1).GetTag("Tint").GetColor(), Color::Red);
    EXPECT_EQ(object.GetMesh(1).GetTags().size(), 1);
    EXPECT_FALSE(object.GetMesh(1).RemoveTag("Tint"));
    EXPECT_TRUE(object.GetMesh(1).RemoveTag("Team"));
    EXPECT_EQ(object.GetMesh(1).GetTag("Team").GetString(), "blue");

    World.Remove(object);
    EXPECT_THROW(object.SetTag("Team", 1), InvalidOperationException);
    EXPECT_TRUE(World.Spawn(Pair).GetTags().empty());
}

TEST_F(Tags, TintsAndPlainDataNeverSplitADraw) {
    for (int index = 0; index < 100; ++index) {
        Object object = World.Spawn(Square);
        if (index % 3 != 0) object.SetTag("Tint", Color(index, 0, 0, index));
        if (index % 2 != 0) object.SetTag("Id", index);
        if (index % 5 != 0) object.SetTag("Metallic", 0);  // As the material has it.
    }
    EXPECT_EQ(CountSceneDraws(World), 1);
}

TEST_F(Tags, EqualValuesShareADrawHoweverTheyWereGiven) {
    const Texture2D swatch = MakeSwatch(Device, Color::Red);
    Object first = World.Spawn(Square);
    first.SetTag("Metallic", 1);
    first.SetTag("tAlbedo", swatch);
    Object second = World.Spawn(Square);
    second.SetTag("Metallic", 0.5);
    second.SetTag("BaseColorMap", TagValue::FromObject(swatch));
    second.GetMesh(0).SetTag("METALLIC", 1.0);
    EXPECT_EQ(CountSceneDraws(World), 1);
    second.GetMesh(0).RemoveTag("METALLIC");
    EXPECT_EQ(CountSceneDraws(World), 2);
}

TEST_F(Tags, PartsThatAModelsChangeLeftAloneStillShareDraws) {
    World.Spawn(Pair).SetTag("Roughness", 0.25);
    GetEffect(Pair, 0).SetExposure(2);
    World.Spawn(Pair).SetTag("Roughness", 0.25);
    EXPECT_EQ(CountSceneDraws(World), 3);
}

TEST_F(Tags, MayMoveAPartToAnotherStage) {
    Object object = World.Spawn(Pair);
    object.GetMesh(0).SetTag("AlphaMode", static_cast<int>(AlphaMode::Blend));
    CountSceneDraws(World);
    const std::vector<RecordedCommand> draws = GetDraws(Device);
    ASSERT_EQ(draws.size(), 2);
    EXPECT_EQ(draws[0].BlendState, BlendState::Opaque);
    EXPECT_EQ(draws[1].BlendState, BlendState::AlphaBlend);
}

TEST_F(Tags, ABadOneIsRefusedByNameAndChangesNothing) {
    constexpr float nan = std::numeric_limits<float>::quiet_NaN();
    const GraphicsDevice other = MakeRecordingDevice();
    std::array objects = {World.Spawn(Pair), World.Spawn(Pair)};
    for (Object& object : objects) {
        object.SetTag("Roughness", 0.5);
        object.SetTag("Tint", Color::Red);
    }
    const std::vector<Tag> bad = {{"Data", TagValue()},
                                  {"Data", TagValue::FromList({1, 2})},
                                  {"Data", BoundingBox()},
                                  {"Data", TagValue::FromObject(3)},
                                  {"Data", nan},
                                  {"Data", Matrix::CreateScale(nan)},
                                  {"Roughness", "smooth"},
                                  {"Roughness", true},
                                  {"Roughness", Vector2()},
                                  {"AlphaMode", 7},
                                  {"AlphaMode", 0.5},
                                  {"BaseColor", Vector2()},
                                  {"Tint", "red"},
                                  {"Tint", Vector3(nan)},
                                  {"Tint", Vector3(-1)},
                                  {"Tint", Vector4(2)},
                                  {"tAlbedo", 1},
                                  {"tAlbedo", TagValue::FromObject(Texture2D())},
                                  {"tAlbedo", TagValue::FromObject(TextureCube(Device, 1))},
                                  {"tAlbedo", TagValue::FromObject(MakeSwatch(other, Color::Red))}};
    for (const Tag& tag : bad) {
        const std::string quoted = '"' + tag.Name + '"';
        EXPECT_TRUE(IsRefusedWith(quoted, [&] { objects[0].SetTag(tag.Name, tag.Value); })) << quoted;
        EXPECT_TRUE(IsRefusedWith(quoted, [&] { objects[0].GetMesh(1).SetTag(tag.Name, tag.Value); })) << quoted;
    }
    EXPECT_THROW(objects[0].SetTag("", 1), ArgumentNullException);
    EXPECT_TRUE(IsRefusedWith<InvalidOperationException>("ContentManager", [&] { objects[0].SetTag("tAlbedo", "a"); }));
    EXPECT_TRUE(objects[0].GetTags() == objects[1].GetTags());
    EXPECT_TRUE(objects[0].GetMesh(1).GetTags().empty());
    EXPECT_EQ(CountSceneDraws(World), 2);
}

TEST_F(Tags, AnEffectThatCouldNotDrawTheObjectIsRefused) {
    Object object = World.Spawn(Square);
    World.Spawn(Square);
    object.SetTag("FogEnd", "far");
    EXPECT_TRUE(IsRefusedWith("\"FogEnd\"", [&] { object.SetEffect(BasicEffect(Device)); }));
    object.RemoveTag("FogEnd");
    EXPECT_TRUE(IsRefusedWith("Normal", [&] { object.SetEffect(EnvironmentMapEffect(Device)); }));
    EXPECT_TRUE(IsRefusedWith("another", [&] { object.SetEffect(BasicEffect(MakeRecordingDevice())); }));
    EXPECT_TRUE(IsRefusedWith<KeyNotFoundException>("\"Toon\"", [&] { object.SetTechnique("Toon"); }));
    EXPECT_EQ(object.GetTechnique(), "");
    EXPECT_EQ(CountSceneDraws(World), 1);

    object.SetEffect(BasicEffect(Device));
    EXPECT_TRUE(IsRefusedWith("\"LightingEnabled\"", [&] { object.SetTag("LightingEnabled", true); }));
    EXPECT_EQ(CountSceneDraws(World), 2);
}

TEST_F(Tags, AStockPartWithNoTextureCoordinatesIgnoresAMap) {
    ModelData data = MakeSquareModel();
    data.VertexSets[0].Attributes.pop_back();
    Object object = World.Spawn(Model(Device, data));
    object.SetEffect(BasicEffect(Device));
    object.SetTag("tAlbedo", MakeSwatch(Device, Color::Red));
    EXPECT_EQ(CountSceneDraws(World), 1);
}

TEST_F(Tags, ObjectsGivenOneUnchangedEffectShareADraw) {
    BasicEffect effect(Device);
    World.Spawn(Square).SetEffect(effect);
    World.Spawn(Square).SetEffect(effect);
    EXPECT_EQ(CountSceneDraws(World), 1);
    effect.SetDiffuseColor({0, 1, 0});
    Object third = World.Spawn(Square);
    third.SetEffect(effect);
    World.Spawn(Square);
    EXPECT_EQ(CountSceneDraws(World), 3);
    third.SetEffect({});
    EXPECT_EQ(CountSceneDraws(World), 2);
}

TEST_F(Tags, AVariantSharesDrawsWithObjectsSpawnedUnderIt) {
    Object changed = World.Spawn(Pair);
    Pair.SetVariant("Night");
    const Object spawned = World.Spawn(Pair);
    EXPECT_EQ(changed.GetVariant(), -1);
    EXPECT_EQ(spawned.GetVariant(), 0);
    EXPECT_EQ(CountSceneDraws(World), 3);
    changed.SetVariant("Night");
    EXPECT_EQ(CountSceneDraws(World), 2);

    EXPECT_TRUE(IsRefusedWith<KeyNotFoundException>("\"Day\"", [&] { changed.SetVariant("Day"); }));
    EXPECT_THROW(changed.SetVariant(2), ArgumentOutOfRangeException);
    EXPECT_THROW(World.Spawn(Square).SetVariant(0), ArgumentOutOfRangeException);
    EXPECT_EQ(changed.GetVariant(), 0);
}

TEST_F(Tags, ChangingTintsAndPlainDataAllocatesNothing) {
    std::vector<Object> objects;
    for (int index = 0; index < 200; ++index) objects.emplace_back(World.Spawn(Pair)).SetTag("Roughness", index % 2);
    const auto change = [&](int frame) {
        for (Object& object : objects) {
            object.RemoveTag("Tint");
            object.SetTag("Tint", Color(frame, 0, 0, 255));
            object.GetMesh(1).SetTag("Tint", Vector3(static_cast<float>(frame)));
            object.SetTag("Health", frame);
        }
        World.Update(0.01F);
        Device.Clear(Color::Black);
        CountSceneDraws(World);
        Device.Present();
    };
    for (int frame = 0; frame < 4; ++frame) change(frame);
    const std::size_t before = CountAllocations();
    for (int frame = 4; frame < 8; ++frame) change(frame);
    EXPECT_EQ(CountAllocations(), before);
}

TEST_F(Tags, RandomChangesLeaveADrawForEachDistinctLook) {
    struct Expected {
        Object Handle;
        std::array<std::optional<int>, 3> Roughness;  // The meshes', then the object's.
    };
    std::mt19937 random(8);
    const auto pick = [&random](int count) { return static_cast<int>(random() % static_cast<unsigned>(count)); };
    std::vector<Expected> all(12);
    for (Expected& one : all) one.Handle = World.Spawn(Pair);
    for (int step = 0; step < 1500; ++step) {
        Expected& one = all[static_cast<std::size_t>(pick(12))];
        const int owner = pick(3);
        std::optional<int>& value = one.Roughness[static_cast<std::size_t>(owner)];
        if (const int action = pick(10); action == 0) {
            World.Remove(one.Handle);
            one = {World.Spawn(Pair), {}};
        } else if (action < 3) {
            one.Handle.SetVariant(pick(3) - 1);
        } else if (action < 6) {
            const bool had =
                owner == 2 ? one.Handle.RemoveTag("Roughness") : one.Handle.GetMesh(owner).RemoveTag("Roughness");
            ASSERT_EQ(had, std::exchange(value, std::nullopt).has_value());
        } else {
            value = pick(5);
            const double roughness = *value / 4.0;
            owner == 2 ? one.Handle.SetTag("Roughness", roughness)
                       : one.Handle.GetMesh(owner).SetTag("Roughness", roughness);
        }
        std::set<std::pair<int, int>> looks;
        for (const auto& [object, roughness] : all) {
            looks.emplace(object.GetVariant() == 0 ? 2 : 0, roughness[0].value_or(roughness[2].value_or(4)));
            looks.emplace(1, roughness[1].value_or(roughness[2].value_or(4)));
        }
        ASSERT_EQ(CountSceneDraws(World), looks.size()) << "at step " << step;
        Device.Present();
    }
}

TEST_F(Tags, ChurnLeavesNoKindsOrTexturesBehind) {
    const auto prototype = detail::GetPrototype(detail::Access::Get(Pair));
    detail::Appearances appearances(std::nullopt);
    std::array<detail::MeshLook, 2> looks;
    const detail::Appearances::Subject subject{5, *prototype, looks};
    const Texture2D swatch = MakeSwatch(Device, Color::Red);
    const auto countHolders = [&swatch] { return detail::Access::Share(swatch).use_count(); };
    const auto holders = countHolders();
    for (int round = 0; round < 300; ++round) {
        appearances.Add(subject);
        appearances.SetTag(subject, std::nullopt, "tAlbedo", TagValue::FromObject(swatch));
        appearances.SetTag(subject, 1, "Roughness", round / 300.0);
        appearances.SetVariant(subject, 0);
        appearances.Settle();
        ASSERT_GT(countHolders(), holders);
        appearances.Remove(subject);
        ASSERT_EQ(countHolders(), holders);
    }
    EXPECT_LE(appearances.GetKindCount(), 6);

    appearances.Add(subject);
    const std::size_t before = CountAllocations();
    for (std::uint32_t slot = 6; slot < 1000; ++slot) appearances.Add({slot, *prototype, looks});
    EXPECT_EQ(CountAllocations(), before);
}

}  // namespace
}  // namespace maquette::test
