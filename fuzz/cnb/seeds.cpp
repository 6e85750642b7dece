#include "asset/array_scans.hpp"
#include "cnb/chunk_list.hpp"
#include "formats/cnb/cna_samples.hpp"
#include "formats/cnb/every_feature.hpp"
#include "formats/text.hpp"
#include "harness/packed_files.hpp"
#include "harness/target.hpp"
#include "support/model_generator.hpp"

namespace maquette::fuzz {
namespace {

using namespace formats::cnb;
using formats::AsText;

/// What ParseChunkList reads. The file is not compressed.
std::string ListChunks(const Bytes& file) {
    const auto header = scans::LoadUnaligned<FileHeader>(file.data());
    const bool isCompiled = header.Type == GetGameType(CompiledTypeName);
    std::string list{isCompiled ? CompiledTypeByte : static_cast<char>(header.Type), static_cast<char>(header.Schema),
                     '-'};
    for (std::size_t index = 0; index < header.ChunkCount; ++index) {
        const auto entry = scans::LoadUnaligned<TableEntry>(&file[header.TableOffset + index * sizeof(TableEntry)]);
        list.append(ChunkMark)
            .append(entry.Id.data(), entry.Id.size())
            .append(AsText(file.Slice(entry.Offset, entry.StoredSize)));
    }
    return list;
}

}  // namespace

std::vector<std::string> MakeSeeds() {
    std::vector<ContainerContents> samples = {
        test::MakeSchema1Model(),
        test::MakeSchema2Model(),
        test::MakeCompiledClip(),
        test::MakeCnbTexture(AssetType::Texture2D, {5, 2, 1, 1, 3}, {{26, {32, 16, 16}}, {22, {16, 8, 8}}}),
        test::MakeCnbTexture(AssetType::Texture2D, {2, 2, 1, 1, 2}, {{2, {16, 4}}}),
        test::MakeCnbTexture(AssetType::Texture2D, {2, 1, 1, 1, 1}, {{9, {4}}}),
        test::MakeCnbTexture(AssetType::Texture3D, {2, 1, 4, 1, 3}, {{8, {8, 2, 1}}}),
        test::MakeCnbTexture(AssetType::TextureCube, {1, 1, 1, 6, 1}, {{1, {4, 4, 4, 4, 4, 4}}})};
    std::vector<std::string> seeds;
    for (ContainerContents& sample : samples) {
        sample.ContentName = "main";
        seeds.push_back(ListChunks(WriteContainer(sample)));
        sample.Compress = true;
        seeds.emplace_back(AsText(WriteContainer(sample)));
    }
    AppendFile(seeds[0], "t.cnb", AsText(WriteContainer(samples[3])));
    AppendFile(seeds[2], "art/skin.cnb", AsText(WriteContainer(samples[4])));
    AppendFile(seeds[2], "sky.cnb", AsText(WriteContainer(samples.back())));

    std::vector<ModelData> models = {test::MakeEveryFeature()};
    models[0].Parts[1].Levels = {{0, 0, 1, 0.5F}};
    for (std::uint32_t seed = 0; seed < 16; ++seed) models.push_back(test::GenerateModel(seed));
    for (const ModelData& model : models)
        seeds.push_back(ListChunks(EncodeModelData(model, "m.cnb").Files[0].Contents));
    seeds.push_back(PackFiles(EncodeModelData(models[0], "m.cnb", {.Compress = true})));
    return seeds;
}

}  // namespace maquette::fuzz
