#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "maquette/core/report.hpp"

namespace maquette::fx {

/// A line of the user's source. What a macro produces is at the line where the outermost macro was used.
struct Location {
    std::uint32_t File = 0;  ///< An index into the SourceFiles.
    std::uint32_t Line = 0;  ///< From 1.
};

enum class TokenKind : std::uint8_t {
    Identifier,
    Number,      ///< As written, with any suffix: 1, 0x1F, .5f, 1e-3h.
    String,      ///< Its text is the value, with no quotes and with escapes resolved. Adjacent ones are not joined.
    Punctuator,  ///< The longest that matches, such as ">>=".
};

struct Token {
    TokenKind Kind = TokenKind::Punctuator;
    std::string Text;
    Location At;
};

/// The files that an effect was made from. The first is the effect's own.
struct SourceFiles {
    struct File {
        std::string Name;         ///< In the FileSource. Empty for a name that only #line gave.
        std::string Description;  ///< What messages call it.
    };

    /// Throws a ContentLoadException that reads "file:line: cause [code]".
    [[noreturn]] void Fail(std::string_view code, const Location& at, std::string cause) const;
    /// "file:line", as the subject of a report entry.
    std::string Describe(const Location& at) const;

    std::vector<File> Files;
};

struct PreprocessedSource {
    SourceFiles Sources;
    /// Every `#pragma pack_matrix(x)` is kept as the identifier `__pack_matrix_x`. Other pragmas are dropped.
    std::vector<Token> Tokens;
    maquette::Report Report;
};

}  // namespace maquette::fx
