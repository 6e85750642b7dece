#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <string>
#include <string_view>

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
