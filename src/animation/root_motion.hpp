#pragma once

#include <complex>

#include "maquette/animation/animator.hpp"

namespace maquette::detail {

struct AnimatorState;
class ClipFacts;

/// A turn about +Y and then a move, in model space.
struct RootStep {
    double Yaw = 0;
    std::complex<double> Across;  ///< Z + iX, which a turn multiplies by exp(i Yaw).
    double Up = 0;

    Matrix ToMatrix() const;

    // For taking weighted means of short steps.
    RootStep operator+(const RootStep& other) const { return {Yaw + other.Yaw, Across + other.Across, Up + other.Up}; }
    RootStep operator*(double weight) const { return {Yaw * weight, Across * weight, Up * weight}; }
};

/// The bone whose travel is root motion.
struct MotionRoot {
    /// Throws ArgumentException if the transform of the bone's parent cannot be inverted.
    MotionRoot(const Skeleton& skeleton, int bone, const RootMotionOptions& options);

    /// Takes the root motion out of a pose that the clip was just sampled into.
    void Remove(const ClipFacts& clip, Pose& pose) const;

    int Bone;
    RootMotionOptions Options;
    AffineMatrix Parent = AffineMatrix::Identity;  ///< To model space, at rest.
    Vector3 Up;                                    ///< What that takes to +Y.
};

/// The movement that advancing the state by `seconds` will make. It must have a root.
RootStep FindRootMotion(const AnimationSet& animations, const AnimatorState& state, double seconds);

}  // namespace maquette::detail
