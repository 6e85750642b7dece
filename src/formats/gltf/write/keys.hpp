#pragma once

#include <cstddef>
#include <vector>

#include "maquette/asset/clip_data.hpp"

namespace maquette::formats::gltf::write {

/// A channel's keys on their way to what glTF allows. Each step leaves the motion as it was.
class Keys {
public:
    /// The channel must have at least one float a value. Rotations are brought to unit length.
    explicit Keys(const ChannelData& channel);

    ChannelKind Kind;
    maquette::Interpolation Interpolation;
    std::vector<float> Times;
    std::vector<float> Values;
    bool IsReshaped = false;  ///< Whether a spline of rotations was changed by bringing its keys to unit length.

    /// Cuts it off at a time, with a last key there. Returns whether it went on any longer.
    bool CutAt(float time);
    /// Adds a key that holds the last value until a time, unless it reaches that already.
    void HoldUntil(float time);
    /// Makes the times increase, by moving the first key of a jump back as little as a float can. Returns whether there
    /// was one. A spline of one key, which glTF forbids, then becomes a step.
    bool Separate();

private:
    bool IsCubic() const { return Interpolation == maquette::Interpolation::CubicSpline; }
    std::size_t GetKeySize() const { return IsCubic() ? 3 * width_ : width_; }
    std::vector<float> Interpolate(std::size_t next, float time) const;
    void NormalizeRotations();

    std::size_t width_;
};

}  // namespace maquette::formats::gltf::write
