#include "scene/animated_object.hpp"

#include "model/pose_reach.hpp"

namespace maquette::detail {

AnimatedObject::AnimatedObject(const detail::Blueprint& blueprint, std::uint32_t slot)
    : Animator(blueprint.GetAnimations()),
      Blueprint(&blueprint),
      Slot(slot),
      Pose(blueprint.GetRestPose()),
      Reach(Pose.MeshBounds) {}

void AnimatedObject::UpdatePose() {
    if (!PoseIsStale) return;
    // Holds nothing from one call to the next. An executor does not say which of its threads a task runs on.
    thread_local PoseScratch scratch;
    Animator.Evaluate(scratch, Pose.Bones, Pose.MorphWeights, Pose.PropertyValues);
    Blueprint->Complete(Pose);
    PoseIsStale = false;
}

void AnimatedObject::UpdateReach() {
    if (!ReachIsStale) return;
    FindReach(*Blueprint, Animator, Reach);
    ReachIsStale = false;
}

}  // namespace maquette::detail
