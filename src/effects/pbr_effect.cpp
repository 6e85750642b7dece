#include "maquette/effects/pbr_effect.hpp"

#include <fmt/core.h>

#include "effects/pbr_state.hpp"
#include "graphics/state_checks.hpp"

namespace maquette {
namespace {

using detail::Access;
using detail::PbrState;

const PbrState& Read(const Effect& effect) { return detail::StateAs<PbrState>(effect); }

PbrState& Change(const Effect& effect) {
    auto& state = detail::StateAs<PbrState>(effect);
    ++state.Revision;
    return state;
}

std::size_t CheckSlot(PbrMap slot) {
    const auto index = static_cast<std::size_t>(slot);
    if (index >= PbrMapCount) throw ArgumentOutOfRangeException(fmt::format("PbrEffect has no map {}.", index));
    return index;
}

}  // namespace

PbrEffect::PbrEffect(const GraphicsDevice& device, const PbrMaterial& material)
    : IEffectBones(std::make_shared<PbrState>(device, material)) {}

PbrEffect::PbrEffect(const Effect& effect) : IEffectBones(Cast(effect, Accepts, "PbrEffect")) {}

bool PbrEffect::Accepts(const Effect& effect) { return dynamic_cast<PbrState*>(&Access::Get(effect)) != nullptr; }

PbrMaterial PbrEffect::GetMaterial() const { return Read(*this).Material; }

void PbrEffect::SetMaterial(const PbrMaterial& material) { Change(*this).Material = material; }

TextureMap PbrEffect::GetMap(PbrMap slot) const { return Read(*this).Maps[CheckSlot(slot)]; }

void PbrEffect::SetMap(PbrMap slot, const TextureMap& map) {
    GetState().CheckOwns(map.Texture);
    if (map.TextureCoordinate != 0 && map.TextureCoordinate != 1) {
        throw ArgumentOutOfRangeException(fmt::format("A map's UV set is 0 or 1, not {}.", map.TextureCoordinate));
    }
    detail::Checked(map.Sampler);
    Change(*this).Maps[CheckSlot(slot)] = map;
}

Environment PbrEffect::GetEnvironment() const { return Read(*this).Environment; }

void PbrEffect::SetEnvironment(const Environment& environment) {
    if (environment) GetState().GetDevice().CheckOwns(Access::Get(environment).Backend, "environment");
    Change(*this).Environment = environment;
}

std::vector<Light> PbrEffect::GetLights() const { return Read(*this).Lights; }

void PbrEffect::SetLights(std::span<const Light> lights) {
    static_assert(MaxLights == detail::LightBlock::MaxLights);
    if (lights.size() > MaxLights) {
        throw ArgumentOutOfRangeException(
            fmt::format("PbrEffect takes at most {} lights, not {}.", MaxLights, lights.size()));
    }
    for (std::size_t index = 0; index < lights.size(); ++index) {
        if (const char* fault = lights[index].FindFault()) {
            throw ArgumentException(fmt::format("Light {} cannot be used: {}.", index, fault));
        }
    }
    Change(*this).Lights.assign(lights.begin(), lights.end());
}

ToneMapping PbrEffect::GetToneMapping() const { return Read(*this).Tone; }

void PbrEffect::SetToneMapping(ToneMapping mode) {
    PbrState::CheckToneMapping(static_cast<int>(mode));
    Change(*this).Tone = mode;
}

float PbrEffect::GetExposure() const { return Read(*this).Exposure; }

void PbrEffect::SetExposure(float exposure) {
    PbrState::CheckExposure(exposure);
    Change(*this).Exposure = exposure;
}

}  // namespace maquette
