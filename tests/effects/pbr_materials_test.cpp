#include <algorithm>

#include "effects/pbr_bench.hpp"

namespace maquette::test {
namespace {

using PbrExtension = PbrBench;

constexpr Vector4 Bright{1, 1, 1, 1};
/// It reflects nothing, so all that it shows has come through.
constexpr PbrMaterial Clear{.Metallic = 0, .Roughness = 0, .Specular = 0, .Transmission = 1};

/// Each texel's colour is the X of its middle, plus 1.
std::vector<Vector4> MakeRuler() {
    std::vector<Vector4> texels(64);
    for (std::size_t index = 0; index < texels.size(); ++index) {
        const float place = (static_cast<float>(index) + 0.5F) / 32;
        texels[index] = {place, place, place, 1};
    }
    return texels;
}

/// The X at which a ray along -Z, through a surface that leans 45 degrees, has gone `length`.
float GetRefractedX(float ior, float length) { return -length * std::sin(Pi / 4 - std::asin(std::sin(Pi / 4) / ior)); }

TEST_F(PbrExtension, EachMapHasItsOwnTransform) {
    const Texture2D steps = MakeRow({{0.1F, 0, 0, 1}, {0.2F, 0, 0, 1}, {0.3F, 0, 0, 1}, {0.4F, 0, 0, 1}});
    const auto place = [&](PbrMap slot, const TextureTransform& transform) {
        Subject.SetMap(slot, {steps, SamplerState::PointWrap, 0, transform});
    };
    // The middle, (0.5, 0.5), goes to U = 0.125, and to U = 0.625 + 0.25 once V is halved and turned into U.
    place(PbrMap::BaseColor, {.Scale = {0.25F, 1}});
    place(PbrMap::Occlusion, {.Offset = {0.625F, 0}, .Rotation = Pi / 2, .Scale = {1, 0.5F}});
    EXPECT_TRUE(Shows(Measure(Matte), {0.1F * 0.4F, 0, 0}));
}

TEST_F(PbrExtension, UnlitShowsOnlyItsBaseColour) {
    LightWith({SunFrom(Lean(40))});
    SetMap(PbrMap::Occlusion, Soot);
    const PbrMaterial unlit{.BaseColor = {0.2F, 0.4F, 0.6F, 1}, .Emissive = {1, 1, 1}, .Shading = ShadingModel::Unlit};
    EXPECT_TRUE(Shows(Measure(unlit), {0.2F, 0.4F, 0.6F}));
}

TEST_F(PbrExtension, EmissiveStrengthPassesWhite) {
    LightWith({});
    EXPECT_TRUE(Shows(Measure({.Emissive = {1, 0.5F, 0}, .EmissiveStrength = 8}), {8, 4, 0}));
}

TEST_F(PbrExtension, IorSetsTheReflectanceHeadOn) {
    PbrMaterial material = BlackGloss;
    for (const auto& [ior, reflectance] : {std::pair(1.5F, 0.04F), {3.0F, 0.25F}, {1.0F, 0.0F}, {0.0F, 1.0F}}) {
        material.Ior = ior;
        EXPECT_TRUE(Shows(Measure(material), reflectance)) << ior;
    }
}

TEST_F(PbrExtension, SpecularScalesAllReflectionAndItsColourTintsItHeadOn) {
    PbrMaterial material = BlackGloss;
    material.SpecularColor = {100, 10, 0};
    SetMap(PbrMap::Specular, {0, 0, 0, 0.5F});
    SetMap(PbrMap::SpecularColor, {1, 0.5F, 1, 0});
    // Red is clamped to 1 before it is halved. At 60 degrees, Schlick's weight is 1 / 32.
    EXPECT_TRUE(Shows(Measure(material), {0.5F, 0.1F, 0}));
    EXPECT_TRUE(Shows(Measure(material, Lean(60)), {0.5F, 0.1F + 0.4F / 32, 0.5F / 32}));
}

TEST_F(PbrExtension, SpecularGlossinessTakesBothFromItsMap) {
    const PbrMaterial material{.BaseColor = {0, 0, 1, 1}, .Shading = ShadingModel::SpecularGlossiness};
    SetMap(PbrMap::SpecularGlossiness, {0.6F, 0.2F, 0, 1});
    EXPECT_TRUE(Shows(Measure(material), {0.6F, 0.2F, 1 - 0.6F}));
    // Head on, GGX shows F / (4 alpha^2), and alpha is 0.25.
    LightWith({SunFrom(Lean(0))});
    SetMap(PbrMap::SpecularGlossiness, {0.1F, 0, 0, 0.5F});
    EXPECT_NEAR(Measure(material).X, 0.4F, 0.003F);
}

TEST_F(PbrExtension, ClearcoatReflectsByItsOwnNormalAndDimsWhatIsBelow) {
    PbrMaterial material{.BaseColor = Soot, .Metallic = 0, .Emissive = {2, 0, 0}, .Specular = 0, .Clearcoat = 1};
    EXPECT_TRUE(Shows(Measure(material), {0.04F + 2 * 0.96F, 0.04F, 0.04F}));
    SetMap(PbrMap::Normal, {0.5F + Lean(60).X / 2, 0.5F, 0.75F, 1});
    EXPECT_NEAR(Measure(material).Y, 0.04F, 0.003F);
    Subject.SetMap(PbrMap::ClearcoatNormal, Subject.GetMap(PbrMap::Normal));
    EXPECT_NEAR(Measure(material).Y, 0.04F + 0.96F / 32, 0.003F);

    LightWith({SunFrom(Lean(0))});
    material.ClearcoatNormalScale = 0;
    material.ClearcoatRoughness = 1;
    SetMap(PbrMap::Clearcoat, {0.5F, 0, 0, 0});
    SetMap(PbrMap::ClearcoatRoughness, {0, 0.5F, 0, 0});
    EXPECT_NEAR(Measure(material).Y, 0.5F * 0.04F / (4 * 0.25F * 0.25F), 0.003F);
}

TEST_F(PbrExtension, SheenLightsOnlyWhatIsSeenAslant) {
    LightWith({SunFrom(Lean(0))});
    const PbrMaterial velvet{
        .BaseColor = Soot, .Metallic = 0, .Specular = 0, .SheenColor = {1, 1, 0}, .SheenRoughness = 2};
    SetMap(PbrMap::SheenColor, {1, 0.5F, 1, 0});
    SetMap(PbrMap::SheenRoughness, {0, 0, 0, 0.5F});
    EXPECT_TRUE(Shows(Measure(velvet), 0));
    // At a roughness of 1, D is 3 sin 60 / 2 pi, and V is 1 / (1 + 2 * 0.710). Then times pi cos 60.
    EXPECT_TRUE(Shows(Measure(velvet, Lean(60)), {0.2684F, 0.1342F, 0}));
}

TEST_F(PbrExtension, SheenScattersTheEnvironmentBackTowardsWhereItCameFrom) {
    const PbrMaterial velvet{
        .BaseColor = Soot, .Metallic = 0, .Specular = 0, .SheenColor = {1, 1, 1}, .SheenRoughness = 0.5F};
    // Green comes from the eye's half of the world, and red from the other, where a mirror would look.
    const Vector3 red(1, 0, 0);
    const Vector3 green(0, 1, 0);
    std::vector<Vector3> halves(std::size_t{16} * 8);
    for (std::size_t index = 0; index < halves.size(); ++index) halves[index] = index % 16 < 8 ? red : green;
    Subject.SetEnvironment({Device, FilterEnvironment(16, 8, halves, {.CubeSize = 16})});
    const Vector4 pixel = Measure(velvet, Lean(65));
    EXPECT_GT(pixel.Y, 2 * pixel.X);
}

TEST_F(PbrExtension, AQuarterWaveFilmCancelsGreenAndAHalfWaveOneDoesNot) {
    PbrMaterial material = BlackGloss;
    material.Iridescence = 1;
    material.IridescenceThicknessMinimum = 0;
    material.IridescenceThicknessMaximum = 550 / (2 * 1.3F);
    EXPECT_NEAR(Measure(material).Y, 0.04F, 0.003F);
    // Airy's formula gives ((1.5 - 1.3^2) / (1.5 + 1.3^2))^2.
    SetMap(PbrMap::IridescenceThickness, {0, 0.5F, 0, 0});
    EXPECT_NEAR(Measure(material).Y, 0.0035F, 0.002F);
    SetMap(PbrMap::Iridescence, {0.5F, 0, 0, 0});
    EXPECT_NEAR(Measure(material).Y, (0.0035F + 0.04F) / 2, 0.002F);
}

TEST_F(PbrExtension, AnisotropyStretchesTheHighlightAlongItsDirection) {
    PbrMaterial brushed{.BaseColor = Soot, .Metallic = 0, .Roughness = 0.5F, .AnisotropyStrength = 1};
    // The alphas are 1 and 0.25. With the light 60 degrees off along the first, D is still 4 / pi, and V is 1 / 3.
    LightWith({SunFrom(Lean(60))});
    const float along = 0.04F * 4 / 3 * 0.5F;
    // Along the second, D is 4 / (pi 4.75^2), and V is 0.478.
    const float across = 0.04F * 4 / (4.75F * 4.75F) * 0.478F * 0.5F;
    EXPECT_TRUE(Shows(Measure(brushed), along, 0.001F));
    brushed.AnisotropyRotation = Pi / 2;
    EXPECT_TRUE(Shows(Measure(brushed), across, 0.001F));
    // The map's 45 degrees and the factor's add up.
    SetMap(PbrMap::Anisotropy, Bright);
    brushed.AnisotropyRotation = -Pi / 4;
    EXPECT_TRUE(Shows(Measure(brushed), along, 0.001F));
}

TEST_F(PbrExtension, TransmissionShowsTheBackdropInPlaceOfDiffuseLight) {
    Context.Backdrop = MakeRow({{4, 4, 0, 1}});
    PbrMaterial glass{.BaseColor = {1, 0.5F, 1, 1}, .Metallic = 0, .Roughness = 0, .Transmission = 1};
    EXPECT_TRUE(Shows(Measure(glass), {0.04F + 0.96F * 4, 0.04F + 0.96F * 2, 0.04F}, 0.01F));
    SetMap(PbrMap::Transmission, {0.25F, 0, 0, 0});
    EXPECT_TRUE(Shows(Measure(Clear), {1.75F, 1.75F, 0.75F}));
    glass.Metallic = 1;
    EXPECT_TRUE(Shows(Measure(glass), {1, 0.5F, 1}));
}

TEST_F(PbrExtension, RoughGlassBlursUnlessItsIorIsTheAirs) {
    Texture2D levels(Device, 64, 64, true);
    levels.SetData(std::vector(std::size_t{64} * 64, Color::White));  // The smaller levels stay empty.
    Context.Backdrop = levels;
    PbrMaterial glass = Clear;
    EXPECT_TRUE(Shows(Measure(glass), 1));
    glass.Roughness = 1;
    EXPECT_TRUE(Shows(Measure(glass), 0));
    glass.Ior = 1;
    EXPECT_TRUE(Shows(Measure(glass), 1));
}

TEST_F(PbrExtension, AVolumeBendsLightBySnellsLawAndDispersionPartsItsColours) {
    Context.Backdrop = MakeRow(MakeRuler());
    PbrMaterial glass = Clear;
    EXPECT_TRUE(Shows(Measure(glass, Lean(45)), 1));
    glass.Thickness = 2;
    EXPECT_TRUE(Shows(Measure(glass, Lean(45)), 1 + GetRefractedX(1.5F, 2)));
    glass.Dispersion = 8;
    EXPECT_TRUE(Shows(Measure(glass, Lean(45)),
                      {1 + GetRefractedX(1.4F, 2), 1 + GetRefractedX(1.5F, 2), 1 + GetRefractedX(1.6F, 2)}));
}

TEST_F(PbrExtension, AVolumeAbsorbsOverItsThicknessInTheWorld) {
    Context.Backdrop = MakeRow({Bright});
    PbrMaterial glass = Clear;
    glass.Thickness = 4;
    glass.AttenuationColor = {1, 0.25F, 0};
    EXPECT_TRUE(Shows(Measure(glass), 1));
    glass.AttenuationDistance = 2;
    SetMap(PbrMap::Thickness, {0, 0.5F, 0, 0});
    EXPECT_TRUE(Shows(Measure(glass), {1, 0.25F, 0}));
    Subject.SetWorld(Matrix::CreateScale(3, 3, 0.5F));
    EXPECT_TRUE(Shows(Measure(glass), {1, 0.5F, 0}));
    SetMap(PbrMap::Thickness, Soot);
    EXPECT_TRUE(Shows(Measure(glass), 1));
}

TEST_F(PbrExtension, GlassIsSeeThroughWithoutABackdropAndOverAnEmptyOne) {
    const PbrMaterial glass{.BaseColor = {0.5F, 0.5F, 0.5F, 1}, .Metallic = 0, .Roughness = 0, .Transmission = 1};
    Background = {1, 0, 0, 1};
    EXPECT_TRUE(Shows(Measure(glass), {0.04F + 0.48F, 0.04F, 0.04F}));
    Context.Backdrop = MakeRow({{0, 0.5F, 0, 0.5F}});
    const Vector4 pixel = Measure(glass);
    EXPECT_TRUE(Shows(pixel, {0.04F, 0.04F + 0.24F, 0.04F}));
    EXPECT_NEAR(pixel.W, 1 - 0.24F, 0.003F);
}

TEST_F(PbrExtension, WithoutTangentsTheUvsGiveTheFrame) {
    const Vector3 leaning(0.48F, 0.6F, 0.64F);
    LightWith({SunFrom(leaning)});
    SetMap(PbrMap::Normal, {0.74F, 0.8F, 0.82F, 1});
    EXPECT_TRUE(Shows(Measure(Matte), 1));
    HasTangents = false;
    EXPECT_TRUE(Shows(Measure(Matte), 1));
}

/// Every layer at once, and each as strong as it can be.
PbrMaterial MakeLayered() {
    return {.Metallic = 0.5F,
            .Clearcoat = 1,
            .SheenColor = {1, 1, 1},
            .SheenRoughness = 0.5F,
            .Iridescence = 1,
            .AnisotropyStrength = 1,
            .Transmission = 0.5F,
            .Thickness = 1,
            .Dispersion = 1};
}

TEST_F(PbrExtension, TexelsThatAreNotFiniteCountAsNoMap) {
    Subject.SetLights(std::array{SunFrom(Lean(20))});
    Context.Backdrop = MakeRow({Soot});
    const Vector4 plain = Measure(MakeLayered());
    for (const float bad : {NAN, INFINITY, -INFINITY}) {
        for (std::size_t slot = 0; slot < PbrMapCount; ++slot) SetMap(static_cast<PbrMap>(slot), {bad, bad, bad, bad});
        Context.Backdrop = MakeRow({{bad, bad, bad, bad}});
        EXPECT_TRUE(Shows(Measure(MakeLayered()), {plain.X, plain.Y, plain.Z})) << bad;
    }
}

TEST_F(PbrExtension, DegenerateNormalsFaceTheEyeAndDegenerateTangentsBendNothing) {
    LightWith({SunFrom(Lean(20))});
    PbrMaterial isotropic = MakeLayered();
    isotropic.AnisotropyStrength = 0;
    const Vector4 plain = Measure(isotropic);
    ASSERT_GT(plain.X, 0.1F);
    SetMap(PbrMap::Normal, {0.9F, 0.7F, 0.8F, 1});
    SetMap(PbrMap::ClearcoatNormal, {0.5F, 0.5F, 0.5F, 1});
    for (const float bad : {0.0F, NAN, INFINITY}) {
        Tangent = {bad, bad, bad, bad};
        EXPECT_TRUE(Shows(Measure(MakeLayered(), {bad, bad, bad}), {plain.X, plain.Y, plain.Z})) << bad;
    }
}

/// White materials, which absorb as little as they can: each layer alone, and all together.
class PbrFurnace : public PbrBench {
protected:
    static std::vector<PbrMaterial> MakeMaterials(float roughness) {
        std::vector<PbrMaterial> materials;
        for (PbrMaterial material : {PbrMaterial{},
                                     {.Ior = 0},
                                     {.Specular = 0.5F, .SpecularColor = {30, 1, 0}},
                                     {.Shading = ShadingModel::SpecularGlossiness, .SpecularColor = {0.5F, 0.5F, 0.5F}},
                                     {.Clearcoat = 1},
                                     {.SheenColor = {1, 1, 1}},
                                     {.Iridescence = 1},
                                     {.AnisotropyStrength = 1},
                                     {.Transmission = 1},
                                     MakeLayered()}) {
            material.Roughness = material.ClearcoatRoughness = material.SheenRoughness = roughness;
            material.Glossiness = 1 - roughness;
            for (const float metallic : {0.0F, 1.0F}) {
                material.Metallic = metallic;
                materials.push_back(material);
            }
        }
        return materials;
    }

    static float GetBrightest(const std::vector<Vector4>& pixels) {
        float brightest = 0;
        for (const Vector4& pixel : pixels) brightest = std::max({brightest, pixel.X, pixel.Y, pixel.Z});
        return brightest;
    }
};

TEST_F(PbrFurnace, NoMaterialGainsEnergyFromAnyAngle) {
    Context.Backdrop = MakeRow({Bright});
    for (const float roughness : {0.0F, 0.1F, 0.4F, 0.7F, 1.0F}) {
        int index = 0;
        for (const PbrMaterial& material : MakeMaterials(roughness)) {
            const float brightest = GetBrightest(Draw(material, Lean(0), Lean(95)));
            EXPECT_LE(brightest, 1.003F) << "material " << index << ", roughness " << roughness;
            EXPECT_GE(brightest, 0.95F) << "material " << index << ", roughness " << roughness;
            ++index;
        }
    }
}

TEST_F(PbrFurnace, WhiteMetalAndWhitePaintVanishAtAnyRoughness) {
    for (const float metallic : {0.0F, 1.0F}) {
        for (const float roughness : {0.0F, 0.5F, 1.0F}) {
            for (const Vector4& pixel : Draw({.Metallic = metallic, .Roughness = roughness}, Lean(0), Lean(90))) {
                ASSERT_TRUE(Shows(pixel, 1, 0.01F)) << metallic << ", " << roughness;
            }
        }
    }
}

TEST_F(PbrFurnace, NorDoesAnyGainFromAWhiteSurroundOfSuns) {
    constexpr int sunCount = 256;
    std::vector<Light> suns;
    for (int index = 0; index < sunCount; ++index) {
        // A Fibonacci spiral covers the sphere evenly.
        const float height = 1 - (2 * static_cast<float>(index) + 1) / sunCount;
        const float radius = std::sqrt(1 - height * height);
        const float turn = 2.3999632F * static_cast<float>(index);
        suns.push_back(
            {.Direction = {radius * std::cos(turn), height, radius * std::sin(turn)}, .Intensity = 4 * Pi / sunCount});
    }
    LightWith({});
    int index = 0;
    for (const PbrMaterial& material : MakeMaterials(0.7F)) {
        Vector4 sum;
        for (std::size_t first = 0; first < suns.size(); first += PbrEffect::MaxLights) {
            Subject.SetLights(std::span(suns).subspan(first, PbrEffect::MaxLights));
            sum += Measure(material, Lean(50));
        }
        // The margin is for the sum's standing in for an integral.
        EXPECT_LE(GetBrightest({sum}), 1.02F) << "material " << index;
        EXPECT_GE(GetBrightest({sum}), 0.6F) << "material " << index;
        ++index;
    }
}

}  // namespace
}  // namespace maquette::test
