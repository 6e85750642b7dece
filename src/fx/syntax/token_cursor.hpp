#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "fx/tokens.hpp"

namespace maquette::fx {

/// Reads tokens in order. Past the last one it gives a punctuator with no text.
class TokenCursor {
public:
    TokenCursor(std::vector<Token> tokens, const SourceFiles& sources);

    const Token& Peek(std::size_t ahead = 0) const;
    const Token& Take();
    bool AtEnd() const { return position_ + 1 == tokens_.size(); }
    std::size_t GetPosition() const { return position_; }
    void MoveTo(std::size_t position) { position_ = position; }
    /// Whether `#pragma pack_matrix(row_major)` is in force.
    bool PacksRows() const { return packsRows_[position_]; }

    /// Whether the token is this punctuator or identifier.
    bool Is(std::string_view text, std::size_t ahead = 0) const;
    /// Whether it is this lower-case word in any case.
    bool IsWord(std::string_view word, std::size_t ahead = 0) const;
    bool IsName(std::size_t ahead = 0) const { return Peek(ahead).Kind == TokenKind::Identifier; }

    bool Accept(std::string_view text);
    bool AcceptWord(std::string_view word);
    /// Takes a >, even from the front of >= or >>.
    bool AcceptClosingAngle();

    void Expect(std::string_view text);
    /// Takes an identifier that is no keyword. `what` is such as "a parameter's name".
    std::string ExpectName(std::string_view what);
    /// Whether there is more before the } that closes the { at `opened`. Takes the }.
    bool ContinuesBlock(const Location& opened);
    /// Takes `open` and everything up to its `close`.
    void SkipBrackets(std::string_view open, std::string_view close);

    /// Fails with "expected `what` before" the next token.
    [[noreturn]] void FailExpecting(std::string_view what) const;

private:
    [[noreturn]] void FailExpecting(std::string_view what, const Location& at) const;

    const SourceFiles& sources_;
    std::vector<Token> tokens_;
    std::vector<bool> packsRows_;
    std::size_t position_ = 0;
};

/// Whether HLSL's statements reserve the word, so that it can name nothing.
bool IsStatementKeyword(std::string_view word);

}  // namespace maquette::fx
