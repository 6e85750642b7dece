// A clip takes no more memory than its glTF file spends on it.

#include <algorithm>

#include "animation/stored_clips.hpp"
#include "formats/gltf/gltf_file.hpp"
#include "maquette/animation/animation_set.hpp"
#include "support/dice.hpp"

namespace maquette::test {
namespace {

struct ClipShape {
    std::string_view Path;
    std::string_view Interpolation;
    int Channels;
    std::size_t Keys;
    bool SharesTimes;
};

constexpr std::size_t WeightCount = 52;

/// A mesh with a face's worth of morph targets, on nodes of which every second one is animated.
GltfFile MakeNodes(int count) {
    std::string targets = "{'POSITION':1}";
    for (std::size_t i = 1; i < WeightCount; ++i) targets += ",{'POSITION':1}";
    GltfFile file = GltfFile::Triangle("", "'targets':[" + targets + "]");
    std::string roots = "0";
    for (int node = 1; node < count; ++node) roots += fmt::format(",{}", file.Add("nodes", "{'mesh':0}"));
    file.Set("scenes", {"{'nodes':[" + roots + "]}"});
    return file;
}

template <class T>
void ExpectNoLargerThanStored(const ClipShape& shape) {
    SCOPED_TRACE(fmt::format("{} {} {} channels of {} keys of {} bytes", shape.Channels, shape.Interpolation,
                             shape.Path, shape.Keys, sizeof(T)));
    Dice dice(1);
    GltfFile file = MakeNodes(2 * shape.Channels + 50);
    const std::size_t width = shape.Path == "weights" ? WeightCount : shape.Path == "rotation" ? 4 : 3;
    const auto drawNumber = [&] {
        if constexpr (std::is_integral_v<T>) return static_cast<T>(dice.Below(65536));
        return static_cast<T>(dice.Between(0.1F, 0.9F));
    };
    std::string channels;
    std::string samplers;
    int input = 0;
    for (int channel = 0; channel < shape.Channels; ++channel) {
        float time = 0;
        if (channel == 0 || !shape.SharesTimes) {
            input = file.AddFloats("SCALAR", dice.Many(shape.Keys, [&] { return time += dice.Between(0.1F, 1); }));
        }
        const std::size_t count = shape.Keys * width * (shape.Interpolation == "CUBICSPLINE" ? 3 : 1);
        const int output =
            file.AddAccessor(width > 4 ? "SCALAR" : fmt::format("VEC{}", width), dice.Many(count, drawNumber));
        const char* comma = channel > 0 ? "," : "";
        channels += fmt::format("{}{{'sampler':{},'target':{{'node':{},'path':'{}'}}}}", comma, channel, 2 * channel,
                                shape.Path);
        samplers +=
            fmt::format("{}{{'input':{},'output':{},'interpolation':'{}'}}", comma, input, output, shape.Interpolation);
    }
    file.Add("animations", fmt::format("{{'channels':[{}],'samplers':[{}]}}", channels, samplers));

    const ModelData model = file.Load();
    ASSERT_EQ(std::ssize(model.Clips.at(0).Channels), shape.Channels);
    EXPECT_LE(AnimationSet(model).GetClips()[0].GetSizeInBytes(), CountStoredClipBytes(file.ToGlb()).at(0));
}

TEST(ClipSize, IsWithinWhatAGltfFileSpendsForEveryShapeOfClip) {
    for (const std::string_view path : {"translation", "rotation", "weights"}) {
        for (const std::string_view interpolation : {"STEP", "LINEAR", "CUBICSPLINE"}) {
            for (const std::size_t keys : {1U, 2U, 16U, 90U}) {
                for (const auto& [channels, sharesTimes] : {std::pair(1, true), {16, true}, {16, false}}) {
                    const ClipShape shape{path, interpolation, channels, keys, sharesTimes};
                    ExpectNoLargerThanStored<float>(shape);
                    if (path == "translation") continue;
                    ExpectNoLargerThanStored<std::int8_t>(shape);
                    ExpectNoLargerThanStored<std::uint8_t>(shape);
                    ExpectNoLargerThanStored<std::int16_t>(shape);
                    ExpectNoLargerThanStored<std::uint16_t>(shape);
                }
            }
        }
    }
}

TEST(ClipSize, IsWithinWhatXnaSpendsOnAMatrixForEachKey) {
    constexpr int bones = 40;
    constexpr std::size_t storedKeySize = sizeof(std::int32_t) + sizeof(std::int64_t) + sizeof(Matrix);
    Dice dice(2);
    // Short clips are baked, and longer ones may give each bone times of its own.
    for (const auto& [keys, sharesTimes] : {std::pair(1U, true), {2U, true}, {5U, false}, {16U, false}}) {
        ModelData model{.Bones = std::vector<BoneData>(bones), .Clips = {{"", 99}}};
        SharedArray<float> times;
        for (int bone = 0; bone < bones; ++bone) {
            float time = 0;
            if (bone == 0 || !sharesTimes) times = dice.Many(keys, [&] { return time += dice.Between(0.1F, 1); });
            for (const ChannelKind kind : {ChannelKind::Translation, ChannelKind::Rotation, ChannelKind::Scale}) {
                const std::size_t count = std::size_t{keys} * (kind == ChannelKind::Rotation ? 4 : 3);
                model.Clips[0].Channels.push_back(
                    {kind, Interpolation::Step, bone, times, dice.Many(count, [&] { return dice.Between(-1, 1); })});
            }
        }
        EXPECT_LE(AnimationSet(model).GetClips()[0].GetSizeInBytes(), storedKeySize * bones * keys) << keys;
    }
}

TEST(ClipSize, QuantisedWeightsComeBackExactly) {
    for (const float divisor : {127.0F, 255.0F, 32767.0F, 65535.0F}) {
        std::vector<float> values;
        const int most = static_cast<int>(divisor);
        for (int n = most == 127 || most == 32767 ? -most : 0; n <= most; ++n) {
            values.push_back(static_cast<float>(n) / divisor);
        }
        const ChannelData channel{
            .Kind = ChannelKind::MorphWeights, .Times = std::vector{0.0F}, .Values = std::vector(values)};
        const AnimationSet animations(ModelData{.Bones = {{}},
                                                .Meshes = {{.MorphWeights = std::vector<float>(values.size())}},
                                                .Clips = {{"", 1, {channel}}}});
        Pose pose;
        animations.GetClips()[0].Sample(0, pose);
        EXPECT_TRUE(std::ranges::equal(pose.GetMorphWeights(), values)) << divisor;
        EXPECT_LT(animations.GetClips()[0].GetSizeInBytes(), values.size() * (divisor > 255 ? 2 : 1) + 256);
    }
}

}  // namespace
}  // namespace maquette::test
