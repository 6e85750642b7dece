#include "formats/cnb/cna_samples.hpp"

#include <array>

#include "formats/cnj/cnj_files.hpp"

namespace maquette::test {
namespace {

using namespace formats::cnb;

Bytes PackSchema1Material() {
    const auto repeat = [](std::size_t count, auto row) { return std::vector(count, row); };
    using Transform = std::array<float, 5>;
    using Sampler = std::array<int, 4>;
    return PackChunk(None, None, None, None, 0, None, None, None, Vector4(1, 0, 0, 1), Vector3(0, 1, 0),
                     Vector3(0, 0, 1), std::array{0.1F, 0.2F, 1.3F, 0.4F, 0.5F, 0.6F, 0.7F}, 2, 1,
                     std::array<std::uint8_t, 8>{0, 0, 0, 1}, repeat(3, Transform{}), Transform{1, 2, 3, 4, 5},
                     repeat(3, Transform{}), repeat(3, Sampler{}), Sampler{1, 1, 2, 1}, repeat(3, Sampler{}));
}

Bytes PackWords(std::vector<std::uint32_t> words) { return ToBytes(std::move(words)); }

}  // namespace

ContainerContents MakeSchema1Model() {
    const Matrix moved = Matrix::CreateTranslation(0, 0, 5);
    const std::vector<Vector3> lift(3, {0, 0, 1});
    return {.References = {{AssetType::Texture2D, "t"}},
            .Chunks = {{"MDLH", PackChunk(3, 2, 1, 1, 1, 1)},
                       {"MSTR", PackChunk(2, "Body", "Slide")},
                       {"MBON", PackChunk(None, -1, moved, 0, 0, moved)},
                       {"MMSH", PackChunk(0, 1, 0, 1, None, 0, 0, 0, 76, 3, 3, 4, 4, 1, 4, None, 0, 0, 1, 0)},
                       {"MMAT", PackChunk(1, PackSchema1Material())},
                       {"MVTX", PackTriangle(76)},
                       {"MIDX", PackChunk(0, 1, 2)},
                       {"MMRP", PackChunk(3, 0, 1, 5, lift, lift, 1, 0.5F, 1, 1, 4.0, 1, 2.0F, 0, 0)},
                       {"MSKL", PackChunk(2, 1, PackSkeleton().Slice(4, 264), moved, moved)},
                       {"MANM", PackChunk(1, 0, 1, 0, 0, 1, 2.0, 1, 1, 0, 2, 2, TransformKey{0, {0, 2, 0}},
                                          TransformKey{2, {4, 2, 0}})},
                       {"MLIT", PackChunk(1, Vector3(0, -1, 0), Vector3(1, 1, 0))},
                       {"MCAM", PackChunk(1, "Eye", 1, 1, std::array{1.0F, 1.5F, 0.0F, 0.0F, 0.25F, 8.0F}, moved)}}};
}

ContainerContents MakeCompiledClip() {
    return {.Type = AssetType::AnimationClip,
            .Chunks = {{"ACLH", PackChunk(2.0, 1, 2, 2)},
                       {"ACLT", PackChunk(1, 0, 2, 0, 1, 1)},
                       {"ACLK", PackChunk(TransformKey{0}, TransformKey{2, {0, 2, 0}})}}};
}

ContainerContents MakeSchema2Model() {
    const auto effect = [](std::vector<std::uint32_t> words, std::vector<float> values) {
        words.resize(8);
        values.resize(16);
        return PackChunk(words, values);
    };
    const auto vertex = [](float x, float y) { return PackChunk(Color(10, 20, 30, 40), Vector3(x, y, 0)); };
    return {.Schema = 2,
            .References = {{AssetType::Texture2D, "art/skin"},
                           {AssetType::Texture2D, "art/gone"},
                           {AssetType::TextureCube, "sky"}},
            .Chunks = {{"M2HD", PackWords({0, 3, 1, 2, 1, 2, 1, 1, 5, 1, 0, 0, 0, 0, 0, 0})},
                       {"M2ST", PackChunk(3U, "Loose", "Root", "Hull")},
                       {"M2BN", PackChunk(0U, -1, Matrix::Identity, 1U, -1, Matrix::CreateScale(2), 2U, 1,
                                          Matrix::CreateTranslation(1, 2, 3))},
                       {"M2MS", PackChunk(2U, 2U, Vector3(1, 2, 3), 9.0F, 0U, 2U)},
                       {"M2PT", PackWords({0, 3, 0, 1, 0, 0, 0, 0, 1, 3, 3, 1, 0, 0, 4, 0})},
                       {"M2VD", PackWords({16, 0, 2, 0, 4, 2, 0, 0, 0, 0, 4, 1, 0, 0})},
                       {"M2VR", PackWords({0, 4, 0, 0})},
                       {"MVTX", PackChunk(vertex(0, 0), vertex(0, 1), vertex(2, 0), vertex(2, 1)), 16},
                       {"M2IR", PackWords({2, 6, 0, 0})},
                       {"MIDX", ToBytes<std::uint16_t>({0, 1, 2, 0, 2, 1}), 16},
                       {"M2FX", PackChunk(effect({0, 1, 0, None, None}, {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 0.5F}),
                                          effect({1, 0, None, None, None, 2}, {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 0.5F}),
                                          effect({2, 1, 0, 1, None}, {1, 2, 3, 0, 0, 0, 0, 0, 0, 0.5F}),
                                          effect({3, 0, 0, None, None, 3, 128}, {1, 2, 3, 0, 0, 0, 0, 0, 0, 0.5F}),
                                          effect({4, 0, 0, None, 2}, {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 0.5F}))}}};
}

ContainerContents MakeCnbTexture(AssetType type, const std::vector<std::uint32_t>& header,
                                 const std::vector<StoredLevels>& representations) {
    const auto word = [](std::size_t value) { return static_cast<std::uint32_t>(value); };
    ContainerContents contents{.Type = type,
                               .Chunks = {{"TEXH", PackChunk(header, word(representations.size()))}, {"TEXR"}}};
    std::uint8_t next = 0;
    for (const StoredLevels& levels : representations) {
        const std::size_t first = contents.Chunks.size() - 2;
        std::uint64_t total = 0;
        for (const std::size_t size : levels.Sizes) {
            std::vector<std::uint8_t> texels(size);
            for (std::uint8_t& byte : texels) byte = ++next;
            contents.Chunks.push_back({"TEXD", ToBytes(texels), 16});
            total += size;
        }
        Bytes& table = contents.Chunks[1].Data;
        table = PackChunk(table, levels.Format, word(first), word(levels.Sizes.size()), 0U, total);
    }
    return contents;
}

}  // namespace maquette::test
