#include "effects/parameter_values.hpp"

#include <bit>

#include "core/member_collection.hpp"

namespace maquette::detail {

Components TakeApart(const ParameterValue& value) {
    if (const auto* matrix = std::get_if<Matrix>(&value)) {
        const auto numbers = std::bit_cast<std::array<float, 16>>(*matrix);
        Components components;
        std::copy(numbers.begin(), numbers.end(), components.begin());
        return components;
    }
    if (const auto* vector = std::get_if<Vector4>(&value)) return {vector->X, vector->Y, vector->Z, vector->W};
    if (const auto* vector = std::get_if<Vector3>(&value)) return {vector->X, vector->Y, vector->Z};
    if (const auto* vector = std::get_if<Vector2>(&value)) return {vector->X, vector->Y};
    if (const auto* whole = std::get_if<int>(&value)) return {static_cast<double>(*whole)};
    if (const auto* flag = std::get_if<bool>(&value)) return {*flag ? 1.0 : 0.0};
    return {std::get<float>(value)};
}

ParameterValue Assemble(const ParameterShape& shape, const Components& components) {
    std::array<float, 16> all;
    std::transform(components.begin(), components.end(), all.begin(), ConvertNumber<float>);
    if (shape.Class == EffectParameterClass::Matrix) return std::bit_cast<Matrix>(all);
    if (shape.Columns == 4) return Vector4(all[0], all[1], all[2], all[3]);
    if (shape.Columns == 3) return Vector3(all[0], all[1], all[2]);
    if (shape.Columns == 2) return Vector2(all[0], all[1]);
    if (shape.Type == EffectParameterType::Bool) return ConvertNumber<bool>(components[0]);
    if (shape.Type == EffectParameterType::Int32) return ConvertNumber<int>(components[0]);
    return all[0];
}

std::string_view GetTypeName(const ParameterShape& shape) {
    constexpr std::array types = {"void",    "bool",      "int",       "float",     "string",
                                  "Texture", "Texture1D", "Texture2D", "Texture3D", "TextureCube"};
    constexpr std::array vectors = {"Vector2", "Vector3", "Vector4"};
    if (shape.Class == EffectParameterClass::Struct) return "struct";
    if (shape.Class == EffectParameterClass::Matrix) return "Matrix";
    if (shape.Columns > 1) return vectors.at(static_cast<std::size_t>(shape.Columns - 2));
    return types.at(static_cast<std::size_t>(shape.Type));
}

bool HasSemantic(const ParameterState& parameter, std::string_view semantic) {
    const auto lower = [](char letter) { return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter; };
    return std::ranges::equal(parameter.Label.Semantic, semantic, {}, lower, lower);
}

EffectParameterCollection CollectParameters(const std::shared_ptr<void>& owner, ParameterList* parameters) {
    static constexpr detail::CollectionSource<EffectParameter> source{
        "parameter",
        [](const void* list) { return list != nullptr ? static_cast<const ParameterList*>(list)->size() : 0; },
        [](const std::shared_ptr<void>& list, std::size_t index) {
            return Related<EffectParameter>(list, (*static_cast<ParameterList*>(list.get()))[index].get());
        }};
    return EffectParameterCollection({std::shared_ptr<void>(owner, parameters), source});
}

}  // namespace maquette::detail
