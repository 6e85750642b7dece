#pragma once

#include <array>
#include <bit>
#include <utility>
#include <vector>

#include "formats/gltf/document.hpp"
#include "formats/gltf/json_value.hpp"

// What the parsers of a Document's parts share.
namespace maquette::formats::gltf {

using Key = std::string_view;

/// An assignment that can be returned from a visitor, so that each member of an object takes one line.
template <class Field, class Value>
void Set(Field& field, Value&& value) {
    field = std::forward<Value>(value);
}

/// Appends an array's elements to a list, each filled by `read(value, element, extras...)`, and says where they are.
template <auto Read, class T, class... Extras>
Range Append(JsonValue& json, std::vector<T>& list, Extras&... extras) {
    const std::size_t first = list.size();
    json.ForEachElement([&](JsonValue& value) {
        value.CheckRoomIn(list.size());
        Read(value, list.emplace_back(), extras...);
    });
    return {static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(list.size() - first)};
}

template <auto Read, class T, class... Extras>
void ReadList(JsonValue& json, std::vector<T>& list, Extras&... extras) {
    list.clear();
    Append<Read>(json, list, extras...);
}

inline void ReadIndex(JsonValue& json, int& index) { index = json.GetIndex(); }

inline Range ReadNumbers(JsonValue& json, Document& document) {
    const std::size_t first = document.Numbers.size();
    json.ForEachElement([&](JsonValue& value) { document.Numbers.push_back(value.GetFloat()); });
    return {static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(document.Numbers.size() - first)};
}

inline void ReadExtras(JsonValue& json, int& extras, Document& document) {
    extras = static_cast<int>(document.Extras.size());
    document.Extras.push_back(json.GetTag());
}

/// Calls `visit(key, value)` for each member. What is not an object has none: some JSON writers turn an empty object
/// into [].
template <class Visit>
void VisitMembers(JsonValue& json, const Visit& visit) {
    if (!json.IsObject()) return json.Skip();
    json.ForEachMember(visit);
}

/// A Vector2, Vector3 or Vector4.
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

}  // namespace maquette::formats::gltf
