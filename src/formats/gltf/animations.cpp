#include "formats/gltf/animations.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <unordered_map>
#include <utility>

#include "asset/channel_claims.hpp"
#include "asset/channel_properties.hpp"
#include "formats/gltf/channel_values.hpp"
#include "formats/gltf/weight_tracks.hpp"

namespace maquette::formats::gltf {
namespace {

class ClipReader {
public:
    ClipReader(const Reading& reading, const Hierarchy& hierarchy, const Placements& placements)
        : reading_(reading), targets_(reading, hierarchy, placements), claims_(reading.Model.Bones.size()) {}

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
            AddChannels(channel, sampler, Get(times, channel.Sampler), clip, channelPlace);
        }
        AddWeightTracks(clip, place);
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
                std::vector<float> copy = CopyFloats(reading_.Context, times[i], place);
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
        std::vector<float> ordered = CopyFloats(reading_.Context, times, place);
        for (std::size_t i = 1; i < ordered.size(); ++i) ordered[i] = std::max(ordered[i], ordered[i - 1]);
        return ordered;
    }

    /// Adds one for each placement of what the file's channel animates.
    void AddChannels(const AnimationChannel& source, const AnimationSampler& sampler, const SharedArray<float>& times,
                     ClipData& clip, const Place& place) {
        const std::optional<Pointer> property = targets_.Resolve(source, place);
        if (!property) return;
        const std::span<const int> targets = targets_.List(*property);
        const std::size_t width = GetWidth(*property, targets);
        if (width == 0 || times.empty()) {
            reading_.Context.Warn("channel-dropped", place, "{}",
                                  times.empty() ? "it has no keys" : "its node has no such morph target to weight");
            return;
        }
        std::optional<ChannelData> channel =
            ReadChannelValues(reading_, {*property, source.Pointer != None, sampler, times, width, place});
        if (!channel) return;

        // With the claim on the property, or the place among the weights.
        reading_.Context.Spend(targets.size(), 2 * sizeof(ChannelData), place);
        // Reading them paid for the first.
        if (!targets.empty())
            reading_.Context.Borrow(targets.size() - 1, channel->Values.size() * sizeof(float), place);
        bool isRepeated = false;
        for (const int target : targets) {
            channel->Target = target;
            isRepeated |=
                !(property->Weight == None ? AddWhole(*channel, clip) : AddWeight(*channel, property->Weight));
        }
        if (isRepeated) {
            reading_.Context.Warn("channel-dropped", place, "an earlier channel animates {}", FormatPointer(*property));
        }
    }

    /// The floats in one of the file's values, or 0 if there are no such morph weights.
    std::size_t GetWidth(const Pointer& property, std::span<const int> targets) const {
        if (property.Kind != ChannelKind::MorphWeights)
            return static_cast<std::size_t>(GetComponentCount(property.Kind));
        const std::size_t count = targets.empty() ? 0 : Get(reading_.Model.Meshes, targets[0]).MorphWeights.size();
        if (property.Weight == None) return count;
        return static_cast<std::size_t>(property.Weight) < count ? 1 : 0;
    }

    // These are false if the clip animates the property already.

    bool AddWhole(const ChannelData& channel, ClipData& clip) {
        if (!claims_.Claim(channel, reading_.Model.Clips.size())) return false;
        clip.Channels.push_back(channel);
        return true;
    }

    bool AddWeight(const ChannelData& track, int weight) {
        if (!weightTracks_.contains(track.Target) && !claims_.Claim(track, reading_.Model.Clips.size())) return false;
        return weightTracks_[track.Target].try_emplace(weight, track).second;
    }

    void AddWeightTracks(ClipData& clip, const Place& place) {
        for (const auto& [mesh, tracks] : std::exchange(weightTracks_, {})) {
            ChannelData merged =
                MergeWeightTracks(reading_.Context, tracks, Get(reading_.Model.Meshes, mesh).MorphWeights, place);
            merged.Target = mesh;
            if (AreFinite(merged.Values)) {
                clip.Channels.push_back(std::move(merged));
            } else {
                reading_.Context.Warn("channel-dropped", place, "a morph weight changes faster than a float can hold");
            }
        }
    }

    const Reading& reading_;
    ChannelTargets targets_;
    ChannelClaims claims_;
    std::map<int, WeightTracks> weightTracks_;                  ///< Of the clip being read, by mesh.
    std::unordered_map<int, SharedArray<float>> orderedTimes_;  ///< By accessor.
};

}  // namespace

void ReadAnimations(const Reading& reading, const Hierarchy& hierarchy, const Placements& placements) {
    if (reading.Document.Animations.empty()) return;
    ClipReader reader(reading, hierarchy, placements);
    for (std::size_t i = 0; i < reading.Document.Animations.size(); ++i) {
        reading.Model.Clips.push_back(reader.Read(static_cast<int>(i)));
    }
}

}  // namespace maquette::formats::gltf
