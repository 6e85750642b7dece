#include "json_values.hpp"

#include <initializer_list>

namespace maquette::command {
namespace {

template <class Number>
void WriteNumbers(JsonWriter& json, std::initializer_list<Number> numbers) {
    json.BeginArray();
    for (const Number number : numbers) json.Value(number);
    json.EndArray();
}

template <class Four>
void WriteXyzw(JsonWriter& json, const Four& value) {
    WriteNumbers(json, {value.X, value.Y, value.Z, value.W});
}

void WriteColor(JsonWriter& json, Color color) { WriteNumbers<int>(json, {color.R, color.G, color.B, color.A}); }

void WriteSphere(JsonWriter& json, const BoundingSphere& sphere) {
    WriteValue(json.BeginObject().Key("center"), sphere.Center);
    json.Key("radius").Value(sphere.Radius).EndObject();
}

}  // namespace

void WriteValue(JsonWriter& json, const Vector3& vector) { WriteNumbers(json, {vector.X, vector.Y, vector.Z}); }

void WriteValue(JsonWriter& json, const Matrix& matrix) {
    const Matrix& m = matrix;
    WriteNumbers(json, {m.M11, m.M12, m.M13, m.M14, m.M21, m.M22, m.M23, m.M24, m.M31, m.M32, m.M33, m.M34, m.M41,
                        m.M42, m.M43, m.M44});
}

void WriteValue(JsonWriter& json, const BoundingBox& box) {
    WriteValue(json.BeginObject().Key("min"), box.Min);
    WriteValue(json.Key("max"), box.Max);
    json.EndObject();
}

// It recurses only as deep as a load lets a file nest.
void WriteValue(JsonWriter& json, const TagValue& tag) {
    switch (tag.GetKind()) {
        case TagKind::Null:
        case TagKind::Object: json.Null(); break;
        case TagKind::Bool: json.Value(tag.GetBool()); break;
        case TagKind::Integer: json.Value(tag.GetInteger()); break;
        case TagKind::Number: json.Value(tag.GetNumber()); break;
        case TagKind::String: json.Value(tag.GetString()); break;
        case TagKind::Vector2: WriteNumbers(json, {tag.GetVector2().X, tag.GetVector2().Y}); break;
        case TagKind::Vector3: WriteValue(json, tag.GetVector3()); break;
        case TagKind::Vector4: WriteXyzw(json, tag.GetVector4()); break;
        case TagKind::Quaternion: WriteXyzw(json, tag.GetQuaternion()); break;
        case TagKind::Matrix: WriteValue(json, tag.GetMatrix()); break;
        case TagKind::Color: WriteColor(json, tag.GetColor()); break;
        case TagKind::BoundingBox: WriteValue(json, tag.GetBoundingBox()); break;
        case TagKind::BoundingSphere: WriteSphere(json, tag.GetBoundingSphere()); break;
        case TagKind::Image: json.BeginObject().Key("image").Value(tag.GetImage()).EndObject(); break;
        case TagKind::List:
            json.BeginArray();
            for (const TagValue& item : tag.GetList()) WriteValue(json, item);
            json.EndArray();
            break;
        case TagKind::Dictionary:
            json.BeginObject();
            for (const Tag& entry : tag.GetTags()) WriteValue(json.Key(entry.Name), entry.Value);
            json.EndObject();
            break;
    }
}

void WriteValue(JsonWriter& json, const Report& report) {
    WriteObjects(json, report, [&](const Diagnostic& entry, std::size_t /*index*/) {
        json.Key("severity").Value(ToString(entry.Severity)).Key("code").Value(entry.Code);
        json.Key("subject").Value(entry.Subject).Key("message").Value(entry.Message);
    });
}

void WriteStrings(JsonWriter& json, const std::vector<std::string>& strings) {
    json.BeginArray();
    for (const std::string& text : strings) json.Value(text);
    json.EndArray();
}

}  // namespace maquette::command
