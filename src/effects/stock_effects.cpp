#include "maquette/effects/stock_effects.hpp"

#include "effects/stock_state.hpp"

namespace maquette {
namespace {

using detail::ChangeStock;
using detail::ReadStock;
using detail::StockKind;
using detail::StockState;

bool IsKind(const Effect& effect, StockKind kind) {
    const StockState* state = detail::FindStock(effect);
    return state != nullptr && state->Kind == kind;
}

template <class Kind>
void SetTextureOf(const Effect& effect, Kind detail::StockValues::*field, const Kind& texture) {
    detail::Access::Get(effect).CheckOwns(texture);
    ChangeStock(effect).*field = texture;
}

}  // namespace

BasicEffect::BasicEffect(const GraphicsDevice& device)
    : IEffectLights(std::make_shared<StockState>(device, StockKind::Basic)) {}
BasicEffect::BasicEffect(const Effect& effect) : IEffectLights(Cast(effect, Accepts, "BasicEffect")) {}
bool BasicEffect::Accepts(const Effect& effect) { return IsKind(effect, StockKind::Basic); }

Vector3 BasicEffect::GetDiffuseColor() const { return ReadStock(*this).DiffuseColor; }
void BasicEffect::SetDiffuseColor(const Vector3& color) { ChangeStock(*this).DiffuseColor = color; }
float BasicEffect::GetAlpha() const { return ReadStock(*this).Alpha; }
void BasicEffect::SetAlpha(float alpha) { ChangeStock(*this).Alpha = alpha; }
Vector3 BasicEffect::GetEmissiveColor() const { return ReadStock(*this).EmissiveColor; }
void BasicEffect::SetEmissiveColor(const Vector3& color) { ChangeStock(*this).EmissiveColor = color; }
Vector3 BasicEffect::GetSpecularColor() const { return ReadStock(*this).SpecularColor; }
void BasicEffect::SetSpecularColor(const Vector3& color) { ChangeStock(*this).SpecularColor = color; }
float BasicEffect::GetSpecularPower() const { return ReadStock(*this).SpecularPower; }
void BasicEffect::SetSpecularPower(float power) { ChangeStock(*this).SpecularPower = power; }
bool BasicEffect::GetPreferPerPixelLighting() const { return ReadStock(*this).PreferPerPixelLighting; }
void BasicEffect::SetPreferPerPixelLighting(bool perPixel) { ChangeStock(*this).PreferPerPixelLighting = perPixel; }
bool BasicEffect::GetTextureEnabled() const { return ReadStock(*this).TextureEnabled; }
void BasicEffect::SetTextureEnabled(bool enabled) { ChangeStock(*this).TextureEnabled = enabled; }
Texture2D BasicEffect::GetTexture() const { return ReadStock(*this).Texture; }
void BasicEffect::SetTexture(const Texture2D& texture) { SetTextureOf(*this, &detail::StockValues::Texture, texture); }
bool BasicEffect::GetVertexColorEnabled() const { return ReadStock(*this).VertexColorEnabled; }
void BasicEffect::SetVertexColorEnabled(bool enabled) { ChangeStock(*this).VertexColorEnabled = enabled; }

SkinnedEffect::SkinnedEffect(const GraphicsDevice& device)
    : IEffectLights(std::make_shared<StockState>(device, StockKind::Skinned)) {}
SkinnedEffect::SkinnedEffect(const Effect& effect) : IEffectLights(Cast(effect, Accepts, "SkinnedEffect")) {}
bool SkinnedEffect::Accepts(const Effect& effect) { return IsKind(effect, StockKind::Skinned); }

Vector3 SkinnedEffect::GetDiffuseColor() const { return ReadStock(*this).DiffuseColor; }
void SkinnedEffect::SetDiffuseColor(const Vector3& color) { ChangeStock(*this).DiffuseColor = color; }
float SkinnedEffect::GetAlpha() const { return ReadStock(*this).Alpha; }
void SkinnedEffect::SetAlpha(float alpha) { ChangeStock(*this).Alpha = alpha; }
Vector3 SkinnedEffect::GetEmissiveColor() const { return ReadStock(*this).EmissiveColor; }
void SkinnedEffect::SetEmissiveColor(const Vector3& color) { ChangeStock(*this).EmissiveColor = color; }
Vector3 SkinnedEffect::GetSpecularColor() const { return ReadStock(*this).SpecularColor; }
void SkinnedEffect::SetSpecularColor(const Vector3& color) { ChangeStock(*this).SpecularColor = color; }
float SkinnedEffect::GetSpecularPower() const { return ReadStock(*this).SpecularPower; }
void SkinnedEffect::SetSpecularPower(float power) { ChangeStock(*this).SpecularPower = power; }
bool SkinnedEffect::GetPreferPerPixelLighting() const { return ReadStock(*this).PreferPerPixelLighting; }
void SkinnedEffect::SetPreferPerPixelLighting(bool perPixel) { ChangeStock(*this).PreferPerPixelLighting = perPixel; }
Texture2D SkinnedEffect::GetTexture() const { return ReadStock(*this).Texture; }
void SkinnedEffect::SetTexture(const Texture2D& texture) {
    SetTextureOf(*this, &detail::StockValues::Texture, texture);
}
int SkinnedEffect::GetWeightsPerVertex() const { return ReadStock(*this).WeightsPerVertex; }
void SkinnedEffect::SetWeightsPerVertex(int count) {
    detail::CheckWeightsPerVertex(count);
    ChangeStock(*this).WeightsPerVertex = count;
}

AlphaTestEffect::AlphaTestEffect(const GraphicsDevice& device)
    : IEffectFog(std::make_shared<StockState>(device, StockKind::AlphaTest)) {}
AlphaTestEffect::AlphaTestEffect(const Effect& effect) : IEffectFog(Cast(effect, Accepts, "AlphaTestEffect")) {}
bool AlphaTestEffect::Accepts(const Effect& effect) { return IsKind(effect, StockKind::AlphaTest); }

Vector3 AlphaTestEffect::GetDiffuseColor() const { return ReadStock(*this).DiffuseColor; }
void AlphaTestEffect::SetDiffuseColor(const Vector3& color) { ChangeStock(*this).DiffuseColor = color; }
float AlphaTestEffect::GetAlpha() const { return ReadStock(*this).Alpha; }
void AlphaTestEffect::SetAlpha(float alpha) { ChangeStock(*this).Alpha = alpha; }
Texture2D AlphaTestEffect::GetTexture() const { return ReadStock(*this).Texture; }
void AlphaTestEffect::SetTexture(const Texture2D& texture) {
    SetTextureOf(*this, &detail::StockValues::Texture, texture);
}
bool AlphaTestEffect::GetVertexColorEnabled() const { return ReadStock(*this).VertexColorEnabled; }
void AlphaTestEffect::SetVertexColorEnabled(bool enabled) { ChangeStock(*this).VertexColorEnabled = enabled; }
CompareFunction AlphaTestEffect::GetAlphaFunction() const { return ReadStock(*this).AlphaFunction; }
void AlphaTestEffect::SetAlphaFunction(CompareFunction function) {
    detail::CheckAlphaFunction(static_cast<int>(function));
    ChangeStock(*this).AlphaFunction = function;
}
int AlphaTestEffect::GetReferenceAlpha() const { return ReadStock(*this).ReferenceAlpha; }
void AlphaTestEffect::SetReferenceAlpha(int alpha) { ChangeStock(*this).ReferenceAlpha = alpha; }

DualTextureEffect::DualTextureEffect(const GraphicsDevice& device)
    : IEffectFog(std::make_shared<StockState>(device, StockKind::DualTexture)) {}
DualTextureEffect::DualTextureEffect(const Effect& effect) : IEffectFog(Cast(effect, Accepts, "DualTextureEffect")) {}
bool DualTextureEffect::Accepts(const Effect& effect) { return IsKind(effect, StockKind::DualTexture); }

Vector3 DualTextureEffect::GetDiffuseColor() const { return ReadStock(*this).DiffuseColor; }
void DualTextureEffect::SetDiffuseColor(const Vector3& color) { ChangeStock(*this).DiffuseColor = color; }
float DualTextureEffect::GetAlpha() const { return ReadStock(*this).Alpha; }
void DualTextureEffect::SetAlpha(float alpha) { ChangeStock(*this).Alpha = alpha; }
Texture2D DualTextureEffect::GetTexture() const { return ReadStock(*this).Texture; }
void DualTextureEffect::SetTexture(const Texture2D& texture) {
    SetTextureOf(*this, &detail::StockValues::Texture, texture);
}
Texture2D DualTextureEffect::GetTexture2() const { return ReadStock(*this).Texture2; }
void DualTextureEffect::SetTexture2(const Texture2D& texture) {
    SetTextureOf(*this, &detail::StockValues::Texture2, texture);
}
bool DualTextureEffect::GetVertexColorEnabled() const { return ReadStock(*this).VertexColorEnabled; }
void DualTextureEffect::SetVertexColorEnabled(bool enabled) { ChangeStock(*this).VertexColorEnabled = enabled; }

EnvironmentMapEffect::EnvironmentMapEffect(const GraphicsDevice& device)
    : IEffectLights(std::make_shared<StockState>(device, StockKind::EnvironmentMap)) {}
EnvironmentMapEffect::EnvironmentMapEffect(const Effect& effect)
    : IEffectLights(Cast(effect, Accepts, "EnvironmentMapEffect")) {}
bool EnvironmentMapEffect::Accepts(const Effect& effect) { return IsKind(effect, StockKind::EnvironmentMap); }

Vector3 EnvironmentMapEffect::GetDiffuseColor() const { return ReadStock(*this).DiffuseColor; }
void EnvironmentMapEffect::SetDiffuseColor(const Vector3& color) { ChangeStock(*this).DiffuseColor = color; }
float EnvironmentMapEffect::GetAlpha() const { return ReadStock(*this).Alpha; }
void EnvironmentMapEffect::SetAlpha(float alpha) { ChangeStock(*this).Alpha = alpha; }
Vector3 EnvironmentMapEffect::GetEmissiveColor() const { return ReadStock(*this).EmissiveColor; }
void EnvironmentMapEffect::SetEmissiveColor(const Vector3& color) { ChangeStock(*this).EmissiveColor = color; }
Texture2D EnvironmentMapEffect::GetTexture() const { return ReadStock(*this).Texture; }
void EnvironmentMapEffect::SetTexture(const Texture2D& texture) {
    SetTextureOf(*this, &detail::StockValues::Texture, texture);
}
TextureCube EnvironmentMapEffect::GetEnvironmentMap() const { return ReadStock(*this).EnvironmentMap; }
void EnvironmentMapEffect::SetEnvironmentMap(const TextureCube& texture) {
    SetTextureOf(*this, &detail::StockValues::EnvironmentMap, texture);
}
float EnvironmentMapEffect::GetEnvironmentMapAmount() const { return ReadStock(*this).EnvironmentMapAmount; }
void EnvironmentMapEffect::SetEnvironmentMapAmount(float amount) { ChangeStock(*this).EnvironmentMapAmount = amount; }
Vector3 EnvironmentMapEffect::GetEnvironmentMapSpecular() const { return ReadStock(*this).EnvironmentMapSpecular; }
void EnvironmentMapEffect::SetEnvironmentMapSpecular(const Vector3& color) {
    ChangeStock(*this).EnvironmentMapSpecular = color;
}
float EnvironmentMapEffect::GetFresnelFactor() const { return ReadStock(*this).FresnelFactor; }
void EnvironmentMapEffect::SetFresnelFactor(float factor) { ChangeStock(*this).FresnelFactor = factor; }

}  // namespace maquette
