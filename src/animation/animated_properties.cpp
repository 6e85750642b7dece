#include "maquette/animation/animated_properties.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <tuple>
#include <utility>

#include "animation/property_kinds.hpp"
#include "animation/property_layout.hpp"
#include "asset/channel_properties.hpp"
#include "maquette/asset/model_data.hpp"
#include "maquette/core/exception.hpp"

namespace maquette {
namespace {

using Property = detail::AnimatedProperty;

/// Its reciprocal, in a projection, is far from overflowing.
constexpr float LeastLength = 1e-12F;

Property ToProperty(const ChannelData& channel) {
    return {channel.Kind, MovesMap(channel.Kind) ? channel.Map : PbrMap::BaseColor, channel.Target};
}

std::pair<ChannelTarget, int> GetOwner(const Property& property) { return {GetTarget(property.Kind), property.Target}; }

auto GetOrder(const Property& property) { return std::tuple(GetOwner(property), property.Kind, property.Map); }

float GetShare(std::span<const float> values, const Property& property) {
    return values[property.FirstValue + property.ValueCount - 1];
}

/// `weighted` is the clips' value times their share.
float MixComponent(float own, float weighted, float share) {
    if (share >= 1) return weighted;
    // What has no limit fades by its reciprocal, which is 0.
    return std::isinf(own) ? weighted / share / share : own * (1 - share) + weighted;
}

template <class Owner>
void MixProperty(std::span<const float> values, const Property& property, Owner& owner) {
    const float share = GetShare(values, property);
    if (!(share > 0)) return;
    std::array<float, 4> storage{};
    const auto components = std::span(storage).first(property.ValueCount - 1);
    ReadProperty(owner, property.Kind, components);
    for (std::size_t index = 0; index < components.size(); ++index) {
        components[index] = MixComponent(components[index], values[property.FirstValue + index], share);
    }
    WriteProperty(owner, property.Kind, components);
}

void RepairLens(CameraData& camera) {
    if (camera.Kind == ProjectionKind::Orthographic) {
        for (float* side : {&camera.Width, &camera.Height}) {
            *side = std::copysign(std::max(std::abs(*side), LeastLength), *side);
        }
    }
    if (camera.FarPlane && *camera.FarPlane <= camera.NearPlane) {
        camera.FarPlane = camera.NearPlane + std::max(std::abs(camera.NearPlane) / 1024, LeastLength);
    }
}

}  // namespace

AnimatedProperties::AnimatedProperties(const ModelData& model) {
    for (const ClipData& clip : model.Clips) {
        for (const ChannelData& channel : clip.Channels) {
            if (IsPropertyChannel(channel.Kind)) properties_.push_back(ToProperty(channel));
        }
    }
    std::ranges::sort(properties_, {}, GetOrder);
    const auto isSame = [](const Property& left, const Property& right) { return GetOrder(left) == GetOrder(right); };
    properties_.erase(std::unique(properties_.begin(), properties_.end(), isSame), properties_.end());
    for (Property& property : properties_) {
        property.FirstValue = valueCount_;
        property.ValueCount = static_cast<std::size_t>(GetComponentCount(property.Kind)) + 1;
        valueCount_ += property.ValueCount;
    }
}

std::span<const Property> detail::PropertyLayout::Find(const AnimatedProperties& animated, ChannelTarget target,
                                                       int index) {
    const std::pair owner(target, index);
    return {std::ranges::lower_bound(animated.properties_, owner, {}, GetOwner),
            std::ranges::upper_bound(animated.properties_, owner, {}, GetOwner)};
}

const Property* detail::PropertyLayout::Find(const AnimatedProperties& animated, const ChannelData& channel) {
    const auto order = GetOrder(ToProperty(channel));
    const auto found = std::ranges::lower_bound(animated.properties_, order, {}, GetOrder);
    return found != animated.properties_.end() && GetOrder(*found) == order ? &*found : nullptr;
}

std::span<const Property> AnimatedProperties::Select(std::span<const float> values, ChannelTarget target,
                                                     int index) const {
    if (values.size() < valueCount_) {
        throw ArgumentException(fmt::format("The model has {} property values, not {}.", valueCount_, values.size()));
    }
    return detail::PropertyLayout::Find(*this, target, index);
}

bool AnimatedProperties::IsVisible(std::span<const float> values, int bone, bool visible) const {
    const std::span<const Property> found = Select(values, ChannelTarget::Bone, bone);
    if (found.empty()) return visible;
    return MixComponent(visible ? 1 : 0, values[found[0].FirstValue], GetShare(values, found[0])) >= 0.5F;
}

void AnimatedProperties::Apply(std::span<const float> values, int index, PbrMaterial& material) const {
    for (const Property& property : Select(values, ChannelTarget::Material, index)) {
        if (!MovesMap(property.Kind)) MixProperty(values, property, material);
    }
}

void AnimatedProperties::Apply(std::span<const float> values, int material, PbrMap map,
                               TextureTransform& transform) const {
    for (const Property& property : Select(values, ChannelTarget::Material, material)) {
        if (MovesMap(property.Kind) && property.Map == map) MixProperty(values, property, transform);
    }
}

void AnimatedProperties::Apply(std::span<const float> values, int index, Light& light) const {
    const std::span<const Property> found = Select(values, ChannelTarget::Light, index);
    for (const Property& property : found) MixProperty(values, property, light);
    if (!found.empty()) light.InnerConeAngle = std::min(light.InnerConeAngle, light.OuterConeAngle);
}

void AnimatedProperties::Apply(std::span<const float> values, int index, CameraData& camera) const {
    const std::span<const Property> found = Select(values, ChannelTarget::Camera, index);
    for (const Property& property : found) {
        const float share = GetShare(values, property);
        // With no ratio of its own there is nothing to fade from.
        if (property.Kind == ChannelKind::CameraAspectRatio && !camera.AspectRatio && share > 0) {
            camera.AspectRatio = values[property.FirstValue] / share;
        }
        MixProperty(values, property, camera);
    }
    if (!found.empty()) RepairLens(camera);
}

}  // namespace maquette
