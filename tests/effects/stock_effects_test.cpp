#include "maquette/effects/stock_effects.hpp"

#include <gtest/gtest.h>

#include <array>

#include "maquette/scene/scene.hpp"
#include "support/gpu.hpp"
#include "support/models.hpp"

namespace maquette::test {
namespace {

using Usage = VertexElementUsage;
using Format = VertexElementFormat;

struct Vertex {
    Vector3 Position;
    Vector3 Normal = Vector3::Backward;
    Vector2 Uv;
    Vector2 SecondUv{0.75F, 0};
    Vector4 Weights{1, 0, 0, 0};
    Vector4 Bones;
    maquette::Color Color = maquette::Color::White;
};

constexpr std::array<VertexElement, 7> Elements = {
    {{offsetof(Vertex, Position), Format::Vector3, Usage::Position},
     {offsetof(Vertex, Normal), Format::Vector3, Usage::Normal},
     {offsetof(Vertex, Uv), Format::Vector2, Usage::TextureCoordinate},
     {offsetof(Vertex, SecondUv), Format::Vector2, Usage::TextureCoordinate, 1},
     {offsetof(Vertex, Weights), Format::Vector4, Usage::BlendWeight},
     {offsetof(Vertex, Bones), Format::Vector4, Usage::BlendIndices},
     {offsetof(Vertex, Color), Format::Color, Usage::Color}}};

/// Draws a square at Z = 0.5 that fills the picture, with the eye 2 in front of its centre. Clip space is world space.
class Stock : public testing::Test {
protected:
    Picture Shoot(IEffectMatrices effect, const Vertex& pattern = {},
                  std::span<const VertexElement> elements = Elements) {
        std::array<Vertex, 4> corners = {pattern, pattern, pattern, pattern};
        for (std::size_t index = 0; index < corners.size(); ++index) {
            corners[index].Position = {index % 2 == 0 ? -1.0F : 1.0F, index < 2 ? 1.0F : -1.0F, 0.5F};
        }
        effect.SetView(Matrix::CreateTranslation(0, 0, -2.5F));
        effect.SetProjection(Matrix::CreateTranslation(0, 0, 2.5F));
        effect.GetCurrentTechnique().GetPasses()[0].Apply();
        Device.Clear(Color::Magenta);
        Device.DrawUserPrimitives(PrimitiveType::TriangleStrip, corners, 0, 2,
                                  VertexDeclaration(sizeof(Vertex), elements));
        return Picture(Device);
    }

    testing::AssertionResult Shows(const Effect& effect, Color expected, const Vertex& pattern = {}) {
        return IsNear(Shoot(effect, pattern).Center(), expected);
    }

    Texture2D MakeRow(std::vector<Color> row) const {
        return {Device, Image{static_cast<int>(row.size()), 1, std::move(row)}};
    }

    /// Each face has 40 times its number in red, and half alpha.
    TextureCube MakeCube() const {
        TextureCube cube(Device, 1);
        for (int face = 0; face < 6; ++face)
            cube.SetData(static_cast<CubeMapFace>(face), std::array{Color(40 * face, 0, 100, 128)});
        return cube;
    }

    /// One of each kind, textured.
    std::vector<IEffectFog> MakeAll(const Texture2D& texture) const {
        std::vector<IEffectFog> effects = {BasicEffect(Device), SkinnedEffect(Device), AlphaTestEffect(Device),
                                           DualTextureEffect(Device), EnvironmentMapEffect(Device)};
        for (const Effect& effect : effects) effect.GetParameters()["Texture"].SetValue(texture);
        BasicEffect(effects[0]).SetTextureEnabled(true);
        DualTextureEffect(effects[3]).SetTexture2(MakeRow({Color(128, 128, 128)}));
        EnvironmentMapEffect(effects[4]).SetEnvironmentMap(MakeCube());
        return effects;
    }

    // An odd size puts a pixel's centre at the picture's.
    GraphicsDevice Device = MakeValidatedDevice({.Width = 65, .Height = 65, .MultiSampleCount = 0});
};

TEST_F(Stock, UnlitColourIsDiffusePlusEmissiveTimesAlphaTextureAndVertexColour) {
    BasicEffect effect(Device);
    EXPECT_TRUE(Shows(effect, Color::White, {.Color = Color::Red}));
    effect.SetDiffuseColor({0.6F, 0.4F, 0.2F});
    effect.SetEmissiveColor({0.2F, 0, 0.2F});
    effect.SetAlpha(0.5F);
    effect.SetTexture(MakeRow({Color(255, 128, 255)}));
    EXPECT_TRUE(Shows(effect, Color(102, 51, 51, 128)));
    effect.SetTextureEnabled(true);
    effect.SetVertexColorEnabled(true);
    EXPECT_TRUE(Shows(effect, Color(51, 26, 51, 64), {.Color = Color(128, 255, 255, 128)}));
    effect.SetTexture({});
    EXPECT_TRUE(Shows(effect, Color(0, 0, 0, 128)));
}

TEST_F(Stock, LightsAddByTheirCosinesOverAmbientAndEmissive) {
    BasicEffect effect(Device);
    effect.SetLightingEnabled(true);
    effect.SetDiffuseColor({1, 0.5F, 1});
    effect.SetEmissiveColor({0, 0, 0.2F});
    effect.SetAmbientLightColor({0.2F, 0.2F, 0});
    effect.GetDirectionalLight0().SetDirection({0.8F, 0, -0.6F});
    effect.GetDirectionalLight1().SetDirection(Vector3::Forward);   // Off.
    effect.GetDirectionalLight2().SetDirection(Vector3::Backward);  // From behind.
    effect.GetDirectionalLight2().SetSpecularColor(Vector3::One);
    effect.GetDirectionalLight2().SetEnabled(true);
    for (bool perPixel : {false, true}) {
        effect.SetPreferPerPixelLighting(perPixel);
        EXPECT_TRUE(Shows(effect, Color(204, 102, 204)));
    }
}

TEST_F(Stock, DefaultLightingIsXnasRig) {
    BasicEffect effect(Device);
    effect.EnableDefaultLighting();
    effect.SetSpecularColor({});
    // Ambient, plus 0.6275 of the key; 0.7198 of the fill and 0.4545 of the back light; 0.5736 and 0.7660 of the key
    // and back.
    EXPECT_TRUE(Shows(effect, Color(174, 179, 176)));
    EXPECT_TRUE(Shows(effect, Color(228, 207, 167), {.Normal = Vector3::Left}));
    EXPECT_TRUE(Shows(effect, Color(223, 236, 241), {.Normal = Vector3::Up}));
}

TEST_F(Stock, AHighlightBetweenVerticesNeedsPerPixelLighting) {
    BasicEffect effect(Device);
    effect.SetLightingEnabled(true);
    effect.SetDiffuseColor({});
    effect.SetSpecularColor({1, 0.5F, 1});
    effect.GetDirectionalLight0().SetDirection(Vector3::Forward);
    effect.GetDirectionalLight0().SetSpecularColor({1, 1, 0});
    // At a corner the halfway vector's cosine is 0.9530: 0.463 to the 16th power, and 0.825 to the 4th.
    EXPECT_TRUE(Shows(effect, Color(118, 59, 0)));
    effect.SetSpecularPower(4);
    EXPECT_TRUE(Shows(effect, Color(210, 105, 0)));
    effect.SetPreferPerPixelLighting(true);
    EXPECT_TRUE(Shows(effect, Color(255, 128, 0)));
    effect.SetAlpha(0.5F);
    EXPECT_TRUE(Shows(effect, Color(128, 64, 0, 128)));
}

TEST_F(Stock, OnlyPerVertexLightSaturatesBeforeTheTexture) {
    SkinnedEffect effect(Device);
    effect.SetTexture(MakeRow({Color(100, 100, 100)}));
    effect.SetAmbientLightColor({2, 2, 2});
    EXPECT_TRUE(Shows(effect, Color(100, 100, 100)));
    effect.SetPreferPerPixelLighting(true);
    EXPECT_TRUE(Shows(effect, Color(200, 200, 200)));
}

TEST_F(Stock, NormalsFollowTheInverseTransposeOfWorld) {
    BasicEffect effect(Device);
    effect.SetLightingEnabled(true);
    effect.GetDirectionalLight0().SetDirection(Vector3::Forward);
    effect.SetWorld(Matrix::CreateScale(4, 1, 1));
    // (3, 0, 1) becomes (0.75, 0, 1), whose cosine is 0.8.
    EXPECT_TRUE(Shows(effect, Color(204, 204, 204), {.Normal = Vector3::Normalize({3, 0, 1})}));
}

TEST_F(Stock, EveryEffectFogsByViewDepth) {
    for (IEffectFog effect : MakeAll(MakeRow({Color::Black}))) {
        SCOPED_TRACE(effect.GetCurrentTechnique().GetName());
        if (auto reflective = effect.As<EnvironmentMapEffect>()) reflective->SetEnvironmentMapAmount(0);
        effect.SetFogColor({0.8F, 0.4F, 0});
        effect.SetFogStart(1);
        effect.SetFogEnd(5);
        EXPECT_TRUE(Shows(effect, Color::Black));
        effect.SetFogEnabled(true);
        EXPECT_TRUE(Shows(effect, Color(51, 26, 0)));
        effect.SetWorld(Matrix::CreateTranslation(0, 0, -0.4F));
        EXPECT_TRUE(Shows(effect, Color(71, 36, 0)));
        effect.SetFogStart(3);
        EXPECT_TRUE(Shows(effect, Color::Black));
        effect.SetFogStart(5);
        effect.GetParameters()["Alpha"].SetValue(0.5F);
        EXPECT_TRUE(Shows(effect, Color(102, 51, 0, 128)));
    }
}

TEST_F(Stock, TheAlphaTestComparesWholeSteps) {
    AlphaTestEffect effect(Device);
    effect.SetTexture(MakeRow({Color(0, 255, 0, 200)}));
    effect.SetAlpha(0.5F);
    // For each function, whether an alpha of 100 passes the references 99, 100 and 101.
    const std::array<std::string_view, 8> passes = {"yyy", "nnn", "nny", "nyy", "nyn", "yyn", "ynn", "yny"};
    for (std::size_t function = 0; function < passes.size(); ++function) {
        effect.SetAlphaFunction(static_cast<CompareFunction>(function));
        for (std::size_t step = 0; step < 3; ++step) {
            effect.SetReferenceAlpha(99 + static_cast<int>(step));
            EXPECT_TRUE(Shows(effect, passes[function][step] == 'y' ? Color(0, 128, 0, 100) : Color::Magenta))
                << function << " " << step;
        }
    }
}

TEST_F(Stock, DualTextureDoublesTheProductAndUsesBothOfTheDevicesSamplers) {
    DualTextureEffect effect(Device);
    effect.SetTexture(MakeRow({Color(100, 50, 200, 128), Color::White}));
    effect.SetTexture2(MakeRow({Color(255, 255, 0), Color(51, 255, 102)}));
    const Vertex pattern{.Uv = {1.25F, 0}, .SecondUv = {1.25F, 0}};
    Device.SetSamplerState(1, SamplerState::PointClamp);
    EXPECT_TRUE(Shows(effect, Color(40, 100, 160, 128), pattern));
    Device.SetSamplerState(0, SamplerState::PointClamp);
    effect.SetDiffuseColor({1, 0.25F, 1});
    EXPECT_TRUE(Shows(effect, Color(102, 128, 204), pattern));
}

TEST_F(Stock, TheEnvironmentIsReflectedByAmountAndFresnelFactor) {
    EnvironmentMapEffect effect(Device);
    effect.SetTexture(MakeRow({Color(0, 200, 0)}));
    effect.SetEnvironmentMap(MakeCube());
    effect.SetAmbientLightColor(Vector3::One);
    // At the corners the view's cosine is 0.8165, which leaves 0.1835 of the +Z face.
    EXPECT_TRUE(Shows(effect, Color(29, 163, 18)));
    effect.SetFresnelFactor(0);
    EXPECT_TRUE(Shows(effect, Color(160, 0, 100)));
    EXPECT_TRUE(Shows(effect, Color(80, 0, 100), {.Normal = Vector3::Normalize({0, 1, 1})}));
    EXPECT_TRUE(Shows(effect, Color(40, 0, 100), {.Normal = Vector3::Normalize({-1, 0, 1})}));
    effect.SetEnvironmentMapAmount(0.25F);
    effect.SetEnvironmentMapSpecular({0, 0, 1});
    EXPECT_TRUE(Shows(effect, Color(40, 150, 153)));
}

TEST_F(Stock, ASkinBlendsAsManyBonesAsItHasWeightsAndHasNoCap) {
    SkinnedEffect effect(Device);
    const Vertex pattern{.Weights = {0.5F, 0.25F, 0.125F, 0.125F}, .Bones = {300, 0, 299, 1000}};
    // Where the square starts and ends along the middle row.
    const auto expectSpan = [&](float left, float right) {
        const Picture picture = Shoot(effect, pattern);
        for (int step = -19; step < 20; step += 2) {
            const float x = static_cast<float>(step) / 20;
            EXPECT_EQ(picture.AtClip(x, 0) == Color::Black, x > left && x < right) << x;
        }
    };
    expectSpan(-1, 1);
    std::vector<Matrix> bones = effect.GetBoneTransforms(301);
    bones[300] = Matrix::CreateTranslation(0.2F, 0, 0);
    bones[0] = Matrix::CreateTranslation(0.2F, 0, 0);
    bones[299] = Matrix::CreateTranslation(2, 0, 0);
    effect.SetBoneTransforms(bones);
    expectSpan(-0.6F, 1);
    // As in XNA, the weights that count are not scaled up to 1.
    effect.SetWeightsPerVertex(2);
    expectSpan(-0.6F, 0.9F);
    effect.SetWeightsPerVertex(1);
    expectSpan(-0.4F, 0.6F);
    effect = SkinnedEffect(Device);
    effect.SetWeightsPerVertex(1);
    expectSpan(-0.5F, 0.5F);
}

TEST_F(Stock, ADrawThrowsForEachMissingElementThatTheSettingsNeed) {
    std::vector<Effect> effects = {BasicEffect(Device),     BasicEffect(Device),       SkinnedEffect(Device),
                                   AlphaTestEffect(Device), DualTextureEffect(Device), EnvironmentMapEffect(Device)};
    for (const char* name : {"LightingEnabled", "TextureEnabled", "VertexColorEnabled"})
        effects[1].GetParameters()[name].SetValue(true);
    IEffectBones(effects[1]).SetBoneTransforms(std::array{Matrix::Identity});
    // For each effect, which of Elements it needs.
    const std::array<std::string_view, 6> needs = {"ynnnnnn", "yyynyyy", "yyynyyn", "ynynnnn", "ynyynnn", "yyynnnn"};
    for (std::size_t index = 0; index < effects.size(); ++index) {
        for (std::size_t missing = 0; missing < Elements.size(); ++missing) {
            std::vector<VertexElement> elements(Elements.begin(), Elements.end());
            std::erase(elements, Elements[missing]);
            if (needs[index][missing] == 'y') {
                EXPECT_THROW(Shoot(effects[index], {}, elements), InvalidOperationException) << index << " " << missing;
            } else {
                EXPECT_NO_THROW(Shoot(effects[index], {}, elements)) << index << " " << missing;
            }
        }
    }
}

/// The puppet, with curved normals and a second UV set.
ModelData MakeLitPuppet() {
    ModelData data = MakePuppet();
    VertexData& vertices = data.VertexSets[0];
    AddAttribute<Vector3>(vertices, Usage::Normal, Format::Vector3,
                          {{-0.6F, 0, 0.8F}, {0, -0.6F, 0.8F}, {0.6F, 0, 0.8F}, {0, 0.6F, 0.8F}});
    AddConstant(vertices, Usage::TextureCoordinate, Format::Vector2, Vector2(), 1);
    vertices.MorphTargets[0].Normals = std::vector(4, Vector3(0.5F, 0, 0));
    return data;
}

TEST_F(Stock, EveryEffectLooksTheSameInstancedInASceneAsDrawnDirectly) {
    const Matrix view = Matrix::CreateLookAt({0.5F, 1, 4}, {0.2F, 0, 0}, Vector3::Up);
    const Matrix projection = Matrix::CreatePerspectiveFieldOfView(0.9F, 1, 1, 10);
    const std::array worlds = {
        Matrix::CreateScale(3, 1.5F, 1) * Matrix::CreateRotationY(0.5F) * Matrix::CreateTranslation(-1.5F, 0.8F, 0),
        Matrix::CreateScale(2) * Matrix::CreateRotationZ(0.4F) * Matrix::CreateTranslation(0, -1.3F, -1.5F)};
    std::vector<IEffectFog> effects = MakeAll(MakeRow({Color::Orange, Color::SkyBlue}));
    effects.emplace_back(effects[0].Clone());
    BasicEffect(effects.back()).SetPreferPerPixelLighting(true);
    const Model model(Device, MakeLitPuppet());
    for (IEffectFog effect : effects) {
        SCOPED_TRACE(effect.GetCurrentTechnique().GetName());
        if (auto lit = effect.As<IEffectLights>()) lit->EnableDefaultLighting();
        effect.SetFogEnabled(true);
        effect.SetFogColor({0, 1, 0});
        effect.SetFogStart(3);
        effect.SetFogEnd(7);
        model.GetMeshes()[0].GetMeshParts()[0].SetEffect(effect);

        Scene scene(Device);
        scene.Spawn(model, worlds[0]).Play("Slide");
        scene.Spawn(model, worlds[1]).Play("Rise");
        scene.Update(0.5F);
        Device.Clear(Color::Black);
        scene.Draw(view, projection);
        const Picture instanced(Device);
        EXPECT_EQ(scene.GetStatistics().DrawCalls, 1U);
        EXPECT_GT(instanced.CountOtherThan(Color::Black), 400);

        Device.Clear(Color::Black);
        effect.SetBoneTransforms(std::array{Matrix::Identity, Matrix::CreateTranslation(0.5F, 0, 0)});
        model.Draw(worlds[0], view, projection);
        effect.SetBoneTransforms(std::array{Matrix::Identity, Matrix::Identity});
        model.GetMeshes()[0].SetMorphWeights(std::array{0.5F});
        model.Draw(worlds[1], view, projection);
        model.GetMeshes()[0].SetMorphWeights(std::array{0.0F});
        EXPECT_LE(Picture(Device).DistanceTo(instanced), 1);
    }
}

}  // namespace
}  // namespace maquette::test
