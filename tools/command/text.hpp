#pragma once

#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace maquette::command {

/// Text from a file, made safe for a terminal or for JSON: bytes that are not UTF-8 become U+FFFD, and characters that
/// control a terminal or reorder a line become \uXXXX.
std::string ToPrintable(std::string_view text);

/// The same between double quotes, with quotes and backslashes escaped. It is a JSON string.
std::string Quote(std::string_view text);

struct Letter {
    std::uint32_t CodePoint;
    std::string Bytes;
};

/// The characters of ToPrintable's result.
std::vector<Letter> SplitLetters(std::string_view text);

std::string ToLowerAscii(std::string_view text);

/// "1 mesh" or "2 meshes".
std::string Count(std::uint64_t count, std::string_view one, std::string_view several);

/// "512 B" or "1.5 MiB".
std::string CountBytes(std::uint64_t bytes);

/// Those that are not empty, with commas between them.
std::string JoinFacts(std::initializer_list<std::string> facts);

/// The fact, or nothing.
std::string OnlyIf(bool isSo, std::string fact);

}  // namespace maquette::command
