#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <utility>

namespace maquette::formats {

inline constexpr std::string_view Whitespace = " \t\r\n";

inline std::string_view AsText(std::span<const std::byte> bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

/// Without a leading UTF-8 byte order mark.
inline std::string_view SkipByteOrderMark(std::string_view text) {
    return text.starts_with("\xEF\xBB\xBF") ? text.substr(3) : text;
}

inline std::string_view TrimStart(std::string_view text) {
    return text.substr(std::min(text.find_first_not_of(Whitespace), text.size()));
}

inline std::string_view TrimEnd(std::string_view text, std::string_view characters = Whitespace) {
    return text.substr(0, text.find_last_not_of(characters) + 1);
}

/// The length of the character of several UTF-8 bytes that starts the text, or 0 if none does (Unicode table 3-7).
inline std::size_t MeasureWideCharacter(std::string_view text) {
    const auto lead = static_cast<unsigned char>(text[0]);
    const auto length = static_cast<std::size_t>(std::countl_one(lead));
    if (lead < 0xC2 || lead > 0xF4 || text.size() < length) return 0;
    int least = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
    int most = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
    for (std::size_t i = 1; i < length; ++i) {
        const auto next = static_cast<unsigned char>(text[i]);
        if (next < std::exchange(least, 0x80) || next > std::exchange(most, 0xBF)) return 0;
    }
    return length;
}

/// Changes ASCII letters only, whatever the locale.
inline std::string ToLower(std::string_view text) {
    std::string lower(text);
    for (char& c : lower) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
    return lower;
}

/// Changes ASCII letters only, whatever the locale.
inline std::string ToUpper(std::string_view text) {
    std::string upper(text);
    for (char& c : upper) c = c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
    return upper;
}

}  // namespace maquette::formats
