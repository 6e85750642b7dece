#include "animation/clip_facts.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "animation/kernels.hpp"
#include "animation/packed_clip.hpp"
#include "animation/pose_layout.hpp"
#include "animation/unit_quaternion.hpp"

namespace maquette::detail {

ClipFacts::ClipFacts(const PackedClip& clip, const Pose& rest)
    : clip_(clip),
      stride_(PoseLayout::GetStride(rest)),
      firstScalar_(stride_ * PoseLayout::PlaneCount),
      start_(rest),
      columns_(firstScalar_ + PoseLayout::GetScalars(rest).size()) {
    animation_kernels::Sample(clip, 0, start_);
    std::uint32_t number = 0;
    for (std::uint32_t timeline = 0; timeline < clip.Timelines.size(); ++timeline) {
        for (const std::uint32_t end = number + clip.Timelines[timeline].TableCount; number < end; ++number) {
            const PackedClip::Table& table = clip.Tables[number];
            for (std::uint32_t index = 0; index < table.Width; ++index) {
                const std::size_t destination = clip.Destinations[table.FirstColumn + index];
                columns_[destination + (table.IsScalars ? firstScalar_ : 0)] = {timeline, number, index};
            }
        }
    }
    ranges_.reserve(columns_.size());
    for (std::size_t slot = 0; slot < columns_.size(); ++slot) {
        ranges_.push_back(Animates(slot) ? Measure(columns_[slot]) : ValueRange{GetStart(slot), GetStart(slot)});
    }
    const auto repeat = [&](const PackedClip::Copy& copy, std::size_t first) {
        for (std::size_t offset = first; offset < first + copy.Count; ++offset) {
            columns_[copy.To + offset] = columns_[copy.From + offset];
            ranges_[copy.To + offset] = ranges_[copy.From + offset];
        }
    };
    for (const PackedClip::Copy& copy : clip.BoneCopies) repeat(copy, 0);
    for (const PackedClip::Copy& copy : clip.ScalarCopies) repeat(copy, firstScalar_);
}

float ClipFacts::GetStart(std::size_t slot) const {
    return slot < firstScalar_ ? PoseLayout::GetPlanes(start_)[slot]
                               : PoseLayout::GetScalars(start_)[slot - firstScalar_];
}

float ClipFacts::Read(const Column& column, std::size_t row) const {
    const PackedClip::Table& table = clip_.Tables[column.Table];
    return clip_.Values[table.FirstValue + row * table.Width + column.Index];
}

ValueRange ClipFacts::Measure(const Column& column) const {
    const PackedClip::Method method = clip_.Tables[column.Table].Method;
    if (method == PackedClip::Method::CubicRotation) return {-1, 1};
    const PackedClip::Timeline& timeline = clip_.Timelines[column.Timeline];
    const bool isSpline = method == PackedClip::Method::Cubic;
    const float first = Read(column, isSpline ? 1 : 0);
    ValueRange range{first, first};
    const auto include = [&range](float value) { range = {std::min(range.Low, value), std::max(range.High, value)}; };
    for (std::size_t key = 1; key < timeline.KeyCount; ++key) {
        const float value = Read(column, isSpline ? 3 * key + 1 : key);
        include(value);
        if (!isSpline) continue;
        // A piece of a spline stays among the control points of its Bezier form.
        const float third = (clip_.Times[timeline.FirstTime + key] - clip_.Times[timeline.FirstTime + key - 1]) / 3;
        include(Read(column, 3 * key - 2) + third * Read(column, 3 * key - 1));
        include(value - third * Read(column, 3 * key));
    }
    return range;
}

ClipFacts::Moment ClipFacts::Locate(const Column& column, float seconds) const {
    const PackedClip::Timeline& timeline = clip_.Timelines[column.Timeline];
    const auto times = std::span(clip_.Times).subspan(timeline.FirstTime, timeline.KeyCount);
    const auto next = static_cast<std::size_t>(std::ranges::upper_bound(times, seconds) - times.begin());
    if (next == 0) return {};
    if (next == times.size()) return {next - 1, next - 1};
    const float length = times[next] - times[next - 1];
    return {next - 1, next, length, (seconds - times[next - 1]) / length};
}

float ClipFacts::Interpolate(const Column& column, const Moment& moment) const {
    const PackedClip::Method method = clip_.Tables[column.Table].Method;
    const float t = moment.Fraction;
    if (method == PackedClip::Method::Step) return Read(column, moment.Key);
    if (method == PackedClip::Method::Linear)
        return std::lerp(Read(column, moment.Key), Read(column, moment.NextKey), t);
    const std::size_t from = 3 * moment.Key + 1;
    const std::size_t to = 3 * moment.NextKey + 1;
    return std::lerp(Read(column, from), Read(column, to), t * t * (3 - 2 * t)) +
           moment.Seconds * t * (t - 1) * ((t - 1) * Read(column, from + 1) + t * Read(column, to - 1));
}

float ClipFacts::Sample(std::size_t slot, float seconds) const {
    return Animates(slot) ? Interpolate(columns_[slot], Locate(columns_[slot], seconds)) : GetStart(slot);
}

Vector3 ClipFacts::SampleTranslation(int bone, float seconds) const {
    const std::size_t slot = GetSlot(PoseLayout::Translation, bone);
    if (!Animates(slot)) return start_.GetTranslation(bone);
    const Moment moment = Locate(columns_[slot], seconds);
    const auto get = [&](std::size_t axis) { return Interpolate(columns_[slot + axis * stride_], moment); };
    return {get(0), get(1), get(2)};
}

Quaternion ClipFacts::SampleRotation(int bone, float seconds) const {
    const std::size_t slot = GetSlot(PoseLayout::Rotation, bone);
    if (!Animates(slot)) return start_.GetRotation(bone);
    const Moment moment = Locate(columns_[slot], seconds);
    if (clip_.Tables[columns_[slot].Table].Method == PackedClip::Method::Slerp) {
        const auto readKey = [&](std::size_t key) {
            const auto get = [&](std::size_t axis) { return Read(columns_[slot + axis * stride_], key); };
            return Quaternion(get(0), get(1), get(2), get(3));
        };
        return Quaternion::Slerp(readKey(moment.Key), readKey(moment.NextKey), moment.Fraction);
    }
    const auto get = [&](std::size_t axis) { return Interpolate(columns_[slot + axis * stride_], moment); };
    const std::array<float, 4> unit = ToUnitQuaternion(get(0), get(1), get(2), get(3));
    return {unit[0], unit[1], unit[2], unit[3]};
}

}  // namespace maquette::detail
