#include "formats/json_output.hpp"

#include <fmt/core.h>

#include <array>
#include <bit>
#include <cmath>
#include <cstddef>
#include <utility>

#include "formats/text.hpp"

namespace maquette::formats {
namespace {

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
