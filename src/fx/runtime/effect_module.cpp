#include "fx/runtime/effect_module.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "fx/runtime/parameter_layout.hpp"
#include "graphics/resource_state.hpp"

namespace maquette::fx {
namespace {

void PlanParameter(EffectModule& module, std::size_t index) {
    const Parameter& parameter = module.Compiled.Parameters[index];
    EffectModule::ParameterPlan& plan = module.Parameters.emplace_back();
    plan.Automatic = FindAutomatic(parameter);
    plan.FirstObject = module.Objects.size();
    if (IsTexture(parameter)) module.Objects.resize(plan.FirstObject + CountElements(parameter), Texture());
    if (parameter.Type == EffectParameterType::String) {
        module.Objects.insert(module.Objects.end(), parameter.Texts.begin(), parameter.Texts.end());
        module.Objects.resize(plan.FirstObject + CountElements(parameter), std::string());
    }
    if (plan.Automatic.Kind == AutomaticKind::None) return;

    if (parameter.Rows == 1) module.Conditions.push_back(index);
    if (IsTexture(parameter) && !module.Maps[plan.Automatic.Map]) module.Maps[plan.Automatic.Map] = index;
    for (std::size_t factor = 0; factor < module.OwnTransforms.size(); ++factor) {
        const Automatic plain{.Kind = AutomaticKind::Transform, .Factors = {factor == 0, factor == 1, factor == 2}};
        if (plan.Automatic != plain || module.OwnTransforms[factor]) continue;
        module.OwnTransforms[factor] = index;
        plan.OwnTransform = factor;
    }
}

EffectModule::ProgramPlan PlanProgram(const EffectModule& module, const Program& program) {
    EffectModule::ProgramPlan plan;
    plan.Description.VertexCode = program.VertexCode;
    plan.Description.FragmentCode = program.FragmentCode;
    plan.Description.ConstantsSize = static_cast<std::uint32_t>(module.Compiled.Constants.size());
    plan.Description.ColorOutputs = program.ColorOutputs;
    for (const VertexInput& input : program.Inputs) plan.Description.Inputs.push_back({input.Usage, input.UsageIndex});
    for (const Sampler& sampler : program.Samplers) plan.Description.Textures.push_back(detail::ToKind(sampler.Shape));
    if (program.Samplers.size() > backend::MaxTextures) {
        module.Compiled.Sources.Fail(
            "limit-exceeded", module.Compiled.Parameters[static_cast<std::size_t>(program.Samplers.back().Texture)].At,
            fmt::format("a pass reads {} samplers, and the limit is {}", program.Samplers.size(),
                        backend::MaxTextures));
    }

    const auto narrow = [](std::uint32_t& slots, std::uint32_t count) {
        slots = slots == 0 ? count : std::min(slots, count);
    };
    for (const int used : program.UsedParameters) {
        const auto index = static_cast<std::size_t>(used);
        const AutomaticKind kind = module.Parameters[index].Automatic.Kind;
        const std::uint32_t length = module.Compiled.Parameters[index].ElementCount;
        if (kind != AutomaticKind::None && kind != AutomaticKind::Map) plan.Filled.push_back(index);
        if (kind == AutomaticKind::InstanceTransforms) narrow(plan.InstanceSlots, program.ReadsInstanceId ? length : 1);
        if (kind == AutomaticKind::Bones) narrow(plan.BoneSlots, length);
        if (kind == AutomaticKind::Tint) plan.ReadsTint = true;
    }
    return plan;
}

/// Whether the pass culls alike whatever the device does.
bool StatesItsCullMode(const PassStates& states, std::span<const std::byte> constants) {
    const auto one = states.GetOverrides({.Rasterizer = RasterizerState::CullNone}, constants).Rasterizer;
    const auto other = states.GetOverrides({}, constants).Rasterizer;
    return one && other && one->CullMode == other->CullMode;
}

}  // namespace

EffectModule::EffectModule(CompiledEffect compiled, const RenderStateManager& manager, bool strict)
    : Compiled(std::move(compiled)) {
    for (std::size_t index = 0; index < Compiled.Parameters.size(); ++index) PlanParameter(*this, index);
    for (const Program& program : Compiled.Programs) Programs.push_back(PlanProgram(*this, program));

    const EffectStates states = ResolveStates(Compiled, manager, Compiled.Report, strict);
    for (const Technique& technique : Compiled.Techniques) {
        const std::vector<PassStates>& resolved = states[Passes.size()];
        std::vector<PassPlan>& plans = Passes.emplace_back();
        for (const Pass& pass : technique.Passes) {
            const PassStates& own = resolved[plans.size()];
            const bool varies =
                pass.Programs.size() > 1 || std::ranges::any_of(pass.States, &StateAssignment::ReadsParameters);
            plans.push_back({&pass, own, varies, StatesItsCullMode(own, Compiled.Constants)});
        }
    }
}

const EffectModule::PassPlan& EffectModule::GetPlan(const detail::PassState& pass) const {
    const detail::TechniqueState& technique = *pass.Technique;
    const auto& plans = Passes[static_cast<std::size_t>(&technique - technique.Owner->Techniques.data())];
    return plans[static_cast<std::size_t>(&pass - technique.Passes.data())];
}

std::vector<detail::TechniqueState> EffectModule::MakeTechniques() const {
    std::vector<detail::TechniqueState> techniques;
    for (const Technique& technique : Compiled.Techniques) {
        detail::TechniqueState& state = techniques.emplace_back();
        state.Name = technique.Name;
        state.Annotations = ShareAnnotations(technique.Annotations);
        for (const Pass& pass : technique.Passes) {
            state.Passes.push_back({.Name = pass.Name, .Annotations = ShareAnnotations(pass.Annotations)});
        }
    }
    return techniques;
}

}  // namespace maquette::fx
