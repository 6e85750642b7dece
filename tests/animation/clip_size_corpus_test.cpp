// No clip of the corpus takes more memory than its file spends on it.

#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <numeric>

#include "animation/stored_clips.hpp"
#include "maquette/animation/animation_set.hpp"
#include "maquette/core/exception.hpp"
#include "maquette/formats/load_clip.hpp"
#include "maquette/formats/load_model_data.hpp"
#include "support/files.hpp"

namespace maquette::test {
namespace {

/// No more than a file spends whose keys each hold a time and a whole transform. An XNB clip that starts late gains a
/// key as it is read, which is left out.
std::size_t CountTransformKeyBytes(const ClipData& clip, bool isXnb) {
    std::map<int, std::size_t> keys;
    std::size_t bytes = 0;
    for (const ChannelData& channel : clip.Channels) {
        if (channel.Kind == ChannelKind::MorphWeights) {
            bytes += (channel.Times.size() + channel.Values.size()) * sizeof(float);
        } else {
            keys[channel.Target] = std::max(keys[channel.Target], channel.Times.size());
        }
    }
    for (const auto& [bone, count] : keys) bytes += isXnb ? std::max<std::size_t>(count - 1, 1) * 76 : count * 48;
    return bytes;
}

class ClipSizeCorpus : public testing::Test {
protected:
    void Compare(const AnimationClip& clip, std::size_t stored) {
        EXPECT_LE(clip.GetSizeInBytes(), stored) << clip.GetName();
        Worst = std::max(Worst, static_cast<double>(clip.GetSizeInBytes()) / static_cast<double>(stored));
        ++Count;
    }

    void CheckClipFile(const FileSource& source, const std::filesystem::path& path) {
        std::vector<int> joints(256);
        std::iota(joints.begin(), joints.end(), 0);
        const Skeleton skeleton(ModelData{.Bones = std::vector<BoneData>(joints.size())});
        Compare({LoadClip(source, path.filename().string()).Bind(joints), skeleton}, std::filesystem::file_size(path));
    }

    void CheckModelFile(const FileSource& source, const std::filesystem::path& path) {
        ModelData model;
        try {
            model = LoadModelData(source, path.filename().string());
        } catch (const ContentLoadException&) {
            return;  // A texture, say.
        }
        if (model.Clips.empty()) return;
        std::vector<std::size_t> stored;
        if (path.extension().string().starts_with(".gl")) stored = CountStoredClipBytes(ReadWholeFile(path));
        const AnimationSet animations(model);
        for (std::size_t i = 0; i < model.Clips.size(); ++i) {
            Compare(animations.GetClips()[i],
                    stored.empty() ? CountTransformKeyBytes(model.Clips[i], path.extension() == ".xnb") : stored.at(i));
        }
    }

    int Count = 0;
    double Worst = 0;
};

TEST_F(ClipSizeCorpus, NoClipIsLargerThanInItsFile) {
    const auto corpus = FindCorpus();
    if (!corpus) GTEST_SKIP() << "There is no corpus.";
    for (const std::filesystem::path& path : std::filesystem::recursive_directory_iterator(*corpus)) {
        SCOPED_TRACE(path.string());
        const std::string name = path.filename().string();
        const auto isNamed = [&](auto... endings) { return (name.ends_with(endings) || ...); };
        if (isNamed(".clip.bin", "clip.cnb")) {
            CheckClipFile(FolderSource(path.parent_path().string()), path);
        } else if (isNamed(".gltf", ".glb", ".xnb", ".cnb", ".cnj")) {
            CheckModelFile(FolderSource(path.parent_path().string()), path);
        }
    }
    EXPECT_GT(Count, 100);
    RecordProperty("clips", Count);
    RecordProperty("worst_ratio", std::to_string(Worst));
}

}  // namespace
}  // namespace maquette::test
