#include "flag_values.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <limits>

namespace maquette::command {
namespace {

std::string_view TrimSpaces(std::string_view word) {
    while (word.starts_with(' ')) word.remove_prefix(1);
    while (word.ends_with(' ')) word.remove_suffix(1);
    return word;
}

/// Exactly `Count` numbers, with one of `separators` between them and spaces allowed around them.
template <class Number, std::size_t Count>
std::optional<std::array<Number, Count>> ParseList(std::string_view text, std::string_view separators) {
    std::array<Number, Count> numbers{};
    for (std::size_t index = 0; index < Count; ++index) {
        const std::size_t end = text.find_first_of(separators);
        if ((end == std::string_view::npos) != (index + 1 == Count)) return std::nullopt;
        std::string_view word = TrimSpaces(text.substr(0, end));
        if (word.starts_with('+')) word.remove_prefix(1);
        const auto result = std::from_chars(word.data(), word.data() + word.size(), numbers[index]);
        if (result.ec != std::errc{} || result.ptr != word.data() + word.size()) return std::nullopt;
        text.remove_prefix(index + 1 == Count ? text.size() : end + 1);
    }
    return numbers;
}

}  // namespace

std::optional<Point> ParseSize(std::string_view text) {
    const auto sides = ParseList<int, 2>(text, "xX");
    if (!sides || (*sides)[0] <= 0 || (*sides)[1] <= 0) return std::nullopt;
    return Point((*sides)[0], (*sides)[1]);
}

std::optional<Vector3> ParseVector(std::string_view text) {
    // Read as doubles, so that a number too small for a float becomes zero.
    const auto numbers = ParseList<double, 3>(text, ",");
    if (!numbers) return std::nullopt;
    const auto [x, y, z] = *numbers;
    if (!(std::abs(x) + std::abs(y) + std::abs(z) < 1e37)) return std::nullopt;
    return Vector3(static_cast<float>(x), static_cast<float>(y), static_cast<float>(z));
}

std::optional<std::vector<double>> ParseNumbers(std::string_view text) {
    std::vector<double> numbers;
    for (std::size_t start = 0; start <= text.size();) {
        const std::string_view word = TrimSpaces(text.substr(start, text.find(',', start) - start));
        start = std::min(text.find(',', start), text.size()) + 1;
        if (word == "true" || word == "false") {
            numbers.push_back(word == "true" ? 1 : 0);
            continue;
        }
        const auto number = ParseList<double, 1>(word, "");
        if (!number || !(std::abs(number->front()) <= double{std::numeric_limits<float>::max()})) return std::nullopt;
        numbers.push_back(number->front());
    }
    return numbers;
}

std::optional<Setting> ParseSetting(std::string_view text) {
    const std::size_t equals = text.find('=');
    if (equals == std::string_view::npos) return std::nullopt;
    const std::string_view name = TrimSpaces(text.substr(0, equals));
    const std::string_view value = TrimSpaces(text.substr(equals + 1));
    if (name.empty() || value.empty()) return std::nullopt;
    return Setting{std::string(name), std::string(value)};
}

std::optional<Shard> ParseShard(std::string_view text) {
    const auto numbers = ParseList<int, 2>(text, "/");
    if (!numbers || (*numbers)[0] < 1 || (*numbers)[0] > (*numbers)[1]) return std::nullopt;
    return Shard{(*numbers)[0], (*numbers)[1]};
}

std::optional<Backdrop> ParseBackground(std::string_view text) {
    if (text == "transparent") return Backdrop{Color::Transparent};
    if (text == "environment") return Backdrop{Color::Black, true};
    if (text.starts_with('#')) text.remove_prefix(1);
    unsigned value = 0;
    const char* end = text.data() + text.size();
    if (text.size() != 6 || std::from_chars(text.data(), end, value, 16).ptr != end) return std::nullopt;
    const auto channel = [value](int shift) { return static_cast<int>(value >> shift & 0xFF); };
    return Backdrop{Color(channel(16), channel(8), channel(0), 255)};
}

}  // namespace maquette::command
