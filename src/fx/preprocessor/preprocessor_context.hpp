#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <string>
#include <string_view>
#include <unordered_map>

#include "fx/budget.hpp"
#include "fx/preprocessor/lexer.hpp"
#include "fx/preprocessor/macro.hpp"
#include "fx/tokens.hpp"
#include "maquette/core/limits.hpp"
#include "maquette/core/report.hpp"

namespace maquette::fx {

/// What the parts of the preprocessor share while one effect is read.
class PreprocessorContext {
public:
    explicit PreprocessorContext(const maquette::Limits& limits);

    [[noreturn]] void Fail(std::string_view code, const Location& at, std::string cause) const;
    /// Adds a report entry, unless there are already too many to read.
    void Note(Severity severity, std::string_view code, const Location& at, std::string message);

    /// Counts work against Limits::MaxEffectTokens, so that time and memory are bounded.
    void Spend(std::uint64_t tokens, const Location& at) { budget_.Spend(tokens * Budget::PerToken, at); }
    /// Counts one token, and more for a long one.
    void SpendOnText(std::size_t bytes, const Location& at) { Spend(1 + (bytes / Budget::PerToken), at); }
    /// Fails if a name, which later stages copy freely, is absurdly long.
    void CheckNameLength(std::string_view name, const Location& at) const;
    /// Fails beyond Limits::MaxNesting. `what` is a plural.
    void CheckNesting(std::size_t depth, std::string_view what, const Location& at) const;

    /// The text, for lexemes to borrow.
    std::string_view Keep(std::string text, const Location& at);

    /// A macro lasts as long as the context, even when its name is taken away.
    void Define(Macro macro, const Location& at);
    void Undefine(std::string_view name) { macros_.erase(name); }
    /// Null if the lexeme names none.
    Macro* FindMacro(const Lexeme& name);

    maquette::Limits Limits;
    PreprocessedSource Result;

private:
    Budget budget_;
    std::deque<std::string> texts_;
    std::deque<Macro> definitions_;
    std::unordered_map<std::string_view, Macro*> macros_;
};

}  // namespace maquette::fx
