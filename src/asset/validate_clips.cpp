#include <set>
#include <utility>

#include "asset/channel_claims.hpp"
#include "asset/channel_properties.hpp"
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

/// What one is called, and how many the model has.
std::pair<const char*, std::size_t> DescribeTargets(const ModelData& model, ChannelTarget target) {
    switch (target) {
        case ChannelTarget::Bone: return {"bone", model.Bones.size()};
        case ChannelTarget::Mesh: return {"mesh", model.Meshes.size()};
        case ChannelTarget::Material: return {"material", model.Materials.size()};
        case ChannelTarget::Light: return {"light", model.Lights.size()};
        case ChannelTarget::Camera: break;
    }
    return {"camera", model.Cameras.size()};
}

class ClipChecker {
public:
    explicit ClipChecker(const ModelData& model) : model_(model), claims_(model.Bones.size()) {}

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
        if (static_cast<std::size_t>(channel.Kind) >= ChannelKindCount ||
            channel.Interpolation > Interpolation::CubicSpline) {
            subject.Fail("invalid-clip", "its kind or its interpolation is unknown");
        }
        if (static_cast<std::size_t>(channel.Map) >= (MovesMap(channel.Kind) ? PbrMapCount : 1)) {
            subject.Fail("invalid-clip", "it names a map that is unknown, or its kind moves none");
        }
        if (channel.Kind == ChannelKind::Visibility && channel.Interpolation != Interpolation::Step) {
            subject.Fail("invalid-clip", "it animates visibility, but its keys are not steps");
        }
        const auto [name, count] = DescribeTargets(model_, GetTarget(channel.Kind));
        subject.CheckReference(name, channel.Target, count);
        if (!claims_.Claim(channel, clip)) {
            subject.Fail("invalid-clip", "an earlier channel animates the same property of the same target");
        }
    }

    void CheckKeys(const Subject& subject, const ChannelData& channel) {
        if (seenTimes_.NeedsScan(channel.Times)) CheckTimes(subject, channel.Times);
        auto perKey = static_cast<std::size_t>(GetComponentCount(channel.Kind));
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
    ChannelClaims claims_;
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
