#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "fx/tokens.hpp"

namespace maquette::fx {

enum class LexemeKind : std::uint8_t {
    Identifier,
    Number,
    String,
    Character,
    Punctuator,
    Stray,  ///< Any other character, or the rest of a line whose quote is not closed. An error only if it is used.
    OpenComment,  ///< A comment that is not closed.
    EndOfLine,
    End,
};

/// A token as it is spelled. It borrows its text.
struct Lexeme {
    bool Is(std::string_view punctuator) const { return Kind == LexemeKind::Punctuator && Text == punctuator; }
    bool EndsLine() const { return Kind == LexemeKind::EndOfLine || Kind == LexemeKind::End; }

    std::string_view Text;
    Location At;
    LexemeKind Kind = LexemeKind::End;
    bool AfterSpace = false;
    bool Inert = false;  ///< It was met while the macro of its name was being expanded, so it never expands.
};

/// Splits a SourceText, which it borrows, into lexemes. It sets their lines, and not their files.
class Lexer {
public:
    explicit Lexer(std::string_view text, std::span<const std::size_t> splices = {}) : text_(text), splices_(splices) {}

    Lexeme Next();
    /// If "name" or <name> comes next, that with its delimiters. A backslash in it escapes nothing.
    std::optional<std::string_view> TakeFileName();
    /// The line of what has not been read yet.
    std::uint32_t GetLine();

private:
    void SkipSpace();

    std::string_view text_;
    std::span<const std::size_t> splices_;  // Those beyond counted_.
    std::size_t offset_ = 0;
    std::size_t counted_ = 0;  // The offset that line_ is of.
    std::uint32_t line_ = 1;
};

/// The text of a string or a character, without its quotes and with its escapes resolved.
std::string Unquote(std::string_view literal);

/// The value of a character literal.
unsigned GetCharacterCode(std::string_view literal);

/// The lexemes as they are spelled, with one space where there was any.
std::string Spell(std::span<const Lexeme> lexemes);

}  // namespace maquette::fx
