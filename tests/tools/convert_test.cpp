#include <gtest/gtest.h>

#include <filesystem>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "maquette/formats/load_model_data.hpp"
#include "maquette/formats/save_model_data.hpp"
#include "support/files.hpp"
#include "support/models.hpp"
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

}  // namespace
}  // namespace maquette::test
