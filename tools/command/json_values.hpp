#pragma once

// Maquette's own types as JSON.

#include "json_writer.hpp"
#include "maquette/asset/tag_value.hpp"

namespace maquette::command {

void WriteValue(JsonWriter& json, const Vector3& vector);
/// M11 to M44.
void WriteValue(JsonWriter& json, const Matrix& matrix);
/// {min, max}.
void WriteValue(JsonWriter& json, const BoundingBox& box);
/// What came from JSON comes out as it went in. Vectors and colours are arrays, and a program's own object is null.
void WriteValue(JsonWriter& json, const TagValue& tag);

}  // namespace maquette::command
