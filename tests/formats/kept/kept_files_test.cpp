// What a release wrote must open, whole, in every later one.

#include <gtest/gtest.h>

#include <algorithm>
#include <tuple>

#include "formats/cnb/every_feature.hpp"
#include "formats/kept/kept_models.hpp"
#include "maquette/formats/image_codec.hpp"
#include "maquette/formats/load_model_data.hpp"
#include "support/model_difference.hpp"

namespace maquette::test {
namespace {

ModelData LoadKept(std::string_view name, const LoadOptions& options = {}) {
    return LoadModelData(FolderSource(MAQUETTE_KEPT_FOLDER), name, options);
}

/// Without what tells only of the file that a model came from, or of how that spells things.
ModelData ReduceToContent(ModelData model) {
    model.Report = {};
    model.Tags = {};
    model.SceneNames = {};
    model.Scene = -1;
    for (BoneData& bone : model.Bones) {
        bone = {.Name = bone.Name,
                .Parent = bone.Parent,
                .ExactTransform = bone.GetTransform(),
                .Visible = bone.Visible,
                .Tags = bone.Tags};
    }
    for (VertexData& vertices : model.VertexSets) {
        std::ranges::sort(vertices.Attributes, {},
                          [](const VertexAttribute& each) { return std::tuple(each.Usage, each.UsageIndex); });
    }
    for (MaterialData& material : model.Materials) {
        if (material.Stock) material.Name.clear();  // That of its effect document.
    }
    for (ImageData& image : model.Images) image = {"", ToBytes(DecodeImage(image.Encoded, image.Name).Pixels)};
    return model;
}

std::string FindLoss(std::string_view name, const ModelData& stored) {
    return FindDifference(ReduceToContent(LoadKept(name, {.Strict = true})), ReduceToContent(stored));
}

TEST(KeptFiles, CnbOfSchema1) {
    EXPECT_EQ(FindDifference(LoadKept("every_feature.cnb"), MakeEveryFeature()), "");
    EXPECT_EQ(FindDifference(LoadKept("compressed.cnb"), MakeKeptCompressed()), "");
}

TEST(KeptFiles, CnjOfVersion2) {
    EXPECT_EQ(FindLoss("cnj/skinned.cnj", MakeKeptSkinned()), "");
    EXPECT_EQ(FindLoss("cnj/rigid.cnj", MakeKeptRigid()), "");
}

TEST(KeptFiles, Glb) { EXPECT_EQ(FindLoss("skinned.glb", MakeKeptGltf()), ""); }

}  // namespace
}  // namespace maquette::test
