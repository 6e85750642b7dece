// An effect's description as text for a terminal.

#include <fmt/core.h>

#include <algorithm>
#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "effect.hpp"
#include "summary_writer.hpp"
#include "text.hpp"

namespace maquette::command {
namespace {

std::string ShowAnnotations(SummaryWriter& out, const std::vector<Tag>& annotations) {
    return annotations.empty() ? "" : out.ShowTags(TagValue::FromTags(annotations), "annotations");
}

void AddPassLines(SummaryWriter& out, const EffectDescription::Pass& pass, std::vector<std::string>& lines) {
    lines.push_back(
        JoinFacts({"pass " + out.ShowName(pass.Name), OnlyIf(!pass.StateName.empty(), "state " + Quote(pass.StateName)),
                   OnlyIf(pass.ProgramCount == 0, "no shaders"),
                   OnlyIf(pass.ProgramCount > 1, fmt::format("{} programs", pass.ProgramCount))}));
    for (const EffectDescription::State& state : pass.States) {
        lines.push_back(fmt::format("  {} = {}", state.Field, state.Value));
    }
    if (!pass.Annotations.empty()) lines.push_back("  " + ShowAnnotations(out, pass.Annotations));
}

std::string ShowComponent(const TagValue& value) {
    if (value.GetKind() == TagKind::Bool) return value.GetBool() ? "true" : "false";
    if (value.GetKind() == TagKind::Integer) return std::to_string(value.GetInteger());
    return fmt::format("{}", static_cast<float>(value.GetNumber()));
}

/// Empty for zeros, which is what a parameter with no default holds.
std::string ShowDefault(const TagValue& value) {
    if (value.IsNull()) return {};
    if (value.GetKind() == TagKind::String) return " = " + Quote(value.GetString());
    const std::span<const TagValue> components =
        value.GetKind() == TagKind::List ? value.GetList() : std::span(&value, 1);
    const auto isZero = [](const TagValue& one) {
        return one.GetKind() == TagKind::Bool ? !one.GetBool() : one.GetNumber() == 0;
    };
    if (std::ranges::all_of(components, isZero)) return {};
    constexpr std::size_t mostShown = 16;
    std::string text;
    for (const TagValue& one : components.first(std::min(components.size(), mostShown))) {
        text = JoinFacts({text, ShowComponent(one)});
    }
    return components.size() == 1 ? " = " + text
                                  : fmt::format(" = {{{}{}}}", text, components.size() > mostShown ? ", ..." : "");
}

std::string ShowDeclaration(const EffectDescription::Parameter& parameter) {
    return fmt::format("{} {}{}{}{}", parameter.TypeName, parameter.Name,
                       OnlyIf(parameter.ElementCount > 0, fmt::format("[{}]", parameter.ElementCount)),
                       OnlyIf(!parameter.Semantic.empty(), " : " + parameter.Semantic), ShowDefault(parameter.Default));
}

// It recurses only as deep as the compiler lets structs nest.
void AddMemberLines(const EffectDescription::Parameter& parameter, const std::string& indent,
                    std::vector<std::string>& lines) {
    for (const EffectDescription::Parameter& member : parameter.Members) {
        lines.push_back(indent + ShowDeclaration(member));
        AddMemberLines(member, indent + "  ", lines);
    }
}

}  // namespace

std::string ToSummary(const EffectDescription& effect) {
    SummaryWriter out(true);
    for (std::size_t index = 0; index < effect.Files.size(); ++index) {
        out.AddField(index == 0 ? "File" : "Includes", effect.Files[index]);
    }
    out.AddList("Techniques", effect.Techniques.size(), [&](SummaryItem& item) {
        const EffectDescription::Technique& technique = effect.Techniques[item.Number];
        item.Title = out.ShowName(technique.Name);
        item.Details.push_back(ShowAnnotations(out, technique.Annotations));
        for (const EffectDescription::Pass& pass : technique.Passes) AddPassLines(out, pass, item.Details);
    });
    out.AddList("Parameters", effect.Parameters.size(), [&](SummaryItem& item) {
        const EffectDescription::Parameter& parameter = effect.Parameters[item.Number];
        const std::string facts = JoinFacts({OnlyIf(!parameter.Automatic.empty(), "filled with " + parameter.Automatic),
                                             OnlyIf(!parameter.IsUsed, "unused")});
        item.Title = ShowDeclaration(parameter) + OnlyIf(!facts.empty(), fmt::format("  ({})", facts));
        item.Details.push_back(ShowAnnotations(out, parameter.Annotations));
        AddMemberLines(parameter, "", item.Details);
    });
    out.AddReport(effect.Report);
    return out.GetText();
}

}  // namespace maquette::command
