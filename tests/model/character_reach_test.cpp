// Real characters, whose skeletons have turned and scaled ancestors.

#include <gtest/gtest.h>

#include "animation/rigs.hpp"
#include "core/access.hpp"
#include "maquette/animation/posed_geometry.hpp"
#include "model/model_graph.hpp"
#include "model/pose_reach.hpp"
#include "support/files.hpp"
#include "support/gpu.hpp"

namespace maquette::test {
namespace {

float GetLongestSide(const BoundingBox& box) {
    const Vector3 size = box.Max - box.Min;
    return std::max({size.X, size.Y, size.Z});
}

TEST(CharacterReach, HoldsEveryFrameAndIsUnderTwiceAsLong) {
    const auto corpus = FindCorpus();
    if (!corpus) GTEST_SKIP();
    for (const char* name : {"gltf/Fox/Fox.gltf", "gltf/CesiumMan/CesiumMan.glb"}) {
        const ModelData data = LoadModelData(FolderSource(*corpus), name);
        Model model(MakeRecordingDevice(), data);
        EXPECT_TRUE(model.AddClips(data, {.Prefix = "added "}).empty());
        const detail::Blueprint blueprint(detail::Access::Get(model));
        for (std::size_t clip = 0; clip < 2 * data.Clips.size(); ++clip) {
            Animator animator(blueprint.GetAnimations());
            animator.Play(static_cast<int>(clip));
            if (clip >= data.Clips.size()) animator.EnableRootMotion(data.Skins[0].Joints[0], {.Turn = true});
            BoundingBox reach;
            detail::FindReach(blueprint, animator, {&reach, 1});
            BoundingBox swept = detail::EmptyBox;
            for (int frame = 0; frame < 20; ++frame) {
                const Posed posed(animator);
                swept =
                    detail::Merge(swept, *MeasureGeometry(data, *blueprint.GetAnimations(), posed.Bones, {}).Bounds);
                animator.Advance(animator.GetDuration() / 20);
            }
            EXPECT_EQ(detail::Merge(reach, swept), reach) << name << ' ' << clip;
            EXPECT_LT(GetLongestSide(reach), 2 * GetLongestSide(swept)) << name << ' ' << clip;
        }
    }
}

}  // namespace
}  // namespace maquette::test
