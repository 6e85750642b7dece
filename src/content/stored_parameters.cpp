#include "content/stored_parameters.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <limits>
#include <utility>
#include <vector>

#include "formats/load_context.hpp"

namespace maquette::detail {
namespace {

float ToStoredFloat(const TagValue& value) {
    constexpr double most = std::numeric_limits<float>::max();
    return static_cast<float>(std::clamp(value.GetNumber(), -most, most));
}

int ToStoredInt(const TagValue& value) {
    if (value.GetKind() == TagKind::Bool) return value.GetBool() ? 1 : 0;
    return static_cast<int>(value.GetInteger());
}

template <class Read>
void SetStoredArray(EffectParameter& parameter, std::span<const TagValue> items, Read read) {
    std::vector<std::invoke_result_t<Read, const TagValue&>> values;
    for (const TagValue& item : items) values.push_back(std::invoke(read, item));
    parameter.SetValue(std::span(std::as_const(values)));
}

void SetStoredList(EffectParameter& parameter, std::span<const TagValue> items) {
    if (items.empty()) return;
    switch (items[0].GetKind()) {
        case TagKind::Bool:
        case TagKind::Integer: return SetStoredArray(parameter, items, ToStoredInt);
        case TagKind::Vector2: return SetStoredArray(parameter, items, &TagValue::GetVector2);
        case TagKind::Vector3: return SetStoredArray(parameter, items, &TagValue::GetVector3);
        case TagKind::Vector4: return SetStoredArray(parameter, items, &TagValue::GetVector4);
        case TagKind::Quaternion: return SetStoredArray(parameter, items, &TagValue::GetQuaternion);
        case TagKind::Matrix: return SetStoredArray(parameter, items, &TagValue::GetMatrix);
        default: return SetStoredArray(parameter, items, ToStoredFloat);
    }
}

/// Exporters write three components for a float4 colour, and four for a float3.
void SetStoredVector(EffectParameter& parameter, const Vector4& vector) {
    switch (parameter.GetColumnCount()) {
        case 2: return parameter.SetValue(Vector2(vector.X, vector.Y));
        case 3: return parameter.SetValue(Vector3(vector.X, vector.Y, vector.Z));
        default: return parameter.SetValue(vector);
    }
}

/// Throws an Exception if the parameter cannot take it.
void SetStoredValue(EffectParameter& parameter, const TagValue& value) {
    switch (value.GetKind()) {
        case TagKind::Null: return;
        case TagKind::Bool: return parameter.SetValue(value.GetBool());
        case TagKind::Integer: return parameter.SetValue(ToStoredInt(value));
        case TagKind::Number: return parameter.SetValue(ToStoredFloat(value));
        case TagKind::String: return parameter.SetValue(std::string_view(value.GetString()));
        case TagKind::Vector2: return SetStoredVector(parameter, Vector4(value.GetVector2(), 0, 1));
        case TagKind::Vector3: return SetStoredVector(parameter, Vector4(value.GetVector3(), 1));
        case TagKind::Vector4: return SetStoredVector(parameter, value.GetVector4());
        case TagKind::Color: return SetStoredVector(parameter, value.GetColor().ToVector4());
        case TagKind::Quaternion: return parameter.SetValue(value.GetQuaternion());
        case TagKind::Matrix: return parameter.SetValue(value.GetMatrix());
        case TagKind::List: return SetStoredList(parameter, value.GetList());
        default: break;
    }
    const auto* texture = value.GetKind() == TagKind::Object ? std::any_cast<Texture>(&value.GetObject()) : nullptr;
    if (texture == nullptr) throw InvalidOperationException("No parameter takes that.");
    parameter.SetValue(*texture);
}

}  // namespace

void ApplyStoredParameters(const Effect& effect, const TagValue& values, const std::string& subject, Report& report) {
    if (values.GetKind() != TagKind::Dictionary) return;
    const EffectParameterCollection parameters = effect.GetParameters();
    std::string unknown;
    for (const Tag& stored : values.GetTags()) {
        std::optional<EffectParameter> parameter = stored.Name.empty() ? std::nullopt : parameters.Find(stored.Name);
        if (!parameter) {
            unknown += (unknown.empty() ? "" : ", ") + formats::Quote(stored.Name);
            continue;
        }
        try {
            SetStoredValue(*parameter, stored.Value);
        } catch (const Exception& error) {
            report.Add(Severity::Info, "effect-parameter-type", subject,
                       fmt::format("the stored {} is {}, and was left out. {}", formats::Quote(stored.Name),
                                   ToString(stored.Value.GetKind()), error.what()));
        }
    }
    if (unknown.empty()) return;
    report.Add(Severity::Info, "effect-parameter-unknown", subject,
               fmt::format("its effect has no parameter for the stored {}", unknown));
}

}  // namespace maquette::detail
