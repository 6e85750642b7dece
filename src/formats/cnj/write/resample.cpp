#include "formats/cnj/write/resample.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <utility>

namespace maquette::formats::cnj {
namespace {

/// Bounds the keys of a spline that no straight lines can follow, such as a rotation through zero.
constexpr int MaxHalvings = 10;
/// About what a key takes up as text.
constexpr std::size_t BytesOfKey = 256;

Quaternion ToUnitQuaternion(const Vector4& value) {
    const float length = value.Length();
    if (!std::isnormal(length)) return {0, 0, 0, 1};
    return {value.X / length, value.Y / length, value.Z / length, value.W / length};
}

/// One channel of a bone, with the fourth component 0 unless it is a rotation.
class BoneCurve {
public:
    explicit BoneCurve(const ChannelData& channel) : channel_(&channel) {
        if (!IsSpline() || IsRotation()) return;
        Vector4 least = GetKey(0);
        Vector4 most = least;
        for (std::size_t key = 1; key < channel.Times.size(); ++key) {
            for (const float amount : {0.25F, 0.5F, 0.75F, 1.0F}) {
                least = Vector4::Min(least, Interpolate(key - 1, amount));
                most = Vector4::Max(most, Interpolate(key - 1, amount));
            }
        }
        constexpr float roundingError = 1e-6F;
        tolerance_ = std::max(SplineTolerance * (most - least).Length(), roundingError * most.Length());
    }

    bool IsSpline() const { return channel_->Interpolation == Interpolation::CubicSpline; }

    /// Whether the value leaps on reaching this key, which is not the first.
    bool JumpsAt(std::size_t key) const {
        return (channel_->Interpolation == Interpolation::Step || channel_->Times[key] == channel_->Times[key - 1]) &&
               GetKey(key) != GetKey(key - 1);
    }

    /// The times of its keys, and one just before each jump.
    void ListTimes(std::vector<float>& times) const {
        for (std::size_t key = 0; key < channel_->Times.size(); ++key) {
            const float time = channel_->Times[key];
            times.push_back(time);
            if (key > 0 && JumpsAt(key))
                times.push_back(std::max(0.0F, std::min(time - StepSeconds, std::nextafter(time, 0.0F))));
        }
    }

    Vector4 Evaluate(float time) const {
        const SharedArray<float>& times = channel_->Times;
        const auto next = static_cast<std::size_t>(std::upper_bound(times.begin(), times.end(), time) - times.begin());
        if (next == 0) return GetKey(0);
        if (next == times.size() || time == times[next - 1]) return GetKey(next - 1);
        return Interpolate(next - 1, (time - times[next - 1]) / (times[next] - times[next - 1]));
    }

    /// Whether keys at these two times follow it closely enough.
    bool IsStraight(float start, float end) const {
        // The margin covers the peaks between the points that are tried.
        const float allowed = 0.8F * tolerance_;
        const Vector4 from = Evaluate(start);
        const Vector4 to = Evaluate(end);
        return std::ranges::none_of(std::array{0.25F, 0.5F, 0.75F}, [&](float amount) {
            return MeasureError(Evaluate(start + (end - start) * amount), Blend(from, to, amount)) > allowed;
        });
    }

private:
    bool IsRotation() const { return channel_->Kind == ChannelKind::Rotation; }

    Vector4 GetValue(std::size_t index) const {
        const float* value = channel_->Values.data() + index * (IsRotation() ? 4 : 3);
        return {value[0], value[1], value[2], IsRotation() ? value[3] : 0};
    }

    Vector4 GetKey(std::size_t key) const { return GetValue(IsSpline() ? key * 3 + 1 : key); }

    Vector4 Blend(const Vector4& from, const Vector4& to, float amount) const {
        if (!IsRotation()) return Vector4::Lerp(from, to, amount);
        const Quaternion turn = Quaternion::Slerp(ToUnitQuaternion(from), ToUnitQuaternion(to), amount);
        return {turn.X, turn.Y, turn.Z, turn.W};
    }

    Vector4 Interpolate(std::size_t key, float amount) const {
        if (channel_->Interpolation == Interpolation::Step) return GetKey(key);
        if (!IsSpline()) return Blend(GetKey(key), GetKey(key + 1), amount);
        const float seconds = channel_->Times[key + 1] - channel_->Times[key];
        return Vector4::Hermite(GetKey(key), GetValue(key * 3 + 2) * seconds, GetKey(key + 1),
                                GetValue(key * 3 + 3) * seconds, amount);
    }

    float MeasureError(const Vector4& exact, const Vector4& straight) const {
        if (!IsRotation()) return (exact - straight).Length();
        // Near each other, two rotations differ by twice the distance between their quaternions.
        const Quaternion first = ToUnitQuaternion(exact);
        const Quaternion second = ToUnitQuaternion(straight);
        return 2 * std::min((first - second).Length(), (first + second).Length());
    }

    const ChannelData* channel_;
    float tolerance_ = SplineTolerance;
};

void SortTimes(std::vector<float>& times) {
    std::ranges::sort(times);
    times.erase(std::unique(times.begin(), times.end()), times.end());
}

/// Halves the intervals between sorted times until each follows every spline.
void FollowSplines(const std::vector<BoneCurve>& splines, std::vector<float>& times, LoadContext& context) {
    struct Interval {
        float Start;
        float End;
        int Halvings;
    };
    std::vector<Interval> pending;
    for (std::size_t key = 1; key < times.size(); ++key) pending.push_back({times[key - 1], times[key], 0});
    while (!pending.empty()) {
        const Interval interval = pending.back();
        pending.pop_back();
        const auto isStraight = [&](const BoneCurve& spline) {
            return spline.IsStraight(interval.Start, interval.End);
        };
        if (interval.Halvings == MaxHalvings || interval.End - interval.Start < 2 * StepSeconds ||
            std::ranges::all_of(splines, isStraight)) {
            continue;
        }
        context.Spend(1, BytesOfKey, {});
        const float middle = interval.Start + (interval.End - interval.Start) / 2;
        times.push_back(middle);
        pending.push_back({interval.Start, middle, interval.Halvings + 1});
        pending.push_back({middle, interval.End, interval.Halvings + 1});
    }
    SortTimes(times);
}

}  // namespace

std::vector<ResampledKey> ResampleBone(const BoneData& bone, const BoneChannels& channels, LoadContext& context) {
    std::vector<std::pair<ChannelKind, BoneCurve>> curves;
    std::vector<BoneCurve> splines;
    std::vector<float> times;
    for (const ChannelData* channel : channels) {
        if (channel == nullptr) continue;
        const BoneCurve& curve = curves.emplace_back(channel->Kind, BoneCurve(*channel)).second;
        curve.ListTimes(times);
        if (curve.IsSpline()) splines.push_back(curve);
    }
    SortTimes(times);
    context.Spend(times.size(), BytesOfKey, {});
    if (!splines.empty()) FollowSplines(splines, times, context);

    std::vector<ResampledKey> keys(times.size(), {0, bone.Translation, bone.Rotation, bone.Scale});
    for (std::size_t index = 0; index < keys.size(); ++index) {
        ResampledKey& key = keys[index];
        key.Time = times[index];
        for (const auto& [kind, curve] : curves) {
            const Vector4 value = curve.Evaluate(key.Time);
            if (!std::isfinite(value.X) || !std::isfinite(value.Y) || !std::isfinite(value.Z)) {
                context.Fail("not-finite", {}, "a clip takes the bone {} beyond what a float holds", Quote(bone.Name));
            }
            if (kind == ChannelKind::Translation) key.Translation = {value.X, value.Y, value.Z};
            if (kind == ChannelKind::Rotation) key.Rotation = ToUnitQuaternion(value);
            if (kind == ChannelKind::Scale) key.Scale = {value.X, value.Y, value.Z};
        }
    }
    return keys;
}

bool HasJumpsOrCurves(const ChannelData& channel) {
    const BoneCurve curve(channel);
    for (std::size_t key = 1; key < channel.Times.size(); ++key) {
        if (curve.IsSpline() || curve.JumpsAt(key)) return true;
    }
    return false;
}

}  // namespace maquette::formats::cnj
