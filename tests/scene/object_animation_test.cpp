#include <gtest/gtest.h>

#include "maquette/scene/scene.hpp"
#include "scene/placing.hpp"
#include "support/allocation_counter.hpp"
#include "support/gpu.hpp"
#include "support/models.hpp"

namespace maquette::test {
namespace {

class ObjectAnimation : public testing::Test {
protected:
    SceneStatistics RunFrame(float seconds) {
        Stage.Update(seconds);
        Device.Clear(Color::Black);
        Stage.Draw(Matrix::Identity, Matrix::Identity);
        Device.Present();
        return Stage.GetStatistics();
    }

    GraphicsDevice Device = MakeRecordingDevice();
    Model Puppet{Device, MakePuppet()};
    Scene Stage{Device, {Executor::Serial()}};
};

TEST_F(ObjectAnimation, WhatIsOutOfViewKeepsTimeAndIsPosedOnlyWhenRead) {
    Stage.Spawn(Puppet).Play("Slide");
    Object away = Stage.Spawn(Puppet, At(0, 50));
    away.Play("Slide");
    EXPECT_EQ(RunFrame(0.25F).PosedObjects, 1);
    EXPECT_EQ(RunFrame(0.25F).PosedObjects, 1);
    EXPECT_EQ(away.GetTime(), 0.5F);
    EXPECT_EQ(away.GetBone("Joint").GetWorld(), At(0.5F, 50));
    EXPECT_EQ(away.GetBone("Joint").GetTransform(), At(0.5F, 0));
    EXPECT_EQ(RunFrame(0).PosedObjects, 1);
    EXPECT_EQ(RunFrame(0).PosedObjects, 0);
}

TEST_F(ObjectAnimation, AnOverriddenBoneCarriesItsMeshIntoView) {
    const Object puppet = Stage.Spawn(Puppet, At(0, 50));
    ObjectBone joint = puppet.GetBone("Joint");
    EXPECT_EQ(joint.GetName(), "Joint");
    EXPECT_EQ(joint.GetParent(), puppet.GetBone(0));
    EXPECT_FALSE(puppet.GetBone(0).GetParent());
    joint.SetTransform(At(0, -50));
    EXPECT_EQ(RunFrame(0).VisibleObjects, 1);

    puppet.GetAnimator()->Play("Slide", {.StartTime = 0.5F});
    EXPECT_EQ(joint.GetWorld(), Matrix::Identity);
    joint.SetOffset(At(0, 1));
    EXPECT_EQ(joint.GetWorld(), At(0.5F, 51));
    joint.ResetTransform();
    EXPECT_EQ(joint.GetWorld(), At(0.5F, 50));
    EXPECT_EQ(RunFrame(0).VisibleObjects, 0);
}

TEST_F(ObjectAnimation, ACallWhoseArgumentReadsThePoseStillTakesEffect) {
    const Object puppet = Stage.Spawn(Puppet);
    const ObjectAnimator animator = puppet.GetAnimator();
    animator->SetBoneTransform(1, puppet.GetBone(1).GetTransform() * At(3, 0));
    EXPECT_EQ(puppet.GetBone(1).GetWorld(), At(3, 0));
}

TEST_F(ObjectAnimation, EventsComeWithTheirObjectsEvenOutOfView) {
    Puppet.SetEvents("Slide", {{"Step", 0.5F}});
    Object slow = Stage.Spawn(Puppet, At(0, 50));
    Object fast = Stage.Spawn(Puppet, At(0, 60));
    slow.Play("Slide");
    fast.Play("Slide", {.Speed = 4});
    EXPECT_EQ(RunFrame(0.4F).PosedObjects, 0);
    ASSERT_EQ(Stage.GetEvents().size(), 2);
    for (const ObjectEvent& fired : Stage.GetEvents()) {
        EXPECT_EQ(fired.Object, fast);
        EXPECT_EQ(fired.Event.Name, "Step");
    }
    Stage.Remove(fast);
    Stage.Update(0.2F);
    ASSERT_EQ(Stage.GetEvents().size(), 1);
    EXPECT_EQ(Stage.GetEvents()[0].Object, slow);
    Stage.Update(0.2F);
    EXPECT_TRUE(Stage.GetEvents().empty());
}

TEST_F(ObjectAnimation, RootMotionMovesTheObjectAndItsChildren) {
    Object walker = Stage.Spawn(Puppet, Matrix::CreateScale(2) * At(-20, 0));
    Object hat = Stage.Spawn(Puppet, At(0, 0.25F));
    hat.SetParent(walker);
    walker.GetAnimator()->EnableRootMotion("Joint");
    walker.Play("Slide");
    EXPECT_EQ(RunFrame(4.5F).VisibleObjects, 0);
    EXPECT_EQ(RunFrame(5.5F).VisibleObjects, 2);
    EXPECT_LT(walker.GetPosition().Length(), 1e-4F);
    EXPECT_LT(Vector3::Distance(hat.GetPosition(), {0, 0.5F, 0}), 1e-4F);
}

TEST_F(ObjectAnimation, AFrameOfBlendsEventsAndAttachmentsAllocatesNothing) {
    Puppet.SetEvents("Slide", {{"A name that is too long for a short string", 0.5F}});
    Stage.AddLight({.CastsShadows = true});
    std::vector<Object> puppets;
    for (int copy = 0; copy < 50; ++copy) {
        puppets.emplace_back(Stage.Spawn(Puppet)).GetAnimator()->PlayBlend({{"Slide"}, {"Rise"}});
        Stage.Spawn(Puppet).SetParent(puppets.back().GetBone(1));
    }
    const auto run = [&] {
        for (int frame = 0; frame < 10; ++frame) {
            for (Object& puppet : puppets) {
                puppet.GetAnimator()->SetBlendWeights({1, static_cast<float>(frame) / 20});
                puppet.GetBone(0).SetOffset(At(0, static_cast<float>(frame) / 20));
                puppet.SetPosition({-0.5F, 0, 0});
            }
            RunFrame(0.2F);
        }
    };
    run();
    const std::size_t before = CountAllocations();
    run();
    EXPECT_EQ(CountAllocations(), before);
}

}  // namespace
}  // namespace maquette::test
