// Tags and techniques for a scene's objects that have an .fx effect.

#include "fx/drawing/drawing_bench.hpp"
#include "scene/tag_bench.hpp"

namespace maquette::test {
namespace {

constexpr const char* TagsPrelude = R"(
float4x4 WorldViewProjection;
float4 Place(float4 p : POSITION) : POSITION { return mul(p, WorldViewProjection); }
#define DRAW(shade) pass { VertexShader = compile vs_3_0 Place(); PixelShader = compile ps_3_0 shade(); }
)";

class FxTags : public testing::Test {
protected:
    FxEffect Write(const std::string& text) {
        Files->Add("tags.fx", TagsPrelude + text);
        return {Device, Files, "tags.fx"};
    }

    Color ShowCenter() { return ShowScene(Device, World).Center(); }

    /// Three squares in a row, of which the middle one has no tint. Returns how many draws they took.
    std::size_t ExpectTintedRow(const Effect& effect, Color untinted) {
        Scene scene(Device);
        const Model model = BuildWith(Device, MakeFullSquare(), effect);
        scene.Spawn(model, At(-0.6F, 0)).SetTag("Tint", Color(200, 100, 20, 255));
        scene.Spawn(model);
        scene.Spawn(model, At(0.6F, 0)).SetTag("Tint", Color::White);
        const Picture picture = ShowScene(Device, scene);
        EXPECT_TRUE(IsNear(picture.AtClip(-0.6F, 0), {200, 100, 20, 255}));
        EXPECT_TRUE(IsNear(picture.Center(), untinted));
        EXPECT_TRUE(IsNear(picture.AtClip(0.6F, 0), Color::White));
        return scene.GetStatistics().DrawCalls;
    }

    GraphicsDevice Device = MakeValidatedDevice();
    std::shared_ptr<MemorySource> Files = std::make_shared<MemorySource>();
    Model Square = BuildPlain(Device, MakeFullSquare());
    Scene World{Device};
};

TEST_F(FxTags, ATintParameterIsFilledForEachDraw) {
    for (const char* placing : {ByWorld, ByArray, ByStream}) {
        const FxEffect effect = MakePlacedEffect(Device, placing);
        effect.GetParameters()["m7"].SetValue(Blue);
        EXPECT_EQ(ExpectTintedRow(effect, Color::Blue), 3);
    }
}

TEST_F(FxTags, ATintInputKeepsInstancesInOneDraw) {
    for (const std::string color : {"1", "white"}) {
        const FxEffect effect = Write(R"(
            float4 Crowd(float4 p : POSITION, float4x4 world : BLENDWEIGHT, float4 tint : TINT, float4 white : COLOR,
                         out float4 shade : COLOR) : POSITION {
                shade = tint * )" + color +
                                      R"(;
                return mul(p, transpose(world));
            }
            technique { pass { VertexShader = compile vs_3_0 Crowd(); } })");
        EXPECT_EQ(ExpectTintedRow(effect, Color::White), 1);
        EXPECT_TRUE(effect.GetReport().Find("fx-shader-semantic-unknown") == nullptr);
    }
}

TEST_F(FxTags, SupplyParametersByNameOrSemantic) {
    Object object = World.Spawn(Square);
    object.SetTag("Heat", 0.2);
    object.SetEffect(Write(R"(
        float r : HEAT; bool Glows; float4x4 Skew; float Steps[2];
        float4 Shade() : COLOR { return float4(r, Glows, Skew[3][0] + Steps[0], 1); }
        technique { DRAW(Shade) })"));
    object.SetTag("Glows", true);
    object.SetTag("Skew", At(0.4F, 0));
    object.SetTag("WorldViewProjection", "is left to the scene");
    EXPECT_TRUE(IsRefusedWith("\"Steps\"", [&] { object.SetTag("Steps", 1); }));
    EXPECT_TRUE(IsNear(ShowCenter(), {51, 255, 102, 255}));
}

TEST_F(FxTags, AlbedoReachesTheColourMapUnderAnyNameAndTheMaterialIsKept) {
    const Texture2D yellow = MakeSwatch(Device, Color::Yellow);
    for (const std::string name : {"tAlbedo", "DiffuseMap"}) {
        for (const bool hasOwn : {false, true}) {
            const FxEffect effect = Write("#define MAP " + name + R"(
                texture MAP; sampler S = sampler_state { Texture = <MAP>; };
                float4 DiffuseColor;
                float4 Shade() : COLOR { return tex2D(S, 0.5) * DiffuseColor; }
                technique { DRAW(Shade) })");
            if (hasOwn) effect.GetParameters()[name].SetValue(MakeSwatch(Device, Color::Blue));
            Object object = World.Spawn(Square);
            object.SetEffect(effect);
            object.SetTag("BaseColor", Color::Cyan);
            EXPECT_EQ(ShowCenter(), hasOwn ? Color::Blue : Color::Cyan);
            object.SetTag("tAlbedo", yellow);
            EXPECT_TRUE(IsRefusedWith("\"tAlbedo\"", [&] { object.SetTag("tAlbedo", TextureCube(Device, 1)); }));
            EXPECT_EQ(ShowCenter(), Color::Lime);
            World.Remove(object);
        }
    }
}

TEST_F(FxTags, AnObjectChoosesATechniqueAndIsStillSkinned) {
    const FxEffect effect = Write(R"(
        float4 Warm() : COLOR { return float4(1, 0, 0, 1); }
        float4 Cold() : COLOR { return float4(0, 0, 1, 1); }
        technique Day { DRAW(Warm) } technique Night { DRAW(Cold) })");
    Object object = World.Spawn(Square);
    World.Spawn(Square).SetEffect(effect);
    object.SetEffect(effect);
    object.SetTechnique("Night");
    EXPECT_TRUE(IsRefusedWith<KeyNotFoundException>("\"Day\", \"Night\"", [&] { object.SetTechnique("Dusk"); }));
    EXPECT_EQ(object.GetTechnique(), "Night");
    object.Play("Slide");
    World.Update(0.6F);
    const Picture picture = ShowScene(Device, World);
    EXPECT_EQ(picture.Center(), Color::Red);
    EXPECT_EQ(picture.AtClip(0.6F, 0), Color::Blue);
    object.SetTechnique("");
    EXPECT_EQ(ShowScene(Device, World).AtClip(0.6F, 0), Color::Red);
}

TEST_F(FxTags, AReloadedFileTakesTheTagsThatItNowWants) {
    const std::string technique = "technique { DRAW(Shade) }";
    FxEffect effect = Write("float A; float4 Shade() : COLOR { return float4(A, 0, 0, 1); }" + technique);
    std::array objects = {World.Spawn(Square), World.Spawn(Square, At(0.6F, 0))};
    for (Object& object : objects) {
        object.SetEffect(effect);
        object.SetTag("A", 1);
        object.SetTag("C", "no number");
    }
    objects[0].SetTag("B", 1);
    EXPECT_EQ(ShowCenter(), Color::Red);

    Write("float C, B, A; float4 Shade() : COLOR { return float4(A, B, C, 1); }" + technique);
    effect.Reload();
    const Picture picture = ShowScene(Device, World);
    EXPECT_EQ(picture.Center(), Color::Yellow);
    EXPECT_EQ(picture.AtClip(0.6F, 0), Color::Red);
    objects[0].SetTag("A", 0);
    EXPECT_EQ(ShowCenter(), Color::Lime);
}

}  // namespace
}  // namespace maquette::test
