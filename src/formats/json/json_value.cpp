#include "formats/json/json_value.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <new>

#include "formats/text.hpp"

namespace maquette::formats::json {
namespace {

// Skipping a value recurses, so the stack bounds the depth whatever the limits allow.
constexpr std::uint32_t DeepestNesting = 512;

std::uint32_t GetMaxNesting(const LoadContext& context) {
    return std::min(context.GetLimits().MaxNesting, DeepestNesting);
}

/// Most numbers are a few digits and a point. Those digits and their power of ten are exact as doubles, so the
/// quotient is correctly rounded.
bool ParseShortDecimal(std::string_view token, double& number) {
    static constexpr double powersOfTen[] = {1,   1e1, 1e2,  1e3,  1e4,  1e5,  1e6, 1e7,
                                             1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14};
    const bool isNegative = token.starts_with('-');
    if (isNegative) token.remove_prefix(1);
    if (token.size() > std::size(powersOfTen)) return false;
    std::int64_t digits = 0;
    std::size_t position = 0;
    const auto readDigits = [&] {
        const std::size_t first = position;
        for (; position < token.size() && token[position] >= '0' && token[position] <= '9'; ++position) {
            digits = digits * 10 + (token[position] - '0');
        }
        return position - first;
    };
    if (readDigits() == 0) return false;
    std::size_t decimals = 0;
    if (position < token.size() && token[position] == '.') {
        ++position;
        decimals = readDigits();
    }
    if (position != token.size()) return false;
    const double size = static_cast<double>(digits) / powersOfTen[decimals];
    number = isNegative ? -size : size;
    return true;
}

bool ParseAnyNumber(std::string_view token, double& number) {
    const char* end = token.data() + token.size();
    number = 0;
    const auto [last, error] = std::from_chars(token.data(), end, number);
    const bool underflows = error == std::errc::result_out_of_range && ToLower(token).find("e-") != std::string::npos;
    return (error == std::errc() || underflows) && std::isfinite(number) && TrimStart({last, end}).empty();
}

/// Whether the token is a finite number. simdjson 3.0.1's get_double gives a wrong value, and no error, for a fraction
/// below 1 with more than 19 digits.
bool ParseNumber(std::string_view token, double& number) {
    return ParseShortDecimal(token, number) || ParseAnyNumber(token, number);
}

float ToFloat(double number) {
    constexpr double largest = std::numeric_limits<float>::max();
    return static_cast<float>(std::clamp(number, -largest, largest));
}

}  // namespace

void FailToOpenJson(const LoadContext& context, simdjson::error_code error) {
    switch (error) {
        case simdjson::MEMALLOC: throw std::bad_alloc();
        case simdjson::CAPACITY: context.Fail("limit-exceeded", {}, "the JSON is larger than 4 GiB");
        case simdjson::UNCLOSED_STRING:
            context.Fail("file-truncated", {}, "the JSON ends inside a string: it is cut short, or a quote is missing");
        case simdjson::INCOMPLETE_ARRAY_OR_OBJECT:
            context.Fail("file-truncated", {}, "the JSON does not end with its closing brace: it is cut short");
        case simdjson::UNESCAPED_CHARS:
            context.Fail("json-invalid", {}, "a JSON string holds a line break or another control character");
        default: context.Fail("json-invalid", {}, "the text is not a JSON object");
    }
}

JsonValue::JsonValue(JsonSource& source)
    : value_(source.Root), source_(&source), depthLeft_(GetMaxNesting(*source.Context)) {
    if (!TrimStart(source.Text).starts_with('{')) FailToOpenJson(GetContext(), simdjson::INCORRECT_TYPE);
    if (!source.Text.ends_with('}')) FailToOpenJson(GetContext(), simdjson::INCOMPLETE_ARRAY_OR_OBJECT);
    if (const auto error = source.Document->get_value().get(value_)) FailToOpenJson(GetContext(), error);
}

int JsonValue::GetIndexOrNone() {
    if (GetFirstCharacter() != '-' || GetToken() != "-1") return GetIndex();
    GetContext().Warn("index-negative", {GetPath()}, "-1 is not an index; it was read as none");
    return -1;
}

int JsonValue::GetInteger() {
    const double number = GetDouble("a whole number");
    if (std::abs(number) > std::numeric_limits<int>::max() || number != std::floor(number)) {
        FailToRead(simdjson::NUMBER_ERROR, "a whole number of 32 bits");
    }
    return static_cast<int>(number);
}

float JsonValue::GetFloat() { return ToFloat(GetDouble("a finite number")); }

void JsonValue::GetFloats(std::span<float> numbers) {
    std::size_t count = 0;
    ForEachElement([&](JsonValue& element) {
        const float number = element.GetFloat();
        if (count < numbers.size()) numbers[count] = number;
        ++count;
    });
    if (count != numbers.size()) {
        GetContext().Fail("property-invalid", {GetPath()}, "it should have {} numbers, but has {}", numbers.size(),
                          count);
    }
}

bool JsonValue::TryGetFloats(std::span<float> numbers) {
    if (GetFirstCharacter() != '[') {
        Skip();
        return false;
    }
    std::size_t count = 0;
    bool areNumbers = true;
    ForEachElement([&](JsonValue& element) {
        double number = 0;
        if (!ParseNumber(element.value_.raw_json_token(), number)) {
            areNumbers = false;
            element.Skip();
        } else if (count < numbers.size()) {
            numbers[count] = ToFloat(number);
        }
        ++count;
    });
    return areNumbers && count == numbers.size();
}

bool JsonValue::GetBool() {
    bool truth = false;
    Check(value_.get_bool().get(truth), "true or false");
    return truth;
}

std::string_view JsonValue::GetString() {
    std::string_view text;
    Check(value_.get_string().get(text), "a string");
    return text;
}

std::string JsonValue::GetText() {
    const char first = GetFirstCharacter();
    return std::string(first >= '0' && first <= '9' ? GetToken() : GetString());
}

std::string JsonValue::GetPath() const {
    if (parent_ == nullptr) return {};
    const std::string path = parent_->GetPath();
    if (key_.data() == nullptr) return fmt::format("{}[{}]", path, index_);
    const std::string quoted = Quote(key_);
    return path + (path.empty() ? "" : ".") + quoted.substr(1, quoted.size() - 2);
}

std::string_view JsonValue::ReadEscapedKey(simdjson::ondemand::field& field) {
    const char* first = field.key().raw();
    std::string_view key;
    if (field.unescaped_key().get(key) == simdjson::SUCCESS) return key;
    // No key of a format's has a bad escape, so this one is the game's own, and is kept as written.
    const char* last = first;
    while (*last != '"') last += *last == '\\' ? 2 : 1;
    return {first, last};
}

std::string_view JsonValue::GetToken() { return TrimEnd(value_.raw_json_token()); }

bool JsonValue::IsNull() { return GetToken() == "null"; }

bool JsonValue::TryGetDouble(double& number) { return ParseNumber(value_.raw_json_token(), number); }

double JsonValue::GetDouble(std::string_view expected) {
    double number = 0;
    if (!ParseNumber(value_.raw_json_token(), number)) FailToRead(simdjson::NUMBER_ERROR, expected);
    return number;
}

std::uint64_t JsonValue::GetAnyUnsigned(std::uint64_t most) {
    if (std::uint64_t whole = 0; !value_.get_uint64().get(whole)) return whole;
    constexpr double largestExact = 9007199254740992.0;
    const double number = GetDouble("a whole number");
    if (number < 0 || number > largestExact || number != std::floor(number)) FailWholeNumber(most);
    return static_cast<std::uint64_t>(number);
}

void JsonValue::SkipContainer() {
    if (GetFirstCharacter() == '{') {
        ForEachMember([](std::string_view, JsonValue& member) { member.Skip(); });
    } else {
        ForEachElement([](JsonValue& element) { element.Skip(); });
    }
}

void JsonValue::FailToRead(simdjson::error_code error, std::string_view expected) {
    const bool isWrongType = error == simdjson::INCORRECT_TYPE || error == simdjson::NUMBER_ERROR;
    if (isWrongType && std::string_view("}],: ").find(GetFirstCharacter()) == std::string_view::npos) {
        const char first = GetFirstCharacter();
        GetContext().Fail("property-invalid", {GetPath()}, "it should be {}, but is {}", expected,
                          first == '{'   ? std::string("an object")
                          : first == '[' ? std::string("an array")
                          : first == '"' ? std::string("a string")
                                         : Quote(GetToken()));
    }

    const std::string_view text = source_->Text;
    const char* location = nullptr;
    if (source_->Document->current_location().get(location) || location >= text.data() + text.size()) {
        FailToOpenJson(GetContext(), simdjson::INCOMPLETE_ARRAY_OR_OBJECT);
    }
    GetContext().Fail("json-invalid", {GetPath()},
                      "the JSON is broken near line {}: look for a missing or extra comma, bracket or quote, or a "
                      "single backslash",
                      std::count(text.data(), location, '\n') + 1);
}

void JsonValue::FailWholeNumber(std::uint64_t most) {
    GetContext().Fail("property-invalid", {GetPath()}, "it should be a whole number from 0 to {}, but is {}", most,
                      Quote(GetToken()));
}

void JsonValue::FailDepth() const {
    const JsonValue* outer = this;
    while (outer->parent_ != nullptr && outer->parent_->parent_ != nullptr) outer = outer->parent_;
    GetContext().Fail("limit-exceeded", {outer->GetPath()}, "the JSON nests more than {} deep (Limits::MaxNesting)",
                      GetMaxNesting(GetContext()));
}

}  // namespace maquette::formats::json
