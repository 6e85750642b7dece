#pragma once

#include <memory>
#include <vector>

#include "maquette/animation/animator.hpp"
#include "maquette/animation/posed_geometry.hpp"

namespace maquette::test {

/// At this time in the first clip, or at rest if it is negative.
inline GeometryMeasure MeasureAt(const ModelData& model, float time) {
    const auto animations = std::make_shared<const AnimationSet>(model);
    Animator animator(animations);
    if (time >= 0) animator.Play(0, {.StartTime = time, .Loop = false});
    std::vector<AffineMatrix> bones(static_cast<std::size_t>(animations->GetSkeleton().GetBoneCount()));
    PoseScratch scratch;
    animator.Evaluate(scratch, bones, {});
    return MeasureGeometry(model, *animations, bones, {});
}

}  // namespace maquette::test
