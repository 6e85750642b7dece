#include "formats/gltf/animations.hpp"

#include <algorithm>
#include <optional>
#include <unordered_map>
#include <utility>

namespace maquette::formats::gltf {
namespace {

constexpr std::size_t ChannelKindCount = 4;

std::optional<ChannelKind> FindKind(std::string_view path) {
    if (path == "translation") return ChannelKind::Translation;
    if (path == "rotation") return ChannelKind::Rotation;
    if (path == "scale") return ChannelKind::Scale;
    if (path == "weights") return ChannelKind::MorphWeights;
    return std::nullopt;
}

Interpolation ReadInterpolation(LoadContext& context, std::string_view name, const Place& place) {
    if (name == "STEP") return Interpolation::Step;
    if (name == "CUBICSPLINE") return Interpolation::CubicSpline;
    if (!name.empty() && name != "LINEAR") {
        context.Warn("channel-repaired", place, "{} is not LINEAR, STEP or CUBICSPLINE; it is linear", Quote(name));
    }
    return Interpolation::Linear;
}

class ClipReader {
public:
    ClipReader(const Reading& reading, const Hierarchy& hierarchy, const std::vector<Range>& meshesOfNode)
        : reading_(reading),
          hierarchy_(hierarchy),
          meshesOfNode_(meshesOfNode),
          lastClip_(reading.Document.Nodes.size() * ChannelKindCount, None) {}

    ClipData Read(int index) {
        const Animation& animation = Get(reading_.Document.Animations, index);
        const Place place = At("animations", index);
        ClipData clip{animation.Name};
        const std::vector<SharedArray<float>> times = ReadTimes(animation, place);
        for (const SharedArray<float>& keys : times) {
            if (!keys.empty()) clip.Duration = std::max(clip.Duration, keys[keys.size() - 1]);
        }

        clip.Channels.reserve(animation.Channels.size());
        for (std::size_t i = 0; i < animation.Channels.size(); ++i) {
            const AnimationChannel& channel = animation.Channels[i];
            const Place channelPlace = place.With("channels", static_cast<std::int64_t>(i));
            const AnimationSampler& sampler =
                reading_.Context.Lookup(animation.Samplers, channel.Sampler, "sampler", channelPlace);
            if (const std::optional<ChannelKind> kind = ClaimTarget(channel, index, channelPlace)) {
                AddChannels(*kind, channel.Node, sampler, Get(times, channel.Sampler), clip, channelPlace);
            }
        }
        return clip;
    }

private:
    /// The key times of each sampler: in order, and moved together so that none is below 0.
    std::vector<SharedArray<float>> ReadTimes(const Animation& animation, const Place& place) {
        std::vector<SharedArray<float>> times;
        times.reserve(animation.Samplers.size());
        float start = 0;
        for (const AnimationSampler& sampler : animation.Samplers) {
            const Place samplerPlace = place.With("samplers", static_cast<std::int64_t>(times.size()));
            auto entry = orderedTimes_.find(sampler.Input);
            if (entry == orderedTimes_.end()) {
                entry = orderedTimes_.emplace(sampler.Input, ReadOrderedTimes(sampler.Input, samplerPlace)).first;
            }
            times.push_back(entry->second);
            if (!times.back().empty()) start = std::min(start, times.back()[0]);
        }
        if (start == 0) return times;

        reading_.Context.Warn("times-shifted", place, "its keys start at {} s; all were moved to start at 0", start);
        std::unordered_map<int, SharedArray<float>> shifted;
        for (std::size_t i = 0; i < times.size(); ++i) {
            SharedArray<float>& keys = shifted[animation.Samplers[i].Input];
            if (keys.empty()) {
                std::vector<float> copy = Copy(times[i], place);
                for (float& time : copy) time -= start;
                keys = std::move(copy);
            }
            times[i] = keys;
        }
        return times;
    }

    SharedArray<float> ReadOrderedTimes(int accessor, const Place& place) const {
        SharedArray<float> times = reading_.Accessors.ReadFloats(accessor, Shape::Scalar, "the key times", place);
        if (!AreFinite(times)) reading_.Context.Fail("not-finite", place, "a key's time is infinite or not a number");
        if (std::is_sorted(times.begin(), times.end())) return times;

        reading_.Context.Warn("times-unordered", place,
                              "some keys are earlier than the key before; each was moved up to it");
        std::vector<float> ordered = Copy(times, place);
        for (std::size_t i = 1; i < ordered.size(); ++i) ordered[i] = std::max(ordered[i], ordered[i - 1]);
        return ordered;
    }

    std::vector<float> Copy(const SharedArray<float>& floats, const Place& place) const {
        reading_.Context.Spend(floats.size(), sizeof(float), place);
        return {floats.begin(), floats.end()};
    }

    /// What the channel animates, unless that is not in the model or the clip animates it already.
    std::optional<ChannelKind> ClaimTarget(const AnimationChannel& channel, int clip, const Place& place) {
        // glTF asks that a channel without a node be ignored. The extension that gives it a target is reported.
        if (channel.Node == None) return std::nullopt;
        reading_.Context.Lookup(reading_.Document.Nodes, channel.Node, "node", place);
        const std::optional<ChannelKind> kind = FindKind(channel.Path);
        if (!kind) {
            reading_.Context.Warn("channel-dropped", place, "{} is not a path that glTF defines", Quote(channel.Path));
            return std::nullopt;
        }
        if (hierarchy_.GetBone(channel.Node) == None) return std::nullopt;
        const std::size_t target =
            static_cast<std::size_t>(channel.Node) * ChannelKindCount + static_cast<std::size_t>(*kind);
        if (std::exchange(lastClip_[target], clip) == clip) {
            reading_.Context.Warn("channel-dropped", place, "an earlier channel animates the {} of node {}",
                                  channel.Path, channel.Node);
            return std::nullopt;
        }
        return kind;
    }

    void AddChannels(ChannelKind kind, int node, const AnimationSampler& sampler, const SharedArray<float>& times,
                     ClipData& clip, const Place& place) {
        const bool morphs = kind == ChannelKind::MorphWeights;
        const Range targets =
            morphs ? Get(meshesOfNode_, node) : Range{static_cast<std::uint32_t>(hierarchy_.GetBone(node)), 1};
        std::size_t width = kind == ChannelKind::Rotation ? 4 : 3;
        if (morphs) width = targets.Count == 0 ? 0 : reading_.Model.Meshes[targets.First].MorphWeights.size();
        if (width == 0 || times.empty()) {
            reading_.Context.Warn("channel-dropped", place, "{}",
                                  times.empty() ? "it has no keys" : "its node has no morph targets to weight");
            return;
        }

        ChannelData channel{kind, ReadInterpolation(reading_.Context, sampler.Interpolation, place), 0, times};
        channel.Values = ReadValues(channel, sampler.Output, width, place);
        if (!AreFinite(channel.Values)) {
            reading_.Context.Warn("channel-dropped", place, "a key's value is infinite or not a number");
            return;
        }
        for (std::uint32_t i = 0; i < targets.Count; ++i) {
            channel.Target = static_cast<int>(targets.First + i);
            clip.Channels.push_back(channel);
        }
    }

    SharedArray<float> ReadValues(const ChannelData& channel, int accessor, std::size_t width,
                                  const Place& place) const {
        const bool morphs = channel.Kind == ChannelKind::MorphWeights;
        const bool turns = channel.Kind == ChannelKind::Rotation;
        const Shape shape = morphs ? Shape::Scalar : turns ? Shape::Vec4 : Shape::Vec3;
        SharedArray<float> values =
            reading_.Accessors.ReadFloats(accessor, shape, "the keys' values", place, morphs || turns);

        const std::size_t perKey = width * (channel.Interpolation == Interpolation::CubicSpline ? 3 : 1);
        const std::size_t keys = channel.Times.size();
        if (values.size() / perKey == keys && values.size() % perKey == 0) return values;
        // Spare morph weights may belong to every key, so they cannot be cut from the end.
        if (values.size() / perKey < keys || morphs) {
            reading_.Context.Fail("accessor-mismatch", place,
                                  "its {} keys need {} numbers each, but accessor {} has {} in all", keys, perKey,
                                  accessor, values.size());
        }
        reading_.Context.Warn("channel-repaired", place,
                              "it has more values than its {} keys need; the rest are ignored", keys);
        return values.Slice(0, keys * perKey);
    }

    const Reading& reading_;
    const Hierarchy& hierarchy_;
    const std::vector<Range>& meshesOfNode_;
    std::vector<int> lastClip_;  ///< For each node and kind, the last clip that animated it.
    std::unordered_map<int, SharedArray<float>> orderedTimes_;  ///< By accessor.
};

}  // namespace

void ReadAnimations(const Reading& reading, const Hierarchy& hierarchy, const std::vector<Range>& meshesOfNode) {
    if (reading.Document.Animations.empty()) return;
    ClipReader reader(reading, hierarchy, meshesOfNode);
    for (std::size_t i = 0; i < reading.Document.Animations.size(); ++i) {
        reading.Model.Clips.push_back(reader.Read(static_cast<int>(i)));
    }
}

}  // namespace maquette::formats::gltf
