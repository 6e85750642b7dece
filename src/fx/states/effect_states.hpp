#pragma once

// The render and sampler states of a compiled effect, checked once and ready for each draw. They need no device.

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "fx/compiled_effect.hpp"
#include "maquette/effects/render_state_manager.hpp"
#include "maquette/graphics/sampler_state.hpp"

namespace maquette::fx {

/// What a pass uses instead of the device's states. One that the pass says nothing about is absent.
struct StateOverrides {
    std::optional<BlendState> Blend;
    std::optional<DepthStencilState> DepthStencil;
    std::optional<RasterizerState> Rasterizer;
};

/// A field by XNA's name, and its value as an annotation would give it.
struct StateText {
    std::string Field;
    std::string Value;
};

/// Immutable, and cheap to copy. `constants` are those of the effect being drawn. Only Describe allocates, and the
/// evaluation of a state that reads parameters.
class PassStates {
public:
    struct Data;
    explicit PassStates(std::shared_ptr<const Data> data) : data_(std::move(data)) {}

    /// The pass's bundle if it has one, else the device's states, with the fields that its classic states name.
    StateOverrides GetOverrides(const RenderStates& device, std::span<const std::byte> constants) const;

    /// How to read Program::Samplers[binding] of the program at `position` in Pass::Programs. `device` is the device's
    /// state at that sampler's Register. The fields that the sampler names replace it, and then the pass's indexed
    /// ones.
    SamplerState GetSampler(std::size_t position, std::size_t binding, const SamplerState& device,
                            std::span<const std::byte> constants) const;

    /// Whether the pass by itself mixes its colour with the target's, and so must follow what is opaque.
    bool Blends(std::span<const std::byte> constants) const;

    /// Its `state` annotation, or empty.
    const std::string& GetName() const;
    /// The fields in which its bundle differs from Default, and those that its classic states set.
    std::vector<StateText> Describe(std::span<const std::byte> constants) const;

private:
    std::shared_ptr<const Data> data_;
};

/// By technique, and then by pass.
using EffectStates = std::vector<std::vector<PassStates>>;

/// Checks every state of the effect, adds to `report` those that have no equivalent, and gives `manager` the bundles
/// that the effect defines. With `strict` (EffectOptions::Strict), any warning in the report is thrown.
///
/// Throws ContentLoadException, and has then defined nothing, so it is the last step of a load that can fail. The
/// result does not refer to `effect`. Safe on any thread.
EffectStates ResolveStates(const CompiledEffect& effect, const RenderStateManager& manager, Report& report,
                           bool strict = false);

}  // namespace maquette::fx
