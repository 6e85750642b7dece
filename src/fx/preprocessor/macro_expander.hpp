#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <vector>

#include "fx/preprocessor/lexer.hpp"
#include "fx/preprocessor/macro.hpp"
#include "fx/preprocessor/preprocessor_context.hpp"

namespace maquette::fx {

/// Replaces the macros in a stream of lexemes, as section 6.10.3 of C99 says. Read it to its end.
class MacroExpander {
public:
    /// `read` gives the next lexeme, and End from then on.
    MacroExpander(PreprocessorContext& context, std::function<Lexeme()> read);
    /// `depth` counts the macro calls that these lexemes are an argument of.
    MacroExpander(PreprocessorContext& context, std::span<const Lexeme> lexemes, std::size_t depth = 0);

    Lexeme Next();
    Lexeme NextUnexpanded();
    std::vector<Lexeme> ExpandAll();

private:
    using Arguments = std::vector<std::vector<Lexeme>>;

    /// A macro whose replacement is being read. It ends when a lexeme is wanted and pending_ has only `Below` left.
    struct Expansion {
        Macro* Source = nullptr;
        std::size_t Below = 0;
    };

    /// False if a function-like macro is not called here.
    bool Expand(Macro& macro, const Lexeme& name);
    Arguments ReadArguments(const Macro& macro, const Location& at);
    std::vector<Lexeme> Substitute(const Macro& macro, const Arguments& arguments, const Location& at);
    Lexeme Stringize(std::span<const Lexeme> argument, const Location& at);
    /// False if the two do not make one token. Direct3D's compiler then keeps both.
    bool Paste(Lexeme& left, const Lexeme& right, const Location& at);

    PreprocessorContext* context_;
    std::function<Lexeme()> read_;
    std::size_t depth_ = 0;
    std::vector<Lexeme> pending_;  // The next is last.
    std::vector<Expansion> expansions_;
};

}  // namespace maquette::fx
