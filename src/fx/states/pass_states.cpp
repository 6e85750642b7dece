#include "fx/states/pass_states.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace maquette::fx {

using detail::StateDraft;
using detail::StateField;
using detail::StateGroup;

void ApplySetting(const StateSetting& setting, std::span<const std::byte> constants, StateDraft& draft) {
    const std::optional<bool> separate = draft.Classic.SeparateAlphaBlendEnable;
    if (setting.When == StateSetting::Condition::UnlessSeparate && separate == true) return;
    if (setting.When == StateSetting::Condition::UnlessJoined && separate == false) return;
    const StateField& field = *setting.Field;
    if (!setting.Evaluate) {
        field.Set(draft, setting.Value);
    } else if (const auto value =
                   ReadStateNumbers(field.Kind, setting.Evaluate(constants), detail::Numbering::Direct3D)) {
        field.Set(draft, value->Number);
    }
}

StateOverrides PassStates::GetOverrides(const RenderStates& device, std::span<const std::byte> constants) const {
    if (!data_->Bundle && data_->Classic.empty()) return {};
    StateDraft draft(data_->Bundle ? data_->Bundle->Get() : device);
    for (const StateSetting& setting : data_->Classic) {
        if (setting.Register < 0) ApplySetting(setting, constants, draft);
    }
    const auto sets = [&](StateGroup group) {
        return data_->Bundle || std::ranges::any_of(data_->Classic, [&](const StateSetting& setting) {
                   return setting.Field->Group == group;
               });
    };
    const RenderStates states = draft.GetStates();
    StateOverrides overrides;
    if (sets(StateGroup::Blend)) overrides.Blend = states.Blend;
    if (sets(StateGroup::DepthStencil)) overrides.DepthStencil = states.DepthStencil;
    if (sets(StateGroup::Rasterizer)) overrides.Rasterizer = states.Rasterizer;
    return overrides;
}

SamplerState PassStates::GetSampler(std::size_t position, std::size_t binding, const SamplerState& device,
                                    std::span<const std::byte> constants) const {
    const SamplerSettings& sampler = (*data_->Samplers[position])[binding];
    StateDraft draft({}, device);
    for (const StateSetting& setting : sampler.Settings) ApplySetting(setting, constants, draft);
    for (const StateSetting& setting : data_->Classic) {
        if (setting.Register == sampler.Register) ApplySetting(setting, constants, draft);
    }
    return draft.GetSampler();
}

bool PassStates::Blends(std::span<const std::byte> constants) const {
    const BlendState blend = GetOverrides({}, constants).Blend.value_or(BlendState::Opaque);
    const bool sourceReadsTarget = (blend.ColorSourceBlend >= Blend::DestinationColor &&
                                    blend.ColorSourceBlend <= Blend::InverseDestinationAlpha) ||
                                   blend.ColorSourceBlend == Blend::SourceAlphaSaturation;
    return sourceReadsTarget || blend.ColorDestinationBlend != Blend::Zero ||
           blend.ColorBlendFunction >= BlendFunction::Min;
}

const std::string& PassStates::GetName() const { return data_->Name; }

std::vector<StateText> PassStates::Describe(std::span<const std::byte> constants) const {
    const StateDraft defaults;
    StateDraft draft(data_->Bundle ? data_->Bundle->Get() : RenderStates());
    for (const StateSetting& setting : data_->Classic) {
        if (setting.Register < 0) ApplySetting(setting, constants, draft);
    }
    std::vector<StateText> texts;
    const auto describe = [&](std::string name, const StateField& field) {
        texts.push_back({std::move(name), WriteStateText(field.Kind, field.Get(draft))});
    };
    for (const StateField& field : detail::GetStateFields()) {
        if (field.Group == StateGroup::Sampler) continue;
        const bool isNamed = std::ranges::find(data_->Classic, &field, &StateSetting::Field) != data_->Classic.end();
        if (isNamed || field.Get(draft) != field.Get(defaults)) describe(std::string(field.Name), field);
    }
    for (const StateSetting& setting : data_->Classic) {
        if (setting.Register < 0) continue;
        ApplySetting(setting, constants, draft);
        describe(fmt::format("{}[{}]", setting.Field->Name, setting.Register), *setting.Field);
    }
    return texts;
}

}  // namespace maquette::fx
