#pragma once

// Maquette's own types as JSON.

#include <cstddef>
#include <string>
#include <vector>

#include "json_writer.hpp"
#include "maquette/asset/tag_value.hpp"
#include "maquette/core/report.hpp"

namespace maquette::command {

void WriteValue(JsonWriter& json, const Vector3& vector);
/// M11 to M44.
void WriteValue(JsonWriter& json, const Matrix& matrix);
/// {min, max}.
void WriteValue(JsonWriter& json, const BoundingBox& box);
/// What came from JSON comes out as it went in. Vectors and colours are arrays, and a program's own object is null.
void WriteValue(JsonWriter& json, const TagValue& tag);
/// [{severity, code, subject, message}].
void WriteValue(JsonWriter& json, const Report& report);

void WriteStrings(JsonWriter& json, const std::vector<std::string>& strings);

/// An array with an object for each item, whose members `write(item, index)` adds.
template <class Items, class Write>
void WriteObjects(JsonWriter& json, const Items& items, const Write& write) {
    json.BeginArray();
    for (std::size_t index = 0; index < items.size(); ++index) {
        json.BeginObject();
        write(items[index], index);
        json.EndObject();
    }
    json.EndArray();
}

}  // namespace maquette::command
