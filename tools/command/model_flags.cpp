#include "model_flags.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cstddef>

#include "console.hpp"
#include "content_path.hpp"
#include "limit_flag.hpp"
#include "maquette/core/exception.hpp"
#include "text.hpp"

namespace maquette::command {
namespace {

constexpr std::size_t MaxPrintedWarnings = 20;

std::optional<std::size_t> ParseIndex(std::string_view text) {
    std::size_t index = 0;
    const char* end = text.data() + text.size();
    const std::from_chars_result result = std::from_chars(text.data(), end, index);
    if (result.ec != std::errc{} || result.ptr != end) return std::nullopt;
    return index;
}

}  // namespace

LoadOptions GetLoadOptions(const ModelFlags& flags) {
    return {.Strict = flags.Load.Strict,
            .Limits = flags.Load.Limits,
            .Scene = flags.Scene,
            .UnitScale = flags.UnitScale,
            .LevelsOfDetail = flags.LevelsOfDetail};
}

ModelData LoadModel(const std::string& file, const ModelFlags& flags, InputFiles& inputs) {
    const ContentPath path = FindContentPath(file, flags.Load.Root);
    return LoadModelData(*inputs.Track(*path.Source), path.Name, GetLoadOptions(flags));
}

bool NamesEffects(const ModelData& model) {
    return std::ranges::any_of(model.Materials,
                               [](const MaterialData& material) { return !material.CustomEffect.empty(); });
}

int ResolveName(std::string_view file, std::string_view noun, std::span<const std::string_view> names,
                std::string_view wanted) {
    if (const std::optional<std::size_t> index = ParseIndex(wanted); index && *index < names.size()) {
        return static_cast<int>(*index);
    }
    std::string known = names.empty() ? fmt::format("the model has no {}s", noun) : fmt::format("the {}s are", noun);
    for (std::size_t index = 0; index < names.size(); ++index) {
        const std::string_view name = names[index];
        if (name == wanted) return static_cast<int>(index);
        known += fmt::format("{} {} {}", index == 0 ? "" : ",", index, name.empty() ? "(unnamed)" : Quote(name));
    }
    throw KeyNotFoundException(fmt::format("{}: there is no {} {}; {}", file, noun, Quote(wanted), known));
}

std::string DescribeDiagnostic(const Diagnostic& entry) {
    return AddLimitAdvice(
        fmt::format("{}{}{} [{}]", entry.Subject, entry.Subject.empty() ? "" : ": ", entry.Message, entry.Code));
}

void PrintWarnings(std::string_view file, const Report& report, std::string_view whereAll) {
    std::size_t count = 0;
    for (const Diagnostic& entry : report) {
        if (entry.Severity != Severity::Warning || ++count > MaxPrintedWarnings) continue;
        PrintWarning(fmt::format("{}: {}", file, DescribeDiagnostic(entry)));
    }
    if (count > MaxPrintedWarnings) {
        PrintWarning(fmt::format("{}: and {} more, which `{}` lists", file, count - MaxPrintedWarnings, whereAll));
    }
}

}  // namespace maquette::command
