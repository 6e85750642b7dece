#include "formats/cnj/tracks.hpp"

#include <algorithm>
#include <cstring>
#include <map>
#include <utility>
#include <vector>

#include "asset/array_scans.hpp"

namespace maquette::formats::cnj {
namespace {

float ConvertTime(const LoadContext& context, double seconds, const Place& place) {
    if (!(seconds >= 0 && seconds <= LongestTime)) {
        context.Fail("invalid-clip", place, "a time of {} s is negative, too long or not a number", seconds);
    }
    return static_cast<float>(seconds);
}

template <class Keys>
SharedArray<float> GatherTimes(const LoadContext& context, const Keys& keys, const Place& place) {
    std::vector<float> times(keys.size());
    for (std::size_t key = 0; key < keys.size(); ++key) {
        times[key] = ConvertTime(context, keys[key].Time, place);
        if (key > 0 && times[key] < times[key - 1]) {
            context.Fail("invalid-clip", place, "key {} is at {} s, earlier than the key before it at {} s", key,
                         times[key], times[key - 1]);
        }
    }
    return times;
}

template <class Value>
SharedArray<float> GatherValues(const LoadContext& context, const SharedArray<TransformKey>& keys,
                                Value TransformKey::*field, const Place& place) {
    constexpr std::size_t width = sizeof(Value) / sizeof(float);
    std::vector<float> values(keys.size() * width);
    for (std::size_t key = 0; key < keys.size(); ++key)
        std::memcpy(&values[key * width], &(keys[key].*field), sizeof(Value));
    if (!scans::AreFinite(std::as_bytes(std::span(values)))) {
        context.Fail("not-finite", place, "a key's value is infinite or not a number");
    }
    return values;
}

Interpolation ChooseWeightInterpolation(LoadContext& context, const WeightTrack& track, const Place& place) {
    if (track.IsStepped) return Interpolation::Step;
    if (!track.IsCubic) return Interpolation::Linear;
    const auto lacksTangents = [](const WeightKey& key) { return key.InTangent.empty() || key.OutTangent.empty(); };
    if (std::none_of(track.Keys.begin(), track.Keys.end(), lacksTangents)) return Interpolation::CubicSpline;
    context.Warn("channel-repaired", place, "a key of its cubic weight track has no tangents; the track is linear");
    return Interpolation::Linear;
}

}  // namespace

ClipAsset BuildClip(LoadContext& context, double seconds, ClipSpace space, std::span<const TransformTrack> tracks,
                    const Place& place) {
    ClipAsset clip{{"", ConvertTime(context, seconds, place)}, space};
    context.CheckCount(tracks.size() * 3, place);
    std::map<int, std::size_t> lastTracks;
    for (std::size_t index = 0; index < tracks.size(); ++index) {
        if (!tracks[index].Keys.empty()) lastTracks[tracks[index].Target] = index;
    }
    for (std::size_t index = 0; index < tracks.size(); ++index) {
        const TransformTrack& track = tracks[index];
        if (track.Keys.empty()) continue;
        const auto at = static_cast<std::int64_t>(index);
        const Place trackPlace = place.Name.empty() ? At("tracks", at) : place.With("tracks", at);
        if (track.Target < 0 || lastTracks[track.Target] != index) {
            context.Warn("channel-dropped", trackPlace, "its target, {}, is negative or has a later track",
                         track.Target);
            continue;
        }
        context.Spend(track.Keys.size(), sizeof(TransformKey), trackPlace);
        context.Spend(3, sizeof(ChannelData), trackPlace);
        const SharedArray<float> times = GatherTimes(context, track.Keys, trackPlace);
        const auto add = [&](ChannelKind kind, auto field) {
            clip.Clip.Channels.push_back({kind, Interpolation::Linear, track.Target, times,
                                          GatherValues(context, track.Keys, field, trackPlace)});
        };
        add(ChannelKind::Translation, &TransformKey::Translation);
        add(ChannelKind::Rotation, &TransformKey::Rotation);
        add(ChannelKind::Scale, &TransformKey::Scale);
    }
    return clip;
}

std::optional<ChannelData> BuildWeightChannel(LoadContext& context, const WeightTrack& track, std::size_t weightCount,
                                              const Place& place) {
    if (track.Keys.empty()) return std::nullopt;
    const Interpolation interpolation = ChooseWeightInterpolation(context, track, place);
    std::vector<float> values;
    const auto append = [&](const std::vector<float>& numbers) {
        if (numbers.size() != weightCount) {
            context.Fail("invalid-clip", place, "a key of its weight track has {} numbers for {} morph targets",
                         numbers.size(), weightCount);
        }
        context.Spend(weightCount, sizeof(float), place);
        values.insert(values.end(), numbers.begin(), numbers.end());
    };
    for (const WeightKey& key : track.Keys) {
        if (interpolation == Interpolation::CubicSpline) append(key.InTangent);
        append(key.Weights);
        if (interpolation == Interpolation::CubicSpline) append(key.OutTangent);
    }
    return ChannelData{ChannelKind::MorphWeights, interpolation, 0, GatherTimes(context, track.Keys, place),
                       std::move(values)};
}

}  // namespace maquette::formats::cnj
