#include <gtest/gtest.h>

#include <bit>

#include "formats/cnb/cna_samples.hpp"
#include "formats/cnb/cnb_file.hpp"

namespace maquette::test {
namespace {

using namespace formats::cnb;

TEST(CnbSchema2, KeepsTheStoredRootSpheresAndSharedBuffers) {
    const ModelData model = LoadCnb(WriteContainer(MakeSchema2Model()));
    EXPECT_EQ(model.Format, "cnb");
    ASSERT_EQ(model.Bones.size(), 3U);
    EXPECT_EQ(model.Root, 1);
    EXPECT_EQ(model.Bones[1].GetTransform(), Matrix::CreateScale(2));
    EXPECT_EQ(model.Bones[2].Parent, 1);
    EXPECT_EQ(model.Bones[2].Translation, Vector3(1, 2, 3));
    EXPECT_EQ(model.Meshes.at(0).Name, "Hull");
    EXPECT_EQ(model.Meshes[0].Bone, 2);
    EXPECT_EQ(model.Meshes[0].Sphere, BoundingSphere({1, 2, 3}, 9));

    const PartData& part = model.Parts.at(1);
    EXPECT_EQ(std::tuple(part.VertexOffset, part.NumVertices, part.StartIndex, part.PrimitiveCount),
              std::tuple(1U, 3U, 3U, 1U));
    EXPECT_EQ(std::tuple(part.Vertices, part.Indices, part.Material), std::tuple(0, 0, 4));
    EXPECT_EQ(part.FrontFace, Winding::Clockwise);
    ASSERT_EQ(model.VertexSets.size(), 1U);
    const VertexData& vertices = model.VertexSets[0];
    EXPECT_EQ(vertices.Bounds, BoundingBox({0, 0, 0}, {2, 1, 0}));
    EXPECT_EQ(vertices.Find(VertexElementUsage::Position)->Get(3), Vector4(2, 1, 0, 1));
    EXPECT_EQ(Color(vertices.Find(VertexElementUsage::Color)->Get(3)), Color(10, 20, 30, 40));
    EXPECT_EQ(model.IndexSets.at(0).Get(4), 2U);
}

TEST(CnbSchema2, ReadsTheFiveStockEffectsAndFindsTheirTexturesFromTheRoot) {
    MemorySource source;
    source.Add("models/ship.cnb", WriteContainer(MakeSchema2Model()));
    source.Add("art/skin.png", "skin");
    source.Add("sky.cnb", "cube");
    const ModelData model = LoadModelData(source, "models/ship.cnb");

    const auto expect = [&](std::size_t index, int texture, StockMaterial stock) {
        stock.Kind = static_cast<StockEffectKind>(index);
        stock.DiffuseColor = {1, 2, 3};
        stock.Alpha = 0.5F;
        EXPECT_EQ(model.Materials.at(index).Stock, stock) << index;
        EXPECT_EQ(model.Materials[index].GetMap(PbrMap::BaseColor).Image, texture) << index;
    };
    expect(0, 0,
           {.EmissiveColor = {4, 5, 6}, .SpecularColor = {7, 8, 9}, .SpecularPower = 10, .VertexColorEnabled = true});
    expect(1, -1, {.EmissiveColor = {4, 5, 6}, .SpecularColor = {7, 8, 9}, .SpecularPower = 10, .WeightsPerVertex = 2});
    expect(2, 0, {.VertexColorEnabled = true, .SecondMap = {1}});
    expect(3, 0, {.AlphaFunction = CompareFunction::LessEqual, .ReferenceAlpha = 128});
    expect(4, 0,
           {.EmissiveColor = {4, 5, 6},
            .EnvironmentMapAmount = 10,
            .EnvironmentMapSpecular = {7, 8, 9},
            .FresnelFactor = 11,
            .SecondMap = {2}});
    ASSERT_EQ(model.Images.size(), 3U);
    EXPECT_EQ(model.Images[0].Source, "art/skin.png");
    EXPECT_TRUE(model.Images[1].Encoded.empty());
    EXPECT_EQ(model.Images[2].Source, "sky.cnb");
    ASSERT_EQ(model.Report.size(), 1U);
    EXPECT_EQ(model.Report[0].Code, "image-missing");
}

TEST(CnbSchema2, RefusesEachBrokenRule) {
    constexpr std::uint32_t notANumber = 0x7FC00000;
    constexpr auto minusOne = std::bit_cast<std::uint32_t>(-1.0F);
    constexpr auto minusZero = std::bit_cast<std::uint32_t>(-0.0F);
    const struct {
        const char* Chunk;
        std::size_t Word;
        std::uint32_t Value;
        const char* Code = "cnb-invalid";
    } faults[] = {
        {"M2HD", 0, 1},
        {"M2HD", 15, 1},
        {"M2HD", 1, 2},
        {"M2HD", 1, 4, "file-truncated"},
        {"M2HD", 6, 2},
        {"M2HD", 7, 2},
        {"M2HD", 9, 2},
        {"M2HD", 9, 3, "index-out-of-range"},
        {"M2ST", 0, 2},
        {"M2BN", 0, 3, "index-out-of-range"},
        {"M2BN", 1, 0, "invalid-hierarchy"},
        {"M2BN", 2, notANumber, "not-finite"},
        {"M2MS", 1, None, "index-out-of-range"},
        {"M2MS", 5, minusOne, "invalid-mesh"},
        {"M2MS", 6, 1},
        {"M2MS", 7, 1},
        {"M2PT", 0, 2, "invalid-part"},
        {"M2PT", 1, 0},
        {"M2PT", 1, 2, "index-out-of-range"},
        {"M2PT", 2, 4, "invalid-part"},
        {"M2PT", 3, 0},
        {"M2PT", 4, 1, "index-out-of-range"},
        {"M2PT", 5, None, "index-out-of-range"},
        {"M2PT", 6, 5, "index-out-of-range"},
        {"M2PT", 7, 1},
        {"M2VD", 0, 0},
        {"M2VD", 0, 4097},
        {"M2VD", 1, 1},
        {"M2VD", 2, 1},
        {"M2VD", 2, 3},
        {"M2VD", 3, 1},
        {"M2VD", 4, 3},
        {"M2VD", 4, 5},
        {"M2VD", 4, None},
        {"M2VD", 5, 12},
        {"M2VD", 6, 13},
        {"M2VD", 6, 1},
        {"M2VD", 7, 32},
        {"M2VD", 8, 1},
        {"M2VD", 6, 3},
        {"M2VR", 0, 1, "index-out-of-range"},
        {"M2VR", 1, 5},
        {"M2VR", 2, 1},
        {"M2VR", 3, 1},
        {"MVTX", 1, notANumber, "not-finite"},
        {"M2IR", 0, 3},
        {"M2IR", 1, 7},
        {"M2IR", 2, 1},
        {"M2FX", 0, 5},
        {"M2FX", 1, 2},
        {"M2FX", 2, 2},
        {"M2FX", 2, 3},
        {"M2FX", 3, 0},
        {"M2FX", 5, 1},
        {"M2FX", 7, 1},
        {"M2FX", 8, notANumber, "not-finite"},
        {"M2FX", 20, minusZero},
        {"M2FX", 23, 1},
        {"M2FX", 24 + 1, 1},
        {"M2FX", 24 + 5, 3, "invalid-material"},
        {"M2FX", 72 + 5, 256, "invalid-material"},
        {"M2FX", 96 + 4, 0},
    };
    for (const auto& fault : faults) {
        ContainerContents contents = MakeSchema2Model();
        SetChunkWord(contents, fault.Chunk, fault.Word, fault.Value);
        EXPECT_EQ(FindCnbFault(WriteContainer(contents)), fault.Code)
            << fault.Chunk << " " << fault.Word << " " << fault.Value;
    }
}

TEST(CnbSchema2, SkipsAnUnknownChunkUnlessItIsMandatory) {
    ContainerContents contents = MakeSchema2Model();
    contents.Chunks.push_back({"M2XX", PackChunk(1U), 4, false});
    EXPECT_EQ(FindCnbFault(WriteContainer(contents)), "none");
    contents.Chunks.back().Mandatory = true;
    EXPECT_EQ(FindCnbFault(WriteContainer(contents)), "chunk-unsupported");
}

TEST(CnbSchema2, RefusesDamageAnywhere) {
    ExpectDamageIsRefused(WriteContainer(MakeSchema2Model()), [](const Bytes& file) { LoadCnb(file); });
}

}  // namespace
}  // namespace maquette::test
