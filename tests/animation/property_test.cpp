#include <gtest/gtest.h>

#include <cmath>
#include <memory>
#include <vector>

#include "maquette/animation/animator.hpp"
#include "maquette/asset/model_data.hpp"
#include "maquette/core/exception.hpp"

namespace maquette::test {
namespace {

/// Keys at 0 and 1 seconds.
ChannelData MakeRamp(ChannelKind kind, std::vector<float> values, Interpolation interpolation = Interpolation::Linear) {
    return {kind, interpolation, 0, std::vector<float>{0, 1}, std::move(values)};
}

/// Halfway, it is `swing` away from `value`, which both keys have.
ChannelData MakeSwing(ChannelKind kind, float value, float swing) {
    return MakeRamp(kind, {0, value, swing * 4, swing * -4, value, 0}, Interpolation::CubicSpline);
}

class PropertyTest : public testing::Test {
protected:
    PropertyTest() {
        Data.Meshes.push_back({.MorphWeights = {0.25F}});
        Data.Materials.resize(2);
        Data.Lights.push_back({.Light = {.Kind = LightKind::Spot}});
        Data.Cameras.push_back({.FieldOfView = 1, .NearPlane = 1});
    }

    /// Poses by these channels at a time, with this share of a fade from rest.
    void Show(std::vector<ChannelData> channels, float seconds, float share = 1) {
        Data.Clips = {{"Clip", 1, std::move(channels)}};
        Animations = std::make_shared<const AnimationSet>(Data);
        Animator animator(Animations);
        animator.Play(0, {.FadeIn = 1, .Speed = 0, .StartTime = seconds, .Loop = false});
        animator.Advance(share);
        Values.resize(GetProperties().GetValueCount());
        PoseScratch scratch;
        AffineMatrix root;
        animator.Evaluate(scratch, {&root, 1}, {&Weight, 1}, Values);
    }

    const AnimatedProperties& GetProperties() const { return Animations->GetSkeleton().GetProperties(); }

    template <class Owner>
    Owner Applied(Owner owner, int index = 0) const {
        GetProperties().Apply(Values, index, owner);
        return owner;
    }

    ModelData Data{.Bones = {{"Root"}}};
    std::shared_ptr<const AnimationSet> Animations;
    std::vector<float> Values;
    float Weight = 0;
};

TEST_F(PropertyTest, OnlyWhatAClipAnimatesHasValues) {
    Show({MakeRamp(ChannelKind::MorphWeights, {0, 1})}, 0.5F);
    EXPECT_TRUE(Values.empty());

    Show({MakeRamp(ChannelKind::Emissive, {0, 0, 0, 1, 2, 3}), MakeRamp(ChannelKind::MorphWeights, {0, 1})}, 0.5F);
    EXPECT_EQ(Values, (std::vector<float>{0.5F, 1, 1.5F, 1}));
    EXPECT_EQ(Weight, 0.5F);
    EXPECT_EQ(Applied(PbrMaterial{.Metallic = 0.25F}), (PbrMaterial{.Metallic = 0.25F, .Emissive = {0.5F, 1, 1.5F}}));
    EXPECT_EQ(Applied(PbrMaterial(), 1), PbrMaterial());
}

TEST_F(PropertyTest, AFadeStartsFromTheValueThatItIsAppliedTo) {
    for (const float share : {0.0F, 0.25F, 1.0F}) {
        Show({MakeRamp(ChannelKind::Roughness, {1, 1})}, 0, share);
        EXPECT_FLOAT_EQ(Applied(PbrMaterial{.Roughness = 0.5F}).Roughness, 0.5F + share / 2);
        EXPECT_EQ(Weight, 0.25F);
    }
}

TEST_F(PropertyTest, ChannelsThatShareKeysMoveTheirOwnMaps) {
    const ChannelData color = MakeRamp(ChannelKind::MapOffset, {0, 0, 2, 4});
    ChannelData normal = color;
    normal.Map = PbrMap::Normal;
    Show({color, normal}, 0.5F);
    for (const PbrMap map : {PbrMap::BaseColor, PbrMap::Normal, PbrMap::Emissive}) {
        TextureTransform transform;
        GetProperties().Apply(Values, 0, map, transform);
        EXPECT_EQ(transform.Offset, map == PbrMap::Emissive ? Vector2() : Vector2(1, 2));
    }
    EXPECT_THROW(Show({color, color}, 0), ArgumentException);
}

TEST_F(PropertyTest, WhatHasNoLimitFadesInFromAfar) {
    const std::vector channels = {
        MakeRamp(ChannelKind::LightRange, {4, 4}), MakeRamp(ChannelKind::CameraFarPlane, {8, 8}),
        MakeRamp(ChannelKind::AttenuationDistance, {1, 1}), MakeRamp(ChannelKind::CameraAspectRatio, {2, 2})};
    Show(channels, 0, 0);
    EXPECT_TRUE(std::isinf(Applied(Light()).Range));
    EXPECT_FALSE(Applied(Data.Cameras[0]).FarPlane);
    EXPECT_FALSE(Applied(Data.Cameras[0]).AspectRatio);
    for (const float share : {0.25F, 1.0F}) {
        Show(channels, 0, share);
        EXPECT_EQ(Applied(Light()).Range, 4 / share);
        EXPECT_EQ(Applied(PbrMaterial()).AttenuationDistance, 1 / share);
        EXPECT_EQ(Applied(Data.Cameras[0]).FarPlane, 8 / share);
        EXPECT_EQ(Applied(Data.Cameras[0]).AspectRatio, 2);
    }
}

TEST_F(PropertyTest, ASplineThatOvershootsLeavesEverythingValid) {
    using enum ChannelKind;
    Data.Meshes.clear();
    for (const float swing : {-100.0F, 100.0F}) {
        Show({MakeSwing(LightIntensity, 1, swing), MakeSwing(LightRange, 1, swing),
              MakeSwing(LightInnerConeAngle, 0.2F, swing), MakeSwing(LightOuterConeAngle, 0.5F, -swing),
              MakeSwing(CameraFieldOfView, 1, swing), MakeSwing(CameraNearPlane, 1, swing),
              MakeSwing(CameraFarPlane, 2, -swing), MakeSwing(Ior, 1.5F, swing),
              MakeSwing(AttenuationDistance, 1, swing)},
             0.5F);
        ModelData posed{.Bones = Data.Bones};
        posed.Lights.push_back({.Light = Applied(Data.Lights[0].Light)});
        posed.Cameras.push_back(Applied(Data.Cameras[0]));
        posed.Materials.push_back({.Pbr = Applied(PbrMaterial())});
        EXPECT_NO_THROW(posed.Validate());
        EXPECT_EQ(posed.Lights[0].Light.Intensity, swing < 0 ? 0 : 101);
    }
}

TEST_F(PropertyTest, VisibilityChangesHalfwayThroughAFade) {
    const ChannelData blink = MakeRamp(ChannelKind::Visibility, {255, 0}, Interpolation::Step);
    for (const float share : {0.4F, 0.6F}) {
        Show({blink}, 0.9F, share);
        EXPECT_EQ(GetProperties().IsVisible(Values, 0, false), share > 0.5F);
        Show({blink}, 1, share);
        EXPECT_EQ(GetProperties().IsVisible(Values, 0, true), share < 0.5F);
    }
}

TEST_F(PropertyTest, ValuesAndChannelsOfAnotherModelAreRefused) {
    Show({MakeRamp(ChannelKind::Roughness, {0, 1})}, 0);
    const Skeleton& skeleton = Animations->GetSkeleton();
    EXPECT_THROW(AnimationClip({"Other", 1, {MakeRamp(ChannelKind::Metallic, {0, 1})}}, skeleton), ArgumentException);
    Values.pop_back();
    EXPECT_THROW(Applied(PbrMaterial()), ArgumentException);
    PoseScratch scratch;
    AffineMatrix root;
    EXPECT_THROW(Animator(Animations).Evaluate(scratch, {&root, 1}, {&Weight, 1}, Values), ArgumentException);
    Data.Clips.clear();
    EXPECT_THROW(Pose(skeleton).Blend(Pose(Skeleton(Data)), 0.5F), ArgumentException);
}

}  // namespace
}  // namespace maquette::test
