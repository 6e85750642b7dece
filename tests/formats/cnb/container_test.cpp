#include "formats/cnb/container.hpp"

#include <gtest/gtest.h>

#include <cstring>
#include <functional>

#include "formats/cnb/cnb_file.hpp"
#include "support/dice.hpp"
#include "support/load_failure.hpp"

namespace maquette::test {
namespace {

using namespace formats::cnb;

class CnbContainer : public testing::Test {
protected:
    /// The file's first bytes, for one with the four chunks of `Contents`: CMET, ONE_, many and many.
    struct Front {
        FileHeader Header;
        std::array<TableEntry, 4> Table;
    };

    Container Open(const Bytes& file, const char* name = "model.cnb") {
        return {context_.emplace(source_, name, Options), file};
    }

    ContentLoadException Refuse(const Bytes& file) {
        return CatchLoadFailure([&] { Open(file); });
    }

    /// The file with a change to its header or table, and right checksums.
    Bytes Edit(const std::function<void(Front&)>& change) const {
        const Bytes file = WriteContainer(Contents);
        std::vector<std::byte> bytes(file.begin(), file.end());
        Front front;
        std::memcpy(&front, bytes.data(), sizeof front);
        change(front);
        std::memcpy(bytes.data(), &front, sizeof front);
        return Reseal(std::move(bytes));
    }

    LoadOptions Options;
    ContainerContents Contents{
        .TypeName = "Name",
        .Chunks = {
            {"ONE_", PackChunk(7U, "text!")}, {"many", std::vector(400, std::byte{3}), 16}, {"many", {}, 4, false}}};

private:
    MemorySource source_;
    std::optional<formats::LoadContext> context_;
};

TEST(CnbChecksum, IsCrc32cAtEveryLengthAndAlignment) {
    EXPECT_EQ(ComputeChecksum(std::as_bytes(std::span(std::string_view("123456789")))), 0xE3069283);
    EXPECT_EQ(ComputeChecksum({}), 0U);

    Dice dice(1);
    const std::vector<std::byte> bytes = dice.Many(7000, [&] { return static_cast<std::byte>(dice.Below(256)); });
    for (const std::size_t first : {0U, 1U, 7U}) {
        std::uint32_t state = 0xFFFFFFFF;
        for (std::size_t last = first; last < bytes.size(); ++last) {
            ASSERT_EQ(ComputeChecksum(std::span(bytes).subspan(first, last - first)), ~state) << last - first;
            state ^= static_cast<std::uint32_t>(bytes[last]);
            for (int bit = 0; bit < 8; ++bit) state = state >> 1 ^ (state & 1) * 0x82F63B78;
        }
    }
}

TEST_F(CnbContainer, GivesChunksByIdAndOrdinalAsSlicesOfTheFile) {
    const Bytes file = WriteContainer(Contents);
    const Container container = Open(file);
    ChunkReader one = container.Open("ONE_");
    EXPECT_EQ(one.Read<std::uint32_t>(), 7U);
    EXPECT_EQ(CatchLoadFailure([&] { one.Finish(); }).GetPlace(), "chunk ONE_, byte 4");
    EXPECT_EQ(one.ReadString(), "text!");
    ASSERT_EQ(container.GetAll("many").size(), 2U);
    EXPECT_EQ(container.GetAll("many")[0].end(), file.end());
    EXPECT_EQ(container.Open("many", 1).Remaining(), 0U);
    EXPECT_FALSE(container.OpenOptional("none"));
    EXPECT_EQ(CatchLoadFailure([&] { container.Open("none"); }).GetCode(), "cnb-invalid");
    EXPECT_EQ(CatchLoadFailure([&] { container.Open("many"); }).GetCode(), "cnb-invalid");
    EXPECT_EQ(CatchLoadFailure([&] { container.Open("many", 2); }).GetCode(), "cnb-invalid");
}

TEST_F(CnbContainer, RefusesEachBrokenRuleOfTheLayout) {
    const std::function<void(Front&)> changes[] = {
        [](Front& front) { front.Header.Magic[3] = 0; },
        [](Front& front) { front.Header.Flags = 1; },
        [](Front& front) { front.Header.Reserved[1] = 1; },
        [](Front& front) { front.Header.Type = AssetType::Unstated; },
        [](Front& front) { front.Header.Schema = 0; },
        [](Front& front) { --front.Header.FileSize; },
        [](Front& front) { front.Header.TableOffset = 16; },
        [](Front& front) { front.Header.TableOffset = ~std::uint64_t{0}; },
        [](Front& front) { front.Header.ChunkCount = 1000; },
        [](Front& front) { front.Header.ChunkCount = 2; },
        [](Front& front) { front.Table[1].Id[0] = '\n'; },
        [](Front& front) { front.Table[1].Flags = 2; },
        [](Front& front) { front.Table[1].Reserved = 1; },
        [](Front& front) { front.Table[1].Alignment = 0; },
        [](Front& front) { front.Table[1].Alignment = 3; },
        [](Front& front) { front.Table[1].Alignment = 4096; },
        [](Front& front) { ++front.Table[1].ExpandedSize; },
        [](Front& front) { std::swap(front.Table[1], front.Table[2]); },
        [](Front& front) { front.Table[0].Offset -= 4; },
        [](Front& front) { front.Table[1].Offset -= 4; },
        [](Front& front) { front.Table[1].ExpandedSize = --front.Table[1].StoredSize; },
        [](Front& front) { front.Table[2].ExpandedSize = --front.Table[2].StoredSize; },
        [](Front& front) { front.Table[2].ExpandedSize = front.Table[2].StoredSize = ~std::uint64_t{0}; },
        [](Front& front) { front.Table[3].Offset += 4; },
    };
    for (const auto& change : changes) EXPECT_EQ(Refuse(Edit(change)).GetCode(), "cnb-invalid") << &change - changes;
    EXPECT_EQ(Refuse(Edit([](Front& front) { front.Header.Major = 2; })).GetCode(), "version-unsupported");
}

TEST_F(CnbContainer, AcceptsANewerMinorVersionAndATableAfterTheChunksAndFinalPadding) {
    const Bytes plain = WriteContainer(Contents);
    const Bytes front = Edit([&](Front& edited) {
        edited.Header.Minor = 9;
        edited.Header.TableOffset = plain.size();
        edited.Header.FileSize += sizeof edited.Table + 8;
        edited.Table = {};
    });
    const Bytes moved = PackChunk(front, plain.Slice(sizeof(FileHeader), sizeof(Front::Table)), std::uint64_t{0});
    EXPECT_EQ(Open(Reseal({moved.begin(), moved.end()})).Open("ONE_").Read<std::uint32_t>(), 7U);
}

TEST_F(CnbContainer, VerifiesEachChecksum) {
    const Bytes file = WriteContainer(Contents);
    const std::pair<std::size_t, const char*> places[] = {
        {offsetof(FileHeader, Minor), "header"},
        {sizeof(FileHeader) + offsetof(TableEntry, Checksum), "chunks"},
        {file.size() - 1, "chunks[2].many"}};
    for (const auto& [offset, place] : places) {
        std::vector<std::byte> damaged(file.begin(), file.end());
        damaged[offset] ^= std::byte{1};
        EXPECT_EQ(Refuse(damaged).GetCode(), "checksum-mismatch");
        EXPECT_EQ(Refuse(damaged).GetPlace(), place);
        EXPECT_EQ(Open(Reseal(damaged)).GetAll("many").size(), 2U);
    }
}

TEST_F(CnbContainer, ExpandsZstandardToExactlyTheStatedSizeWithinTheLimits) {
    Contents.Compress = true;
    const Bytes file = WriteContainer(Contents);
    EXPECT_LT(file.size(), 400U);
    EXPECT_TRUE(std::ranges::equal(Open(file).GetAll("many")[0], Contents.Chunks[1].Data));
    for (const std::uint64_t size : {0ULL, 399ULL, 401ULL, 1ULL << 31, ~0ULL}) {
        EXPECT_EQ(Refuse(Edit([&](Front& front) { front.Table[2].ExpandedSize = size; })).GetCode(),
                  "compression-invalid");
    }
    Options.Limits.MaxExpandedBytes = 399;
    EXPECT_EQ(Refuse(file).GetCode(), "limit-exceeded");
}

TEST_F(CnbContainer, NamesACodecThatItLacks) {
    for (const auto& named : {std::pair(1, "LZ4"), std::pair(3, "Deflate"), std::pair(9, "codec 9")}) {
        const auto failure =
            Refuse(Edit([&](Front& front) { front.Table[1].Codec = static_cast<ChunkCodec>(named.first); }));
        EXPECT_EQ(failure.GetCode(), "compression-unsupported");
        EXPECT_NE(failure.GetCause().find(named.second), std::string::npos);
    }
}

TEST_F(CnbContainer, HasOnlyTheLimitsOfTheLoad) {
    Contents.ContentName.assign((1 << 20) + 1, 'a');
    Contents.Chunks.resize(65537, {"void"});
    const Bytes file = WriteContainer(Contents);
    EXPECT_EQ(Open(file).GetAll("void").size(), 65534U);
    Options.Limits.MaxCount = 65536;
    EXPECT_EQ(Refuse(file).GetCode(), "limit-exceeded");
}

TEST_F(CnbContainer, RefusesMalformedTextAndReferencesThatLeaveTheRoot) {
    for (const char* name : {"", "/a", "c:a", "a\\b", "..", "a/../b", "a/..", "\xC0\x80", "\xED\xA0\x80", "\xE2\x82"}) {
        Contents.References = {{AssetType::Texture2D, name}};
        EXPECT_EQ(Refuse(WriteContainer(Contents)).GetCode(), "cnb-invalid") << name;
    }
    Contents.References = {{AssetType::Texture2D, "a..b/..c/\xE2\x82\xAC"}};
    EXPECT_EQ(Refuse(WriteContainer(Contents)).GetCode(), "none");
    Contents.Chunks.push_back({"XREF", PackChunk(0U)});
    EXPECT_EQ(Refuse(WriteContainer(Contents)).GetCode(), "cnb-invalid");
}

TEST_F(CnbContainer, ReferencesFollowATreeThatMovedIntoASubfolder) {
    Contents.ContentName = "models/ship";
    Contents.References = {{AssetType::Texture2D, "art/hull"}};
    const auto resolve = [&](const char* loadedAs) {
        return Open(WriteContainer(Contents), loadedAs).GetReferences().at(0).Name;
    };
    EXPECT_EQ(resolve("models/ship.cnb"), "art/hull");
    EXPECT_EQ(resolve("Mods/one/models/Ship.CNB"), "Mods/one/art/hull");
    EXPECT_EQ(resolve("oldmodels/ship.cnb"), "art/hull");
}

TEST(CnbModel, NamesTheTypeOfAFileThatIsNoModel) {
    const auto refuse = [](const ContainerContents& contents) {
        return CatchLoadFailure([&] { LoadCnb(WriteContainer(contents)); });
    };
    EXPECT_EQ(refuse({.Type = AssetType::TextureCube}).GetCode(), "not-a-model");
    EXPECT_NE(refuse({.Type = AssetType::AnimationClip}).GetCause().find("an AnimationClip"), std::string::npos);
    EXPECT_NE(refuse({.Type = GetGameType("My.Level"), .TypeName = "My.Level"}).GetCause().find("My.Level"),
              std::string::npos);
    EXPECT_EQ(refuse({.Type = GetGameType("Maquette.Model"), .TypeName = "Same.Hash"}).GetCode(), "not-a-model");
    EXPECT_EQ(refuse({.Type = GetGameType("Maquette.Model")}).GetCode(), "not-a-model");
    EXPECT_EQ(refuse({.Schema = 3}).GetCode(), "version-unsupported");
    static_assert(GetGameType("foobar") == static_cast<AssetType>(0xBF9CF968), "FNV-1a's own test vector.");
}

}  // namespace
}  // namespace maquette::test
