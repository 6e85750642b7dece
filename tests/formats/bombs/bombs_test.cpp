// Small XNB, CNB and CNJ files that claim much, or expand to it, under the default limits.

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <cstring>

#include "formats/cnb/cna_samples.hpp"
#include "formats/cnb/compiled_layout.hpp"
#include "formats/cnb/every_feature.hpp"
#include "formats/cnj/cnj_files.hpp"
#include "formats/xnb/xnb_file.hpp"
#include "maquette/formats/image_codec.hpp"
#include "maquette/formats/save_model_data.hpp"

namespace maquette::test {
namespace {

using formats::cnb::ContainerContents;
using formats::cnb::WriteContainer;

constexpr std::size_t Mebibyte = 1 << 20;

Bytes MakeZeros(std::size_t size) { return std::vector<std::byte>(size); }

std::string Repeat(std::string_view item, int count, std::string_view separator = "") {
    std::string text(item);
    for (int copy = 1; copy < count; ++copy) text.append(separator).append(item);
    return text;
}

TEST(XnbBombs, ABodyThatItsCodingCouldHoldIsStillOutOfProportion) {
    const std::string file = XnbFile().Wrap(0x80, std::string("\0\0\0\x30", 4) + std::string(100'000, '\0'));
    EXPECT_EQ(GetRefusal(file), "limit-exceeded");
    EXPECT_EQ(CatchLoadFailure([&] { DecodeImage(std::as_bytes(std::span(file)), "t.xnb"); }).GetCode(),
              "limit-exceeded");
}

TEST(XnbBombs, ObjectsOfAFewBytesEachCountAsWhatTheyBecome) {
    static constexpr int count = 12'000'000;
    const std::vector<XnbWriter> tags = {
        [](XnbFile& file) { file.Begin("List", {"System.Object"}).Put(count); },
        [](XnbFile& file) {
            file.Begin("Dictionary", {"System.Byte", "System.Byte"}).Put(count / 2);
        },
        [](XnbFile& file) { file.Begin("tainicom.Aether.Animation.Content.AnimationsReader").Put(count); }};
    for (const XnbWriter& tag : tags) {
        XnbFile file;
        XnbModel{.Tag = tag}.WriteModel(file);
        file.SharedCount = 3;
        EXPECT_EQ(GetRefusal(PackLz4(file.Raw(std::string(count, '\0')))), "limit-exceeded");
    }
}

TEST(XnbBombs, AReferenceExpandsOnlyTheStartOfItsFile) {
    XnbFile texture;
    WriteTexel(texture);
    texture.Raw(std::string(200'000, '\0'));
    const XnbModel model{.Tag = [](XnbFile& file) { file.Begin("ExternalReference").Text("t"); }};
    for (const std::string& packed : {PackLz4(texture), PackLzx(texture, {1}, 50'000)}) {
        MemorySource source;
        source.Add("models/t.xnb", packed);
        EXPECT_EQ(LoadXnb(model.Write().GetFile(), {.Limits = {.MaxExpandedBytes = 100'000}}, source).Tags,
                  TagValue::FromImage(0));
    }
}

TEST(CnbBombs, AChunkOutOfProportionIsNotExpanded) {
    // Zstandard's runs: four bytes for each 128 KiB.
    const std::string frame =
        std::string("\x28\xB5\x2F\xFD\0\x58", 6) + Repeat({"\x02\0\x10\0", 4}, 6143) + std::string("\x03\0\x10\0", 4);
    const Bytes stored = WriteContainer({.Chunks = {{"MVTX", ToBytes(std::vector(frame.begin(), frame.end()))}}});
    std::vector file(stored.begin(), stored.end());
    formats::cnb::TableEntry entry;
    std::memcpy(&entry, &file[sizeof(formats::cnb::FileHeader)], sizeof entry);
    entry.Codec = formats::cnb::ChunkCodec::Zstandard;
    entry.ExpandedSize = 768 * Mebibyte;
    std::memcpy(&file[sizeof(formats::cnb::FileHeader)], &entry, sizeof entry);
    EXPECT_EQ(FindCnbFault(Reseal(file)), "limit-exceeded");
}

TEST(CnbBombs, TheWriterDoesNotCompressAModelIntoOne) {
    ModelData model = MakeEveryFeature();
    model.IndexSets.push_back({IndexElementSize::SixteenBits, MakeZeros(140 * Mebibyte)});
    EXPECT_EQ(FindCnbFault(EncodeModelData(model, "m.cnb", {.Compress = true}).Files[0].Contents), "none");
}

TEST(CnbBombs, RowsOfAFewBytesEachCountAsWhatTheyBecome) {
    constexpr std::uint32_t count = 6'000'000;
    const Bytes rows = PackChunk(count, MakeZeros(std::size_t{count} * 4));
    ContainerContents compiled{.Type = formats::cnb::GetGameType(formats::cnb::CompiledTypeName),
                               .TypeName = std::string(formats::cnb::CompiledTypeName),
                               .Chunks = {{"head", PackChunk(0, -1, 0, '\0')}, {"matl"}}};
    for (auto [contents, chunk] :
         {std::pair(MakeSchema1Model(), "MSTR"), {MakeSchema2Model(), "M2ST"}, {compiled, "matl"}}) {
        FindChunk(contents, chunk).Data = rows;
        contents.Compress = true;
        EXPECT_EQ(FindCnbFault(WriteContainer(contents)), "limit-exceeded") << chunk;
    }
}

TEST(CnbBombs, AnArrayCountsEachTimeThatItIsNamed) {
    const ModelData plain = MakeEveryFeature();
    const Bytes zeros = MakeZeros(sizeof(Vector3) * 100'000);
    std::vector<ModelData> models(3, plain);
    models[0].VertexSets.resize(
        2000, {100'000, {{VertexElementUsage::Position, 0, VertexElementFormat::Vector3, 12, zeros}}});
    models[1].IndexSets.resize(2000, {IndexElementSize::SixteenBits, zeros});
    models[2].Clips.resize(
        2000,
        {"",
         1,
         {{ChannelKind::Scale, Interpolation::Step, 0, std::vector<float>(100'000), std::vector<float>(300'000)}}});
    for (const ModelData& model : models) {
        EXPECT_EQ(FindCnbFault(EncodeModelData(model, "m.cnb").Files[0].Contents), "limit-exceeded");
    }
}

TEST(CnjBombs, PartsMayShareSidecarsButNotCopyThemWithoutEnd) {
    CnjFiles files;
    files.Add("i.bin", MakeZeros(600'000));
    EXPECT_EQ(files.Load(Repeat(CnjFiles::Entry(), 2000, ",")).IndexSets.size(), 1U);

    // Each has its own morph targets, and so its own vertex set.
    files.Add("i.bin", MakeZeros(6));
    files.Add("v32.bin", MakeZeros(std::size_t{32} * 30'000));
    std::string entries = CnjFiles::Entry();
    for (int part = 0; part < 1000; ++part) {
        files.Add(fmt::format("m{}.bin", part), PackChunk(0));
        entries += "," + CnjFiles::Entry(fmt::format("'morphTargets':'m{}.bin'", part));
    }
    EXPECT_TRUE(files.Refuse(entries).starts_with("limit-exceeded"));
}

TEST(CnjBombs, AClipCountsEachTimeThatItIsNamed) {
    CnjFiles files;
    files.Add("clip.bin", PackChunk(1.0, 1, 0, 10'000, std::vector<TransformKey>(10'000)));
    const std::string clips = Repeat("{'name':'a','clip':'clip.bin'}", 2000, ",");
    EXPECT_TRUE(
        files.Refuse("", "'skeleton':'skeleton.bin','animations':[" + clips + "]").starts_with("limit-exceeded"));
}

TEST(WriterBombs, ImagesThatBecomePngsShareOneBudget) {
    // Each is 256 pixels square, and so 256 KiB once decoded.
    const std::string tga = std::string("\0\0\x0B\0\0\0\0\0\0\0\0\0\0\1\0\1\x08\0", 18) + Repeat("\xFF\x40", 512);
    XnbFile xnb;
    xnb.Begin("Texture2D").Put(0, 256, 256, 1, 256 * 256 * 4).Raw(std::string(Mebibyte / 4, '\0'));
    for (const auto& [extension, image] : {std::pair("tga", tga), {"xnb", PackLz4(xnb)}}) {
        CnjFiles files;
        std::string entries = CnjFiles::Entry();
        for (int count = 1; count <= 5; ++count) {
            files.Add(fmt::format("t{}.{}", count, extension), image);
            entries += "," + CnjFiles::Entry(fmt::format("'texture':'t{}'", count));
            const ModelData model = files.Load(entries);
            for (const char* name : {"copy.glb", "copy.cnj"}) {
                const auto encode = [&] { EncodeModelData(model, name, {.Limits = {.MaxExpandedBytes = Mebibyte}}); };
                EXPECT_EQ(CatchLoadFailure(encode).GetCode(), count <= 4 ? "none" : "limit-exceeded")
                    << count << ' ' << extension << ' ' << name;
            }
        }
    }
}

TEST(ReferenceCycles, AFileThatNamesItselfIsReadOnce) {
    CnjFiles files;
    files.AddJson("loop.cnj", "{'cnjVersion':1,'type':'AnimationClip','clipFile':'loop.cnj'}");
    EXPECT_TRUE(files.Refuse("", "'animations':[{'name':'a','clip':'m.cnj'}]").starts_with("not-a-clip"));
    EXPECT_TRUE(files.Refuse("", "'animations':[{'name':'a','clip':'loop.cnj'}]").starts_with("file-truncated"));
    EXPECT_EQ(files.Refuse(CnjFiles::Entry("'effect':'m'")), "custom-effect at meshes[0]");
    const XnbModel model{.Tag = [](XnbFile& file) { file.Begin("ExternalReference").Text("m"); }};
    EXPECT_EQ(LoadXnb(model.Write().GetFile()).Tags, "models/m");
}

}  // namespace
}  // namespace maquette::test
