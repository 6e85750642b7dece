#pragma once

// The one table of render and sampler states that can be set by name.

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "effects/states/state_values.hpp"
#include "maquette/effects/render_state_manager.hpp"
#include "maquette/graphics/sampler_state.hpp"

namespace maquette::detail {

/// Direct3D's states that no field of XNA's holds by itself.
struct ClassicStates {
    bool AlphaBlendEnable = true;
    std::optional<bool> SeparateAlphaBlendEnable;
    FilterPart MinFilter = FilterPart::Linear;
    FilterPart MagFilter = FilterPart::Linear;
    FilterPart MipFilter = FilterPart::Linear;
};

/// What fields are written to, one after another, before the states are taken from it.
struct StateDraft {
    explicit StateDraft(const RenderStates& states = {}, const SamplerState& sampler = {});

    RenderStates GetStates() const;
    SamplerState GetSampler() const;

    BlendState Blend;
    DepthStencilState DepthStencil;
    RasterizerState Rasterizer;
    SamplerState Sampler;  ///< Its filter and UseMipMaps are held by Classic.
    ClassicStates Classic;
};

enum class StateGroup : std::uint8_t { Blend, DepthStencil, Rasterizer, Sampler };

struct StateField {
    StateGroup Group;
    StateKind Kind;
    double (*Get)(const StateDraft& draft);
    /// `value` is a StateValue's, of the field's kind.
    void (*Set)(StateDraft& draft, double value);
    std::string_view Name;  ///< XNA's, if it has one.
    std::string_view ClassicName;
    std::string_view OtherName;
};

std::span<const StateField> GetStateFields();
/// By any of its names. Null if there is none.
const StateField* FindStateField(std::string_view name);
/// Whether Direct3D has a state of this name that XNA 4 has no equivalent for.
bool IsRetiredState(std::string_view name);

/// Sets a whole group to the preset of that name, and says whether it has one.
bool SetStatePreset(StateGroup group, std::string_view name, StateDraft& draft);
/// For a message.
std::string ListStatePresets(StateGroup group);

}  // namespace maquette::detail
