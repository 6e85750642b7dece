#include <gtest/gtest.h>

#include <array>

#include "maquette/effects/render_state_manager.hpp"
#include "maquette/effects/stock_effects.hpp"
#include "maquette/fx/fx_effect.hpp"
#include "maquette/graphics/vertex_types.hpp"
#include "support/gpu.hpp"

namespace maquette::test {
namespace {

constexpr std::string_view StatePasses = R"(
float4 Place(float4 position : POSITION) : POSITION { return position; }
float4 Flat(uniform float4 color) : COLOR { return color; }
sampler Fixed : register(s0) = sampler_state { Filter = Point; AddressU = Clamp; };
sampler Free : register(s0);
float4 ReadFixed() : COLOR { return tex2D(Fixed, float2(1.25, 0.5)); }
float4 ReadFree() : COLOR { return tex2D(Free, float2(1.25, 0.5)); }
bool Writes = true;
#define DRAW(shader) VertexShader = compile vs_3_0 Place(); PixelShader = compile ps_3_0 shader;
technique {
    pass Red { DRAW(Flat(float4(0.2, 0, 0, 1))) }
    pass Named < string state = "Add"; string blendstate = "Additive"; > { DRAW(Flat(float4(0, 0.4, 0, 1))) }
    pass Classic { AlphaBlendEnable = true; SrcBlend = One; DestBlend = One; DRAW(Flat(float4(0, 0, 0.6, 1))) }
    pass Culled { CullMode = CW; DRAW(Flat(float4(1, 1, 1, 1))) }
    pass Hidden < string depthstate = "DepthBufferFunction = Never"; > { DRAW(Flat(float4(1, 1, 1, 1))) }
    pass Masked { ColorWriteEnable = (Writes ? 15 : 0); DRAW(Flat(float4(1, 1, 1, 1))) }
    pass Clamped { DRAW(ReadFixed()) }
    pass Wrapped { DRAW(ReadFree()) }
})";

class DrawnStates : public testing::Test {
protected:
    DrawnStates() {
        const auto files = std::make_shared<MemorySource>();
        files->Add("states.fx", StatePasses);
        Fx = FxEffect(Device, files, "states.fx");
        Device.Clear(Color::Black);
    }

    /// Covers the target with a clockwise triangle, and gives the colour then.
    Color Draw(const EffectPass& pass) {
        const std::array<VertexPositionColor, 3> corners{
            {{{-1, -1, 0}, Color::White}, {{-1, 3, 0}, Color::White}, {{3, -1, 0}, Color::White}}};
        pass.Apply();
        Device.DrawUserPrimitives(PrimitiveType::TriangleList, corners, 0, 1);
        return Picture(Device).Center();
    }
    Color Draw(std::string_view pass) { return Draw(Fx.GetCurrentTechnique().GetPasses()[pass]); }

    GraphicsDevice Device = MakeValidatedDevice();
    FxEffect Fx;
};

TEST_F(DrawnStates, NoStateLeaksIntoTheNextDraw) {
    const Color red(51, 0, 0);
    EXPECT_TRUE(IsNear(Draw("Red"), red));
    EXPECT_TRUE(IsNear(Draw("Named"), Color(51, 102, 0)));
    EXPECT_TRUE(IsNear(Draw("Red"), red));
    EXPECT_TRUE(IsNear(Draw("Classic"), Color(51, 0, 153)));
    EXPECT_TRUE(IsNear(Draw("Culled"), Color(51, 0, 153)));
    EXPECT_TRUE(IsNear(Draw("Red"), red));
    EXPECT_TRUE(IsNear(Draw("Hidden"), red));
    EXPECT_TRUE(IsNear(Draw(BasicEffect(Device).GetCurrentTechnique().GetPasses()[0]), Color::White));
    EXPECT_EQ((RenderStates{Device.GetBlendState(), Device.GetDepthStencilState(), Device.GetRasterizerState()}),
              RenderStates());
}

TEST_F(DrawnStates, ClassicStatesKeepTheRestOfTheDevicesAndABundleDoesNot) {
    Device.SetRasterizerState(RasterizerState::CullClockwise);
    EXPECT_TRUE(IsNear(Draw("Classic"), Color::Black));
    EXPECT_TRUE(IsNear(Draw("Named"), Color(0, 102, 0)));
}

TEST_F(DrawnStates, AStateReadsItsParameterAtEachApply) {
    Fx.GetParameters()["Writes"].SetValue(false);
    EXPECT_TRUE(IsNear(Draw("Masked"), Color::Black));
    Fx.GetParameters()["Writes"].SetValue(true);
    EXPECT_TRUE(IsNear(Draw("Masked"), Color::White));
}

TEST_F(DrawnStates, ASamplersStatesDoNotLeak) {
    Texture2D texture(Device, 2, 1);
    texture.SetData(std::array{Color::Red, Color::Blue});
    Device.SetTexture(0, texture);
    EXPECT_TRUE(IsNear(Draw("Clamped"), Color::Blue));
    EXPECT_TRUE(IsNear(Draw("Wrapped"), Color::Red));
}

TEST_F(DrawnStates, EachDeviceHasOneManagerWhoseNamesTheProgramCanApply) {
    EXPECT_EQ(RenderStateManager(Device), RenderStateManager(Fx.GetGraphicsDevice()));
    EXPECT_FALSE(RenderStateManager(MakeRecordingDevice()).Find("Add"));
    RenderStateManager(Device).Apply("Add", Device);
    Draw("Red");
    EXPECT_TRUE(IsNear(Draw("Red"), Color(102, 0, 0)));
}

}  // namespace
}  // namespace maquette::test
