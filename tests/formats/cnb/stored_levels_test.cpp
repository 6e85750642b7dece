#include <gtest/gtest.h>

#include "formats/cnb/cnb_file.hpp"
#include "maquette/formats/save_model_data.hpp"
#include "support/model_difference.hpp"
#include "support/model_generator.hpp"
#include "support/sheet_model.hpp"

namespace maquette::test {
namespace {

Bytes CompileSheet(int levelCount) {
    ModelData model = MakeSheetModel();
    model.GenerateLevels(levelCount);
    return EncodeModelData(model, "sheet.cnb", {.Strict = true}).Files.at(0).Contents;
}

/// The place in a file of the table's entry for its levels.
std::size_t FindLevelEntry(const Bytes& file) {
    return std::string_view(reinterpret_cast<const char*>(file.data()), file.size()).find("lods");
}

TEST(StoredLevels, ComeBackEqualFromAnyModel) {
    std::size_t levelCount = 0;
    for (std::uint32_t seed = 0; seed < 100; ++seed) {
        ModelData model = GenerateModel(seed);
        model.GenerateLevels(3);
        for (const PartData& part : model.Parts) levelCount += part.Levels.size();
        ASSERT_EQ(FindDifference(LoadCnb(EncodeModelData(model, "a.cnb").Files.at(0).Contents), model), "") << seed;
    }
    EXPECT_GT(levelCount, 0U);
}

TEST(StoredLevels, ALoadMakesOnlyThoseThatAreMissing) {
    EXPECT_EQ(LoadCnb(CompileSheet(0), {.LevelsOfDetail = 3}).Parts[0].Levels,
              LoadCnb(CompileSheet(3)).Parts[0].Levels);
    EXPECT_EQ(LoadCnb(CompileSheet(2), {.LevelsOfDetail = 3}).Parts[0].Levels.size(), 2U);
    for (const int count : {-1, 17})
        EXPECT_EQ(FindCnbFault(CompileSheet(0), {.LevelsOfDetail = count}), "level-count-invalid");
    EXPECT_EQ(FindCnbFault(CompileSheet(0), {.Limits = {.MaxExpandedBytes = 20'000}}), "none");
    EXPECT_EQ(FindCnbFault(CompileSheet(0), {.Limits = {.MaxExpandedBytes = 20'000}, .LevelsOfDetail = 1}),
              "limit-exceeded");
}

TEST(StoredLevels, AReaderThatDoesNotKnowTheirChunkReadsTheRest) {
    const Bytes file = CompileSheet(2);
    std::vector bytes(file.begin(), file.end());
    bytes.at(FindLevelEntry(file)) = std::byte{'x'};
    const ModelData model = LoadCnb(Reseal(bytes));
    EXPECT_TRUE(model.Parts[0].Levels.empty());
    EXPECT_EQ(model.Parts[0].PrimitiveCount, SheetTriangles);
}

TEST(StoredLevels, EachDamagedFieldIsRefused) {
    const Bytes file = CompileSheet(1);
    const auto chunk = std::to_integer<std::size_t>(file[FindLevelEntry(file) + 8]) +
                       std::to_integer<std::size_t>(file[FindLevelEntry(file) + 9]) * 256;
    const std::array codes = {"file-truncated", "cnb-invalid",  "reference-out-of-range",
                              "invalid-part",   "invalid-part", "not-finite"};
    for (std::size_t word = 0; word < codes.size(); ++word) {
        std::vector bytes(file.begin(), file.end());
        std::fill_n(&bytes.at(chunk + word * 4), 4, std::byte{0xFF});
        EXPECT_EQ(FindCnbFault(Reseal(bytes)), codes[word]) << word;
    }
}

TEST(StoredLevels, OtherFormatsSayThatTheyDropThem) {
    const ModelData model = LoadCnb(CompileSheet(2));
    for (const char* name : {"a.glb", "a.cnj"}) {
        EXPECT_EQ(std::ranges::count(EncodeModelData(model, name).Report, "levels-dropped", &Diagnostic::Code), 1);
        EXPECT_THROW(EncodeModelData(model, name, {.Strict = true}), ContentLoadException);
    }
}

}  // namespace
}  // namespace maquette::test
