#pragma once

#include <cstddef>
#include <span>

#include "maquette/animation/pose.hpp"

namespace maquette {

/// How a Pose stores its bones: one plane of floats for each component, each a whole number of cache lines long.
/// The lanes past the last bone hold zeros.
struct detail::PoseLayout {
    static constexpr std::size_t LineLanes = 16;

    /// The first plane of each property.
    static constexpr std::size_t Translation = 0;
    static constexpr std::size_t Scale = 3;
    /// Above 0 where a clip has taken a bone over from its exact transform. Other bones ignore it.
    static constexpr std::size_t Animated = 6;
    /// Unit quaternions. They come last, because the planes before them all blend alike.
    static constexpr std::size_t Rotation = 7;
    static constexpr std::size_t PlaneCount = 11;

    /// A pose of zeros.
    static Pose Make(int boneCount, int morphWeightCount, std::size_t propertyValueCount) {
        Pose pose;
        pose.boneCount_ = boneCount;
        pose.lines_.resize((static_cast<std::size_t>(boneCount) + LineLanes - 1) / LineLanes * PlaneCount);
        pose.morphWeightCount_ = morphWeightCount;
        pose.scalars_.resize(static_cast<std::size_t>(morphWeightCount) + propertyValueCount);
        return pose;
    }

    /// Floats from one plane to the next.
    static std::size_t GetStride(const Pose& pose) { return pose.lines_.size() / PlaneCount * LineLanes; }

    static float* GetPlanes(Pose& pose) { return reinterpret_cast<float*>(pose.lines_.data()); }
    static const float* GetPlanes(const Pose& pose) { return reinterpret_cast<const float*>(pose.lines_.data()); }
    /// The morph weights, then the property values. They are sampled and blended alike.
    static std::span<float> GetScalars(Pose& pose) { return pose.scalars_; }
    static std::span<const float> GetScalars(const Pose& pose) { return pose.scalars_; }
};

using detail::PoseLayout;

}  // namespace maquette
