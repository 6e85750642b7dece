#pragma once

#include <vector>

#include "formats/gltf/document.hpp"
#include "formats/json/json_fields.hpp"

// What the parsers of a Document's parts share.
namespace maquette::formats::gltf {

using namespace json;

/// Appends an array's elements to a pool, as AppendList does, and says where they are.
template <auto Read, class T, class... Extras>
Range Append(JsonValue& json, std::vector<T>& list, Extras&... extras) {
    const std::size_t first = list.size();
    AppendList<Read>(json, list, extras...);
    return {static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(list.size() - first)};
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

}  // namespace maquette::formats::gltf
