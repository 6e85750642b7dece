#include "text.hpp"

#include <fmt/core.h>

#include <cstddef>
#include <optional>

namespace maquette::command {
namespace {

struct Character {
    std::uint32_t CodePoint;
    std::size_t Length;
};

/// The first character, unless it is cut short, overlong, a surrogate or beyond Unicode.
std::optional<Character> DecodeUtf8(std::string_view text) {
    const std::uint32_t lead = static_cast<unsigned char>(text[0]);
    if (lead < 0x80) return Character{lead, 1};
    const std::size_t length = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : 2;
    if (lead < 0xC0 || lead > 0xF4 || text.size() < length) return std::nullopt;

    std::uint32_t codePoint = lead & (0x7FU >> length);
    for (const char byte : text.substr(1, length - 1)) {
        const std::uint32_t continuation = static_cast<unsigned char>(byte);
        if ((continuation & 0xC0) != 0x80) return std::nullopt;
        codePoint = codePoint << 6 | (continuation & 0x3F);
    }
    const std::uint32_t least = length == 4 ? 0x10000 : length == 3 ? 0x800 : 0x80;
    if (codePoint < least || codePoint > 0x10FFFF || (codePoint >= 0xD800 && codePoint <= 0xDFFF)) return std::nullopt;
    return Character{codePoint, length};
}

bool IsControl(std::uint32_t codePoint) {
    const auto within = [&](std::uint32_t first, std::uint32_t last) {
        return codePoint >= first && codePoint <= last;
    };
    const bool setsDirection =
        codePoint == 0x61C || within(0x200E, 0x200F) || within(0x202A, 0x202E) || within(0x2066, 0x2069);
    return codePoint < 0x20 || within(0x7F, 0x9F) || within(0x2028, 0x2029) || setsDirection;
}

void AppendEscaped(std::string& result, std::string_view text, bool isQuoted) {
    while (!text.empty()) {
        const std::optional<Character> character = DecodeUtf8(text);
        if (!character) {
            result += "\xEF\xBF\xBD";
        } else if (IsControl(character->CodePoint)) {
            result += fmt::format("\\u{:04x}", character->CodePoint);
        } else {
            if (isQuoted && (text[0] == '"' || text[0] == '\\')) result += '\\';
            result += text.substr(0, character->Length);
        }
        text.remove_prefix(character ? character->Length : 1);
    }
}

}  // namespace

std::string ToPrintable(std::string_view text) {
    std::string result;
    AppendEscaped(result, text, false);
    return result;
}

std::vector<Letter> SplitLetters(std::string_view text) {
    std::vector<Letter> letters;
    const std::string printable = ToPrintable(text);
    for (std::string_view rest = printable; !rest.empty(); rest.remove_prefix(letters.back().Bytes.size())) {
        const Character character = DecodeUtf8(rest).value_or(Character{'?', 1});
        letters.push_back({character.CodePoint, std::string(rest.substr(0, character.Length))});
    }
    return letters;
}

std::string ToLowerAscii(std::string_view text) {
    std::string lower(text);
    for (char& letter : lower) {
        if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
    }
    return lower;
}

std::string Quote(std::string_view text) {
    std::string result = "\"";
    AppendEscaped(result, text, true);
    result += '"';
    return result;
}

std::string Count(std::uint64_t count, std::string_view one, std::string_view several) {
    return fmt::format("{} {}", count, count == 1 ? one : several);
}

std::string CountBytes(std::uint64_t bytes) {
    if (bytes < 1024) return fmt::format("{} B", bytes);
    double amount = static_cast<double>(bytes) / 1024;
    for (const char* unit : {"KiB", "MiB"}) {
        if (amount < 1024) return fmt::format("{:.1f} {}", amount, unit);
        amount /= 1024;
    }
    return fmt::format("{:.1f} GiB", amount);
}

std::string JoinFacts(std::initializer_list<std::string> facts) {
    std::string text;
    for (const std::string& fact : facts) {
        if (!fact.empty()) text.append(text.empty() ? "" : ", ").append(fact);
    }
    return text;
}

std::string OnlyIf(bool isSo, std::string fact) { return isSo ? std::move(fact) : std::string(); }

}  // namespace maquette::command
