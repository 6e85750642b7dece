#include "formats/gltf/weight_tracks.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <utility>
#include <vector>

namespace maquette::formats::gltf {
namespace {

struct CurvePoint {
    float Value;
    float Slope = 0;
};

/// The curve at `time`, on the segment that ends at key `next`. That may be the first key, or one past the last.
CurvePoint EvaluateTrack(const ChannelData& track, std::size_t next, float time) {
    const bool isCubic = track.Interpolation == Interpolation::CubicSpline;
    const auto value = [&](std::size_t key) { return track.Values[isCubic ? key * 3 + 1 : key]; };
    if (next == 0) return {value(0)};
    if (next == track.Times.size() || track.Interpolation == Interpolation::Step) return {value(next - 1)};

    const float from = value(next - 1);
    const float to = value(next);
    const float length = track.Times[next] - track.Times[next - 1];
    const float u = (time - track.Times[next - 1]) / length;
    const float chord = (to - from) / length;
    if (!isCubic) return {std::lerp(from, to, u), chord};

    const float leaving = track.Values[next * 3 - 1];
    const float arriving = track.Values[next * 3];
    const float v = 1 - u;
    return {std::lerp(from, to, u * u * (3 - 2 * u)) + length * u * v * (v * leaving - u * arriving),
            6 * u * v * chord + v * (1 - 3 * u) * leaving + u * (3 * u - 2) * arriving};
}

/// Every weight on one side of a time.
struct WeightSample {
    explicit WeightSample(std::span<const float> rest) : Values(rest.begin(), rest.end()), Slopes(rest.size()) {}

    void Take(const WeightTracks& tracks, float time, bool isAfter) {
        for (const auto& [weight, track] : tracks) {
            const float* next = isAfter ? std::upper_bound(track.Times.begin(), track.Times.end(), time)
                                        : std::lower_bound(track.Times.begin(), track.Times.end(), time);
            const CurvePoint point = EvaluateTrack(track, static_cast<std::size_t>(next - track.Times.begin()), time);
            Values[static_cast<std::size_t>(weight)] = point.Value;
            Slopes[static_cast<std::size_t>(weight)] = point.Slope;
        }
    }

    std::vector<float> Values;
    std::vector<float> Slopes;
};

}  // namespace

ChannelData MergeWeightTracks(LoadContext& context, const WeightTracks& tracks, std::span<const float> rest,
                              const Place& place) {
    // A line can hold a step, as two keys at one time, and a spline can hold a line.
    Interpolation interpolation = Interpolation::Step;
    for (const auto& [weight, track] : tracks) interpolation = std::max(interpolation, track.Interpolation);
    const bool isCubic = interpolation == Interpolation::CubicSpline;
    // For two keys, and for the searches that find their values.
    const std::uint64_t bytesPerTime = (rest.size() * (isCubic ? 3 : 1) + 1) * 2 * sizeof(float) + tracks.size() * 16;

    std::vector<float> everyTime;
    for (const auto& [weight, track] : tracks) {
        std::vector<float> merged;
        std::set_union(everyTime.begin(), everyTime.end(), track.Times.begin(), track.Times.end(),
                       std::back_inserter(merged));
        merged.erase(std::unique(merged.begin(), merged.end()), merged.end());
        context.Spend(merged.size() - everyTime.size(), bytesPerTime, place);
        everyTime = std::move(merged);
    }

    WeightSample before(rest);
    WeightSample after(rest);
    std::vector<float> times;
    std::vector<float> values;
    const auto addKey = [&](float time, const std::vector<float>& weights) {
        times.push_back(time);
        if (isCubic) values.insert(values.end(), before.Slopes.begin(), before.Slopes.end());
        values.insert(values.end(), weights.begin(), weights.end());
        if (isCubic) values.insert(values.end(), after.Slopes.begin(), after.Slopes.end());
    };
    for (const float time : everyTime) {
        before.Take(tracks, time, false);
        after.Take(tracks, time, true);
        const bool isHeld = interpolation == Interpolation::Step && !times.empty();
        if (!isHeld && before.Values != after.Values) addKey(time, before.Values);
        addKey(time, after.Values);
    }
    return {ChannelKind::MorphWeights, interpolation, 0, std::move(times), std::move(values)};
}

}  // namespace maquette::formats::gltf
