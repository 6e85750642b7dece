#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <iterator>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/huge_pages.hpp"
#include "formats/json/json_text.hpp"
#include "formats/json/json_value.hpp"

// What the readers of JSON formats share.
namespace maquette::formats::json {

using Key = std::string_view;

/// An assignment that can be returned from a visitor, so that each member of an object takes one line.
template <class Field, class Value>
void Set(Field& field, Value&& value) {
    field = std::forward<Value>(value);
}

/// Doubles a list's room, as it would itself, but asks for huge pages before the elements move in.
template <class T>
[[gnu::noinline]] void Enlarge(std::vector<T>& list) {
    std::vector<T> larger;
    ReserveBulk(larger, std::max<std::size_t>(2 * list.size(), 1));
    larger.assign(std::make_move_iterator(list.begin()), std::make_move_iterator(list.end()));
    list = std::move(larger);
}

/// Appends an array's elements to a list, each filled by `Read(value, element, extras...)`.
template <auto Read, class T, class... Extras>
void AppendList(JsonValue& json, std::vector<T>& list, Extras&... extras) {
    json.ForEachElement([&](JsonValue& value) {
        value.CheckRoomIn(list.size());
        if (list.size() == list.capacity()) Enlarge(list);
        Read(value, list.emplace_back(), extras...);
    });
}

/// Replaces a list with an array's elements, each filled by `Read(value, element, extras...)`.
template <auto Read, class T, class... Extras>
void ReadList(JsonValue& json, std::vector<T>& list, Extras&... extras) {
    list.clear();
    AppendList<Read>(json, list, extras...);
}

inline void ReadString(JsonValue& json, std::string& text) { text = json.GetString(); }

/// Calls `visit(key, value)` for each member. What is not an object has none: some JSON writers turn an empty object
/// into [].
template <class Visit>
void VisitMembers(JsonValue& json, const Visit& visit) {
    if (!json.IsObject()) return json.Skip();
    json.ForEachMember(visit);
}

/// A vector, a quaternion or a matrix.
template <class Vector>
void ReadVector(JsonValue& json, Vector& vector) {
    std::array<float, sizeof(Vector) / sizeof(float)> numbers{};
    json.GetFloats(numbers);
    vector = std::bit_cast<Vector>(numbers);
}

/// Calls `visit(value)` for the member with this key, and skips the others.
template <class Visit>
void VisitMember(JsonValue& json, Key wanted, const Visit& visit) {
    VisitMembers(json, [&](Key key, JsonValue& value) {
        if (key == wanted) return visit(value);
        value.Skip();
    });
}

/// Calls `visit(key, value)` for each member of the root.
template <class Visit>
void VisitRoot(LoadContext& context, JsonText& text, const Visit& visit) {
    simdjson::ondemand::parser parser;
    simdjson::ondemand::document json;
    const auto open = [&] { return parser.iterate(text.Get(), text.Get().size() + JsonText::Padding).get(json); };
    simdjson::error_code error = open();
    if (error == simdjson::UTF8_ERROR) {
        context.Warn("text-not-utf8", {}, "the JSON is not UTF-8; its stray bytes were read as Latin-1");
        text.RepairEncoding();
        error = open();
    }
    if (error) FailToOpenJson(context, error);

    JsonSource source{&context, text.Get(), &json, &text};
    JsonValue(source).ForEachMember(visit);
    if (json.current_location().error() == simdjson::SUCCESS) {
        context.Fail("json-invalid", {}, "more text follows the JSON's closing brace");
    }
}

}  // namespace maquette::formats::json
