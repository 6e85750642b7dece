#include "animation/clip_facts.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "animation/pose_layout.hpp"
#include "animation/unit_quaternion.hpp"

namespace maquette::detail {
namespace {

/// A range takes the room of two keys, so that of a shorter track is found again each time.
constexpr std::size_t FewestKeysToKeepRanges = 16;

Quaternion ToRotation(const std::array<float, 4>& values) {
    const std::array<float, 4> unit = ToUnitQuaternion(values[0], values[1], values[2], values[3]);
    return {unit[0], unit[1], unit[2], unit[3]};
}

}  // namespace

ClipFacts::ClipFacts(const PackedClip& clip, const Pose& rest) : clip_(clip), rest_(rest) {
    for (std::uint32_t number = 0; number < clip.GetTables().size(); ++number) AddRuns(number);
    std::ranges::sort(runs_, {}, &Run::Slot);

    std::vector<Run> copies;
    copies.reserve(clip.GetCopies().size());
    for (const PackedClip::Copy& copy : clip.GetCopies()) {
        const auto plane = static_cast<std::uint32_t>(GetSlot(copy.Plane, 0));
        const Run& source = *(std::ranges::upper_bound(runs_, plane + copy.From, {}, &Run::Slot) - 1);
        const std::uint32_t index = source.Index + (plane + copy.From - source.Slot);
        copies.push_back({plane + copy.To, copy.Count, source.Table, index, source.FirstRange});
    }
    runs_.insert(runs_.end(), copies.begin(), copies.end());
    std::ranges::sort(runs_, {}, &Run::Slot);
    runs_.shrink_to_fit();
    ranges_.shrink_to_fit();
}

void ClipFacts::AddRuns(std::uint32_t number) {
    const PackedClip::Table& table = clip_.GetTables()[number];
    std::uint32_t firstRange = None;
    // A table of one channel has spent what a file would already, and a mesh may have any number of weights.
    const bool isShared = table.Plane < PoseLayout::Animated && table.Count > 1;
    if (isShared && clip_.GetTimeline(table).KeyCount >= FewestKeysToKeepRanges) {
        firstRange = static_cast<std::uint32_t>(ranges_.size());
        for (std::size_t column = 0; column < table.GetWidth(); ++column) ranges_.push_back(Measure(table, column));
    }
    for (std::uint32_t index = 0; index < table.Count; ++index) {
        const auto slot = static_cast<std::uint32_t>(GetSlot(table.Plane, 0) + clip_.GetTarget(table, index));
        if (index > 0 && slot == runs_.back().Slot + runs_.back().Count) {
            ++runs_.back().Count;
        } else {
            runs_.push_back({slot, 1, number, index, firstRange});
        }
    }
}

std::optional<ClipFacts::Column> ClipFacts::Find(std::size_t slot) const {
    constexpr std::array<std::uint8_t, PoseLayout::PlaneCount> components{0, 1, 2, 0, 1, 2, 0, 0, 1, 2, 3};
    const std::size_t stride = PoseLayout::GetStride(rest_);
    const std::size_t component = slot < GetScalarSlot(0) ? components[slot / stride] : 0;
    const std::size_t first = slot - component * stride;
    const auto after = std::ranges::upper_bound(runs_, first, {}, [](const Run& run) { return std::size_t{run.Slot}; });
    if (after == runs_.begin() || first - after[-1].Slot >= after[-1].Count) return std::nullopt;
    const Run& run = after[-1];
    const PackedClip::Table& table = clip_.GetTables()[run.Table];
    return Column{&table, component * table.Count + run.Index + (first - run.Slot), &run};
}

float ClipFacts::GetRest(std::size_t slot) const {
    return slot < GetScalarSlot(0) ? PoseLayout::GetPlanes(rest_)[slot]
                                   : PoseLayout::GetScalars(rest_)[slot - GetScalarSlot(0)];
}

ValueRange ClipFacts::GetRange(std::size_t slot) const {
    const std::optional<Column> column = Find(slot);
    if (!column) return {GetRest(slot), GetRest(slot)};
    if (column->Source->FirstRange != None) return ranges_[column->Source->FirstRange + column->Index];
    const PackedClip::Table& table = *column->Table;
    const bool mayVary = clip_.GetTimeline(table).KeyCount > 1 || table.Method == PackedClip::Method::Cubic;
    return table.Plane == PoseLayout::Rotation && mayVary ? ValueRange{-1, 1} : Measure(table, column->Index);
}

float ClipFacts::GetStart(std::size_t slot) const {
    const std::size_t first = GetSlot(PoseLayout::Rotation, 0);
    if (slot < first || slot >= GetScalarSlot(0)) return Sample(slot, 0);
    const std::size_t stride = PoseLayout::GetStride(rest_);
    const Quaternion rotation = SampleRotation(static_cast<int>(slot % stride), 0);
    return std::array{rotation.X, rotation.Y, rotation.Z, rotation.W}[(slot - first) / stride];
}

ValueRange ClipFacts::Measure(const PackedClip::Table& table, std::size_t column) const {
    const std::span<const float> times = clip_.GetTimes(clip_.GetTimeline(table));
    const auto read = [&](std::size_t row) { return clip_.Read(table, row, column); };
    const bool isSpline = table.Method == PackedClip::Method::Cubic;
    const float first = read(isSpline ? 1 : 0);
    ValueRange range{first, first};
    const auto include = [&range](float value) { range = {std::min(range.Low, value), std::max(range.High, value)}; };
    for (std::size_t key = 1; key < times.size(); ++key) {
        const float value = read(isSpline ? 3 * key + 1 : key);
        include(value);
        if (!isSpline) continue;
        // A piece of a spline stays among the control points of its Bezier form.
        const float third = (times[key] - times[key - 1]) / 3;
        include(read(3 * key - 2) + third * read(3 * key - 1));
        include(value - third * read(3 * key));
    }
    return range;
}

ClipFacts::Moment ClipFacts::Locate(const PackedClip::Table& table, float seconds) const {
    const std::span<const float> times = clip_.GetTimes(clip_.GetTimeline(table));
    const auto next = static_cast<std::size_t>(std::ranges::upper_bound(times, seconds) - times.begin());
    if (next == 0) return {};
    if (next == times.size()) return {next - 1, next - 1};
    const float length = times[next] - times[next - 1];
    return {next - 1, next, length, (seconds - times[next - 1]) / length};
}

float ClipFacts::Interpolate(const PackedClip::Table& table, std::size_t column, const Moment& moment) const {
    const auto read = [&](std::size_t row) { return clip_.Read(table, row, column); };
    const float t = moment.Fraction;
    if (table.Method == PackedClip::Method::Step) return read(moment.Key);
    if (table.Method == PackedClip::Method::Linear) return std::lerp(read(moment.Key), read(moment.NextKey), t);
    const std::size_t from = 3 * moment.Key + 1;
    const std::size_t to = 3 * moment.NextKey + 1;
    return std::lerp(read(from), read(to), t * t * (3 - 2 * t)) +
           moment.Seconds * t * (t - 1) * ((t - 1) * read(from + 1) + t * read(to - 1));
}

float ClipFacts::Sample(std::size_t slot, float seconds) const {
    const std::optional<Column> column = Find(slot);
    return column ? Interpolate(*column->Table, column->Index, Locate(*column->Table, seconds)) : GetRest(slot);
}

Vector3 ClipFacts::SampleTranslation(int bone, float seconds) const {
    const std::optional<Column> column = Find(GetSlot(PoseLayout::Translation, bone));
    if (!column) return rest_.GetTranslation(bone);
    const PackedClip::Table& table = *column->Table;
    const Moment moment = Locate(table, seconds);
    const auto get = [&](std::size_t axis) { return Interpolate(table, column->Index + axis * table.Count, moment); };
    return {get(0), get(1), get(2)};
}

Quaternion ClipFacts::SampleRotation(int bone, float seconds) const {
    const std::optional<Column> column = Find(GetSlot(PoseLayout::Rotation, bone));
    if (!column) return rest_.GetRotation(bone);
    const PackedClip::Table& table = *column->Table;
    const Moment moment = Locate(table, seconds);
    if (table.Method == PackedClip::Method::Cubic) {
        const auto get = [&](std::size_t axis) {
            return Interpolate(table, column->Index + axis * table.Count, moment);
        };
        return ToRotation({get(0), get(1), get(2), get(3)});
    }
    const auto readKey = [&](std::size_t key) {
        const auto get = [&](std::size_t axis) { return clip_.Read(table, key, column->Index + axis * table.Count); };
        return table.Encoding == KeyEncoding::Float ? Quaternion(get(0), get(1), get(2), get(3))
                                                    : ToRotation({get(0), get(1), get(2), get(3)});
    };
    if (table.Method == PackedClip::Method::Step || moment.Fraction == 0) return readKey(moment.Key);
    return Quaternion::Slerp(readKey(moment.Key), readKey(moment.NextKey), moment.Fraction);
}

}  // namespace maquette::detail
