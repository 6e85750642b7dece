#include <fmt/core.h>

#include <cstddef>
#include <string>
#include <utility>
#include <vector>

#include "fx/preprocessor.hpp"
#include "fx/preprocessor/directive_reader.hpp"
#include "fx/preprocessor/included_files.hpp"
#include "fx/preprocessor/lexer.hpp"
#include "fx/preprocessor/macro.hpp"
#include "fx/preprocessor/macro_expander.hpp"
#include "fx/preprocessor/preprocessor_context.hpp"

namespace maquette::fx {
namespace {

/// About what a token grows to in the syntax tree, in tokens.
constexpr std::uint64_t ParsingCost = 8;

/// `definition` is NAME or NAME=VALUE.
void DefineFromOption(PreprocessorContext& context, std::string definition) {
    if (definition.find('=') == std::string::npos) definition += "=1";
    const std::size_t equals = definition.find('=');
    const std::string name = definition.substr(0, equals);
    definition[equals] = ' ';

    Lexer lexer(context.Keep(std::move(definition), {}));
    std::vector<Lexeme> line;
    for (Lexeme lexeme = lexer.Next(); !lexeme.EndsLine(); lexeme = lexer.Next()) line.push_back(lexeme);
    if (line.empty() || line[0].Kind != LexemeKind::Identifier || line[0].Text != name.substr(0, name.find('('))) {
        context.Fail("directive-invalid", {}, fmt::format("cannot define '{}': it is not a macro's name", name));
    }
    context.Undefine(line[0].Text);
    context.Define(ParseMacro(line, context.Result.Sources, {}), {});
}

Token ToToken(const Lexeme& lexeme, const SourceFiles& sources) {
    switch (lexeme.Kind) {
        case LexemeKind::Identifier: return {TokenKind::Identifier, std::string(lexeme.Text), lexeme.At};
        case LexemeKind::Number: return {TokenKind::Number, std::string(lexeme.Text), lexeme.At};
        case LexemeKind::String: return {TokenKind::String, Unquote(lexeme.Text), lexeme.At};
        case LexemeKind::Punctuator: return {TokenKind::Punctuator, std::string(lexeme.Text), lexeme.At};
        case LexemeKind::Character:
            return {TokenKind::Number, std::to_string(GetCharacterCode(lexeme.Text)), lexeme.At};
        default: break;
    }
    const auto first = static_cast<unsigned char>(lexeme.Text.front());
    if (first == '"' || first == '\'') {
        sources.Fail("effect-text-invalid", lexeme.At, fmt::format("a {} is not closed on its line", lexeme.Text[0]));
    }
    sources.Fail("effect-text-invalid", lexeme.At,
                 first < ' ' ? fmt::format("the control character {} means nothing in HLSL", unsigned{first})
                             : fmt::format("'{}' means nothing in HLSL", lexeme.Text));
}

}  // namespace

PreprocessedSource Preprocess(const FileSource& source, std::string_view name, const EffectOptions& options) {
    PreprocessorContext context(options.Limits);
    IncludedFiles files(context, source, options.IncludeFolders);
    DirectiveReader reader(context, files, files.Read(std::string(name)));
    DefineFromOption(context, "MAQUETTE");
    for (const std::string& definition : options.Defines) DefineFromOption(context, definition);

    MacroExpander expander(context, [&reader] { return reader.Next(); });
    for (Lexeme lexeme = expander.Next(); lexeme.Kind != LexemeKind::End; lexeme = expander.Next()) {
        context.Spend(ParsingCost, lexeme.At);
        if (lexeme.Kind == LexemeKind::Identifier) context.CheckNameLength(lexeme.Text, lexeme.At);
        context.Result.Tokens.push_back(ToToken(lexeme, context.Result.Sources));
    }
    return std::move(context.Result);
}

}  // namespace maquette::fx
