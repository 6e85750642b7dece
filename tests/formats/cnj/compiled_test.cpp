// CNB models of schema 1, and CNB clips.

#include "formats/cnb/cna_samples.hpp"
#include "formats/cnj/cnj_files.hpp"
#include "maquette/formats/load_clip.hpp"

namespace maquette::test {
namespace {

using formats::cnb::AssetType;
using formats::cnb::ContainerContents;
using formats::cnb::None;

CnjFiles StoreCompiled(const ContainerContents& contents) {
    CnjFiles files;
    files.Add("a.cnb", formats::cnb::WriteContainer(contents));
    return files;
}

std::string RefuseCompiled(const ContainerContents& contents) {
    const CnjFiles files = StoreCompiled(contents);
    if (contents.Type == AssetType::Model) return CatchLoadFailure([&] { LoadModelData(files, "a.cnb"); }).GetCode();
    return CatchLoadFailure([&] { LoadClip(files, "a.cnb"); }).GetCode();
}

ContainerContents ChangeWord(ContainerContents contents, std::size_t chunk, std::size_t word, std::uint32_t value) {
    Bytes& data = contents.Chunks[chunk].Data;
    data = PackChunk(data.Slice(0, word * 4), value, data.Slice(word * 4 + 4, data.size() - word * 4 - 4));
    return contents;
}

TEST(CnbSchema1, EveryChunkIsRead) {
    const ModelData model = LoadModelData(StoreCompiled(MakeSchema1Model()), "a.cnb", {.Strict = true});
    EXPECT_EQ(model.Bones[0].Name, "Root");
    EXPECT_EQ(model.Meshes.at(0).Name, "Body");
    ASSERT_EQ(model.Clips.size(), 2U);
    EXPECT_EQ(model.Clips[0].Name, "Slide");
    EXPECT_TRUE(IsAt(FindShift(model), {0, 0, 10.5F}));
    EXPECT_TRUE(IsAt(FindShift(model, 0, 1), {2, 0, 10.5F}));
    EXPECT_TRUE(IsAt(FindShift(model, 1, 1), {0, 0, 12}));
    EXPECT_EQ(model.VertexSets[0].MorphTargets[0].Tangents.size(), 3U);
    EXPECT_TRUE(model.Materials[0].Pbr == (PbrMaterial{.BaseColor = {1, 0, 0, 1},
                                                       .Metallic = 0.1F,
                                                       .Roughness = 0.2F,
                                                       .NormalScale = 0.5F,
                                                       .OcclusionStrength = 0.6F,
                                                       .Emissive = {0, 1, 0},
                                                       .AlphaMode = AlphaMode::Blend,
                                                       .AlphaCutoff = 0.7F,
                                                       .DoubleSided = true,
                                                       .Ior = 1.3F,
                                                       .Specular = 0.4F,
                                                       .SpecularColor = {0, 0, 1}}));
    EXPECT_TRUE(model.Materials[0].GetMap(PbrMap::Emissive) == (MapData{0,
                                                                        1,
                                                                        TextureFilter::Point,
                                                                        TextureAddressMode::Clamp,
                                                                        TextureAddressMode::Mirror,
                                                                        true,
                                                                        {{1, 2}, 5, {3, 4}}}));
    EXPECT_EQ(model.Lights.at(0).Light.Color, Vector3(1, 1, 0));
    EXPECT_EQ(model.Cameras.at(0).AspectRatio, 1.5F);
    EXPECT_EQ(model.Cameras.at(0).FarPlane, 8);
}

TEST(CnbSchema1, AMeshMayHaveNoBoneAndShareItsPart) {
    ContainerContents contents = MakeSchema1Model();
    contents.Chunks.resize(7);
    contents.Chunks[0].Data = PackChunk(0, 2, 1, 2, 0, 0);
    contents.Chunks[3].Data = PackChunk(0, -1, 0, 1, 1, 1, 0, 1, None, 0, 0, None, 76, 3, 3, 4, 2, 2, 5, 0, 0, 0, 1, 0);
    const ModelData model = LoadModelData(StoreCompiled(contents), "a.cnb");
    ASSERT_EQ(model.Meshes.size(), 2U);
    EXPECT_FALSE(model.Meshes[0].HasParentBone);
    EXPECT_EQ(model.Parts[1].PrimitiveCount, 3U);
    ASSERT_EQ(model.Materials.size(), 1U);
    EXPECT_EQ(model.Materials[0].CustomEffect, "t");
}

TEST(CnbClip, TracksMayShareKeys) {
    CnjFiles files = StoreCompiled(MakeCompiledClip());
    const ClipAsset clip = LoadClip(files, "a.cnb");
    EXPECT_EQ(clip.Space, ClipSpace::Bones);
    ModelData model = files.Load(CnjFiles::Entry());
    model.Clips.push_back(clip.Bind(model));
    EXPECT_TRUE(IsAt(FindShift(model, 0, 1), {0, 3, 0}));
}

TEST(CnbSchema1AndClip, AChunkThatIsCutOrLengthenedIsRefused) {
    for (const ContainerContents& whole : {MakeSchema1Model(), MakeCompiledClip()}) {
        ASSERT_EQ(RefuseCompiled(whole), "none");
        for (std::size_t chunk = 0; chunk < whole.Chunks.size(); ++chunk) {
            ContainerContents changed = whole;
            const Bytes longer = PackChunk(whole.Chunks[chunk].Data, 0);
            for (std::size_t length = 0; length <= longer.size(); ++length) {
                changed.Chunks[chunk].Data = longer.Slice(0, length);
                EXPECT_EQ(RefuseCompiled(changed) == "none", length == whole.Chunks[chunk].Data.size())
                    << whole.Chunks[chunk].Id << length;
            }
        }
    }
}

TEST(CnbSchema1AndClip, AnyWordMayBeWrongWithoutHarm) {
    for (const ContainerContents& whole : {MakeSchema1Model(), MakeCompiledClip()}) {
        for (std::size_t chunk = 0; chunk < whole.Chunks.size(); ++chunk) {
            for (std::size_t word = 0; word < whole.Chunks[chunk].Data.size() / 4; ++word) {
                for (const std::uint32_t value : {0U, 9U, 0x7FFFFFFFU, None}) {
                    EXPECT_NE(RefuseCompiled(ChangeWord(whole, chunk, word, value)), "out-of-memory");
                }
            }
        }
    }
}

TEST(CnbSchema1AndClip, ReferencesAndChoicesAreChecked) {
    // The mesh's name, bone and slots, and then each word of the part.
    for (std::size_t word = 0; word < 20; ++word)
        EXPECT_NE(RefuseCompiled(ChangeWord(MakeSchema1Model(), 3, word, 9)), "none") << word;
    EXPECT_EQ(RefuseCompiled(ChangeWord(MakeSchema1Model(), 0, 0, 4)), "cnb-invalid");
    EXPECT_EQ(RefuseCompiled(ChangeWord(MakeSchema1Model(), 2, 19, None)), "invalid-hierarchy");
    EXPECT_EQ(RefuseCompiled(ChangeWord(MakeSchema1Model(), 6, 2, 3)), "index-out-of-range");
    EXPECT_EQ(RefuseCompiled(ChangeWord(MakeCompiledClip(), 0, 2, 2)), "cnb-invalid");
    EXPECT_EQ(RefuseCompiled(ChangeWord(MakeCompiledClip(), 1, 1, None)), "cnb-invalid");
}

}  // namespace
}  // namespace maquette::test
