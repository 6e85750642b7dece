#include "maquette/math/curve.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "maquette/core/exception.hpp"
#include "math/checks.hpp"

namespace maquette {
namespace {

void CheckIndex(int index, int count) {
    if (index >= 0 && index < count) return;
    throw ArgumentOutOfRangeException(fmt::format("There is no curve key {} among {}.", index, count));
}

void CheckPosition(const CurveKey& key) {
    if (std::isfinite(key.Position)) return;
    throw ArgumentException(fmt::format("A curve key's position must be finite, but is {}.", key.Position));
}

/// There are two keys or more, and `position` is within them but for rounding.
float Interpolate(std::span<const CurveKey> keys, double position) {
    const auto next = std::partition_point(keys.begin() + 1, keys.end() - 1,
                                           [position](const CurveKey& key) { return key.Position < position; });
    const CurveKey &from = *(next - 1), &to = *next;
    const double length = double{to.Position} - from.Position;
    const double amount = length > 0 ? std::clamp((position - from.Position) / length, 0.0, 1.0) : 0;
    if (from.Continuity == CurveContinuity::Step) return amount < 1 ? from.Value : to.Value;
    return MathHelper::Hermite(from.Value, from.TangentOut, to.Value, to.TangentIn, static_cast<float>(amount));
}

/// The keys cover more than one position, and `position` is outside them.
float Repeat(std::span<const CurveKey> keys, CurveLoopType loop, double position) {
    const CurveKey &first = keys.front(), &last = keys.back();
    const double length = double{last.Position} - first.Position;
    const double laps = (position - first.Position) / length;
    // Where two repeats meet, the one further from the keys counts.
    const double lap = laps < 0 ? std::ceil(laps) - 1 : std::floor(laps);
    const double into = (laps - lap) * length;
    const bool isBackwards = loop == CurveLoopType::Oscillate && std::fmod(lap, 2) != 0;
    const float value = Interpolate(keys, isBackwards ? last.Position - into : first.Position + into);
    return loop == CurveLoopType::CycleOffset ? static_cast<float>(value + lap * (last.Value - first.Value)) : value;
}

/// The tangent for the segment from `from` to `to`, one of which lies between `previous` and `next`.
float GetTangent(CurveTangent type, const CurveKey& from, const CurveKey& to, const CurveKey& previous,
                 const CurveKey& next) {
    if (type == CurveTangent::Linear) return to.Value - from.Value;
    const float length = next.Position - previous.Position;
    if (type != CurveTangent::Smooth || length == 0) return 0;
    return (next.Value - previous.Value) * ((to.Position - from.Position) / length);
}

}  // namespace

CurveKey CurveKeyCollection::Enumerator::GetCurrent() const {
    if (steps_ == 0 || steps_ > keys_.size()) throw InvalidOperationException("The enumerator is not at a curve key.");
    return keys_[steps_ - 1];
}

const CurveKey CurveKeyCollection::operator[](int index) const {
    CheckIndex(index, GetCount());
    return keys_[index];
}

int CurveKeyCollection::IndexOf(const CurveKey& key) const {
    const auto found = std::find(keys_.begin(), keys_.end(), key);
    return found == keys_.end() ? -1 : static_cast<int>(found - keys_.begin());
}

void CurveKeyCollection::CopyTo(std::span<CurveKey> destination, std::size_t destinationIndex) const {
    detail::CheckRange("destination", destination.size(), destinationIndex, keys_.size());
    std::copy(keys_.begin(), keys_.end(), destination.subspan(destinationIndex).begin());
}

void CurveKeyCollection::Add(const CurveKey& key) {
    CheckPosition(key);
    const auto comesFirst = [&key](const CurveKey& other) { return other.Position <= key.Position; };
    keys_.insert(std::partition_point(keys_.begin(), keys_.end(), comesFirst), key);
}

void CurveKeyCollection::Set(int index, const CurveKey& key) {
    CheckIndex(index, GetCount());
    CheckPosition(key);
    if (keys_[index].Position == key.Position) {
        keys_[index] = key;
    } else {
        RemoveAt(index);
        Add(key);
    }
}

bool CurveKeyCollection::Remove(const CurveKey& key) {
    const int index = IndexOf(key);
    if (index >= 0) RemoveAt(index);
    return index >= 0;
}

void CurveKeyCollection::RemoveAt(int index) {
    CheckIndex(index, GetCount());
    keys_.erase(keys_.begin() + index);
}

float Curve::Evaluate(float position) const {
    const std::vector<CurveKey>& keys = keys_.keys_;
    if (GetIsConstant()) return keys.empty() ? 0 : keys.front().Value;
    if (std::isnan(position)) return position;
    const bool isBefore = position < keys.front().Position;
    if (!isBefore && position <= keys.back().Position) return Interpolate(keys, position);

    const CurveKey& end = isBefore ? keys.front() : keys.back();
    const CurveLoopType loop = isBefore ? preLoop_ : postLoop_;
    if (loop == CurveLoopType::Linear) {
        return end.Value + (isBefore ? end.TangentIn : end.TangentOut) * (position - end.Position);
    }
    if (loop == CurveLoopType::Constant || keys.front().Position == keys.back().Position) return end.Value;
    return Repeat(keys, loop, position);
}

void Curve::ComputeTangent(int keyIndex, CurveTangent typeIn, CurveTangent typeOut) {
    CurveKey key = keys_[keyIndex];
    const CurveKey previous = keys_[std::max(keyIndex - 1, 0)];
    const CurveKey next = keys_[std::min(keyIndex + 1, keys_.GetCount() - 1)];
    key.TangentIn = GetTangent(typeIn, previous, key, previous, next);
    key.TangentOut = GetTangent(typeOut, key, next, previous, next);
    keys_.Set(keyIndex, key);
}

void Curve::ComputeTangents(CurveTangent typeIn, CurveTangent typeOut) {
    for (int i = 0; i < keys_.GetCount(); ++i) ComputeTangent(i, typeIn, typeOut);
}

}  // namespace maquette
