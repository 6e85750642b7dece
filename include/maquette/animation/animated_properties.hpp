#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "maquette/asset/clip_data.hpp"

namespace maquette {

struct CameraData;
struct Light;
struct ModelData;

namespace detail {

struct PropertyLayout;

/// Where a property's values are among those of a pose.
struct AnimatedProperty {
    ChannelKind Kind = ChannelKind::Visibility;
    PbrMap Map = PbrMap::BaseColor;  ///< For the kinds that move a map.
    int Target = 0;
    std::size_t FirstValue = 0;
    /// Its components, each times the clips' share, and then that share, from 0 to 1.
    std::size_t ValueCount = 0;
};

}  // namespace detail

/// What a model's clips animate besides transforms and morph weights: visibility, materials, lights and cameras. A
/// Scene applies them by itself; this is for a program with its own renderer. Skeleton::GetProperties gives it.
///
/// `values` are those of a whole pose, from Animator::Evaluate or Pose::GetPropertyValues. Only this class can read
/// them, but all zeros means at rest. They are applied to whatever the material, light or camera is without clips, and
/// what results is always valid, however a spline overshoots. An index is one of ModelData's; what no clip animates is
/// left as it is. A call throws ArgumentException if there are too few values, and none allocates. It is immutable, so
/// any thread may use it.
class AnimatedProperties {
public:
    /// 0 if no clip animates any.
    std::size_t GetValueCount() const { return valueCount_; }

    /// A bone's own visibility, which is `visible` without clips. In a fade it changes halfway.
    bool IsVisible(std::span<const float> values, int bone, bool visible) const;
    void Apply(std::span<const float> values, int index, PbrMaterial& material) const;
    void Apply(std::span<const float> values, int material, PbrMap map, TextureTransform& transform) const;
    void Apply(std::span<const float> values, int index, Light& light) const;
    void Apply(std::span<const float> values, int index, CameraData& camera) const;

private:
    friend class Skeleton;
    friend struct detail::PropertyLayout;

    /// Takes the properties that any of the model's clips has a channel for.
    explicit AnimatedProperties(const ModelData& model);

    std::span<const detail::AnimatedProperty> Select(std::span<const float> values, ChannelTarget target,
                                                     int index) const;

    std::vector<detail::AnimatedProperty> properties_;
    std::size_t valueCount_ = 0;
};

}  // namespace maquette
