#include "fx/preprocessor/lexer.hpp"

#include <algorithm>
#include <charconv>
#include <utility>

namespace maquette::fx {
namespace {

constexpr std::string_view LongPunctuators[] = {
    "<<=", ">>=", "...", "##", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||",
    "++",  "--",  "+=",  "-=", "*=", "/=", "%=", "&=", "|=", "^=", "::"};
constexpr std::string_view ShortPunctuators = "(){}[]<>.,;:?+-*/%&|^~!=#";

/// What cannot be seen, and comes with text that is pasted or joined: a no-break space, a zero-width space and a byte
/// order mark.
constexpr std::string_view WideSpaces[] = {"\xC2\xA0", "\xE2\x80\x8B", "\xEF\xBB\xBF"};

bool IsDecimalDigit(char c) { return c >= '0' && c <= '9'; }
bool StartsName(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_'; }
char CharacterAt(std::string_view text, std::size_t offset) { return offset < text.size() ? text[offset] : '\0'; }

std::size_t SkipDigits(std::string_view text, std::size_t offset) {
    while (IsDecimalDigit(CharacterAt(text, offset))) ++offset;
    return offset;
}

std::size_t SkipName(std::string_view text, std::size_t offset) {
    while (StartsName(CharacterAt(text, offset)) || IsDecimalDigit(CharacterAt(text, offset))) ++offset;
    return offset;
}

/// Unlike C's, a number stops before a swizzle, as in 1.xxx and 0.5.rrr.
std::size_t MeasureNumber(std::string_view text) {
    std::size_t end = SkipDigits(text, 0);
    if (CharacterAt(text, end) == '.') {
        if (std::string_view("xyzwrgba").find(CharacterAt(text, end + 1)) != std::string_view::npos) return end;
        end = SkipDigits(text, end + 1);
    }
    const char mark = CharacterAt(text, end);
    const char sign = CharacterAt(text, end + 1);
    if ((mark == 'e' || mark == 'E') && (sign == '+' || sign == '-')) end += 2;
    return SkipName(text, end);
}

std::pair<LexemeKind, std::size_t> MeasureQuoted(std::string_view text) {
    std::size_t end = 1;
    for (; end < text.size() && text[end] != '\n'; ++end) {
        if (text[end] == text[0]) return {text[0] == '"' ? LexemeKind::String : LexemeKind::Character, end + 1};
        if (text[end] == '\\' && CharacterAt(text, end + 1) != '\n') ++end;
    }
    return {LexemeKind::Stray, std::min(end, text.size())};
}

std::pair<LexemeKind, std::size_t> MeasureLexeme(std::string_view text) {
    if (text.empty()) return {LexemeKind::End, 0};
    const char first = text.front();
    if (first == '\n') return {LexemeKind::EndOfLine, 1};
    if (StartsName(first)) return {LexemeKind::Identifier, SkipName(text, 0)};
    if (IsDecimalDigit(first) || (first == '.' && IsDecimalDigit(CharacterAt(text, 1)))) {
        return {LexemeKind::Number, MeasureNumber(text)};
    }
    if (first == '"' || first == '\'') return MeasureQuoted(text);
    if (text.starts_with("/*")) return {LexemeKind::OpenComment, text.size()};
    for (const std::string_view punctuator : LongPunctuators) {
        if (first == punctuator[0] && text.starts_with(punctuator)) return {LexemeKind::Punctuator, punctuator.size()};
    }
    if (ShortPunctuators.find(first) != std::string_view::npos) return {LexemeKind::Punctuator, 1};
    std::size_t end = 1;
    while ((static_cast<unsigned char>(CharacterAt(text, end)) & 0xC0U) == 0x80U) ++end;
    return {LexemeKind::Stray, end};
}

/// The length of the space or the comment at the start of the text, or 0.
std::size_t MeasureSpace(std::string_view text) {
    const char first = CharacterAt(text, 0);
    // Ctrl-Z ends the files of some old editors.
    if (first == ' ' || first == '\t' || first == '\v' || first == '\f' || first == '\x1A') return 1;
    if (text.starts_with("//")) return std::min(text.find('\n'), text.size());
    if (text.starts_with("/*")) {
        const std::size_t close = text.find("*/", 2);
        return close == std::string_view::npos ? 0 : close + 2;
    }
    if (first == '\\') {  // Meant to join two lines, though blanks follow it.
        const std::size_t next = text.find_first_not_of(" \t", 1);
        return CharacterAt(text, next) == '\n' ? next + 1 : 0;
    }
    for (const std::string_view space : WideSpaces) {
        if (first == space[0] && text.starts_with(space)) return space.size();
    }
    return 0;
}

/// Takes what follows a backslash. An escape that C lacks stays as it is, as in the path "Maps\Sky".
void AppendEscape(std::string& value, std::string_view& rest) {
    constexpr std::string_view letters = "abfnrtv\\'\"?";
    constexpr std::string_view meanings = "\a\b\f\n\r\t\v\\'\"?";
    if (const std::size_t index = letters.find(CharacterAt(rest, 0)); index != std::string_view::npos) {
        value += meanings[index];
        rest.remove_prefix(1);
        return;
    }
    const bool isHex = rest.starts_with('x');
    const std::string_view digits = isHex ? rest.substr(1, 2) : rest.substr(0, 3);
    unsigned code = 0;
    const std::from_chars_result parsed =
        std::from_chars(digits.data(), digits.data() + digits.size(), code, isHex ? 16 : 8);
    if (parsed.ec != std::errc()) {
        value += '\\';
        return;
    }
    value += static_cast<char>(code);
    rest.remove_prefix(static_cast<std::size_t>(parsed.ptr - rest.data()));
}

}  // namespace

Lexeme Lexer::Next() {
    const std::size_t start = offset_;
    SkipSpace();
    const auto [kind, length] = MeasureLexeme(text_.substr(offset_));
    const Lexeme lexeme{.Text = text_.substr(offset_, length),
                        .At = {.Line = GetLine()},
                        .Kind = kind,
                        .AfterSpace = offset_ != start || start == 0 || text_[start - 1] == '\n'};
    offset_ += length;
    return lexeme;
}

std::optional<std::string_view> Lexer::TakeFileName() {
    SkipSpace();
    const std::string_view rest = text_.substr(offset_);
    if (!rest.starts_with('"') && !rest.starts_with('<')) return std::nullopt;
    const std::size_t close = rest.find_first_of(rest.starts_with('"') ? "\"\n" : ">\n", 1);
    if (close == std::string_view::npos || rest[close] == '\n') return std::nullopt;
    offset_ += close + 1;
    return rest.substr(0, close + 1);
}

std::uint32_t Lexer::GetLine() {
    line_ += static_cast<std::uint32_t>(std::ranges::count(text_.substr(counted_, offset_ - counted_), '\n'));
    counted_ = offset_;
    for (; !splices_.empty() && splices_.front() <= offset_; splices_ = splices_.subspan(1)) ++line_;
    return line_;
}

void Lexer::SkipSpace() {
    while (const std::size_t length = MeasureSpace(text_.substr(offset_))) offset_ += length;
}

std::string Unquote(std::string_view literal) {
    std::string value;
    for (std::string_view rest = literal.substr(1, literal.size() - 2); !rest.empty();) {
        const char next = rest.front();
        rest.remove_prefix(1);
        if (next == '\\') {
            AppendEscape(value, rest);
        } else {
            value += next;
        }
    }
    return value;
}

unsigned GetCharacterCode(std::string_view literal) {
    unsigned code = 0;
    for (const char c : Unquote(literal)) code = (code << 8U) | static_cast<unsigned char>(c);
    return code;
}

std::string Spell(std::span<const Lexeme> lexemes) {
    std::string text;
    for (const Lexeme& lexeme : lexemes) {
        if (lexeme.AfterSpace && !text.empty()) text += ' ';
        text += lexeme.Text;
    }
    return text;
}

}  // namespace maquette::fx
