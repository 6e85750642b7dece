#include "maquette/effects/effect_lights.hpp"

#include <fmt/core.h>

#include "core/member_collection.hpp"
#include "effects/stock_state.hpp"

namespace maquette {
namespace {

using detail::ChangeStock;
using detail::ReadStock;
using detail::StockState;

constexpr Vector3 DefaultAmbient(0.05333332F, 0.09882354F, 0.1819608F);
constexpr Vector3 KeyColor(1, 0.9607844F, 0.8078432F);
constexpr Vector3 FillColor(0.9647059F, 0.7607844F, 0.4078432F);
constexpr Vector3 BackColor(0.3231373F, 0.3607844F, 0.3937255F);
constexpr std::array<detail::LightValues, 3> DefaultLights = {{
    {true, {-0.5265408F, -0.5735765F, -0.6275069F}, KeyColor, KeyColor},
    {true, {0.7198464F, 0.3420201F, 0.6040227F}, FillColor, {}},
    {true, {0.4545195F, -0.7660444F, 0.4545195F}, BackColor, BackColor},
}};

detail::LightValues& Change(detail::LightState& light) {
    ++light.Owner.Revision;
    return light.Values;
}

DirectionalLight GetLight(const Effect& effect, std::size_t index) {
    return detail::Related<DirectionalLight>(detail::Access::Share(effect),
                                             &detail::StateAs<StockState>(effect).Lights[index]);
}

}  // namespace

IEffectFog::IEffectFog(const Effect& effect) : IEffectBones(Cast(effect, Accepts, "IEffectFog")) {}

bool IEffectFog::Accepts(const Effect& effect) { return detail::FindStock(effect) != nullptr; }

bool IEffectFog::GetFogEnabled() const { return ReadStock(*this).FogEnabled; }
void IEffectFog::SetFogEnabled(bool enabled) { ChangeStock(*this).FogEnabled = enabled; }
float IEffectFog::GetFogStart() const { return ReadStock(*this).FogStart; }
void IEffectFog::SetFogStart(float depth) { ChangeStock(*this).FogStart = depth; }
float IEffectFog::GetFogEnd() const { return ReadStock(*this).FogEnd; }
void IEffectFog::SetFogEnd(float depth) { ChangeStock(*this).FogEnd = depth; }
Vector3 IEffectFog::GetFogColor() const { return ReadStock(*this).FogColor; }
void IEffectFog::SetFogColor(const Vector3& color) { ChangeStock(*this).FogColor = color; }

bool DirectionalLight::GetEnabled() const { return GetState().Values.Enabled; }
void DirectionalLight::SetEnabled(bool enabled) { Change(GetState()).Enabled = enabled; }
Vector3 DirectionalLight::GetDirection() const { return GetState().Values.Direction; }
void DirectionalLight::SetDirection(const Vector3& direction) { Change(GetState()).Direction = direction; }
Vector3 DirectionalLight::GetDiffuseColor() const { return GetState().Values.DiffuseColor; }
void DirectionalLight::SetDiffuseColor(const Vector3& color) { Change(GetState()).DiffuseColor = color; }
Vector3 DirectionalLight::GetSpecularColor() const { return GetState().Values.SpecularColor; }
void DirectionalLight::SetSpecularColor(const Vector3& color) { Change(GetState()).SpecularColor = color; }

IEffectLights::IEffectLights(const Effect& effect) : IEffectFog(Cast(effect, Accepts, "IEffectLights")) {}

bool IEffectLights::Accepts(const Effect& effect) {
    const StockState* state = detail::FindStock(effect);
    return state != nullptr && state->HasLights();
}

bool IEffectLights::GetLightingEnabled() const { return ReadStock(*this).LightingEnabled; }

void IEffectLights::SetLightingEnabled(bool enabled) {
    if (!enabled && detail::StateAs<StockState>(*this).Kind != detail::StockKind::Basic) {
        throw InvalidOperationException(fmt::format("{} is always lit: turn its lights off instead.", GetState().Name));
    }
    ChangeStock(*this).LightingEnabled = enabled;
}

Vector3 IEffectLights::GetAmbientLightColor() const { return ReadStock(*this).AmbientLightColor; }
void IEffectLights::SetAmbientLightColor(const Vector3& color) { ChangeStock(*this).AmbientLightColor = color; }
DirectionalLight IEffectLights::GetDirectionalLight0() const { return GetLight(*this, 0); }
DirectionalLight IEffectLights::GetDirectionalLight1() const { return GetLight(*this, 1); }
DirectionalLight IEffectLights::GetDirectionalLight2() const { return GetLight(*this, 2); }

void IEffectLights::EnableDefaultLighting() {
    detail::StockValues& values = ChangeStock(*this);
    values.LightingEnabled = true;
    values.AmbientLightColor = DefaultAmbient;
    values.Lights = DefaultLights;
}

}  // namespace maquette
