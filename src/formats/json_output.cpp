#include "formats/json_output.hpp"

#include <fmt/core.h>

#include <array>
#include <bit>
#include <cmath>
#include <cstddef>
#include <utility>

namespace maquette::formats {
namespace {

/// The length of the character of several bytes that starts the text, or 0 if none does (Unicode, table 3-7).
std::size_t MeasureWideCharacter(std::string_view text) {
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

template <class Number>
std::string FormatJsonNumber(Number number) {
    if (!std::isfinite(number)) return "null";
    // Parsers read "-0" as an integer, which has no sign.
    return number == 0 && std::signbit(number) ? "-0.0" : fmt::format("{}", number);
}

}  // namespace

JsonOutput::JsonOutput(std::string_view text) : text_("\"") {
    while (!text.empty()) {
        const auto byte = static_cast<unsigned char>(text[0]);
        const std::size_t length = byte < 0x20 ? 0 : byte < 0x80 ? 1 : MeasureWideCharacter(text);
        if (byte == '"' || byte == '\\') text_ += '\\';
        if (length == 0) text_ += fmt::format("\\u{:04x}", byte);
        text_ += text.substr(0, length);
        text.remove_prefix(length == 0 ? 1 : length);
    }
    text_ += '"';
}

JsonOutput::JsonOutput(float number) : text_(FormatJsonNumber(number)) {}
JsonOutput::JsonOutput(double number) : text_(FormatJsonNumber(number)) {}
JsonOutput::JsonOutput(const Vector2& value) : JsonOutput(ArrayOf(std::bit_cast<std::array<float, 2>>(value))) {}
JsonOutput::JsonOutput(const Vector3& value) : JsonOutput(ArrayOf(std::bit_cast<std::array<float, 3>>(value))) {}
JsonOutput::JsonOutput(const Vector4& value) : JsonOutput(ArrayOf(std::bit_cast<std::array<float, 4>>(value))) {}
JsonOutput::JsonOutput(const Quaternion& value) : JsonOutput(ArrayOf(std::bit_cast<std::array<float, 4>>(value))) {}
JsonOutput::JsonOutput(const Matrix& value) : JsonOutput(ArrayOf(std::bit_cast<std::array<float, 16>>(value))) {}

JsonOutput JsonOutput::FromText(std::string text) {
    JsonOutput value;
    value.text_ = std::move(text);
    return value;
}

JsonOutput& JsonOutput::Set(std::string_view name, const JsonOutput& value) {
    Append({JsonOutput(name).text_, ":", value.text_});
    return *this;
}

JsonOutput& JsonOutput::SetUnlessEmpty(std::string_view name, const JsonOutput& value) {
    return value.IsEmpty() ? *this : Set(name, value);
}

JsonOutput& JsonOutput::Add(const JsonOutput& item) {
    Append({item.text_});
    return *this;
}

bool JsonOutput::IsEmpty() const { return text_ == "null" || text_ == "\"\"" || text_ == "[]" || text_ == "{}"; }

void JsonOutput::Append(std::initializer_list<std::string_view> pieces) {
    const char bracket = text_.back();
    text_.pop_back();
    if (text_.size() > 1) text_ += ',';
    for (const std::string_view piece : pieces) text_ += piece;
    text_ += bracket;
    ++count_;
}

}  // namespace maquette::formats
