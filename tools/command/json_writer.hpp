#pragma once

#include <concepts>
#include <string>
#include <string_view>

namespace maquette::command {

/// Builds JSON on one line. The caller pairs each Begin with its End, and gives each member of an object a Key.
class JsonWriter {
public:
    JsonWriter& BeginObject() { return Open('{'); }
    JsonWriter& EndObject() { return Close('}'); }
    JsonWriter& BeginArray() { return Open('['); }
    JsonWriter& EndArray() { return Close(']'); }
    JsonWriter& Key(std::string_view name);

    /// Any bytes will do: those that are not UTF-8 become U+FFFD.
    JsonWriter& Value(std::string_view text);
    /// The shortest digits that read back exactly. JSON has no NaN or infinity, so they become null.
    JsonWriter& Value(float number);
    JsonWriter& Value(double number);
    template <std::integral T>
    JsonWriter& Value(T number) {
        if constexpr (std::same_as<T, bool>) {
            return Append(number ? "true" : "false");
        } else {
            return Append(std::to_string(number));
        }
    }
    JsonWriter& Null() { return Append("null"); }

    const std::string& GetText() const { return text_; }

private:
    JsonWriter& Open(char bracket);
    JsonWriter& Close(char bracket);
    JsonWriter& Append(std::string_view token);

    std::string text_;
    bool needsComma_ = false;
};

}  // namespace maquette::command
