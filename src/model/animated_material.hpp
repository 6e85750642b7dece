#pragma once

#include <memory>
#include <span>

#include "effects/pbr_state.hpp"
#include "maquette/animation/animation_set.hpp"

namespace maquette::detail {

/// A spawned effect whose material some clip animates. One copy of it takes each object's values in turn.
class AnimatedMaterial {
public:
    /// Null unless a clip animates that material of the model, and the effect is a PbrEffect.
    static std::shared_ptr<AnimatedMaterial> Create(std::shared_ptr<const AnimationSet> animations, int material,
                                                    const std::shared_ptr<EffectState>& effect);

    AnimatedMaterial(std::shared_ptr<const AnimationSet> animations, int material,
                     std::shared_ptr<const PbrState> rest);

    /// Whether the same clips animate the same effect as the same material.
    bool operator==(const AnimatedMaterial& other) const {
        return animations_ == other.animations_ && material_ == other.material_ && rest_ == other.rest_;
    }

    /// Those of a pose's property values that are this material's.
    std::span<const float> Select(std::span<const float> values) const { return values.subspan(first_, count_); }
    /// The effect under a pose's property values, until the next call. Only for the drawing thread.
    EffectState& Show(std::span<const float> values);

private:
    std::shared_ptr<const AnimationSet> animations_;
    int material_;
    std::span<const AnimatedProperty> properties_;
    std::size_t first_;
    std::size_t count_;
    std::shared_ptr<const PbrState> rest_;
    PbrState shown_;
};

}  // namespace maquette::detail
