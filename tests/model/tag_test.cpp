#include <gtest/gtest.h>

#include "maquette/formats/image_codec.hpp"
#include "support/gpu.hpp"
#include "support/models.hpp"

namespace maquette::test {
namespace {

TEST(ModelTags, EveryPieceAndItsCloneKeepWhatTheFileAttached) {
    ModelData data = MakePuppet();
    data.Tags = TagValue::FromTags({{"Level", 3}});
    data.Bones[1].Tags = "Socket";
    data.Meshes[0].Tags = TagValue::FromObject(Vector2(1, 2));
    data.Meshes[0].MorphTargetNames = {"Rise"};
    const Model loaded(MakeRecordingDevice(), data);
    for (const Model& model : {loaded, loaded.Clone()}) {
        const ModelMesh mesh = model.GetMeshes()[0];
        EXPECT_EQ(model.GetTags(), data.Tags);
        EXPECT_EQ(std::any_cast<TagValue>(model.GetTag()), data.Tags);
        EXPECT_TRUE(model.GetRoot().GetTags().IsNull());
        EXPECT_EQ(model.GetBones()[1].GetTags().GetString(), "Socket");
        EXPECT_EQ(mesh.GetTags(), data.Meshes[0].Tags);
        EXPECT_EQ(std::any_cast<Vector2>(mesh.GetTag()), Vector2(1, 2));
        EXPECT_FALSE(mesh.GetMeshParts()[0].GetTag().has_value());
        EXPECT_EQ(mesh.GetMorphTargetNames(), std::vector<std::string>{"Rise"});
    }
}

TEST(ModelTags, APartsLieOverThoseOfTheMaterialThatItHasNow) {
    ModelData data = MakeSquareModel();
    data.Parts[0].Tags = TagValue::FromTags({{"Hard", true}});
    data.Materials[0].Tags = TagValue::FromTags({{"Hard", false}, {"Sound", "Wood"}});
    data.Materials.push_back({.Tags = TagValue::FromTags({{"Sound", "Steel"}})});
    data.Variants = {{"Steel", {{0, 1}}}};
    Model model = Model(MakeRecordingDevice(), data).Clone();
    const ModelMeshPart part = model.GetMeshes()[0].GetMeshParts()[0];
    EXPECT_EQ(part.GetTags(), TagValue::FromTags({{"Hard", true}, {"Sound", "Wood"}}));
    EXPECT_EQ(std::any_cast<TagValue>(part.GetTag()), part.GetTags());
    model.SetVariant(0);
    EXPECT_EQ(part.GetTags()["Sound"].GetString(), "Steel");
}

TEST(ModelTags, ImagesBecomeTexturesAtAnyDepthAndOnlyOnce) {
    ModelData data = MakeSquareModel();
    data.Images = {{"Wide", ToBytes(EncodePng({2, 1, {Color::Red, Color::Blue}}))}, {"Broken", ToBytes<char>({'?'})}};
    // Each level holds the one below twice, so a walk that does not notice would never end.
    TagValue tree = TagValue::FromImage(0);
    for (int level = 0; level < 64; ++level) tree = TagValue::FromList({tree, tree});
    data.Bones[0].Tags = TagValue::FromTags({{"Tree", tree}, {"Broken", TagValue::FromImage(1)}});
    data.Meshes[0].Tags = TagValue::FromImage(0);
    const Model model(MakeRecordingDevice(), data);

    const auto texture = std::any_cast<Texture>(model.GetMeshes()[0].GetTag());
    EXPECT_EQ(Texture2D(texture).GetWidth(), 2);
    const TagValue tags = model.GetRoot().GetTags();
    const TagValue* leaf = &tags["Tree"];
    while (leaf->GetKind() == TagKind::List) leaf = &leaf->GetList()[1];
    EXPECT_EQ(std::any_cast<Texture>(leaf->GetObject()), texture);
    EXPECT_EQ(Texture2D(std::any_cast<Texture>(tags["Broken"].GetObject())).GetWidth(), 1);
    EXPECT_EQ(model.GetReport().begin()->Code, "image-undecodable");
}

TEST(ModelTags, AMeshKeepsAStoredSphereAndTheLackOfABone) {
    ModelData data = MakeSquareModel();
    data.Meshes[0].Sphere = BoundingSphere({1, 2, 3}, 4);
    data.Meshes[0].HasParentBone = false;
    const GraphicsDevice device = MakeRecordingDevice();
    const Model model = Model(device, data).Clone();
    EXPECT_EQ(model.GetMeshes()[0].GetBoundingSphere(), data.Meshes[0].Sphere);
    EXPECT_FALSE(model.GetMeshes()[0].GetParentBone());
    DrawFlat(model);
    EXPECT_EQ(GetDraws(device).size(), 1);
}

}  // namespace
}  // namespace maquette::test
