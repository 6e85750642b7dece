// As in Direct3D, a clipped pixel is not written, and still serves its neighbours' derivatives.

#include "fx/drawing/drawing_bench.hpp"
#include "scene/tag_bench.hpp"

namespace maquette::test {
namespace {

TEST(FxClipping, APixelBesideAClippedOneKeepsItsDerivatives) {
    GraphicsDevice device = MakeValidatedDevice();
    const FxEffect effect = MakePlacedEffect(device, ByWorld, R"(
texture Map;
sampler Sampler = sampler_state { Texture = <Map>; };
void DropOddColumns(float2 at) { clip(0.5 - fmod(floor(at.x), 2)); }
float4 Striped(float2 at : VPOS) : COLOR {
    DropOddColumns(at);
    return DiffuseColor.a * float4(ddx(at.x * 0.5), 1, 0, 1) + tex2D(Sampler, at) * 0.001;
}
technique Plain { pass { DRAW(Striped()) } })");
    const Model model = BuildWith(device, MakeFullSquare(), effect);
    const Picture picture =
        Photograph(device, [&] { model.Draw(Matrix::Identity, Matrix::Identity, Matrix::Identity); });
    const int column = device.GetViewport().Width / 4 * 2;
    const int row = device.GetViewport().Height / 2;
    EXPECT_TRUE(IsNear(picture.At(column, row), {128, 255, 0, 255}));
    EXPECT_EQ(picture.At(column + 1, row), Color::Black);
}

}  // namespace
}  // namespace maquette::test
