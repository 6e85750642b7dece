#include "model_flags.hpp"

#include <fmt/core.h>

#include <charconv>
#include <cstddef>

#include "console.hpp"
#include "content_path.hpp"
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

LoadOptions GetLoadOptions(const ModelFlags& flags) { return {.Strict = flags.Strict}; }

ModelData LoadModel(const std::string& file, const ModelFlags& flags) {
    const ContentPath path = FindContentPath(file, flags.Root);
    return LoadModelData(*path.Source, path.Name, GetLoadOptions(flags));
}

std::optional<int> ResolveClip(const ModelData& model, const ModelFlags& flags) {
    if (!flags.Clip) return std::nullopt;
    if (const std::optional<std::size_t> index = ParseIndex(*flags.Clip); index && *index < model.Clips.size()) {
        return static_cast<int>(*index);
    }
    std::string known = model.Clips.empty() ? "the model has no clips" : "the clips are";
    for (std::size_t index = 0; index < model.Clips.size(); ++index) {
        const std::string& name = model.Clips[index].Name;
        if (name == *flags.Clip) return static_cast<int>(index);
        known += fmt::format("{} {} {}", index == 0 ? "" : ",", index, name.empty() ? "(unnamed)" : Quote(name));
    }
    throw KeyNotFoundException(fmt::format("{}: there is no clip {}; {}", model.File, Quote(*flags.Clip), known));
}

std::string DescribeDiagnostic(const Diagnostic& entry) {
    return fmt::format("{}{}{} [{}]", entry.Subject, entry.Subject.empty() ? "" : ": ", entry.Message, entry.Code);
}

void PrintWarnings(std::string_view file, const Report& report) {
    std::size_t count = 0;
    for (const Diagnostic& entry : report) {
        if (entry.Severity != Severity::Warning || ++count > MaxPrintedWarnings) continue;
        PrintWarning(fmt::format("{}: {}", file, DescribeDiagnostic(entry)));
    }
    if (count > MaxPrintedWarnings) {
        PrintWarning(
            fmt::format("{}: and {} more, which `maquette inspect --json` lists", file, count - MaxPrintedWarnings));
    }
}

}  // namespace maquette::command
