// Files that shrink, change or vanish under what was loaded from them.

#include <gtest/gtest.h>

#include <filesystem>

#include "maquette/content/content_manager.hpp"
#include "maquette/formats/image_codec.hpp"
#include "maquette/formats/save_model_data.hpp"
#include "maquette/scene/scene.hpp"
#include "support/files.hpp"
#include "support/gpu.hpp"
#include "support/models.hpp"

namespace maquette::test {
namespace {

namespace fs = std::filesystem;

/// A skinned, morphed and animated model, with an image that only its variant draws.
class ChangingFiles : public testing::TestWithParam<std::string> {
protected:
    ChangingFiles() {
        ModelData model = MakePuppet();
        model.Images = {{"skin.png", ToBytes(EncodePng({1, 1, {Color::Lime}}))}};
        model.Materials.emplace_back().GetMap(PbrMap::BaseColor).Image = 0;
        model.Variants = {{"Painted", {{0, 1}}}};
        SaveModelData(model, Folder.GetPath().string(), GetParam());
    }

    std::shared_ptr<const FileSource> Open(bool maps) const {
        return std::make_shared<FolderSource>(Folder.GetPath().string(), FolderSourceOptions{.MapFiles = maps});
    }

    /// Touching a mapping of one would then end the process.
    void EmptyFiles() const {
        for (const fs::directory_entry& entry : fs::directory_iterator(Folder.GetPath())) fs::resize_file(entry, 0);
    }

    /// It reads every array and image.
    static std::vector<std::byte> Encode(const ModelData& data) {
        const Bytes contents = EncodeModelData(data, "copy.cnb").Files.at(0).Contents;
        return {contents.begin(), contents.end()};
    }

    /// Uses all that a model may have put off: its variants, clips, bounds and triangles.
    static Picture Show(GraphicsDevice& device, Model model) {
        model.SetVariant(static_cast<int>(model.GetVariants().size()) - 1);
        Scene scene(device);
        for (int clip = 0; clip < static_cast<int>(model.GetAnimations()->GetClips().size()); ++clip) {
            scene.Spawn(model).Play(clip);
        }
        scene.Update(0.1F);
        EXPECT_TRUE(scene.Raycast({{0.05F, 0.05F, 2}, {0, 0, -1}}));
        device.Clear(Color::Black);
        scene.Draw(Matrix::Identity, Matrix::Identity);
        return Picture(device);
    }

    TemporaryFolder Folder;
};

INSTANTIATE_TEST_SUITE_P(Formats, ChangingFiles, testing::Values("a.glb", "a.cnb", "a.cnj"));

TEST_P(ChangingFiles, DataThatWasReadNeedsThemNoMore) {
    const std::vector<std::byte> expected = Encode(LoadModelData(*Open(false), GetParam()));
    const ModelData data = LoadModelData(*Open(false), GetParam());
    EmptyFiles();
    EXPECT_TRUE(Encode(data) == expected);
}

TEST_P(ChangingFiles, DataThatWasMappedOutlastsTheirReplacementAndRemoval) {
    const ModelData data = LoadModelData(*Open(true), GetParam());
    const std::vector<std::byte> expected = Encode(data);
    SaveModelData(MakeSquareModel(), Folder.GetPath().string(), GetParam());
    EXPECT_TRUE(Encode(data) == expected);
    fs::remove_all(Folder.GetPath());
    EXPECT_TRUE(Encode(data) == expected);
}

TEST_P(ChangingFiles, AModelOwnsAllThatItKeepsEvenOfMappedOnes) {
    GraphicsDevice device = MakeValidatedDevice();
    const Picture expected = Show(device, ContentManager(device, Open(false)).Load<Model>(GetParam()));
    ASSERT_GT(expected.CountOtherThan(Color::Black), 0);

    ContentManager content(device, Open(true));
    const auto model = content.Load<Model>(GetParam());
    EmptyFiles();
    EXPECT_EQ(Show(device, model).DistanceTo(expected), 0);
    content.Unload();
    EXPECT_THROW(content.Load<Model>(GetParam()), ContentLoadException);
}

}  // namespace
}  // namespace maquette::test
