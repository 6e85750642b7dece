#include "fx/preprocessor/macro_expander.hpp"

#include <fmt/core.h>

#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace maquette::fx {
namespace {

std::string ToStringLiteral(std::string_view text) {
    std::string literal = "\"";
    for (const char c : text) {
        if (c == '"' || c == '\\') literal += '\\';
        literal += c;
    }
    return literal + '"';
}

}  // namespace

MacroExpander::MacroExpander(PreprocessorContext& context, std::function<Lexeme()> read)
    : context_(&context), read_(std::move(read)) {}

MacroExpander::MacroExpander(PreprocessorContext& context, std::span<const Lexeme> lexemes, std::size_t depth)
    : context_(&context), depth_(depth), pending_(lexemes.rbegin(), lexemes.rend()) {}

Lexeme MacroExpander::Next() {
    while (true) {
        const Lexeme lexeme = NextUnexpanded();
        Macro* macro = lexeme.Inert ? nullptr : context_->FindMacro(lexeme);
        if (macro == nullptr || !Expand(*macro, lexeme)) return lexeme;
    }
}

Lexeme MacroExpander::NextUnexpanded() {
    for (; !expansions_.empty() && expansions_.back().Below == pending_.size(); expansions_.pop_back()) {
        expansions_.back().Source->Expanding = false;
    }
    if (pending_.empty()) return read_ ? read_() : Lexeme();
    Lexeme lexeme = pending_.back();
    pending_.pop_back();
    if (const Macro* macro = context_->FindMacro(lexeme); macro != nullptr && macro->Expanding) lexeme.Inert = true;
    return lexeme;
}

std::vector<Lexeme> MacroExpander::ExpandAll() {
    std::vector<Lexeme> lexemes;
    for (Lexeme lexeme = Next(); lexeme.Kind != LexemeKind::End; lexeme = Next()) lexemes.push_back(lexeme);
    return lexemes;
}

bool MacroExpander::Expand(Macro& macro, const Lexeme& name) {
    std::vector<Lexeme> replacement;
    if (macro.Kind == MacroKind::Line) {
        replacement.push_back(
            {.Text = context_->Keep(std::to_string(name.At.Line), name.At), .Kind = LexemeKind::Number});
    } else if (macro.Kind == MacroKind::File) {
        const SourceFiles::File& file = context_->Result.Sources.Files[name.At.File];
        const std::string literal = ToStringLiteral(file.Name.empty() ? file.Description : file.Name);
        replacement.push_back({.Text = context_->Keep(literal, name.At), .Kind = LexemeKind::String});
    } else if (macro.Kind == MacroKind::Object) {
        replacement = Substitute(macro, {}, name.At);
    } else if (const Lexeme next = NextUnexpanded(); next.Is("(")) {
        replacement = Substitute(macro, ReadArguments(macro, name.At), name.At);
    } else {
        pending_.push_back(next);
        return false;
    }

    for (Lexeme& lexeme : replacement) lexeme.At = name.At;
    if (!replacement.empty()) replacement.front().AfterSpace = name.AfterSpace;
    macro.Expanding = true;
    expansions_.push_back({&macro, pending_.size()});
    pending_.insert(pending_.end(), replacement.rbegin(), replacement.rend());
    return true;
}

MacroExpander::Arguments MacroExpander::ReadArguments(const Macro& macro, const Location& at) {
    Arguments arguments(1);
    std::size_t open = 0;
    for (Lexeme lexeme = NextUnexpanded(); open > 0 || !lexeme.Is(")"); lexeme = NextUnexpanded()) {
        if (lexeme.Kind == LexemeKind::End) {
            context_->Fail("macro-call-invalid", at, fmt::format("the call of the macro {} has no ')'", macro.Name));
        }
        context_->SpendOnText(lexeme.Text.size(), at);
        if (lexeme.Is("(")) ++open;
        if (lexeme.Is(")")) --open;
        if (open == 0 && lexeme.Is(",") && (!macro.Variadic || arguments.size() < macro.ParameterCount)) {
            arguments.emplace_back();
        } else {
            arguments.back().push_back(lexeme);
        }
    }
    if (macro.ParameterCount == 0 && arguments.size() == 1 && arguments[0].empty()) arguments.clear();
    if (macro.Variadic && arguments.size() + 1 == macro.ParameterCount) arguments.emplace_back();
    if (arguments.size() != macro.ParameterCount) {
        const std::size_t least = macro.ParameterCount - (macro.Variadic ? 1 : 0);
        context_->Fail("macro-call-invalid", at,
                       fmt::format("the macro {} takes {}{} argument{}, not {}", macro.Name,
                                   macro.Variadic ? "at least " : "", least, least == 1 ? "" : "s", arguments.size()));
    }
    return arguments;
}

std::vector<Lexeme> MacroExpander::Substitute(const Macro& macro, const Arguments& arguments, const Location& at) {
    std::vector<std::optional<std::vector<Lexeme>>> expanded(arguments.size());
    std::vector<Lexeme> result;
    std::size_t runStart = 0;  // In the result, of the pieces that ## is joining.
    for (std::size_t index = 0; index < macro.Body.size(); ++index) {
        const MacroPiece& piece = macro.Body[index];
        Lexeme single = piece.Source;
        std::span<const Lexeme> lexemes(&single, 1);
        if (piece.Parameter && piece.Stringized) {
            single = Stringize(arguments[*piece.Parameter], at);
        } else if (piece.Parameter &&
                   (piece.Pasted || (index + 1 < macro.Body.size() && macro.Body[index + 1].Pasted))) {
            lexemes = arguments[*piece.Parameter];
        } else if (piece.Parameter) {
            context_->CheckNesting(depth_ + 1, "the calls of macros", at);
            std::optional<std::vector<Lexeme>>& argument = expanded[*piece.Parameter];
            if (!argument) argument = MacroExpander(*context_, arguments[*piece.Parameter], depth_ + 1).ExpandAll();
            lexemes = *argument;
        }
        if (lexemes.empty()) context_->Spend(1, at);
        for (const Lexeme& lexeme : lexemes) context_->SpendOnText(lexeme.Text.size(), at);

        if (!piece.Pasted) runStart = result.size();
        const bool hasLeft = result.size() > runStart;
        if (hasLeft && result.back().Is(",") && macro.Variadic && piece.Parameter == macro.ParameterCount - 1) {
            if (lexemes.empty()) result.pop_back();  // `, ## __VA_ARGS__` drops a comma that nothing follows.
        } else if (hasLeft && !lexemes.empty() && Paste(result.back(), lexemes.front(), at)) {
            lexemes = lexemes.subspan(1);
        }
        const auto first = result.insert(result.end(), lexemes.begin(), lexemes.end());
        if (!hasLeft && !lexemes.empty()) first->AfterSpace = piece.Source.AfterSpace;
    }
    return result;
}

Lexeme MacroExpander::Stringize(std::span<const Lexeme> argument, const Location& at) {
    context_->Spend(argument.size(), at);
    return {.Text = context_->Keep(ToStringLiteral(Spell(argument)), at), .Kind = LexemeKind::String};
}

bool MacroExpander::Paste(Lexeme& left, const Lexeme& right, const Location& at) {
    const std::string_view text = context_->Keep(std::string(left.Text).append(right.Text), at);
    const Lexeme joined = Lexer(text).Next();
    if (joined.Text.size() != text.size() || joined.Kind == LexemeKind::OpenComment) return false;
    left = {.Text = text, .Kind = joined.Kind, .AfterSpace = left.AfterSpace};
    return true;
}

}  // namespace maquette::fx
