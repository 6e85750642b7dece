#include "fx/states/state_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "effects/states/split_text.hpp"
#include "formats/text.hpp"

namespace maquette::fx {

using detail::FindStateField;
using detail::IsSameStateWord;
using detail::StateField;
using detail::StateGroup;
using detail::StateKind;
using detail::StateValue;

namespace {

constexpr int SamplerRegisterCount = 16;

std::optional<StateGroup> FindAnnotatedGroup(std::string_view annotation) {
    const std::string name = formats::ToLower(annotation);
    if (name == "blendstate") return StateGroup::Blend;
    if (name == "depthstate") return StateGroup::DepthStencil;
    if (name == "renderstate") return StateGroup::Rasterizer;
    return std::nullopt;
}

/// Empty for one that reads parameters.
std::optional<StateValue> ReadAssignedValue(const StateAssignment& state, StateKind kind) {
    if (!state.Words.empty()) return ReadStateWords(kind, state.Words);
    if (!state.Evaluate || state.ReadsParameters) return std::nullopt;
    return ReadStateNumbers(kind, state.Evaluate({}), detail::Numbering::Direct3D);
}

/// Adds a setting that was written as `name`. Direct3D's names for blending the colour also stand for the alpha.
void AddSetting(StateSetting setting, std::string_view name, StateSettings& settings) {
    const StateField& field = *setting.Field;
    const bool blends = field.Kind == StateKind::Blend || field.Kind == StateKind::BlendFunction;
    if (blends && IsSameStateWord(name, field.ClassicName)) {
        if (const StateField* alpha = FindStateField(std::string(name) + "Alpha")) {
            settings.push_back({alpha, setting.Value, setting.Evaluate, -1, StateSetting::Condition::UnlessSeparate});
        } else {
            setting.When = StateSetting::Condition::UnlessJoined;
        }
    }
    settings.push_back(std::move(setting));
}

/// The switch comes before what depends on it, and an alpha that is named wins over one that is implied.
void OrderSettings(StateSettings& settings) {
    std::ranges::stable_sort(settings, {}, [](const StateSetting& setting) {
        if (setting.Field->Name == "SeparateAlphaBlendEnable") return 0;
        return setting.When == StateSetting::Condition::UnlessSeparate ? 1 : 2;
    });
}

/// The DestBlend that SrcBlend's BothSrcAlpha and BothInvSrcAlpha stand for.
std::optional<Blend> FindImpliedDestination(const StateAssignment& state) {
    if (!IsSameStateWord(state.Name, "SrcBlend")) return std::nullopt;
    const std::optional<StateValue> value = ReadAssignedValue(state, StateKind::Blend);
    if (!value || value->Replaces.empty()) return std::nullopt;
    return value->Replaces == "BothSrcAlpha" ? Blend::InverseSourceAlpha : Blend::SourceAlpha;
}

}  // namespace

BundleAnnotations StateReader::ReadAnnotations(const Pass& pass) {
    BundleAnnotations bundle{.At = pass.At};
    detail::StateDraft draft;
    StateSettings settings;
    bool defines = false;
    for (const Annotation& annotation : pass.Annotations) {
        const std::optional<StateGroup> group = FindAnnotatedGroup(annotation.Name);
        if (!group && formats::ToLower(annotation.Name) != "state") continue;
        if (annotation.Value.GetKind() != TagKind::String) {
            sources_.Fail("fx-state-value", annotation.At, fmt::format("{} must be a string", annotation.Name));
        }
        const std::string& text = annotation.Value.GetString();
        if (group) {
            defines = true;
            for (const std::string_view item : detail::SplitAndTrim(text, ";")) {
                if (!item.empty()) ReadItem(item, annotation, *group, draft, settings);
            }
            continue;
        }
        bundle.Name = formats::TrimEnd(formats::TrimStart(text));
        bundle.At = annotation.At;
        if (bundle.Name.empty()) sources_.Fail("fx-state-unknown", annotation.At, "the render state's name is empty");
    }
    // Fields come after all the presets, or a preset would undo those that were listed under another annotation.
    OrderSettings(settings);
    for (const StateSetting& setting : settings) ApplySetting(setting, {}, draft);
    if (defines) bundle.States = draft.GetStates();
    return bundle;
}

void StateReader::ReadItem(std::string_view item, const Annotation& annotation, StateGroup group,
                           detail::StateDraft& draft, StateSettings& settings) {
    const std::size_t equals = item.find('=');
    if (equals == std::string_view::npos) {
        if (SetStatePreset(group, item.substr(item.rfind('.') + 1), draft)) return;
        sources_.Fail("fx-state-unknown", annotation.At,
                      fmt::format("{} has no preset \"{}\"; it takes one of {}, or a list of Field = Value;",
                                  annotation.Name, item, ListStatePresets(group)));
    }
    const std::string_view name = formats::TrimEnd(item.substr(0, equals));
    const std::string_view text = formats::TrimStart(item.substr(equals + 1));
    const StateField* field = FindField(name, IsSameStateWord(text, "false"), annotation.At);
    if (field == nullptr) return;
    if (field->Group == StateGroup::Sampler) {
        sources_.Fail("fx-state-field", annotation.At, fmt::format("{} is a state of a sampler", name));
    }
    AddSetting({field, Accept(*field, name, ReadStateText(field->Kind, text), text, annotation.At)}, name, settings);
}

StateSettings StateReader::ReadPass(const Pass& pass) {
    StateSettings settings;
    std::optional<Blend> destination;
    for (const StateAssignment& state : pass.States) {
        StateSetting setting = ReadAssignment(state);
        if (setting.Field == nullptr) continue;
        const bool isIndexed = setting.Field->Group == StateGroup::Sampler;
        if (state.Index >= (isIndexed ? SamplerRegisterCount : 1)) {
            sources_.Fail("fx-state-field", state.At, fmt::format("there is no {}[{}]", state.Name, state.Index));
        }
        if (isIndexed) setting.Register = std::max(state.Index, 0);
        AddSetting(std::move(setting), state.Name, settings);
        if (const std::optional<Blend> implied = FindImpliedDestination(state)) destination = implied;
    }
    if (destination)
        AddSetting({FindStateField("DestBlend"), static_cast<double>(*destination)}, "DestBlend", settings);
    OrderSettings(settings);
    return settings;
}

StateSettings StateReader::ReadSampler(const Sampler& sampler) {
    StateSettings settings;
    for (const StateAssignment& state : sampler.States) {
        StateSetting setting = ReadAssignment(state);
        if (setting.Field == nullptr) continue;
        if (setting.Field->Group != StateGroup::Sampler) {
            sources_.Fail("fx-state-field", state.At, fmt::format("{} is a state of a pass", state.Name));
        }
        settings.push_back(std::move(setting));
    }
    return settings;
}

StateSetting StateReader::ReadAssignment(const StateAssignment& state) {
    const std::optional<StateValue> flag = ReadAssignedValue(state, StateKind::Bool);
    const StateField* field = FindField(state.Name, flag && flag->Number == 0, state.At);
    if (field == nullptr) return {};
    if (state.ReadsParameters && state.Evaluate) return {.Field = field, .Evaluate = state.Evaluate};

    std::optional<StateValue> value = ReadAssignedValue(state, field->Kind);
    if (value && FindImpliedDestination(state)) value->Replaces = {};
    const std::string written = state.Words.empty() && state.Evaluate
                                    ? fmt::format("{}", fmt::join(state.Evaluate({}), ", "))
                                    : fmt::format("{}", fmt::join(state.Words, " | "));
    return {field, Accept(*field, state.Name, value, written, state.At)};
}

const StateField* StateReader::FindField(std::string_view name, bool isOff, const Location& at) {
    if (const StateField* field = FindStateField(name)) return field;
    if (!detail::IsRetiredState(name)) {
        sources_.Fail("fx-state-field", at, fmt::format("there is no render or sampler state called \"{}\"", name));
    }
    Note(isOff ? Severity::Info : Severity::Warning, "fx-state-ignored", at,
         fmt::format("{} has no equivalent in XNA 4, and does nothing", name));
    return nullptr;
}

double StateReader::Accept(const StateField& field, std::string_view name, const std::optional<StateValue>& value,
                           std::string_view written, const Location& at) {
    if (!value) {
        sources_.Fail("fx-state-value", at,
                      fmt::format("{} cannot be \"{}\"; it takes {}", name, written, ListStateValues(field.Kind)));
    }
    if (!value->Replaces.empty()) {
        Note(Severity::Warning, "fx-state-approximated", at,
             fmt::format("{} = {} has no equivalent in XNA 4; {} is used", name, value->Replaces,
                         WriteStateText(field.Kind, value->Number)));
    }
    return value->Number;
}

void StateReader::Note(Severity severity, const char* code, const Location& at, std::string message) {
    std::string subject = sources_.Describe(at);
    if (noted_.insert(subject + message).second) report_.Add(severity, code, std::move(subject), std::move(message));
}

}  // namespace maquette::fx
