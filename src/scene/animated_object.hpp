#pragma once

#include <cstdint>
#include <vector>

#include "maquette/animation/animator.hpp"
#include "model/blueprint.hpp"

namespace maquette::detail {

/// What an object has once its animator has been used: clocks, and a pose and bounds that follow them on demand.
struct AnimatedObject {
    AnimatedObject(const detail::Blueprint& blueprint, std::uint32_t slot);

    // Each does nothing unless its result is stale, and is safe beside the same call on other objects.

    void UpdatePose();
    void UpdateReach();

    maquette::Animator Animator;
    const detail::Blueprint* Blueprint;
    std::uint32_t Slot;
    bool PoseIsStale = true;
    bool ReachIsStale = true;
    ModelPose Pose;
    /// By mesh, in model space. These hold until the animator is changed, however far it advances.
    std::vector<BoundingBox> Reach;
};

}  // namespace maquette::detail
