#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "effects/effect_state.hpp"
#include "fx/compiled_effect.hpp"
#include "fx/runtime/automatic.hpp"
#include "fx/states/effect_states.hpp"

namespace maquette::fx {

/// One compilation of a file, with all that its draws need worked out. An effect and its clones share it.
struct EffectModule {
    struct ParameterPlan {
        fx::Automatic Automatic;
        /// 0, 1 or 2 if it is the effect's own World, View or Projection: the first parameter that stands for each.
        std::optional<std::size_t> OwnTransform;
        std::size_t FirstObject = 0;  ///< Where a texture's or a string's elements are among an effect's objects.
    };

    struct ProgramPlan {
        backend::ProgramDescription Description;
        std::vector<std::size_t> Filled;  ///< The automatic parameters that it reads, other than textures.
        std::uint32_t InstanceSlots = 0;
        std::uint32_t BoneSlots = 0;
        bool ReadsTint = false;
        /// Made when first drawn with, on the drawing thread.
        mutable std::shared_ptr<backend::Program> OnDevice;
    };

    struct PassPlan {
        const Pass* Source;
        PassStates States;
        bool ReadsParameters;  ///< Whether its states or its choice of a program do.
        bool SetsCullMode;
    };

    /// Throws ContentLoadException, and has then given `manager` nothing.
    EffectModule(CompiledEffect compiled, const RenderStateManager& manager, bool strict);
    EffectModule(const EffectModule&) = delete;
    EffectModule& operator=(const EffectModule&) = delete;

    /// For a pass of an effect that uses this module.
    const PassPlan& GetPlan(const detail::PassState& pass) const;
    std::vector<detail::TechniqueState> MakeTechniques() const;

    CompiledEffect Compiled;
    std::vector<ParameterPlan> Parameters;
    std::vector<ProgramPlan> Programs;
    std::vector<std::vector<PassPlan>> Passes;  ///< By technique.
    /// The automatic scalars and vectors, which states and shader arrays may depend on.
    std::vector<std::size_t> Conditions;
    /// The parameters that are OwnTransform 0, 1 and 2.
    std::array<std::optional<std::size_t>, 3> OwnTransforms;
    /// The first texture parameter that stands for each map.
    std::array<std::optional<std::size_t>, ReflectedMap + 1> Maps;
    /// The textures and strings that an effect starts with.
    std::vector<detail::ParameterValue> Objects;
};

}  // namespace maquette::fx
