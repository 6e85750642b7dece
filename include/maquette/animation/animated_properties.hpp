#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "maquette/asset/clip_data.hpp"

namespace maquette {

struct CameraData;
struct Light;
struct ModelData;

/// What a model's clips animate besides transforms and morph weights: visibility, materials, lights and cameras.
///
/// A pose has a few values for each such property. They say what the clips ask for and how far they have taken it over,
/// so they are all 0 at rest, and are applied to whatever the material, light or camera is without them. What results
/// is always valid, however a spline overshoots. The calls that take `values` want those of a whole pose, and throw
/// ArgumentException if there are too few; none allocates. It is immutable, so any thread may use it.
class AnimatedProperties {
public:
    struct Property {
        ChannelKind Kind = ChannelKind::Visibility;
        PbrMap Map = PbrMap::BaseColor;  ///< For the kinds that move a map.
        int Target = 0;
        std::size_t FirstValue = 0;
        /// Its components, each times the clips' share, and then that share, from 0 to 1.
        std::size_t ValueCount = 0;
    };

    /// Takes the properties that any of the model's clips has a channel for.
    explicit AnimatedProperties(const ModelData& model);

    /// Those of one target are neighbours, and so are their values.
    std::span<const Property> GetAll() const { return properties_; }
    /// Those of one bone, material, light or camera. Empty if no clip animates it.
    std::span<const Property> Find(ChannelTarget target, int index) const;
    /// Null if no clip of the model has such a channel.
    const Property* Find(const ChannelData& channel) const;
    std::size_t GetValueCount() const { return valueCount_; }

    /// A bone's own visibility, which is `visible` without clips. In a fade it changes halfway.
    bool IsVisible(std::span<const float> values, int bone, bool visible) const;
    void Apply(std::span<const float> values, int index, PbrMaterial& material) const;
    void Apply(std::span<const float> values, int material, PbrMap map, TextureTransform& transform) const;
    void Apply(std::span<const float> values, int index, Light& light) const;
    void Apply(std::span<const float> values, int index, CameraData& camera) const;

private:
    std::span<const Property> Select(std::span<const float> values, ChannelTarget target, int index) const;

    std::vector<Property> properties_;
    std::size_t valueCount_ = 0;
};

}  // namespace maquette
