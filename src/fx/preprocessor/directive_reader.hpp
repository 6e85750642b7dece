#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "fx/preprocessor/included_files.hpp"
#include "fx/preprocessor/lexer.hpp"
#include "fx/preprocessor/preprocessor_context.hpp"

namespace maquette::fx {

/// Reads a file and what it includes, obeys the directives, and gives the other lexemes with their macros unexpanded.
class DirectiveReader {
public:
    /// Borrows its arguments.
    DirectiveReader(PreprocessorContext& context, IncludedFiles& files, IncludedFile& first);

    /// Never an EndOfLine.
    Lexeme Next();

private:
    /// From an #if to its #endif.
    struct Conditional {
        Location At;
        bool Active = false;
        bool Decided = false;  ///< No later branch can be active.
        bool InElse = false;
    };

    struct OpenFile {
        IncludedFile* File = nullptr;
        fx::Lexer Lexer;
        std::uint32_t ShownAs = 0;    ///< In the SourceFiles. #line changes it.
        std::uint32_t LineShift = 0;  ///< Added modulo 2^32.
        std::vector<Conditional> Conditionals;
    };

    void Open(IncludedFile& file, const Location& at);
    bool IsSkipping() const;
    Lexeme Lex();
    std::vector<Lexeme> ReadLine();

    /// Reads what follows a #. Gives a lexeme that stands for the directive, else an EndOfLine.
    Lexeme Obey(const Location& at);
    void Branch(std::string_view directive, std::span<const Lexeme> line, const Location& at);
    bool Test(std::string_view directive, std::span<const Lexeme> line, const Location& at);
    const Lexeme& GetMacroName(std::string_view directive, std::span<const Lexeme> line, const Location& at) const;
    void Include(const Location& at);
    void SetLine(std::span<const Lexeme> line, const Location& at);
    Lexeme ObeyPragma(std::span<const Lexeme> line, const Location& at);

    PreprocessorContext* context_;
    IncludedFiles* files_;
    std::vector<OpenFile> open_;
    bool atLineStart_ = true;
};

}  // namespace maquette::fx
