// Effects as objects: their casts, defaults, checks, parameters and clones. Nothing here draws.

#include <gtest/gtest.h>

#include <array>

#include "effects/effect_state.hpp"
#include "maquette/effects/pbr_effect.hpp"
#include "maquette/effects/stock_effects.hpp"
#include "support/gpu.hpp"

namespace maquette::test {
namespace {

using Class = EffectParameterClass;
using Type = EffectParameterType;

std::uint64_t GetRevision(const Effect& effect) { return detail::Access::Get(effect).Revision; }

template <class Call>
std::string GetTypeError(Call call) {
    try {
        call();
    } catch (const InvalidOperationException& error) {
        return error.what();
    }
    return "no error";
}

class Effects : public testing::Test {
protected:
    /// Checks a property's default, that its parameter is the same value, and that scenes hear of a change to either.
    template <class Owner, class Base, class T, class Argument>
    static void ExpectProperty(const Effect& effect, Owner owner, const char* name, T (Base::*get)() const,
                               void (Base::*set)(Argument), const T& initial, const T& other) {
        SCOPED_TRACE(name);
        EXPECT_TRUE((owner.*get)() == initial);
        const std::uint64_t first = GetRevision(effect);
        if constexpr (std::is_enum_v<T>) {
            effect.GetParameters()[name].SetValue(static_cast<int>(other));
        } else {
            effect.GetParameters()[name].SetValue(other);
        }
        EXPECT_TRUE((owner.*get)() == other);
        const std::uint64_t second = GetRevision(effect);
        (owner.*set)(initial);
        EXPECT_TRUE((owner.*get)() == initial);
        EXPECT_TRUE(first < second && second < GetRevision(effect));
    }

    GraphicsDevice Device = MakeRecordingDevice();
    Texture2D Flat{Device, 1, 1};
    TextureCube Cube{Device, 1};
    const Vector3 Teal{0, 0.5F, 0.5F};
};

#define EXPECT_PROPERTY(effect, Name, initial, other) \
    ExpectProperty(effect, effect, #Name, &decltype(effect)::Get##Name, &decltype(effect)::Set##Name, initial, other)

TEST_F(Effects, EachPropertyHasXnasDefaultAndIsOneValueWithItsParameter) {
    const auto expectShared = [this](auto effect) {
        EXPECT_PROPERTY(effect, DiffuseColor, Vector3::One, Teal);
        EXPECT_PROPERTY(effect, Alpha, 1.0F, 0.5F);
        EXPECT_PROPERTY(effect, Texture, Texture2D(), Flat);
        EXPECT_PROPERTY(effect, FogEnabled, false, true);
        EXPECT_PROPERTY(effect, FogStart, 0.0F, 2.0F);
        EXPECT_PROPERTY(effect, FogEnd, 1.0F, 3.0F);
        EXPECT_PROPERTY(effect, FogColor, Vector3::Zero, Teal);
        if constexpr (requires { effect.GetVertexColorEnabled(); })
            EXPECT_PROPERTY(effect, VertexColorEnabled, false, true);
        if constexpr (requires { effect.GetEmissiveColor(); }) {
            EXPECT_PROPERTY(effect, EmissiveColor, Vector3::Zero, Teal);
            EXPECT_PROPERTY(effect, AmbientLightColor, Vector3::Zero, Teal);
        }
        if constexpr (requires { effect.GetSpecularColor(); }) {
            EXPECT_PROPERTY(effect, SpecularColor, Vector3::One, Teal);
            EXPECT_PROPERTY(effect, SpecularPower, 16.0F, 4.0F);
            EXPECT_PROPERTY(effect, PreferPerPixelLighting, false, true);
        }
        return effect;
    };
    BasicEffect basic = expectShared(BasicEffect(Device));
    EXPECT_PROPERTY(basic, LightingEnabled, false, true);
    EXPECT_PROPERTY(basic, TextureEnabled, false, true);
    SkinnedEffect skinned = expectShared(SkinnedEffect(Device));
    EXPECT_PROPERTY(skinned, WeightsPerVertex, 4, 2);
    AlphaTestEffect tested = expectShared(AlphaTestEffect(Device));
    EXPECT_PROPERTY(tested, AlphaFunction, CompareFunction::Greater, CompareFunction::Less);
    EXPECT_PROPERTY(tested, ReferenceAlpha, 0, 128);
    DualTextureEffect dual = expectShared(DualTextureEffect(Device));
    EXPECT_PROPERTY(dual, Texture2, Texture2D(), Flat);
    EnvironmentMapEffect reflective = expectShared(EnvironmentMapEffect(Device));
    EXPECT_PROPERTY(reflective, EnvironmentMap, TextureCube(), Cube);
    EXPECT_PROPERTY(reflective, EnvironmentMapAmount, 1.0F, 0.5F);
    EXPECT_PROPERTY(reflective, EnvironmentMapSpecular, Vector3::Zero, Teal);
    EXPECT_PROPERTY(reflective, FresnelFactor, 1.0F, 0.0F);
    PbrEffect pbr(Device);
    EXPECT_PROPERTY(pbr, Exposure, 1.0F, 2.0F);
    EXPECT_PROPERTY(pbr, ToneMapping, ToneMapping::Neutral, ToneMapping::Aces);
}

TEST_F(Effects, ALightIsAHandleIntoItsEffect) {
    using Light = DirectionalLight;
    const SkinnedEffect effect(Device);
    const Light light = effect.GetDirectionalLight1();
    EXPECT_TRUE(light == effect.GetDirectionalLight1() && light != effect.GetDirectionalLight2());
    EXPECT_TRUE(effect.GetDirectionalLight0().GetEnabled());
    ExpectProperty(effect, light, "DirLight1Enabled", &Light::GetEnabled, &Light::SetEnabled, false, true);
    ExpectProperty(effect, light, "DirLight1Direction", &Light::GetDirection, &Light::SetDirection, Vector3::Down,
                   Teal);
    ExpectProperty(effect, light, "DirLight1DiffuseColor", &Light::GetDiffuseColor, &Light::SetDiffuseColor,
                   Vector3::One, Teal);
    ExpectProperty(effect, light, "DirLight1SpecularColor", &Light::GetSpecularColor, &Light::SetSpecularColor,
                   Vector3::Zero, Teal);
}

TEST_F(Effects, LightsAndParametersKeepTheirEffectAlive) {
    DirectionalLight light = BasicEffect(Device).GetDirectionalLight0();
    EffectParameter alpha = BasicEffect(Device).GetParameters()["Alpha"];
    light.SetDirection(Teal);
    alpha.SetValue(0.25F);
    EXPECT_EQ(light.GetDirection(), Teal);
    EXPECT_EQ(alpha.GetValueSingle(), 0.25F);
}

TEST_F(Effects, KindsAndInterfacesAreCheckedCasts) {
    const std::array<Effect, 6> effects = {BasicEffect(Device),          SkinnedEffect(Device),
                                           AlphaTestEffect(Device),      DualTextureEffect(Device),
                                           EnvironmentMapEffect(Device), PbrEffect(Device)};
    const auto which = [&effects]<class Kind>(const Kind&) {
        std::string answers;
        for (const Effect& effect : effects) answers += effect.As<Kind>() ? 'y' : 'n';
        return answers;
    };
    EXPECT_EQ(which(IEffectBones()), "yyyyyy");
    EXPECT_EQ(which(IEffectFog()), "yyyyyn");
    EXPECT_EQ(which(IEffectLights()), "yynnyn");
    EXPECT_EQ(which(BasicEffect()), "ynnnnn");
    EXPECT_EQ(which(SkinnedEffect()), "nynnnn");
    EXPECT_EQ(which(AlphaTestEffect()), "nnynnn");
    EXPECT_EQ(which(DualTextureEffect()), "nnnynn");
    EXPECT_EQ(which(EnvironmentMapEffect()), "nnnnyn");
    EXPECT_EQ(GetTypeError([&] { return BasicEffect(effects[1]); }), "SkinnedEffect cannot be used as BasicEffect.");
    EXPECT_THROW(BasicEffect().GetAlpha(), InvalidOperationException);
}

TEST_F(Effects, PropertiesAndParametersRefuseTheSameValues) {
    SkinnedEffect skinned(Device);
    const EffectParameterCollection parameters = skinned.GetParameters();
    const Texture2D foreign(MakeRecordingDevice(), 1, 1);
    EXPECT_THROW(skinned.SetWeightsPerVertex(3), ArgumentOutOfRangeException);
    EXPECT_THROW(parameters["WeightsPerVertex"].SetValue(3), ArgumentOutOfRangeException);
    EXPECT_THROW(skinned.SetTexture(foreign), ArgumentException);
    EXPECT_THROW(parameters["Texture"].SetValue(foreign), ArgumentException);
    EXPECT_THROW(skinned.SetBoneTransforms({}), ArgumentNullException);
    EXPECT_THROW(parameters["Bones"].SetValue(std::span<const Matrix>()), ArgumentNullException);
    EXPECT_THROW(skinned.GetBoneTransforms(0), ArgumentOutOfRangeException);
    EXPECT_THROW(skinned.SetLightingEnabled(false), InvalidOperationException);
    EXPECT_THROW(EnvironmentMapEffect(Device).SetLightingEnabled(false), InvalidOperationException);
    EXPECT_TRUE(skinned.GetWeightsPerVertex() == 4 && !skinned.GetTexture() && skinned.GetLightingEnabled());
    EXPECT_EQ(GetRevision(skinned), 0U);

    EXPECT_THROW(AlphaTestEffect(Device).SetAlphaFunction(static_cast<CompareFunction>(8)),
                 ArgumentOutOfRangeException);
    EXPECT_THROW(AlphaTestEffect(Device).GetParameters()["AlphaFunction"].SetValue(256), ArgumentOutOfRangeException);
    EXPECT_THROW(PbrEffect(Device).GetParameters()["Exposure"].SetValue(-1), ArgumentOutOfRangeException);
    EXPECT_THROW(PbrEffect(Device).GetParameters()["AlphaMode"].SetValue(3), ArgumentOutOfRangeException);
}

TEST_F(Effects, AParameterDescribesItself) {
    const EffectParameterCollection parameters = EnvironmentMapEffect(Device).GetParameters();
    const auto describe = [&parameters](const char* name) {
        const EffectParameter found = parameters[name];
        return std::tuple(found.GetParameterClass(), found.GetParameterType(), found.GetRowCount(),
                          found.GetColumnCount());
    };
    EXPECT_EQ(describe("World"), std::tuple(Class::Matrix, Type::Single, 4, 4));
    EXPECT_EQ(describe("Bones"), std::tuple(Class::Matrix, Type::Single, 4, 3));
    EXPECT_EQ(describe("FogColor"), std::tuple(Class::Vector, Type::Single, 1, 3));
    EXPECT_EQ(describe("FogEnabled"), std::tuple(Class::Scalar, Type::Bool, 1, 1));
    EXPECT_EQ(describe("EnvironmentMap"), std::tuple(Class::Object, Type::TextureCube, 0, 0));
    EXPECT_TRUE(parameters["World"].GetElements().empty());
}

TEST_F(Effects, ParametersAreFoundByExactNameOrBySemanticInAnyCase) {
    const BasicEffect effect(Device);
    const EffectParameterCollection parameters = effect.GetParameters();
    EXPECT_TRUE(parameters.GetParameterBySemantic("dIFFUSE") == effect.GetParameters()["DiffuseColor"]);
    EXPECT_EQ(parameters["DiffuseColor"].GetSemantic(), "Diffuse");
    EXPECT_FALSE(parameters.GetParameterBySemantic("Diffus"));
    EXPECT_THROW(parameters.GetParameterBySemantic(""), ArgumentNullException);
    EXPECT_THROW(parameters["diffusecolor"], KeyNotFoundException);
    EXPECT_FALSE(parameters.Find("Texture2"));
}

TEST_F(Effects, AWrongTypeIsAnErrorThatNamesTheParameter) {
    const EffectParameterCollection parameters = BasicEffect(Device).GetParameters();
    EXPECT_EQ(GetTypeError([&] { parameters["FogColor"].SetValue(Vector4()); }),
              "The parameter \"FogColor\" of BasicEffect has the type Vector3, not Vector4.");
    EXPECT_EQ(GetTypeError([&] { parameters["Bones"].GetValueMatrix(); }),
              "The parameter \"Bones\" of BasicEffect has the type Matrix[], not Matrix.");
    EXPECT_EQ(GetTypeError([&] { parameters["Texture"].SetValue(Cube); }),
              "The parameter \"Texture\" of BasicEffect has the type Texture2D, not TextureCube.");
    EXPECT_THROW(parameters["Alpha"].SetValue(true), InvalidOperationException);
    EXPECT_THROW(parameters["Alpha"].SetValue(Texture()), InvalidOperationException);
    EXPECT_THROW(parameters["Alpha"].GetValueInt32(), InvalidOperationException);
    EXPECT_THROW(parameters["Texture"].GetValueTexture3D(), InvalidOperationException);
    EXPECT_THROW(parameters["FogEnabled"].SetValue(std::array{1.0F}), InvalidOperationException);
    EXPECT_THROW(parameters["FogColor"].SetValue(std::array{1.0F, 2.0F}), InvalidOperationException);
    EXPECT_THROW(parameters["FogColor"].SetValue(std::array{Teal, Teal}), InvalidOperationException);
    EXPECT_THROW(parameters["FogColor"].GetValueSingleArray(4), ArgumentOutOfRangeException);
    EXPECT_EQ(parameters["FogColor"].GetValueVector3(), Vector3::Zero);
}

TEST_F(Effects, ValuesConvertBetweenTheirSpellings) {
    const PbrEffect effect(Device);
    const EffectParameterCollection parameters = effect.GetParameters();
    parameters["Roughness"].SetValue(0);
    parameters["BaseColor"].SetValue(Quaternion(1, 2, 3, 4));
    parameters["Emissive"].SetValue(std::array{5.0F, 6.0F, 7.0F});
    parameters["DoubleSided"].SetValue(std::array{true});
    parameters["AlphaMode"].SetValue(static_cast<int>(AlphaMode::Mask));
    parameters["NormalMap"].SetValue(Flat);
    parameters["View"].SetValueTranspose(Matrix::CreateTranslation(8, 0, 0));

    const PbrMaterial material = effect.GetMaterial();
    EXPECT_EQ(material.Roughness, 0);
    EXPECT_EQ(material.BaseColor, Vector4(1, 2, 3, 4));
    EXPECT_EQ(material.Emissive, Vector3(5, 6, 7));
    EXPECT_TRUE(material.DoubleSided && parameters["DoubleSided"].GetValueBoolean());
    EXPECT_TRUE(material.AlphaMode == AlphaMode::Mask && parameters["AlphaMode"].GetValueInt32() == 1);
    EXPECT_TRUE(effect.GetMap(PbrMap::Normal).Texture == Flat && parameters["NormalMap"].GetValueTexture2D() == Flat);
    EXPECT_EQ(effect.GetView().M14, 8);
    EXPECT_EQ(parameters["View"].GetValueMatrixTranspose().M41, 8);
    EXPECT_EQ(parameters["BaseColor"].GetValueQuaternion(), Quaternion(1, 2, 3, 4));
    EXPECT_EQ(parameters["BaseColor"].GetValueSingleArray(3), (std::vector<float>{1, 2, 3}));
}

TEST_F(Effects, BonesIsThePaletteAndLikeTheTransformsLeavesScenesAlone) {
    BasicEffect effect(Device);
    EffectParameter bones = effect.GetParameters()["Bones"];
    const Matrix moved = Matrix::CreateTranslation(1, 2, 3);
    bones.SetValue(std::vector(100, Matrix::Identity));
    ASSERT_EQ(bones.GetElements().size(), 100U);
    EffectParameter last = bones.GetElements()[99];
    last.SetValue(moved);
    EXPECT_EQ(last.GetName(), "Bones[99]");
    EXPECT_EQ(effect.GetBoneTransforms().at(99), moved);

    bones.SetValue(std::vector<float>{1, 0, 0, 0, 1, 0, 0, 0, 1, 1, 2, 3});
    EXPECT_EQ(effect.GetBoneTransforms(2), (std::vector{moved, Matrix::Identity}));
    EXPECT_EQ(bones.GetValueMatrixTransposeArray(1).at(0).M24, 2);
    EXPECT_EQ(bones.GetValueSingleArray(12).at(11), 3);
    EXPECT_THROW(bones.GetValueMatrixArray(2), ArgumentOutOfRangeException);
    EXPECT_EQ(last.GetValueMatrix(), Matrix::Identity);

    for (const char* name : {"World", "View", "Projection"}) effect.GetParameters()[name].SetValue(moved);
    EXPECT_TRUE(effect.GetWorld() == moved && effect.GetView() == moved && effect.GetProjection() == moved);
    EXPECT_EQ(GetRevision(effect), 0U);
}

TEST_F(Effects, ACloneHasTheSameValuesButItsOwnParametersAndLights) {
    SkinnedEffect original(Device);
    original.EnableDefaultLighting();
    original.GetParameters()["Texture"].SetValue(Flat);
    original.SetWorld(Matrix::CreateScale(2));
    original.SetBoneTransforms(std::array{Matrix::CreateScale(3)});
    const std::uint64_t revision = GetRevision(original);
    EXPECT_EQ(revision, 2U);

    const SkinnedEffect clone = original.Clone();
    EXPECT_TRUE(clone.GetTexture() == Flat && clone.GetDirectionalLight2().GetEnabled());
    EXPECT_EQ(clone.GetWorld(), Matrix::CreateScale(2));
    EXPECT_EQ(clone.GetBoneTransforms(), original.GetBoneTransforms());
    clone.GetDirectionalLight2().SetEnabled(false);
    clone.GetParameters()["Alpha"].SetValue(0.5F);
    EXPECT_TRUE(!clone.GetParameters()["DirLight2Enabled"].GetValueBoolean() && clone.GetAlpha() == 0.5F);
    EXPECT_TRUE(original.GetDirectionalLight2().GetEnabled() && original.GetAlpha() == 1);
    EXPECT_EQ(GetRevision(original), revision);
}

}  // namespace
}  // namespace maquette::test
