#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <array>
#include <cmath>
#include <unordered_set>

#include "effects/effect_state.hpp"
#include "maquette/scene/scene.hpp"
#include "support/gpu.hpp"
#include "support/models.hpp"

namespace maquette::test {
namespace {

/// An effect with two passes and no matrices, which borrows its shaders from a PbrEffect.
class TwoPassState final : public detail::EffectState {
public:
    explicit TwoPassState(const GraphicsDevice& device) : EffectState(device, "TwoPass"), shaders_(device) {
        Techniques[0].Passes.push_back(Techniques[0].Passes[0]);
    }

    std::shared_ptr<EffectState> Clone() const override { return std::make_shared<TwoPassState>(*this); }

private:
    void Describe(const detail::PassState& pass, const detail::DrawContext& /*context*/,
                  detail::AppliedPass& applied) const override {
        shaders_.GetCurrentTechnique().GetPasses()[0].Apply();
        if (&pass != Techniques[0].Passes.data()) applied.Options.Blend = BlendState::Additive;
    }

    PbrEffect shaders_;
};

Effect MakeTwoPassEffect(const GraphicsDevice& device) {
    return detail::Access::Wrap<Effect>(std::make_shared<TwoPassState>(device));
}

/// The puppet, with a green square on a bone "Prop" below its joint, and a camera there.
ModelData MakePuppetWithProp() {
    ModelData data = MakePuppet();
    const int prop = AddBone(data, "Prop", 1, {0.5F, 0.5F, 0});
    AddSquare(data, Green, 0.25F, prop);
    data.Cameras.push_back({.Name = "Eye", .Bone = prop, .FieldOfView = 1, .NearPlane = 0.5F});
    return data;
}

class Contract : public testing::Test {
protected:
    ModelMeshPart GetPart(int mesh) const { return Puppet.GetMeshes()[mesh].GetMeshParts()[0]; }

    GraphicsDevice Device = MakeRecordingDevice();
    Model Puppet{Device, MakePuppetWithProp()};
};

TEST_F(Contract, DrawGivesEachEffectItsBoneTimesWorldViewAndProjection) {
    const Matrix world = Matrix::CreateScale(2);
    const Matrix view = Matrix::CreateRotationX(1);
    const Matrix projection = Matrix::CreateOrthographic(1, 2, 3, 4);
    Puppet.GetBones()["Joint"].SetTransform(Matrix::CreateTranslation(0, 0, 1));
    Puppet.Draw(world, view, projection);
    EXPECT_EQ(GetEffect(Puppet, 0).GetWorld(), world);
    EXPECT_EQ(GetEffect(Puppet, 1).GetWorld(), Matrix::CreateTranslation(0.5F, 0.5F, 1) * world);
    EXPECT_EQ(GetEffect(Puppet, 1).GetView(), view);
    EXPECT_EQ(GetEffect(Puppet, 1).GetProjection(), projection);
}

TEST_F(Contract, DrawThrowsAtAnEffectWithoutMatricesAndDrawsNothing) {
    GetPart(1).SetEffect(MakeTwoPassEffect(Device));
    EXPECT_THROW(DrawFlat(Puppet), InvalidOperationException);
    EXPECT_THROW(IEffectMatrices{GetPart(1).GetEffect()}, InvalidOperationException);
    EXPECT_THROW(Scene(Device).Spawn(Puppet), InvalidOperationException);
    EXPECT_TRUE(GetDraws(Device).empty());
}

TEST_F(Contract, DrawDoesNotAnimateButASkinCanBeToldToFollowTheBones) {
    const Matrix moved = Matrix::CreateTranslation(0, 0, 1);
    Puppet.GetBones()["Joint"].SetTransform(moved);
    Puppet.GetRoot().SetTransform(Matrix::CreateScale(2));
    DrawFlat(Puppet);
    EXPECT_EQ(GetEffect(Puppet).GetBoneTransforms(), std::vector(2, Matrix::Identity));
    Puppet.GetSkins()[0].UpdatePalette();
    // The root is in the effect's World, so it must not be in the palette too.
    EXPECT_EQ(GetEffect(Puppet).GetBoneTransforms(), (std::vector{Matrix::Identity, moved}));
}

TEST_F(Contract, OneEffectCanServeSkinnedAndRigidParts) {
    const PbrEffect shared(Device);
    GetPart(0).SetEffect(shared);
    GetPart(1).SetEffect(shared);
    Puppet.GetSkins()[0].UpdatePalette();
    DrawFlat(Puppet);
    EXPECT_EQ(GetDraws(Device).size(), 2);
    EXPECT_TRUE(shared.GetBoneTransforms().empty());
}

TEST_F(Contract, HandlesAreKeysByIdentity) {
    const std::unordered_set<Effect> effects{GetEffect(Puppet, 0), GetEffect(Puppet, 1), GetPart(0).GetEffect()};
    EXPECT_EQ(effects.size(), 2);
    EXPECT_EQ(std::hash<ModelBone>()(Puppet.GetRoot()), Puppet.GetBones()[0].GetHashCode());
    EXPECT_EQ(Puppet.GetBones().IndexOf(Puppet.GetBones()["Prop"]), 2);
}

TEST_F(Contract, MeshDrawSkipsAPartWithNoEffectOrNoPrimitives) {
    GetPart(0).SetEffect({});
    GetPart(1).SetPrimitiveCount(0);
    for (const ModelMesh& mesh : Puppet.GetMeshes()) mesh.Draw();
    DrawFlat(Puppet);
    EXPECT_TRUE(GetDraws(Device).empty());
}

TEST_F(Contract, MeshDrawDrawsOnceAPassInThePartsOwnTopology) {
    GetPart(1).SetEffect(MakeTwoPassEffect(Device));
    GetPart(1).SetPrimitiveType(PrimitiveType::LineStrip);
    Puppet.GetMeshes()[1].Draw();
    const std::vector<RecordedCommand> draws = GetDraws(Device);
    ASSERT_EQ(draws.size(), 2);
    EXPECT_EQ(draws[0].BlendState, BlendState::Opaque);
    EXPECT_EQ(draws[1].BlendState, BlendState::Additive);
    EXPECT_EQ(draws[1].PrimitiveType, PrimitiveType::LineStrip);
    EXPECT_EQ(draws[1].ElementCount, 3);
}

TEST_F(Contract, TheBoneCopiesThrowOnAShortSpan) {
    std::array<Matrix, 2> two{};
    EXPECT_THROW(Puppet.CopyAbsoluteBoneTransformsTo(two), ArgumentOutOfRangeException);
    EXPECT_THROW(Puppet.CopyBoneTransformsTo(two), ArgumentOutOfRangeException);
    EXPECT_THROW(Puppet.CopyBoneTransformsFrom(two), ArgumentOutOfRangeException);
    EXPECT_EQ(two[0], Matrix());
    EXPECT_EQ(Puppet.GetRoot().GetTransform(), Matrix::Identity);
}

TEST_F(Contract, TheBoneCopiesLeaveTheRestOfALongerSpan) {
    const std::array local = {Matrix::CreateScale(2), Matrix::CreateScale(3), Matrix::CreateScale(5),
                              Matrix::CreateScale(7)};
    Puppet.CopyBoneTransformsFrom(local);
    std::array<Matrix, 4> copied{};
    Puppet.CopyBoneTransformsTo(copied);
    EXPECT_EQ(copied, (std::array{local[0], local[1], local[2], Matrix()}));
    Puppet.CopyAbsoluteBoneTransformsTo(copied);
    EXPECT_EQ(copied, (std::array{local[0], Matrix::CreateScale(6), Matrix::CreateScale(30), Matrix()}));
}

TEST_F(Contract, CopiesShareOneGraphButEachHasItsOwnTag) {
    Model copy = Puppet;
    copy.SetTag(7);
    copy.GetRoot().SetTransform(Matrix::CreateScale(2));
    copy.GetMeshes()[0].SetTag(std::string("mesh"));
    copy.GetMeshes()[0].GetMeshParts()[0].SetTag(2.5F);

    EXPECT_EQ(copy, Puppet);
    EXPECT_EQ(Puppet.GetRoot().GetTransform(), Matrix::CreateScale(2));
    EXPECT_EQ(std::any_cast<std::string>(Puppet.GetMeshes()[0].GetTag()), "mesh");
    EXPECT_EQ(std::any_cast<float>(GetPart(0).GetTag()), 2.5F);
    EXPECT_EQ(std::any_cast<int>(copy.GetTag()), 7);
    EXPECT_EQ(std::any_cast<ModelSkin>(Puppet.GetTag()), Puppet.GetSkins()[0]);
}

TEST_F(Contract, WithoutASkinTheTagIsTheClipsOrNothing) {
    ModelData data = MakePuppet();
    data.Skins.clear();
    data.Meshes[0].Skin = -1;
    const Model rigid(Device, data);
    EXPECT_EQ(std::any_cast<std::shared_ptr<const AnimationSet>>(rigid.GetTag()), rigid.GetAnimations());
    EXPECT_FALSE(Model(Device, MakeSquareModel()).GetTag().has_value());
}

TEST_F(Contract, ACloneHasSeparateBonesAndEffectsOverTheSameBuffers) {
    GetPart(1).SetEffect(GetEffect(Puppet, 0));
    const Model clone = Puppet.Clone();
    clone.GetBones()["Prop"].SetTransform(Matrix::Identity);
    GetEffect(clone).SetMaterial({.BaseColor = Blue});

    EXPECT_EQ(Puppet.GetBones()["Prop"].GetTransform(), Matrix::CreateTranslation(0.5F, 0.5F, 0));
    EXPECT_EQ(GetEffect(Puppet).GetMaterial().BaseColor, Red);
    EXPECT_EQ(GetEffect(clone, 0), GetEffect(clone, 1));
    EXPECT_EQ(clone.GetMeshes()[0].GetEffects()[0], GetEffect(clone));
    EXPECT_EQ(clone.GetMeshes()[0].GetMeshParts()[0].GetGeometry(), GetPart(0).GetGeometry());
    EXPECT_EQ(clone.GetMeshes()[1].GetParentBone(), clone.GetRoot().GetChildren()[0].GetChildren()[0]);
    EXPECT_EQ(clone.GetCameras()[0].GetBone().GetParent(), clone.GetSkins()[0].GetJoints()[1]);
    EXPECT_EQ(std::any_cast<ModelSkin>(clone.GetTag()).GetMeshes()[0], clone.GetMeshes()[0]);
}

TEST_F(Contract, EachSkinKnowsItsJointsAndMeshes) {
    ModelData data = MakePuppetWithProp();
    data.Skins.push_back({"Other", {1, 2}, std::vector(2, Matrix::Identity)});
    data.Meshes.push_back(data.Meshes[0]);
    data.Meshes[2].Skin = 1;
    const Model model(Device, data);
    const ModelSkin other = model.GetSkins()["Other"];
    EXPECT_EQ(other.GetJoints()[1].GetName(), "Prop");
    ASSERT_EQ(other.GetMeshes().size(), 1);
    EXPECT_EQ(other.GetMeshes()[0], model.GetMeshes()[2]);
    EXPECT_EQ(GetEffect(model, 0).GetBoneTransforms()[1], Matrix::Identity);
    EXPECT_EQ(GetEffect(model, 2).GetBoneTransforms()[1], Matrix::CreateTranslation(0.5F, 0.5F, 0));
}

TEST_F(Contract, ACameraFollowsItsLiveBone) {
    const ModelCamera camera = Puppet.GetCameras()["Eye"];
    EXPECT_EQ(camera.GetView(), Matrix::CreateTranslation(-0.5F, -0.5F, 0));
    Puppet.GetBones()["Joint"].SetTransform(Matrix::CreateScale(4));
    EXPECT_EQ(camera.GetView(Matrix::CreateTranslation(0, 0, 3)), Matrix::CreateTranslation(-2, -2, -3));
    EXPECT_EQ(camera.GetProjection(2), camera.GetData().GetProjection(2));
}

TEST_F(Contract, TheSphereFollowsBonesPalettesAndMorphWeights) {
    const auto holds = [this](const Vector3& point) {
        return Puppet.GetBoundingSphere().value().Contains(point) == ContainmentType::Contains;
    };
    EXPECT_LT(Puppet.GetBoundingSphere().value().Radius, 0.75F);
    Puppet.GetMeshes()[0].SetMorphWeights(std::array{-10.0F});
    EXPECT_TRUE(holds({0, -5.25F, 0.5F}));
    Puppet.GetBones()["Prop"].SetTransform(Matrix::CreateTranslation(50, 0, 0));
    EXPECT_TRUE(holds({50.25F, 0, 0.5F}));
    EXPECT_FALSE(holds({0, 0, -200}));
    GetEffect(Puppet).SetBoneTransforms(std::array{Matrix::Identity, Matrix::CreateTranslation(0, 0, -200)});
    EXPECT_TRUE(holds({0, -5, -199.5F}));
    GetEffect(Puppet).SetBoneTransforms(std::array{Matrix::CreateTranslation(100, 0, 0)});
    EXPECT_TRUE(holds({-0.25F, -5, 0.5F}));
    EXPECT_FALSE(Model(Device, MakeEmptyModel()).GetBoundingSphere());
}

TEST_F(Contract, TheSphereStaysConservativeUnderShear) {
    const auto any = [] { return static_cast<float>(*rc::gen::resize(100, rc::gen::inRange(-300, 301))) / 100; };
    const auto anyVector = [&any] { return Vector3{any(), any(), any()}; };
    EXPECT_TRUE(rc::check([&] {
        for (ModelBone bone : Puppet.GetBones()) {
            bone.SetTransform({{anyVector(), 0}, {anyVector(), 0}, {anyVector(), 0}, {anyVector(), 1}});
        }
        const Matrix joint = Puppet.GetBones()[1].GetTransform();
        GetEffect(Puppet).SetBoneTransforms(std::array{Matrix::Identity, joint});
        std::array<Matrix, 3> absolute;
        Puppet.CopyAbsoluteBoneTransformsTo(absolute);
        const BoundingSphere whole = Puppet.GetBoundingSphere().value();

        for (const ModelMesh& mesh : Puppet.GetMeshes()) {
            const BoundingSphere own = mesh.GetBoundingSphere();
            const Matrix placement = mesh == Puppet.GetMeshes()[0] ? joint * absolute[0] : absolute[2];
            for (int sample = 0; sample < 30; ++sample) {
                const Vector3 onSurface = own.Center + Vector3::Normalize(anyVector() + Vector3(1e-3F)) * own.Radius;
                RC_ASSERT(Vector3::Distance(Vector3::Transform(onSurface, placement), whole.Center) <=
                          whole.Radius * 1.0001F);
            }
        }
    }));
}

TEST(ContractPicture, TheHandWrittenLoopGivesThePictureOfDraw) {
    GraphicsDevice device = MakeValidatedDevice();
    const Model model = BuildPlain(device, MakePuppetWithProp());
    model.GetBones()["Joint"].SetTransform(Matrix::CreateScale(-1, 1, 1));
    const Matrix world = Matrix::CreateRotationZ(0.3F);
    device.Clear(Color::Black);
    std::array<Matrix, 3> absolute;
    model.CopyAbsoluteBoneTransformsTo(absolute);
    for (const ModelMesh& mesh : model.GetMeshes()) {
        for (IEffectMatrices effect : mesh.GetEffects()) {
            effect.SetWorld(absolute.at(static_cast<std::size_t>(mesh.GetParentBone().GetIndex())) * world);
        }
        mesh.Draw();
    }
    const Picture byHand(device);
    EXPECT_EQ(byHand.AtClip(-0.6F, 0.3F), Color::Lime);
    device.Clear(Color::Black);
    DrawFlat(model, world);
    EXPECT_EQ(Picture(device).DistanceTo(byHand), 0);
}

TEST(ContractPicture, APartsSamplerWinsForThatPartAlone) {
    GraphicsDevice device = MakeValidatedDevice();
    ModelData data = MakeEmptyModel();
    AddSquare(data, White, 0.25F, AddBone(data, "Left", 0, {-0.5F, 0, 0}));
    AddConstant(data.VertexSets[0], VertexElementUsage::TextureCoordinate, VertexElementFormat::Vector2,
                Vector2(1.25F, 0), 1);
    data.Meshes.push_back(data.Meshes[0]);
    data.Meshes[1].Bone = 0;
    const Model model = BuildPlain(device, data);
    GetEffect(model).SetMap(PbrMap::BaseColor,
                            {Texture2D(device, {2, 1, {Color::Red, Color::Blue}}), SamplerState::PointClamp, 1});
    ModelMeshPart left = model.GetMeshes()[0].GetMeshParts()[0];
    left.SetSamplerState(0, SamplerState::PointWrap);
    EXPECT_EQ(left.GetSamplerState(0), SamplerState::PointWrap);

    DrawFlat(model);
    const Picture direct(device);
    EXPECT_EQ(direct.AtClip(-0.5F, 0), Color::Red);
    EXPECT_EQ(direct.Center(), Color::Blue);
    Scene scene(device);
    scene.Spawn(model);
    device.Clear(Color::Transparent);
    scene.Draw(Matrix::Identity, Matrix::Identity);
    EXPECT_EQ(Picture(device).DistanceTo(direct), 0);

    left.SetSamplerState(0, std::nullopt);
    EXPECT_EQ(left.GetSamplerState(0), SamplerState::PointClamp);
    EXPECT_EQ(left.GetSamplerState(17), SamplerState::LinearWrap);
    EXPECT_THROW(left.SetSamplerState(18, SamplerState::PointWrap), ArgumentOutOfRangeException);
}

}  // namespace
}  // namespace maquette::test
