#include "formats/cnb/cnb_file.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#include "support/load_failure.hpp"

namespace maquette::test {

formats::cnb::ChunkContents& FindChunk(formats::cnb::ContainerContents& contents, std::string_view id) {
    const auto found = std::ranges::find(contents.Chunks, id, &formats::cnb::ChunkContents::Id);
    return contents.Chunks.at(static_cast<std::size_t>(found - contents.Chunks.begin()));
}

void SetChunkWord(formats::cnb::ContainerContents& contents, std::string_view id, std::size_t word,
                  std::uint32_t value) {
    Bytes& data = FindChunk(contents, id).Data;
    const std::size_t end = (word + 1) * sizeof value;
    data = PackChunk(data.Slice(0, end - sizeof value), value, data.Slice(end, data.size() - end));
}

ModelData LoadCnb(const Bytes& file, const LoadOptions& options) {
    MemorySource source;
    source.Add("model.cnb", file);
    return LoadModelData(source, "model.cnb", options);
}

std::string FindCnbFault(const Bytes& file, const LoadOptions& options) {
    return CatchLoadFailure([&] { LoadCnb(file, options); }).GetCode();
}

void ExpectDamageIsRefused(const Bytes& file, const std::function<void(const Bytes&)>& read) {
    const auto findFault = [&](const Bytes& damaged) { return CatchLoadFailure([&] { read(damaged); }).GetCode(); };
    ASSERT_EQ(findFault(file), "none");
    for (std::size_t offset = 0; offset < file.size(); ++offset) {
        if (offset > 0) {
            ASSERT_EQ(findFault(std::vector(file.begin(), file.begin() + offset)), "file-truncated") << offset;
        }
        for (const int flipped : {0x01, 0x80, 0xFF}) {
            std::vector<std::byte> damaged(file.begin(), file.end());
            damaged[offset] ^= static_cast<std::byte>(flipped);
            ASSERT_NE(findFault(damaged), "none") << offset;
            ASSERT_NE(findFault(Reseal(std::move(damaged))), "out-of-memory") << offset;
        }
    }
}

}  // namespace maquette::test
