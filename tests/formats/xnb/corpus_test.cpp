#include <gtest/gtest.h>
#include <simdjson.h>

#include "formats/text.hpp"
#include "formats/xnb/document.hpp"
#include "formats/xnb/posing.hpp"
#include "formats/xnb/read_xnb.hpp"
#include "support/files.hpp"

namespace maquette::test {
namespace {

using simdjson::dom::element;

class XnbCorpus : public testing::Test {
protected:
    void SetUp() override {
        const auto corpus = FindCorpus();
        if (!corpus) GTEST_SKIP() << "There is no corpus.";
        Folder = *corpus / "xnb";
        Details = parser_.parse(ReadWholeFile(Folder / "details.json"));
    }

    std::filesystem::path Folder;
    element Details;

private:
    simdjson::dom::parser parser_;
};

std::string_view NameOf(element name) { return name.is_null() ? "" : std::string_view(name); }
int IntOf(element number) { return static_cast<int>(std::int64_t(number)); }
Vector3 PointOf(element list) {
    const auto at = [&](std::size_t index) { return static_cast<float>(double(list.at(index))); };
    return {at(0), at(1), at(2)};
}

void ExpectPart(const ModelData& model, const PartData& part, element expected) {
    EXPECT_EQ(part.VertexOffset, std::uint64_t(expected["vertexOffset"]));
    EXPECT_EQ(part.NumVertices, std::uint64_t(expected["numVertices"]));
    EXPECT_EQ(part.StartIndex, std::uint64_t(expected["startIndex"]));
    EXPECT_EQ(part.PrimitiveCount, std::uint64_t(expected["primitiveCount"]));
    EXPECT_EQ(model.VertexSets.at(static_cast<std::size_t>(part.Vertices)).Attributes.at(0).Stride,
              std::uint64_t(expected["vertexStride"]));
    EXPECT_EQ(GetSize(model.IndexSets.at(static_cast<std::size_t>(part.Indices)).ElementSize),
              IntOf(expected["indexBytes"]));
    const MaterialData& material = model.Materials.at(static_cast<std::size_t>(part.Material));
    const bool isSkinned = material.Stock && material.Stock->Kind == StockEffectKind::Skinned;
    const char* stock = isSkinned ? "SkinnedEffect" : "BasicEffect";
    EXPECT_EQ(material.CustomEffect.empty() ? stock : "EffectMaterial", NameOf(expected["effect"]));
}

void ExpectMesh(const ModelData& model, const MeshData& mesh, element expected) {
    EXPECT_EQ(mesh.Name, NameOf(expected["name"]));
    EXPECT_EQ(mesh.Skin < 0 ? mesh.Bone : mesh.VisibilityBone, IntOf(expected["parentBone"]));
    const BoundingSphere sphere = mesh.Sphere.value_or(BoundingSphere());
    EXPECT_LE(Vector3::Distance(sphere.Center, PointOf(expected["boundingSphere"])), sphere.Radius * 1e-5F);
    EXPECT_NEAR(sphere.Radius, double(expected["boundingSphere"].at(3)), sphere.Radius * 1e-5);
    ASSERT_EQ(mesh.PartCount, expected["parts"].get_array().size());
    for (std::size_t part = 0; part < mesh.PartCount; ++part) {
        ExpectPart(model, model.Parts[mesh.FirstPart + part], expected["parts"].at(part));
    }
}

void ExpectMeasure(const GeometryMeasure& measure, element expected) {
    const double tolerance = expected["tolerance"];
    const BoundingBox bounds = measure.Bounds.value_or(BoundingBox());
    EXPECT_LE(Vector3::Distance(bounds.Min, PointOf(expected["min"])), tolerance);
    EXPECT_LE(Vector3::Distance(bounds.Max, PointOf(expected["max"])), tolerance);
    EXPECT_LE(Vector3::Distance(measure.Centroid.value_or(Vector3()), PointOf(expected["centroid"])), tolerance);
}

TEST_F(XnbCorpus, ModelsHaveTheirBonesMeshesAndSharedResources) {
    for (const auto [name, expected] : Details["models"].get_object()) {
        SCOPED_TRACE(name);
        const LoadOptions options{.Strict = expected["missingReferences"].get_array().size() == 0};
        const ModelData model = LoadModelData(FolderSource(Folder.string()), name, options);
        ASSERT_EQ(model.Bones.size(), std::uint64_t(expected["boneCount"]));
        for (std::size_t bone = 0; bone < model.Bones.size(); ++bone) {
            EXPECT_EQ(model.Bones[bone].Name, NameOf(expected["boneNames"].at(bone)));
            EXPECT_EQ(model.Bones[bone].Parent, IntOf(expected["boneParents"].at(bone)));
        }
        EXPECT_EQ(model.Root, IntOf(expected["rootIndex"]));
        EXPECT_EQ(model.VertexSets.size() + model.IndexSets.size() + model.Materials.size(),
                  std::uint64_t(expected["sharedResourceCount"]));
        ASSERT_EQ(model.Meshes.size(), expected["meshes"].get_array().size());
        for (std::size_t mesh = 0; mesh < model.Meshes.size(); ++mesh)
            ExpectMesh(model, model.Meshes[mesh], expected["meshes"].at(mesh));

        simdjson::dom::parser parser;
        const element poses = parser.parse(ReadWholeFile(Folder / (std::string(name) + ".expected.json")));
        ExpectMeasure(MeasureAt(model, -1), poses["rest"]);
        for (const element pose : poses["poses"].get_array())
            ExpectMeasure(MeasureAt(model, static_cast<float>(double(pose["time"]))), pose);
    }
}

TEST_F(XnbCorpus, TexturesHaveTheirFormatsAndLevels) {
    const FolderSource source(Folder.string());
    const LoadOptions options;
    for (const auto [name, expected] : Details["textures"].get_object()) {
        SCOPED_TRACE(name);
        formats::LoadContext context(source, std::string(name), options);
        const TextureData texture = formats::xnb::ReadXnbTexture(context, source.Read(name, {}));
        EXPECT_EQ(static_cast<int>(texture.Format), IntOf(expected["surfaceFormat"]));
        EXPECT_EQ(texture.Width, IntOf(expected["width"]));
        EXPECT_EQ(texture.Height, IntOf(expected["height"]));
        int index = 0;
        for (const element size : expected["levelBytes"].get_array()) {
            EXPECT_EQ(texture.GetLevel(index / texture.Levels, index % texture.Levels).size(), std::uint64_t(size));
            ++index;
        }
        EXPECT_EQ(texture.Levels * texture.GetFaceCount(), index);
    }
}

TEST_F(XnbCorpus, LzxGivesTheBytesThatAnotherDecoderDoes) {
    const FolderSource source(Folder.string());
    const LoadOptions options;
    formats::LoadContext context(source, "Explosion.xnb", options);
    formats::xnb::Document document(context, source.Read("textures/Explosion.xnb", {}));
    const std::string rest = ReadWholeFile(Folder / "textures/Explosion.decompressed.bin").substr(document.Offset());
    EXPECT_TRUE(document.ReadText(document.Remaining()) == rest);
}

}  // namespace
}  // namespace maquette::test
