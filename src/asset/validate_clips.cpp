#include <set>
#include <utility>

#include "asset/validation.hpp"

namespace maquette::validation {
namespace {

/// Remembers long arrays, which many channels may share, so that each is scanned once.
class SeenArrays {
public:
    bool NeedsScan(const SharedArray<float>& array) {
        constexpr std::size_t cheaperToScan = 512;
        return array.size() <= cheaperToScan || seen_.emplace(array.data(), array.size()).second;
    }

private:
    std::set<std::pair<const float*, std::size_t>> seen_;
};

void CheckTimes(const Subject& subject, const SharedArray<float>& times) {
    if (times.empty()) subject.Fail("invalid-clip", "it has no keys");
    subject.CheckAllFinite("a key's time", times);
    if (times[0] < 0) subject.Fail("invalid-clip", "its first key is at {} s, before 0", times[0]);
    for (std::size_t key = 1; key < times.size(); ++key) {
        if (times[key] >= times[key - 1]) continue;
        subject.Fail("invalid-clip", "key {} is at {} s, earlier than the key before it at {} s", key, times[key],
                     times[key - 1]);
    }
}

class ClipChecker {
public:
    explicit ClipChecker(const ModelData& model)
        : model_(model), lastClip_(model.Bones.size() * 3 + model.Meshes.size(), model.Clips.size()) {}

    void Check(std::size_t index) {
        const ClipData& clip = model_.Clips[index];
        const Subject subject{model_, "clip", index, clip.Name};
        subject.CheckFinite("its duration", clip.Duration);
        if (clip.Duration < 0) subject.Fail("invalid-clip", "its duration, {} s, is below 0", clip.Duration);
        for (std::size_t channel = 0; channel < clip.Channels.size(); ++channel) {
            const Subject channelSubject{model_, "channel", channel, {}, &subject};
            CheckTarget(channelSubject, clip.Channels[channel], index);
            CheckKeys(channelSubject, clip.Channels[channel]);
        }
    }

private:
    void CheckTarget(const Subject& subject, const ChannelData& channel, std::size_t clip) {
        if (channel.Kind > ChannelKind::MorphWeights || channel.Interpolation > Interpolation::CubicSpline) {
            subject.Fail("invalid-clip", "its kind or its interpolation is unknown");
        }
        const bool morphs = channel.Kind == ChannelKind::MorphWeights;
        subject.CheckReference(morphs ? "mesh" : "bone", channel.Target,
                               morphs ? model_.Meshes.size() : model_.Bones.size());
        const std::size_t property =
            static_cast<std::size_t>(channel.Kind) * model_.Bones.size() + static_cast<std::size_t>(channel.Target);
        if (std::exchange(lastClip_[property], clip) == clip) {
            subject.Fail("invalid-clip", "an earlier channel animates the same property of the same target");
        }
    }

    void CheckKeys(const Subject& subject, const ChannelData& channel) {
        if (seenTimes_.NeedsScan(channel.Times)) CheckTimes(subject, channel.Times);
        std::size_t perKey = channel.Kind == ChannelKind::Rotation ? 4 : 3;
        if (channel.Kind == ChannelKind::MorphWeights) {
            perKey = model_.Meshes[static_cast<std::size_t>(channel.Target)].MorphWeights.size();
        }
        if (channel.Interpolation == Interpolation::CubicSpline) perKey *= 3;
        const std::size_t keys = channel.Times.size();
        if (channel.Values.size() % keys != 0 || channel.Values.size() / keys != perKey) {
            subject.Fail("invalid-clip", "its {} keys need {} floats each, but it has {} in all", keys, perKey,
                         channel.Values.size());
        }
        if (seenValues_.NeedsScan(channel.Values)) subject.CheckAllFinite("a key's value", channel.Values);
    }

    const ModelData& model_;
    std::vector<std::size_t> lastClip_;  // For each property that can be animated, the last clip that did so.
    SeenArrays seenTimes_;
    SeenArrays seenValues_;
};

}  // namespace

void CheckClips(const ModelData& model) {
    if (model.Clips.empty()) return;
    ClipChecker checker(model);
    for (std::size_t clip = 0; clip < model.Clips.size(); ++clip) checker.Check(clip);
}

}  // namespace maquette::validation
