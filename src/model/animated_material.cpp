#include "model/animated_material.hpp"

#include <utility>

#include "animation/property_layout.hpp"
#include "asset/channel_properties.hpp"

namespace maquette::detail {

std::shared_ptr<AnimatedMaterial> AnimatedMaterial::Create(std::shared_ptr<const AnimationSet> animations, int material,
                                                           const std::shared_ptr<EffectState>& effect) {
    const AnimatedProperties& animated = animations->GetSkeleton().GetProperties();
    if (PropertyLayout::Find(animated, ChannelTarget::Material, material).empty()) return nullptr;
    auto pbr = std::dynamic_pointer_cast<const PbrState>(effect);
    return pbr ? std::make_shared<AnimatedMaterial>(std::move(animations), material, std::move(pbr)) : nullptr;
}

AnimatedMaterial::AnimatedMaterial(std::shared_ptr<const AnimationSet> animations, int material,
                                   std::shared_ptr<const PbrState> rest)
    : animations_(std::move(animations)),
      material_(material),
      properties_(PropertyLayout::Find(animations_->GetSkeleton().GetProperties(), ChannelTarget::Material, material)),
      first_(properties_.front().FirstValue),
      count_(properties_.back().FirstValue + properties_.back().ValueCount - first_),
      rest_(std::move(rest)),
      shown_(*rest_) {}

EffectState& AnimatedMaterial::Show(std::span<const float> values) {
    const AnimatedProperties& animated = animations_->GetSkeleton().GetProperties();
    shown_.Material = rest_->Material;
    animated.Apply(values, material_, shown_.Material);
    for (const AnimatedProperty& property : properties_) {
        if (!MovesMap(property.Kind)) continue;
        const auto slot = static_cast<std::size_t>(property.Map);
        shown_.Maps[slot].Transform = rest_->Maps[slot].Transform;
        animated.Apply(values, material_, property.Map, shown_.Maps[slot].Transform);
    }
    return shown_;
}

}  // namespace maquette::detail
