#include "model/pose_reach.hpp"

#include <gtest/gtest.h>

#include <array>
#include <atomic>
#include <thread>

#include "animation/rigs.hpp"
#include "core/access.hpp"
#include "maquette/animation/posed_geometry.hpp"
#include "model/model_graph.hpp"
#include "support/allocation_counter.hpp"
#include "support/gpu.hpp"
#include "support/model_generator.hpp"
#include "support/models.hpp"

namespace maquette::test {
namespace {

using detail::Blueprint;

Blueprint MakeBlueprint(const ModelData& data) {
    return Blueprint(detail::Access::Get(Model(MakeRecordingDevice(), data)));
}

std::vector<BoundingBox> GetReach(const Blueprint& blueprint, const Animator& animator) {
    std::vector<BoundingBox> boxes(blueprint.GetMeshes().size());
    detail::FindReach(blueprint, animator, boxes);
    return boxes;
}

Matrix MakeOverride(Dice& dice) {
    Matrix transform = Matrix::CreateFromQuaternion(dice.Turn());
    if (dice.OneIn(2)) transform *= Matrix::CreateScale(dice.Point(-2, 2));
    if (dice.OneIn(2)) transform *= Matrix::CreateTranslation(dice.Point(-3, 3));
    return transform;
}

void UseAtRandom(Dice& dice, const ModelData& data, Animator& animator) {
    const int layer = dice.Below(static_cast<std::size_t>(animator.GetLayerCount()));
    const int bone = dice.Below(data.Bones.size());
    const int mesh = dice.Below(data.Meshes.size());
    const int clip = dice.Below(data.Clips.size());
    const PlayOptions options{
        dice.OneIn(2) ? 0 : dice.Between(0, 2), dice.Between(-2, 2), dice.Between(0, 1), !dice.OneIn(3), false, layer};
    switch (dice.Below(12)) {
        case 0: return animator.PlayBlend({{clip, dice.Between(0, 1)}, {dice.Below(data.Clips.size())}}, options);
        case 1: return animator.Stop(options.FadeIn, layer);
        case 2: return animator.SetBoneTransform(bone, MakeOverride(dice));
        case 3: return animator.SetBoneOffset(bone, MakeOverride(dice));
        case 4: return animator.EnableRootMotion(bone, {dice.OneIn(2), dice.OneIn(2)});
        case 5:
            if (!data.Meshes[static_cast<std::size_t>(mesh)].MorphWeights.empty()) {
                animator.SetMorphWeight(mesh, 0, dice.Between(-4, 4));
            }
            return;
        case 6:
            if (layer > 0) animator.SetLayerWeight(layer, static_cast<float>(dice.Below(2)), options.FadeIn);
            return;
        case 7:
        case 8: {
            LayerOptions added{.Mode = dice.UpTo(LayerMode::AdditiveFromRest)};
            if (dice.OneIn(2)) added.Mask = {{bone, dice.Between(0, 1)}};
            return animator.Play(clip, {.FadeIn = options.FadeIn, .Layer = animator.AddLayer(added)});
        }
        default: return animator.Play(clip, options);
    }
}

/// Poses every vertex of each mesh that shows, and counts those meshes.
testing::AssertionResult HoldsPose(const std::vector<BoundingBox>& reach, const ModelData& data,
                                   const Blueprint& blueprint, const Animator& animator, int& checked) {
    detail::ModelPose pose = blueprint.GetRestPose();
    PoseScratch scratch;
    animator.Evaluate(scratch, pose.Bones, pose.MorphWeights, pose.PropertyValues);
    blueprint.Complete(pose);
    ModelData alone = data;
    for (std::size_t mesh = 0; mesh < reach.size(); ++mesh) {
        if (pose.IsHidden(blueprint.GetMeshes()[mesh].VisibilityBone)) continue;
        for (MeshData& other : alone.Meshes) other.PartCount = 0;
        alone.Meshes[mesh].PartCount = data.Meshes[mesh].PartCount;
        const auto bounds = MeasureGeometry(alone, animator.GetAnimations(), pose.Bones, pose.MorphWeights).Bounds;
        if (!bounds) continue;
        ++checked;
        if (detail::Merge(reach[mesh], *bounds) != reach[mesh]) return testing::AssertionFailure() << "mesh " << mesh;
    }
    return testing::AssertionSuccess();
}

TEST(PoseReach, HoldsEveryPosedVertexOfRandomAnimatedModels) {
    int checked = 0;
    for (std::uint32_t seed = 0; seed < 300; ++seed) {
        Dice dice(seed);
        ModelData data = GenerateModel(seed);
        if (data.Meshes.empty()) continue;
        // Sparse clips leave most bones exact, so that a fault is not hidden by the slack of the others.
        for (const std::size_t rarity : {2U, 6U, 15U}) data.Clips.push_back(MakeRandomClip(dice, data, rarity));
        const Blueprint blueprint = MakeBlueprint(data);
        Animator animator(blueprint.GetAnimations());
        for (int use = 0; use < 20; ++use) {
            if (dice.OneIn(5)) animator = Animator(blueprint.GetAnimations());
            UseAtRandom(dice, data, animator);
            const std::vector<BoundingBox> reach = GetReach(blueprint, animator);
            for (int step = 0; step < 4; ++step) {
                ASSERT_TRUE(HoldsPose(reach, data, blueprint, animator, checked)) << "seed " << seed << ", use " << use;
                animator.Advance(dice.Between(0, 0.5F));
            }
        }
    }
    EXPECT_GT(checked, 10'000);
}

TEST(PoseReach, IsTightForWhatOnlySlidesOrMorphs) {
    const Blueprint blueprint = MakeBlueprint(MakePuppet());
    Animator animator(blueprint.GetAnimations());
    const auto getMax = [&] { return GetReach(blueprint, animator)[0].Max; };
    EXPECT_NEAR(getMax().X, 0.25F, 1e-3F);
    animator.Play("Slide");
    EXPECT_NEAR(getMax().X, 1.25F, 1e-3F);
    EXPECT_NEAR(getMax().Y, 0.25F, 1e-3F);
    animator.EnableRootMotion("Joint");
    EXPECT_NEAR(getMax().X, 0.25F, 1e-3F);
    animator.Play("Rise");
    EXPECT_NEAR(getMax().Y, 0.75F, 1e-3F);
}

TEST(PoseReach, IsEmptyOnlyForAMeshThatNoPlayingClipShows) {
    ModelData data = MakeSquareModel();
    data.Bones[0].Visible = false;
    data.Clips = {{"Appear", 1, {MakeChannel(ChannelKind::Visibility, 0, {0, 0.5F}, {0, 1}, Interpolation::Step)}}};
    const Blueprint blueprint = MakeBlueprint(data);
    Animator animator(blueprint.GetAnimations());
    EXPECT_TRUE(detail::IsEmpty(GetReach(blueprint, animator)[0]));
    animator.Play("Appear");
    EXPECT_FALSE(detail::IsEmpty(GetReach(blueprint, animator)[0]));
}

TEST(PoseReach, AllocatesNothingWhileWeightsChangeAndABoneTurns) {
    const Blueprint blueprint = MakeBlueprint(MakePuppet());
    Animator animator(blueprint.GetAnimations());
    animator.PlayBlend({{"Slide"}, {"Rise"}});
    BoundingBox box;
    std::size_t warm = 0;
    for (int frame = 0; frame < 100; ++frame) {
        animator.SetBlendWeights({1, static_cast<float>(frame)});
        animator.SetBoneOffset("Joint", Matrix::CreateRotationY(static_cast<float>(frame)));
        detail::FindReach(blueprint, animator, {&box, 1});
        if (frame == 0) warm = CountAllocations();
    }
    EXPECT_EQ(CountAllocations(), warm);
}

TEST(PoseReach, IsRightOnManyThreadsWithMoreKindsOfPoseThanItKeeps) {
    const Blueprint blueprint = MakeBlueprint(MakePuppet());
    std::atomic<int> misses = 0;
    const auto work = [&](std::uint32_t seed) {
        Dice dice(seed);
        Animator animator(blueprint.GetAnimations());
        for (int use = 0; use < 1000; ++use) {
            animator.Play(dice.Below(2));
            const float scale = dice.Between(1, 500);
            animator.SetBoneOffset("Joint", Matrix::CreateScale(scale));
            const float top = GetReach(blueprint, animator)[0].Max.Z;
            if (top < scale / 2 || top > scale * 2) ++misses;
        }
    };
    { const std::array threads{std::jthread(work, 1U), std::jthread(work, 2U), std::jthread(work, 3U)}; }
    EXPECT_EQ(misses, 0);
}

}  // namespace
}  // namespace maquette::test
