#include "fx/syntax/token_cursor.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "formats/text.hpp"

namespace maquette::fx {

bool IsStatementKeyword(std::string_view word) {
    constexpr std::array<std::string_view, 16> keywords = {
        "break", "case", "continue", "default", "discard", "do",   "else",    "false",
        "for",   "if",   "return",   "struct",  "switch",  "true", "typedef", "while"};
    return std::ranges::binary_search(keywords, word);
}

TokenCursor::TokenCursor(std::vector<Token> tokens, const SourceFiles& sources) : sources_(sources) {
    bool rows = false;
    tokens_.reserve(tokens.size() + 1);
    for (Token& token : tokens) {
        if (token.Kind == TokenKind::Identifier && token.Text.starts_with("__pack_matrix_")) {
            rows = formats::ToLower(token.Text).ends_with("row_major");
            continue;
        }
        tokens_.push_back(std::move(token));
        packsRows_.push_back(rows);
    }
    tokens_.push_back({TokenKind::Punctuator, "", tokens_.empty() ? Location{0, 1} : tokens_.back().At});
    packsRows_.push_back(rows);
}

const Token& TokenCursor::Peek(std::size_t ahead) const {
    return tokens_[std::min(position_ + ahead, tokens_.size() - 1)];
}

const Token& TokenCursor::Take() { return AtEnd() ? tokens_.back() : tokens_[position_++]; }

bool TokenCursor::Is(std::string_view text, std::size_t ahead) const {
    const Token& token = Peek(ahead);
    return token.Kind != TokenKind::String && token.Text == text;
}

bool TokenCursor::IsWord(std::string_view word, std::size_t ahead) const {
    return IsName(ahead) && Peek(ahead).Text.size() == word.size() && formats::ToLower(Peek(ahead).Text) == word;
}

bool TokenCursor::Accept(std::string_view text) {
    if (!Is(text)) return false;
    Take();
    return true;
}

bool TokenCursor::AcceptWord(std::string_view word) {
    if (!IsWord(word)) return false;
    Take();
    return true;
}

bool TokenCursor::AcceptClosingAngle() {
    if (Accept(">")) return true;
    Token& token = tokens_[position_];
    if (token.Kind != TokenKind::Punctuator || !token.Text.starts_with('>')) return false;
    token.Text.erase(0, 1);
    return true;
}

void TokenCursor::Expect(std::string_view text) {
    if (text == ">" ? AcceptClosingAngle() : Accept(text)) return;
    // What is missing belongs after the token before, which may be lines above the next.
    FailExpecting(fmt::format("'{}'", text), tokens_[position_ == 0 ? 0 : position_ - 1].At);
}

std::string TokenCursor::ExpectName(std::string_view what) {
    if (!IsName() || IsStatementKeyword(Peek().Text)) FailExpecting(what);
    return Take().Text;
}

bool TokenCursor::ContinuesBlock(const Location& opened) {
    if (AtEnd()) sources_.Fail("fx-syntax", opened, "this '{' has no matching '}'");
    return !Accept("}");
}

void TokenCursor::SkipBrackets(std::string_view open, std::string_view close) {
    const Location at = Peek().At;
    Expect(open);
    for (std::size_t depth = 1; depth > 0; Take()) {
        if (AtEnd()) sources_.Fail("fx-syntax", at, fmt::format("this '{}' has no matching '{}'", open, close));
        if (Is(open)) ++depth;
        if (Is(close)) --depth;
    }
}

void TokenCursor::FailExpecting(std::string_view what) const { FailExpecting(what, Peek().At); }

void TokenCursor::FailExpecting(std::string_view what, const Location& at) const {
    std::string next = Peek().Kind == TokenKind::String ? "a string" : fmt::format("'{}'", Peek().Text);
    if (AtEnd()) next = "the end of the file";
    sources_.Fail("fx-syntax", at, fmt::format("expected {} before {}", what, next));
}

}  // namespace maquette::fx
