#pragma once

#include <simdjson.h>

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <limits>
#include <span>
#include <string>
#include <string_view>

#include "formats/load_context.hpp"

namespace maquette::formats::json {

class JsonText;

/// What the values of one document share.
struct JsonSource {
    LoadContext* Context;
    std::string_view Text;
    simdjson::ondemand::document* Document;
    const JsonText* Original;
    simdjson::ondemand::value Root;  ///< Set by the root's JsonValue.
};

/// A value met in one forward pass over a JSON document. It knows its path, so that a failure can name the place.
/// Read or skip each value once, while its parent is being visited. Every method refuses a value of another type.
class JsonValue {
public:
    /// The root of the document. Borrows `source`.
    explicit JsonValue(JsonSource& source);

    /// Calls `visit(key, value)` for each member of an object. A null counts as an absent member, unless asked for.
    template <bool WithNulls = false, class Visit>
    void ForEachMember(const Visit& visit) {
        simdjson::ondemand::object object;
        Check(value_.get_object().get(object), "an object");
        CheckDepth();
        for (auto result : object) {
            if (result.error()) FailToRead(result.error(), "an object");
            simdjson::ondemand::field& field = result.value_unsafe();
            JsonValue member(*this, field.value(), ReadKey(field), 0);
            if (WithNulls || member.GetFirstCharacter() != 'n' || !member.IsNull()) visit(member.key_, member);
        }
    }

    /// Calls `visit(value)` for each element of an array.
    template <class Visit>
    void ForEachElement(const Visit& visit) {
        simdjson::ondemand::array array;
        Check(value_.get_array().get(array), "an array");
        CheckDepth();
        std::uint32_t index = 0;
        for (auto result : array) {
            if (result.error()) FailToRead(result.error(), "an array");
            JsonValue element(*this, result.value_unsafe(), {}, index++);
            visit(element);
        }
    }

    bool IsObject() { return GetFirstCharacter() == '{'; }

    /// A whole number from 0 to `most`, which may be written as 1.0 or 1e3.
    std::uint64_t GetUnsigned(std::uint64_t most = std::numeric_limits<std::uint64_t>::max()) {
        std::uint64_t number = 0;
        if (!TryGetShortUnsigned(number)) number = GetAnyUnsigned(most);
        if (number > most) FailWholeNumber(most);
        return number;
    }
    std::uint32_t GetUInt32() {
        return static_cast<std::uint32_t>(GetUnsigned(std::numeric_limits<std::uint32_t>::max()));
    }
    int GetIndex() { return static_cast<int>(GetUnsigned(std::numeric_limits<int>::max())); }
    /// Also takes -1, which some exporters write for "none", and reports it.
    int GetIndexOrNone();
    /// A whole number of either sign.
    int GetInteger();

    /// A finite number. One beyond a float's range becomes the largest float.
    float GetFloat();
    /// An array of exactly this many numbers.
    void GetFloats(std::span<float> numbers);
    /// Whether the value is an array of exactly this many finite numbers. Any other value is passed over.
    bool TryGetFloats(std::span<float> numbers);
    bool GetBool();
    /// The view lasts as long as the parser.
    std::string_view GetString();
    /// A string, or a number as it is written.
    std::string GetText();
    /// Any value. What JSON has no meaning for is kept as the text that was written: a bad escape, NaN, 1e999.
    TagValue GetTag();

    /// Passes over the value, checking only its structure and depth.
    void Skip() {
        const char first = GetFirstCharacter();
        if (first == '{' || first == '[' || first == '}' || first == ']' || first == ',' || first == ':')
            SkipContainer();
    }

    /// Refuses a list that would have more than Limits::MaxCount elements with this value in it.
    void CheckRoomIn(std::size_t listSize) const {
        if (listSize >= GetContext().GetLimits().MaxCount) GetContext().CheckCount(listSize + 1, {parent_->GetPath()});
    }

    LoadContext& GetContext() const { return *source_->Context; }
    /// Such as "meshes[2].primitives".
    std::string GetPath() const;

private:
    JsonValue(const JsonValue& parent, simdjson::ondemand::value& value, std::string_view key, std::uint32_t index)
        : value_(value),
          source_(parent.source_),
          parent_(&parent),
          key_(key),
          index_(index),
          depthLeft_(parent.depthLeft_ - 1) {}

    /// Looks at eight characters at once, so it needs the text's padding.
    static const char* FindQuoteOrBackslash(const char* text) {
        if constexpr (std::endian::native != std::endian::little) return text + std::strcspn(text, "\"\\");
        constexpr std::uint64_t ones = 0x0101010101010101;
        // The lowest bit that this sets is the top one of the first zero byte.
        const auto markZeros = [](std::uint64_t bytes) { return (bytes - ones) & ~bytes & ones << 7; };
        for (std::uint64_t word = 0;; text += sizeof(word)) {
            std::memcpy(&word, text, sizeof(word));
            const std::uint64_t marks = markZeros(word ^ ones * '"') | markZeros(word ^ ones * '\\');
            if (marks != 0) return text + std::countr_zero(marks) / 8;
        }
    }
    /// Most whole numbers are a few digits with the next member or the end of their list right after them.
    bool TryGetShortUnsigned(std::uint64_t& number) {
        constexpr std::size_t mostDigits = 18;
        const std::string_view token = value_.raw_json_token();
        if (token.empty() || token.size() > mostDigits || (token[0] == '0' && token.size() > 1)) return false;
        for (const char digit : token) {
            if (digit < '0' || digit > '9') return false;
            number = number * 10 + static_cast<unsigned>(digit - '0');
        }
        return true;
    }
    std::string_view ReadKey(simdjson::ondemand::field& field) {
        const char* first = field.key().raw();
        const char* last = FindQuoteOrBackslash(first);
        return *last == '"' ? std::string_view(first, last) : ReadEscapedKey(field);
    }
    void Check(simdjson::error_code error, std::string_view expected) {
        if (error) FailToRead(error, expected);
    }
    void CheckDepth() const {
        if (depthLeft_ == 0) FailDepth();
    }
    char GetFirstCharacter() { return *value_.raw_json_token().data(); }

    std::string_view ReadEscapedKey(simdjson::ondemand::field& field);
    std::string GetAnyString();
    std::string_view GetToken();
    bool IsNull();
    bool TryGetDouble(double& number);
    double GetDouble(std::string_view expected);
    std::uint64_t GetAnyUnsigned(std::uint64_t most);
    void SkipContainer();
    [[noreturn]] void FailToRead(simdjson::error_code error, std::string_view expected);
    [[noreturn]] void FailWholeNumber(std::uint64_t most);
    [[noreturn]] void FailDepth() const;

    /// Not a copy: copying what the parser has just written stalls the processor, for half the time of reading it.
    simdjson::ondemand::value& value_;
    const JsonSource* source_;
    const JsonValue* parent_ = nullptr;
    std::string_view key_;  ///< Null for an element of an array.
    std::uint32_t index_ = 0;
    std::uint32_t depthLeft_;
};

/// Refuses a document that the parser could not index or open.
[[noreturn]] void FailToOpenJson(const LoadContext& context, simdjson::error_code error);

}  // namespace maquette::formats::json
