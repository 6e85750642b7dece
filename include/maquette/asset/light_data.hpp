#pragma once

#include <cstdint>
#include <limits>
#include <string>

#include "maquette/math/matrix.hpp"
#include "maquette/math/vector3.hpp"

namespace maquette {

enum class LightKind : std::uint8_t { Directional, Point, Spot };

/// A light of no size, with the units and falloff of KHR_lights_punctual.
struct Light {
    LightKind Kind = LightKind::Directional;
    Vector3 Position;                      ///< Of a point or spot light.
    Vector3 Direction = Vector3::Forward;  ///< That a directional or spot light shines in. Of any length but zero.
    Vector3 Color{1, 1, 1};                ///< Linear.
    /// Lux for a directional light, and candela for the others. At pi lux, a white matte surface shows as 1.
    float Intensity = 1;
    float Range = std::numeric_limits<float>::infinity();  ///< Where a point or spot light has faded to nothing.
    /// From a spot light's axis, in radians: full light inside the first, and none outside the second.
    float InnerConeAngle = 0;
    float OuterConeAngle = 0.78539816F;
    bool CastsShadows = false;  ///< In a Scene. A point light casts none.

    bool operator==(const Light&) const = default;

    /// Null, or a static text such as "its direction is zero". Only Range may be infinite, and it is above 0. Colour
    /// and intensity are not negative. A spot light's angles are in order from 0 to a right angle, the outer above 0.
    const char* FindFault() const;
    /// Moved and turned. Its range and intensity ignore scale, as glTF asks.
    Light Transform(const Matrix& transform) const;
};

/// A light that a model's bone carries.
struct LightData {
    std::string Name;
    int Bone = 0;           ///< An index into ModelData::Bones.
    maquette::Light Light;  ///< In the bone's space.
};

}  // namespace maquette
