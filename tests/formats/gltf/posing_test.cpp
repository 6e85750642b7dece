// Where the vertices of awkward files end up, once they are posed and drawn.

#include "formats/gltf/gltf_file.hpp"
#include "maquette/animation/posed_geometry.hpp"
#include "maquette/scene/scene.hpp"
#include "support/gpu.hpp"

namespace maquette::test {
namespace {

/// Mesh 0 is the triangle, wholly on its skin's first joint, and mesh 1 the same without joints. In a second, clip 0
/// takes `path` of node 1 from `from` to `to`.
GltfFile MakeRig(std::vector<std::string> nodes, std::string_view roots, std::string_view path = "translation",
                 const Vector3& from = {}, const Vector3& to = {0, 4, 0}) {
    GltfFile file = GltfFile::Triangle("'JOINTS_0':2,'WEIGHTS_0':3");
    file.AddAccessor("VEC4", std::vector<std::uint8_t>(12));
    file.AddFloats("VEC4", {1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0});
    file.AddFloats("SCALAR", {0, 1});
    file.AddFloats("VEC3", {from.X, from.Y, from.Z, to.X, to.Y, to.Z});
    file.Add("meshes", "{'primitives':[{'attributes':{'POSITION':0,'NORMAL':1}}]}");
    file.Add("skins", "{'joints':[1]}");
    file.Add("animations", fmt::format("{{'samplers':[{{'input':4,'output':5}}],"
                                       "'channels':[{{'sampler':0,'target':{{'node':1,'path':'{}'}}}}]}}",
                                       path));
    file.Set("nodes", std::move(nodes));
    file.Set("scenes", {fmt::format("{{'nodes':[{}]}}", roots)});
    return file;
}

/// After half a second of clip 0, looping, if there is one.
testing::AssertionResult IsPosedWithin(const ModelData& model, const Vector3& min, const Vector3& max) {
    const auto animations = std::make_shared<const AnimationSet>(model);
    Animator animator(animations);
    if (!model.Clips.empty()) animator.Play(0);
    animator.Advance(0.5F);
    std::vector<AffineMatrix> bones(model.Bones.size());
    std::vector<float> weights(static_cast<std::size_t>(animations->GetSkeleton().GetMorphWeightCount()));
    PoseScratch scratch;
    animator.Evaluate(scratch, bones, weights);
    const BoundingBox box = MeasureGeometry(model, *animations, bones, weights).Bounds.value();
    return testing::AssertionResult((box.Min - min).Length() + (box.Max - max).Length() < 1e-5F) << box.ToString();
}

TEST(GltfPosing, TheSkeletonsAncestorsApplyAndTheSkinnedNodesOwnTransformDoesNot) {
    const ModelData model = MakeRig({"{'mesh':0,'skin':0,'translation':[9,9,9]}", "{}",
                                     "{'rotation':[0.7071068,0,0,0.7071068],'children':[1]}"},
                                    "0,2")
                                .Load();
    EXPECT_TRUE(IsPosedWithin(model, {0, 0, 2}, {1, 0, 3}));
    EXPECT_EQ(GetCodes(model), "");
}

TEST(GltfPosing, JointsOutsideTheSceneStillMoveAndTheirMeshesAreNotDrawn) {
    const ModelData model =
        MakeRig({"{'mesh':0,'skin':0}", "{}", "{'mesh':1,'translation':[5,0,0],'children':[1]}"}, "0").Load();
    EXPECT_TRUE(IsPosedWithin(model, {5, 2, 0}, {6, 3, 0}));
    EXPECT_EQ(GetCodes(model), "joints-outside-scene");
}

TEST(GltfPosing, APropFollowsItsAnimatedJoint) {
    const ModelData model =
        MakeRig({"{'mesh':0,'skin':0}", "{'children':[2]}", "{'mesh':1,'translation':[0,0,1]}"}, "0,1").Load();
    EXPECT_TRUE(IsPosedWithin(model, {0, 2, 0}, {1, 3, 1}));
    EXPECT_EQ(GetCodes(model), "");
}

TEST(GltfPosing, JointsAndChannelsGoByIndexWhenNamesRepeatOrAreAbsent) {
    for (const char* name : {"", "Joint"}) {
        GltfFile file = MakeRig({"{'mesh':0,'skin':0}", fmt::format("{{'name':'{}'}}", name),
                                 fmt::format("{{'name':'{}','translation':[-3,0,0]}}", name), "{'mesh':0,'skin':1}"},
                                "0,2,1,3");
        file.Add("skins", "{'joints':[2]}");
        const ModelData model = file.Load();
        EXPECT_TRUE(IsPosedWithin(model, {-3, 0, 0}, {1, 3, 0}));
        EXPECT_EQ(GetCodes(model), "");
    }
}

TEST(GltfPosing, AClipOfNoDurationLoopsAsItsPose) {
    GltfFile file = MakeRig({"{}", "{'mesh':1}"}, "1");
    file.AddFloats("SCALAR", {0});
    file.AddFloats("VEC3", {0, 0, 7});
    file.Set("animations", {"{'samplers':[{'input':6,'output':7}],"
                            "'channels':[{'sampler':0,'target':{'node':1,'path':'translation'}}]}"});
    EXPECT_TRUE(IsPosedWithin(file.Load({.Strict = true}), {0, 0, 7}, {1, 1, 7}));
}

TEST(GltfPosing, ASparseMorphTargetWithoutABaseMovesOnlyItsOwnVertices) {
    GltfFile file = GltfFile::Triangle("", "'targets':[{'POSITION':2}]");
    file.AddView(ToText<float>({0, 0, 8}));
    file.AddView("\x02");
    file.Add("accessors",
             "{'componentType':5126,'count':3,'type':'VEC3','sparse':{'count':1,"
             "'indices':{'bufferView':3,'componentType':5121},'values':{'bufferView':2}}}");
    file.Set("nodes", {"{'mesh':0,'weights':[0.5]}"});
    EXPECT_TRUE(IsPosedWithin(file.Load({.Strict = true}), {0, 0, 0}, {1, 1, 4}));
}

/// A model in a scene, seen from +Z with four units across.
struct GltfDrawing : testing::Test {
    Object Spawn(const GltfFile& file) { return Stage.Spawn(Model(Device, file.Load({.Strict = true}))); }

    Picture Shoot() {
        Stage.Update(0);
        Device.Clear(Color::Transparent);
        Stage.Draw(Matrix::Identity, Matrix::CreateOrthographic(4, 4, -1, 1));
        return Picture(Device);
    }

    GraphicsDevice Device = MakeValidatedDevice();
    Scene Stage{Device};
};

TEST_F(GltfDrawing, APlacementThatAClipMirrorsKeepsItsFrontInEveryFrame) {
    // Scale (-1, -1, -1) takes the front to -Z, and the parent's half turn brings it back.
    Object object = Spawn(MakeRig({"{'mesh':1}", "{'mesh':1}", "{'rotation':[0,1,0,0],'children':[1]}"}, "0,2", "scale",
                                  {-1, -1, 1}, {-1, -1, -1}));
    for (const bool isMirrored : {false, true, false}) {
        object.Play(0, {.StartTime = isMirrored ? 1.0F : 0.0F, .Loop = false});
        const Picture picture = Shoot();
        EXPECT_EQ(picture.AtClip(0.1F, 0.1F).A, 255);
        EXPECT_EQ(picture.AtClip(0.1F, -0.1F).A, isMirrored ? 255 : 0);
    }
}

TEST_F(GltfDrawing, ANodeOrJointOfNoSizeDrawsNothingAndSpoilsNoBounds) {
    Object object = Spawn(MakeRig({"{'mesh':1}", "{'mesh':1,'scale':[0,0,0]}", "{'mesh':0,'skin':0}"}, "0,1,2"));
    const Picture collapsed = Shoot();
    const BoundingBox box = object.GetBounds().value();
    EXPECT_LT((box.Max - box.Min).Length(), 4);
    EXPECT_EQ(box.Contains(Vector3(0.5F, 0.25F, 0)), ContainmentType::Contains);

    Stage.Remove(object);
    Spawn(GltfFile::Triangle());
    EXPECT_GT(collapsed.CountOtherThan(Color::Transparent), 100);
    EXPECT_EQ(collapsed.DistanceTo(Shoot()), 0);
}

}  // namespace
}  // namespace maquette::test
