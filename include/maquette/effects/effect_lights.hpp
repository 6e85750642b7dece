#pragma once

#include <memory>
#include <utility>

#include "maquette/effects/effect.hpp"

namespace maquette {

namespace detail {
struct LightState;
}

/// An effect that fades to a colour with the depth in view space. The amount is worked out at each vertex.
class IEffectFog : public IEffectBones {
public:
    IEffectFog() = default;
    IEffectFog(const Effect& effect);
    static bool Accepts(const Effect& effect);

    /// It starts off.
    bool GetFogEnabled() const;
    void SetFogEnabled(bool enabled);
    /// Fog grows linearly from the start (0) to the end (1). If they are equal, everything is fogged.
    float GetFogStart() const;
    void SetFogStart(float depth);
    float GetFogEnd() const;
    void SetFogEnd(float depth);
    /// It starts black.
    Vector3 GetFogColor() const;
    void SetFogColor(const Vector3& color);

protected:
    explicit IEffectFog(std::shared_ptr<detail::EffectState> state) : IEffectBones(std::move(state)) {}
};

/// One of an effect's three lights. It keeps the effect alive. It starts white, shining down, with no highlight.
class DirectionalLight : public Handle<detail::LightState> {
public:
    DirectionalLight() = default;

    /// Only light 0 starts on.
    bool GetEnabled() const;
    void SetEnabled(bool enabled);
    /// The way that the light travels, in world space. It is used as given, so normalise it.
    Vector3 GetDirection() const;
    void SetDirection(const Vector3& direction);
    Vector3 GetDiffuseColor() const;
    void SetDiffuseColor(const Vector3& color);
    Vector3 GetSpecularColor() const;
    void SetSpecularColor(const Vector3& color);
};

/// An effect lit by an ambient colour and three directional lights.
class IEffectLights : public IEffectFog {
public:
    IEffectLights() = default;
    IEffectLights(const Effect& effect);
    static bool Accepts(const Effect& effect);

    bool GetLightingEnabled() const;
    /// Only a BasicEffect can be unlit, and it starts so. The others throw InvalidOperationException for false.
    void SetLightingEnabled(bool enabled);
    /// It starts black.
    Vector3 GetAmbientLightColor() const;
    void SetAmbientLightColor(const Vector3& color);
    DirectionalLight GetDirectionalLight0() const;
    DirectionalLight GetDirectionalLight1() const;
    DirectionalLight GetDirectionalLight2() const;

    /// Turns lighting on, with XNA's key, fill and back lights and its ambient colour.
    void EnableDefaultLighting();

protected:
    explicit IEffectLights(std::shared_ptr<detail::EffectState> state) : IEffectFog(std::move(state)) {}
};

}  // namespace maquette
