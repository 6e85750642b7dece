#include "json_writer.hpp"

#include <fmt/core.h>

#include <cmath>

#include "text.hpp"

namespace maquette::command {

JsonWriter& JsonWriter::Key(std::string_view name) {
    Value(name);
    text_ += ": ";
    needsComma_ = false;
    return *this;
}

JsonWriter& JsonWriter::Value(std::string_view text) { return Append(Quote(text)); }

JsonWriter& JsonWriter::Value(float number) {
    return std::isfinite(number) ? Append(fmt::format("{}", number)) : Null();
}

JsonWriter& JsonWriter::Value(double number) {
    return std::isfinite(number) ? Append(fmt::format("{}", number)) : Null();
}

JsonWriter& JsonWriter::Open(char bracket) {
    Append({&bracket, 1});
    needsComma_ = false;
    return *this;
}

JsonWriter& JsonWriter::Close(char bracket) {
    text_ += bracket;
    needsComma_ = true;
    return *this;
}

JsonWriter& JsonWriter::Append(std::string_view token) {
    if (needsComma_) text_ += ", ";
    text_ += token;
    needsComma_ = true;
    return *this;
}

}  // namespace maquette::command
