#include "fx/runtime/fx_state.hpp"

#include <algorithm>
#include <mutex>
#include <utility>

#include "effects/parameter_loan.hpp"
#include "fx/runtime/fx_parameters.hpp"

namespace maquette::fx {
namespace {

using detail::PassState;
using detail::TechniqueState;

/// For a pass with shaders, a position in its Programs.
std::size_t ChooseProgram(const Pass& pass, std::span<const std::byte> constants) {
    return pass.Programs.size() > 1 ? pass.Choose(constants) : 0;
}

bool HaveSameNames(const TechniqueState& one, const TechniqueState& other) {
    return one.Name == other.Name &&
           std::ranges::equal(one.Passes, other.Passes, {}, &PassState::Name, &PassState::Name);
}

}  // namespace

FxState::FxState(const GraphicsDevice& device, std::shared_ptr<EffectFile> file,
                 std::shared_ptr<const EffectModule> module)
    : EffectState(device, file->Name.c_str(), module->MakeTechniques()),
      file_(std::move(file)),
      values_(std::move(module)) {
    const std::lock_guard lock(file_->Mutex);
    file_->Effects.insert(this);
}

FxState::FxState(const FxState& other) : EffectState(other), file_(other.file_), values_(other.values_) {
    file_->Effects.insert(this);
}

FxState::~FxState() {
    const std::lock_guard lock(file_->Mutex);
    file_->Effects.erase(this);
}

std::shared_ptr<detail::EffectState> FxState::Clone() const {
    const std::lock_guard lock(file_->Mutex);
    return std::make_shared<FxState>(*this);
}

bool FxState::BlendsIn(const TechniqueState& technique) const {
    // A later pass that blends lies on what the first has drawn.
    for (const PassState& pass : technique.Passes) {
        const EffectModule::PassPlan& plan = GetModule().GetPlan(pass);
        if (!plan.Source->Programs.empty()) return plan.States.Blends(values_.Constants);
    }
    return false;
}

detail::PassNeeds FxState::GetNeeds(const PassState& pass, const RenderParameters* parameters) const {
    const Pass& source = *GetModule().GetPlan(pass).Source;
    if (source.Programs.empty()) return {.Draws = false, .Instances = detail::InstanceSource::World, .Inputs = {}};
    const detail::ParameterLoan loan(Borrow(), source.Programs.size() > 1 ? parameters : nullptr);
    const auto index = static_cast<std::size_t>(source.Programs[ChooseProgram(source, values_.Constants)]);
    const EffectModule::ProgramPlan& program = GetModule().Programs[index];
    auto needs = detail::PassNeeds::ForProgram(program.Description.Inputs, program.InstanceSlots, program.BoneSlots);
    needs.ReadsTintParameter = program.ReadsTint;
    return needs;
}

void FxState::Reload() {
    const std::shared_ptr<const EffectModule> module = file_->Compile(Device);
    const std::lock_guard lock(file_->Mutex);
    for (FxState* effect : file_->Effects) effect->Adopt(module);
}

void FxState::Describe(const PassState& pass, const detail::DrawContext& context, detail::AppliedPass& applied) const {
    const EffectModule& module = GetModule();
    const EffectModule::PassPlan& plan = module.GetPlan(pass);
    if (plan.Source->Programs.empty()) return;

    const std::uint64_t lentSince = values_.Clock;
    const detail::ParameterLoan loan(Borrow(), context.Parameters);
    const DrawValues values(*this, values_, context, lentSince);
    applied.Palette.clear();
    applied.Constants = values_.Constants;
    if (plan.ReadsParameters) values.Fill(module.Conditions, applied.Constants.data());
    const std::size_t position = ChooseProgram(*plan.Source, applied.Constants);
    const EffectModule::ProgramPlan& program =
        module.Programs[static_cast<std::size_t>(plan.Source->Programs[position])];
    values.Fill(program.Filled, applied.Constants.data());
    BindTextures(plan, position, values, applied);

    const detail::DeviceState& device = GetDevice();
    const StateOverrides states = plan.States.GetOverrides(
        {device.States.Blend, device.States.DepthStencil, device.States.Rasterizer}, applied.Constants);
    applied.Options.Blend = states.Blend;
    applied.Options.DepthStencil = states.DepthStencil;
    applied.Options.Rasterizer = states.Rasterizer;
    applied.Options.RasterizerSetsCullMode = plan.SetsCullMode;

    if (!program.OnDevice) program.OnDevice = device.Backend->CreateProgram(program.Description);
    // The applied pass may outlast this effect, so it takes its name from the module, and keeps that alive.
    applied.Options.EffectName = module.Compiled.Sources.Files.front().Name.c_str();
    applied.Program = std::shared_ptr<backend::Program>(values_.Module, program.OnDevice.get());
}

detail::ParameterList FxState::MakeParameters() {
    detail::ParameterList parameters;
    const std::lock_guard lock(file_->Mutex);
    ListParameters(*this, values_, parameters, retiredParameters_);
    hasParameters_ = true;
    return parameters;
}

void FxState::BindTextures(const EffectModule::PassPlan& plan, std::size_t position, const DrawValues& values,
                           detail::AppliedPass& applied) const {
    const Program& program = GetModule().Compiled.Programs[static_cast<std::size_t>(plan.Source->Programs[position])];
    for (std::size_t binding = 0; binding < program.Samplers.size(); ++binding) {
        const Sampler& sampler = program.Samplers[binding];
        const detail::PartMaterial::Map map = values.FindTexture(sampler);
        applied.Textures.push_back(map.Texture != nullptr ? *map.Texture : Texture());

        detail::AppliedPass::Slot& slot = applied.Options.Slots[binding];
        const std::size_t number = std::min(static_cast<std::size_t>(sampler.Register), backend::MaxTextures - 1);
        slot.Register = static_cast<std::int8_t>(number);
        const SamplerState& own = GetDevice().Samplers[number];
        const SamplerState state =
            plan.States.GetSampler(position, binding, map.Sampler != nullptr ? *map.Sampler : own, applied.Constants);
        // XNA code often sets the device's sampler between Apply and the draw.
        if (state != own) slot.Sampler = state;
    }
}

void FxState::Adopt(const std::shared_ptr<const EffectModule>& module) {
    values_.Adopt(module);
    if (hasParameters_) ListParameters(*this, values_, GetParameters(), retiredParameters_);
    AdoptTechniques(module->MakeTechniques());
    Loans = nullptr;
    ++Revision;
}

void FxState::AdoptTechniques(std::vector<TechniqueState> techniques) {
    if (std::ranges::equal(Techniques, techniques, HaveSameNames)) {
        for (std::size_t index = 0; index < techniques.size(); ++index) {
            Techniques[index].Annotations = techniques[index].Annotations;
            std::ranges::copy(techniques[index].Passes, Techniques[index].Passes.begin());
        }
    } else {
        const auto current = std::ranges::find(techniques, Techniques[CurrentTechnique].Name, &TechniqueState::Name);
        CurrentTechnique = current != techniques.end() ? static_cast<std::size_t>(current - techniques.begin()) : 0;
        for (TechniqueState& technique : Techniques) technique.IsRetired = true;
        retiredTechniques_.push_back(std::exchange(Techniques, std::move(techniques)));
    }
    LinkTechniques();
}

}  // namespace maquette::fx
