#include <gtest/gtest.h>

#include <filesystem>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "maquette/formats/load_model_data.hpp"
#include "maquette/formats/save_model_data.hpp"
#include "support/dds_file.hpp"
#include "support/files.hpp"
#include "support/sheet_model.hpp"
#include "tools/run_command.hpp"

namespace maquette::test {
namespace {

class ConvertTest : public testing::Test {
protected:
    void SetUp() override { Save(MakePuppet()); }

    void Save(const ModelData& model) const { SaveModelData(model, folder_.GetPath().string(), "in.cnb"); }

    CommandResult Convert(std::vector<std::string> arguments) const {
        arguments.insert(arguments.begin(), "convert");
        return RunMaquette(arguments, {.Folder = folder_.GetPath()});
    }

    ModelData Load(std::string_view name, std::string_view root = "") const {
        return LoadModelData(FolderSource((folder_.GetPath() / root).string()), name);
    }

    /// The contents of every file, hidden ones too.
    std::map<std::string, std::string> ReadFolder() const {
        std::map<std::string, std::string> files;
        for (const auto& entry : std::filesystem::recursive_directory_iterator(folder_.GetPath())) {
            if (entry.is_regular_file()) files[entry.path().string()] = ReadWholeFile(entry.path());
        }
        return files;
    }

    TemporaryFolder folder_;
};

TEST_F(ConvertTest, AddsLevelsOfDetailThatInspectShows) {
    Save(MakeSheetModel());
    ASSERT_EQ(Convert({"in.cnb", "out.cnb", "--lods", "3"}).Status, 0);
    ASSERT_EQ(Load("out.cnb").Parts[0].Levels.size(), 3U);
    const std::string count = std::to_string(Load("out.cnb").Parts[0].Levels[0].PrimitiveCount);
    const CommandOptions here{.Folder = folder_.GetPath()};
    EXPECT_NE(RunMaquette({"inspect", "out.cnb"}, here).Output.find("in triangles: " + count), std::string::npos);
    EXPECT_NE(RunMaquette({"inspect", "out.cnb", "--json"}, here).Output.find(R"("levels": [{"primitives": )" + count),
              std::string::npos);

    EXPECT_NE(Convert({"out.cnb", "out.glb"}).Errors.find("levels-dropped"), std::string::npos);
    EXPECT_TRUE(FailsWith(Convert({"in.cnb", "out.cnb", "--lods=17"}), 2, {"--lods"}));
    ASSERT_EQ(Convert({"out.cnb", "out.cnb", "--lods=0"}).Status, 0);
    EXPECT_TRUE(Load("out.cnb").Parts[0].Levels.empty());
}

TEST_F(ConvertTest, WritesEachFormatAndScalesItEvenOntoItself) {
    for (const std::string name : {"out.glb", "out.cnb", "out.CNJ"}) {
        const CommandResult result = Convert({"in.cnb", name});
        ASSERT_EQ(result.Status, 0) << result.Errors;
        EXPECT_TRUE(result.Output.starts_with(name)) << result.Output;
        ASSERT_EQ(Convert({name, name, "--unit-scale=4"}).Status, 0);
        EXPECT_EQ(Load(name).VertexSets.at(0).Bounds.Max.X, 1) << name;
        const CommandResult inspected = RunMaquette({"inspect", name, "--json"}, {.Folder = folder_.GetPath()});
        EXPECT_NE(inspected.Output.find(R"("triangles": 2,)"), std::string::npos) << inspected.Output;
    }
}

TEST_F(ConvertTest, NamesSidecarsFromTheOutputsContentRoot) {
    std::filesystem::create_directories(folder_.GetPath() / "Content/models");
    ASSERT_EQ(Convert({"in.cnb", "Content/models/a.cnj"}).Status, 0);
    EXPECT_EQ(Load("models/a.cnj", "Content").Meshes.size(), 1U);
    ASSERT_EQ(Convert({"in.cnb", "Content/models/b.cnj", "--root", "."}).Status, 0);
    EXPECT_EQ(Load("Content/models/b.cnj").Meshes.size(), 1U);
    ASSERT_EQ(Convert({"Content/models/a.cnj", "take:1.cnj", "--root", "Content"}).Status, 0);
    EXPECT_EQ(Load("./take:1.cnj").Meshes.size(), 1U);
}

TEST_F(ConvertTest, KeepsOneClipOrItsPoseOrOneVariant) {
    ModelData model = MakePuppet();
    model.Materials.push_back({.Pbr = {.BaseColor = Blue}});
    model.Variants = {{"Blue", {{0, 1}}}};
    Save(model);
    ASSERT_EQ(Convert({"in.cnb", "out.cnb", "--clip=Rise", "--variant=Blue"}).Status, 0);
    ModelData copy = Load("out.cnb");
    ASSERT_EQ(copy.Clips.size(), 1U);
    EXPECT_EQ(copy.Clips[0].Name, "Rise");
    EXPECT_TRUE(copy.Variants.empty());
    EXPECT_EQ(copy.Parts[0].Material, 1);

    ASSERT_EQ(Convert({"in.cnb", "out.cnb", "--clip=Slide", "--time=0.5"}).Status, 0);
    copy = Load("out.cnb");
    EXPECT_TRUE(copy.Clips.empty());
    EXPECT_FLOAT_EQ(copy.Bones[1].Translation.X, 0.5F);
    ASSERT_EQ(Convert({"in.cnb", "out.cnb", "--clip=Rise", "--time=9"}).Status, 0);
    EXPECT_EQ(Load("out.cnb").Meshes[0].MorphWeights, std::vector<float>{1});
}

TEST_F(ConvertTest, WarnsOfWhatIsLostAndRefusesItWhenStrict) {
    ModelData model = MakePuppet();
    model.Tags = "prize";
    Save(model);
    EXPECT_TRUE(FailsWith(Convert({"in.cnb", "out.cnj", "--strict"}), 1, {"out.cnj", "cnj-tags-dropped"}));
    EXPECT_EQ(ReadFolder().size(), 1U);
    const CommandResult result = Convert({"in.cnb", "out.cnj"});
    EXPECT_EQ(result.Status, 0);
    EXPECT_NE(result.Errors.find("warning: out.cnj: CNJ holds no tags"), std::string::npos) << result.Errors;
}

TEST_F(ConvertTest, AFailureLeavesTheOldModelWholeAndNothingElse) {
    ASSERT_EQ(Convert({"in.cnb", "out.cnj"}).Status, 0);
    // The last sidecar cannot be written, once all the others have been.
    std::filesystem::remove(folder_.GetPath() / "out_Slide.cnj");
    std::filesystem::create_directory(folder_.GetPath() / "out_Slide.cnj");
    const auto before = ReadFolder();
    EXPECT_TRUE(FailsWith(Convert({"in.cnb", "out.cnj", "--unit-scale=2"}), 1, {"out_Slide.cnj", "cannot write"}));
    EXPECT_EQ(ReadFolder(), before);
}

TEST_F(ConvertTest, TellsWrongUsageFromFailure) {
    folder_.Write("bad.glb", "glTF");
    EXPECT_TRUE(FailsWith(Convert({"in.cnb"}), 2, {"OUT"}));
    EXPECT_TRUE(FailsWith(Convert({"in.cnb", "out.obj"}), 2, {".glb, .cnb or .cnj"}));
    EXPECT_TRUE(FailsWith(Convert({"in.cnb", "out.glb", "--compress"}), 2, {"--compress"}));
    EXPECT_TRUE(FailsWith(Convert({"in.cnb", "out.glb", "--unit-scale=0"}), 2, {"--unit-scale"}));
    EXPECT_TRUE(FailsWith(Convert({"none.glb", "out.glb"}), 1, {"none.glb"}));
    EXPECT_TRUE(FailsWith(Convert({"bad.glb", "out.glb"}), 1, {"bad.glb"}));
    EXPECT_TRUE(FailsWith(Convert({"in.cnb", "out.glb", "--clip=Fly"}), 1, {"Fly", "Slide"}));
    EXPECT_TRUE(FailsWith(Convert({"in.cnb", "none/out.glb"}), 1, {"none/out.glb", "folder does not exist"}));
    EXPECT_EQ(ReadFolder().size(), 2U);
}

TEST_F(ConvertTest, AStrictLoadRefusesStoredWarningsUnlessTheyWereAccepted) {
    ModelData model = MakePuppet();
    model.Report.Add(Severity::Warning, "weights-zero", "meshes[0]", "it was so");
    Save(model);
    EXPECT_TRUE(FailsWith(Convert({"in.cnb", "out.cnb", "--strict"}), 1,
                          {"meshes[0]", "was compiled with", "it was so", "--accept-warnings", "weights-zero"}));
    for (const char* name : {"out.cnb", "out.cnj"}) {
        ASSERT_EQ(Convert({"in.cnb", name, "--accept-warnings"}).Status, 0);
        const Report report = LoadModelData(FolderSource(folder_.GetPath().string()), name, {.Strict = true}).Report;
        EXPECT_TRUE(report[0].Message.ends_with("it was so")) << name;
    }
}

TEST_F(ConvertTest, ACopyOfACnjLosesNothingMoreAndRepeatsItsReportAsItIs) {
    ModelData model = MakeSquareModel();
    model.Report.Add(Severity::Info, "normals-generated", "", "it was so");
    Save(model);
    ASSERT_EQ(Convert({"in.cnb", "a.cnj"}).Status, 0);
    const CommandResult result = Convert({"a.cnj", "b.cnj", "--strict"});
    ASSERT_EQ(result.Status, 0) << result.Errors;
    EXPECT_EQ(Load("b.cnj").Report[0], Load("a.cnj").Report[0]);
}

TEST_F(ConvertTest, NoCopyNamesTheFolderThatItsSourceWasIn) {
    const Bytes image = DdsParts{.Words = {0xFF0000FF}}.Write();
    ModelData model = MakeSquareModel();
    model.Images = {{"/private/art/skin.dds", image, "art/skin.dds"},
                    {"/private/bad.png", image.Slice(0, 9), "bad.png"}};
    model.Materials[0].Stock = {.Kind = StockEffectKind::DualTexture, .SecondMap = {1}};
    model.Materials[0].GetMap(PbrMap::BaseColor).Image = 0;
    for (const char* name : {"out.glb", "out.cnb", "out.cnj"}) SaveModelData(model, folder_.GetPath().string(), name);
    for (const auto& [name, contents] : ReadFolder()) EXPECT_EQ(contents.find("private"), std::string::npos) << name;
    EXPECT_NE(ReadWholeFile(folder_.GetPath() / "out.cnj").find("art/skin.dds"), std::string::npos);
}

TEST_F(ConvertTest, InspectCountsTexturesAsAGpuHoldsThem) {
    const std::pair<DdsParts, const char*> cases[] = {
        {{.Width = 4, .Height = 4, .FourCc = DdsParts::Dxt1, .Words = {0, 0}}, R"("textures": 8,)"},
        {{.Width = 4, .Levels = 2, .Words = std::vector(6, 0U)}, R"("textures": 24,)"},
        {{.Width = 2, .Height = 2, .Caps = DdsParts::CubeCaps, .Words = std::vector(24, 0U)}, R"("textures": 120,)"},
    };
    for (const auto& [file, size] : cases) {
        ModelData model = MakeSquareModel();
        model.Images = {{"image", file.Write()}};
        model.Materials[0].GetMap(PbrMap::BaseColor).Image = 0;
        Save(model);
        const CommandResult result = RunMaquette({"inspect", "in.cnb", "--json"}, {.Folder = folder_.GetPath()});
        EXPECT_NE(result.Output.find(size), std::string::npos) << result.Output;
    }
}

}  // namespace
}  // namespace maquette::test
