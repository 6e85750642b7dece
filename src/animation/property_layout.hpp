#pragma once

#include <span>

#include "maquette/animation/animated_properties.hpp"

namespace maquette::detail {

/// Which properties a model's clips animate, and where a pose keeps their values.
struct PropertyLayout {
    /// Those of one target are neighbours, and so are their values.
    static std::span<const AnimatedProperty> GetAll(const AnimatedProperties& animated) { return animated.properties_; }
    /// Those of one bone, material, light or camera. Empty if no clip animates it.
    static std::span<const AnimatedProperty> Find(const AnimatedProperties& animated, ChannelTarget target, int index);
    /// Null if no clip of the model has such a channel.
    static const AnimatedProperty* Find(const AnimatedProperties& animated, const ChannelData& channel);
};

}  // namespace maquette::detail
