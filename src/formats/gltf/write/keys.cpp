#include "formats/gltf/write/keys.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

#include "formats/gltf/nodes.hpp"

namespace maquette::formats::gltf::write {

Keys::Keys(const ChannelData& channel)
    : Kind(channel.Kind),
      Interpolation(channel.Interpolation),
      Times(channel.Times.begin(), channel.Times.end()),
      Values(channel.Values.begin(), channel.Values.end()),
      width_(Values.size() / Times.size() / (IsCubic() ? 3 : 1)) {
    NormalizeRotations();
}

bool Keys::CutAt(float time) {
    const auto next = static_cast<std::size_t>(std::upper_bound(Times.begin(), Times.end(), time) - Times.begin());
    if (next == Times.size()) return false;
    if (next != 0 && Times[next - 1] != time) {
        const std::vector<float> key = Interpolate(next, time);
        std::copy(key.begin(), key.end(), &Values[next * GetKeySize()]);
    }
    Times.resize(next != 0 && Times[next - 1] == time ? next : next + 1);
    Times.back() = time;
    Values.resize(Times.size() * GetKeySize());
    NormalizeRotations();
    return true;
}

void Keys::HoldUntil(float time) {
    if (Times.back() >= time) return;
    const std::size_t end = Values.size();
    Values.resize(end + GetKeySize());
    const std::size_t value = end + (IsCubic() ? width_ : 0);
    std::copy_n(&Values[value - GetKeySize()], width_, &Values[value]);
    if (IsCubic()) std::fill_n(&Values[end - width_], width_, 0.0F);
    Times.push_back(time);
}

bool Keys::Separate() {
    bool hasJump = false;
    for (std::size_t key = Times.size() - 1; key-- > 0;) {
        if (Times[key] < Times[key + 1]) continue;
        Times[key] = Times[key + 1] <= 0 ? -1 : std::nextafter(Times[key + 1], 0.0F);
        hasJump = true;
    }
    // Nothing is played before 0, so what a jump there leaves behind is never seen.
    const auto unseen = std::lower_bound(Times.begin(), Times.end(), 0.0F) - Times.begin();
    Times.erase(Times.begin(), Times.begin() + unseen);
    Values.erase(Values.begin(), Values.begin() + unseen * static_cast<std::ptrdiff_t>(GetKeySize()));

    if (IsCubic() && Times.size() == 1) {
        std::copy_n(&Values[width_], width_, Values.data());
        Values.resize(width_);
        Interpolation = maquette::Interpolation::Step;
    }
    return hasJump;
}

/// The key that a time between two keys would have.
std::vector<float> Keys::Interpolate(std::size_t next, float time) const {
    const float* from = &Values[(next - 1) * GetKeySize()];
    const float* to = from + GetKeySize();
    std::vector<float> key(from, to);
    if (Interpolation == maquette::Interpolation::Step) return key;

    const double span = double{Times[next]} - Times[next - 1];
    const double t = (double{time} - Times[next - 1]) / span;
    if (!IsCubic() && Kind == ChannelKind::Rotation) {
        const Quaternion turned = Quaternion::Slerp({from[0], from[1], from[2], from[3]}, {to[0], to[1], to[2], to[3]},
                                                    static_cast<float>(t));
        return {turned.X, turned.Y, turned.Z, turned.W};
    }
    const auto toFloat = [](double value) { return static_cast<float>(std::clamp(value, -3e38, 3e38)); };
    for (std::size_t i = 0; i < width_; ++i) {
        if (!IsCubic()) {
            key[i] = toFloat(std::lerp(double{from[i]}, double{to[i]}, t));
            continue;
        }
        // The Hermite curve as start + t * (slope + t * (bend + t * twist)), and its derivative.
        const double start = from[width_ + i], rise = to[width_ + i] - start;
        const double slope = from[2 * width_ + i] * span, lastSlope = to[i] * span;
        const double bend = 3 * rise - 2 * slope - lastSlope, twist = slope + lastSlope - 2 * rise;
        key[width_ + i] = toFloat(start + t * (slope + t * (bend + t * twist)));
        key[i] = key[2 * width_ + i] = toFloat((slope + t * (2 * bend + 3 * t * twist)) / span);
    }
    return key;
}

void Keys::NormalizeRotations() {
    if (Kind != ChannelKind::Rotation) return;
    for (std::size_t value = IsCubic() ? 4 : 0; value < Values.size(); value += GetKeySize()) {
        const UnitRotation unit = NormalizeRotation(std::span<const float, 4>(&Values[value], 4));
        // A spline's shape depends on the lengths of its keys, so those that glTF allows are left alone.
        constexpr double allowed = 0.005;
        if (IsCubic() && std::abs(unit.Length - 1) < allowed) continue;
        const Quaternion& q = unit.Rotation;
        std::ranges::copy(std::array{q.X, q.Y, q.Z, q.W}, &Values[value]);
        IsReshaped |= IsCubic();
    }
}

}  // namespace maquette::formats::gltf::write
