#include "fx/preprocessor/preprocessor_context.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "fx/nesting.hpp"

namespace maquette::fx {

PreprocessorContext::PreprocessorContext(const maquette::Limits& limits)
    : Limits(limits), budget_(Result.Sources, limits) {
    Define({.Name = "__FILE__", .Kind = MacroKind::File}, {});
    Define({.Name = "__LINE__", .Kind = MacroKind::Line}, {});
}

void PreprocessorContext::Fail(std::string_view code, const Location& at, std::string cause) const {
    Result.Sources.Fail(code, at, std::move(cause));
}

void PreprocessorContext::Note(Severity severity, std::string_view code, const Location& at, std::string message) {
    constexpr std::ptrdiff_t mostOfOneCode = 32;
    const std::ptrdiff_t count = std::ranges::count(Result.Report, code, &Diagnostic::Code);
    if (count > mostOfOneCode) return;
    Result.Report.Add(severity, std::string(code), Result.Sources.Describe(at),
                      count == mostOfOneCode ? "the rest of this kind are not listed" : std::move(message));
}

void PreprocessorContext::CheckNameLength(std::string_view name, const Location& at) const {
    constexpr std::size_t longest = 1024;
    if (name.size() > longest) Fail("limit-exceeded", at, fmt::format("a name has more than {} characters", longest));
}

void PreprocessorContext::CheckNesting(std::size_t depth, std::string_view what, const Location& at) const {
    const std::uint32_t deepest = GetDeepestNesting(Limits);
    if (depth <= deepest) return;
    Fail("limit-exceeded", at, fmt::format("{} nest more than {} deep ({})", what, deepest, NameNestingLimit(Limits)));
}

std::string_view PreprocessorContext::Keep(std::string text, const Location& at) {
    SpendOnText(text.size(), at);
    return texts_.emplace_back(std::move(text));
}

void PreprocessorContext::Define(Macro macro, const Location& at) {
    Macro*& current = macros_[macro.Name];
    if (current != nullptr && !current->Matches(macro)) {
        Note(Severity::Info, "macro-redefined", at,
             fmt::format("{} is defined again, and the new definition holds from here on", macro.Name));
    }
    current = &definitions_.emplace_back(std::move(macro));
}

Macro* PreprocessorContext::FindMacro(const Lexeme& name) {
    if (name.Kind != LexemeKind::Identifier) return nullptr;
    const auto found = macros_.find(name.Text);
    return found == macros_.end() ? nullptr : found->second;
}

}  // namespace maquette::fx
