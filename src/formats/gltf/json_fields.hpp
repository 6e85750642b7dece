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

/// A Vector2, Vector3 or Vector4.
template <class Vector>
void ReadVector(JsonValue& json, Vector& vector) {
    std::array<float, sizeof(Vector) / sizeof(float)> numbers{};
    json.GetFloats(numbers);
    vector = std::bit_cast<Vector>(numbers);
}

/// Calls `visit(value)` for the member with this key, and skips the others. What is not an object has no members:
/// some JSON writers turn an empty object into [].
template <class Visit>
void VisitMember(JsonValue& json, Key wanted, const Visit& visit) {
    if (!json.IsObject()) return json.Skip();
    json.ForEachMember([&](Key key, JsonValue& value) {
        if (key == wanted) return visit(value);
        value.Skip();
    });
}

}  // namespace maquette::formats::gltf
