#include <fmt/core.h>

#include <cmath>

#include "effects/background.hpp"
#include "effects/environment/baked_lighting.hpp"
#include "effects/environment_state.hpp"
#include "graphics/resource_state.hpp"
#include "graphics/texel_layout.hpp"

namespace maquette {
namespace {

using backend::TextureKind;
using detail::Access;
using detail::DeviceState;
using detail::EnvironmentState;

/// Unlike a TextureCube, it has only the levels that the map has.
Texture Upload(const GraphicsDevice& device, const EnvironmentMap& map) {
    const backend::ImageDescription description{.Kind = map.Faces == 1 ? TextureKind::Flat : TextureKind::Cube,
                                                .Format = SurfaceFormat::HalfVector4,
                                                .Width = map.Width,
                                                .Height = map.Height,
                                                .Levels = map.Levels};
    const std::shared_ptr<backend::Backend>& owner = Access::Get(device).Backend;
    const std::shared_ptr<backend::Image> image = owner->CreateImage(description);
    for (int level = 0; level < map.Levels; ++level) {
        for (int face = 0; face < map.Faces; ++face) {
            owner->WriteImage(image, {face, level, GetLevelBox(description, level)},
                              std::as_bytes(map.GetTexels(level, face)));
        }
    }
    return Access::Wrap<Texture>(std::make_shared<detail::TextureState>(detail::TextureState{owner, image}));
}

struct SharedAlbedoTable {
    explicit SharedAlbedoTable(const GraphicsDevice& device) : Table(Upload(device, detail::GetBakedAlbedoTable())) {}

    Texture Table;
};

struct SharedStudio {
    explicit SharedStudio(const GraphicsDevice& device) : Studio(device, ToEnvironmentData(detail::GetBakedStudio())) {}

    Environment Studio;
};

std::shared_ptr<EnvironmentState> MakeState(const GraphicsDevice& device, const EnvironmentMaps& data) {
    auto state = std::make_shared<EnvironmentState>();
    state->Backend = Access::Get(device).Backend;
    state->Slots[0] = Upload(device, data.Diffuse);
    state->Slots[1] = Upload(device, data.Specular);
    state->Slots[2] = Upload(device, data.Sheen);
    state->Slots[3] = DeviceState::GetShared<SharedAlbedoTable>(device).Table;
    state->Panorama = Upload(device, data.Panorama);
    state->Block = {.Scale = data.Scale,
                    .LastSpecularLevel = static_cast<float>(data.Specular.Levels - 1),
                    .LastSheenLevel = static_cast<float>(data.Sheen.Levels - 1)};
    return state;
}

}  // namespace

Environment::Environment(const GraphicsDevice& device, const EnvironmentData& data)
    : Handle(MakeState(device, GetMaps(data))) {}

Environment Environment::Studio(const GraphicsDevice& device) {
    return DeviceState::GetShared<SharedStudio>(device).Studio;
}

Environment Environment::Scaled(float factor) const {
    const auto state = std::make_shared<EnvironmentState>(GetState());
    state->Block.Scale *= factor;
    if (!std::isfinite(state->Block.Scale) || factor < 0) {
        throw ArgumentOutOfRangeException(fmt::format("An environment cannot be scaled by {}.", factor));
    }
    return Access::Wrap<Environment>(state);
}

void Environment::DrawBackground(const GraphicsDevice& device, const Matrix& view, const Matrix& projection,
                                 ToneMapping toneMapping, float exposure) const {
    detail::DrawBackground(device, *this, view, projection, toneMapping, exposure);
}

const EnvironmentState& detail::GetEnvironmentState(const GraphicsDevice& device, const Environment& environment) {
    if (!environment) return Access::Get(DeviceState::GetShared<SharedStudio>(device).Studio);
    const EnvironmentState& state = Access::Get(environment);
    Access::Get(device).CheckOwns(state.Backend, "environment");
    return state;
}

detail::EnvironmentBlock detail::BindEnvironment(const GraphicsDevice& device, const Environment& environment,
                                                 AppliedPass& applied, std::size_t firstSlot) {
    const EnvironmentState& state = GetEnvironmentState(device, environment);
    for (std::size_t slot = 0; slot < EnvironmentSlotCount; ++slot) {
        Access::Get(device).Textures[firstSlot + slot] = state.Slots[slot];
        applied.Options.Slots[firstSlot + slot] = {SamplerState::LinearClamp};
    }
    return state.Block;
}

}  // namespace maquette
