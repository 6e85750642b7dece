#include <gtest/gtest.h>

#include "animation/rigs.hpp"
#include "maquette/model/skinned_model.hpp"
#include "maquette/scene/scene.hpp"
#include "support/gpu.hpp"
#include "support/models.hpp"

namespace maquette::test {
namespace {

TEST(ModelClips, ReachOnlyTheObjectsThatAreSpawnedAfterwards) {
    const GraphicsDevice device = MakeRecordingDevice();
    Model model(device, MakePuppet());
    Scene scene(device);
    Object early = scene.Spawn(model);
    const AnimationClip& slide = SkinnedModel(model).GetClip("Slide");
    const Model clone = model.Clone();

    const Report report =
        model.AddClips({.Bones = {{"Tail"}, {"Joint"}},
                        .Clips = {{"Hop", 1, {MakeSlide(0, 1, {1, 0, 0}), MakeSlide(1, 1, {0, 1, 0})}}}});
    EXPECT_EQ(report.Find("clip-bone-unmatched")->Subject, "Tail");
    EXPECT_EQ(model.AddClip({"Wait", 2}), 3);
    model.SetEvents("Hop", {{"Land", 1}});
    EXPECT_THROW(model.SetEvents("Hop", {{"Land", 2}}), ArgumentOutOfRangeException);

    Object late = scene.Spawn(model);
    late.Play("Hop");
    EXPECT_EQ(late.GetClip(), 2);
    EXPECT_EQ(model.GetAnimations()->GetClips()[2].GetEvents()[0], (ClipEvent{"Land", 1}));
    EXPECT_THROW(early.Play("Hop"), KeyNotFoundException);
    EXPECT_EQ(clone.GetAnimations()->GetClips().size(), 2U);
    EXPECT_EQ(slide.GetName(), "Slide");
}

TEST(ModelClips, BindToAHandBuiltModelByTheNamesOfItsBones) {
    ModelBone root("Root");
    const ModelBone arm("Arm");
    root.AddChild(arm);
    Model model(MakeRecordingDevice(), {arm, root}, {}, {}, 1);
    EXPECT_TRUE(model.AddClips({.Bones = {{"Root"}, {"Arm", 0}}, .Clips = {{"Lift", 2, {MakeSlide(1, 2, {0, 2, 0})}}}})
                    .empty());
    const Skeleton& skeleton = model.GetAnimations()->GetSkeleton();
    EXPECT_EQ(skeleton.GetBoneName(1), "Arm");
    EXPECT_EQ(skeleton.GetBoneIndex("Root"), 0);
    Animator animator(model.GetAnimations());
    animator.Play("Lift", {.StartTime = 1});
    EXPECT_EQ(Posed(animator).GetPlace(1), Vector3(0, 1, 0));
}

}  // namespace
}  // namespace maquette::test
