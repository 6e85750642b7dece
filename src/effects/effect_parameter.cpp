#include "maquette/effects/effect_parameter.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>

#include "core/member_collection.hpp"
#include "effects/effect_state.hpp"

namespace maquette {
namespace {

using detail::ParameterShape;
using detail::ParameterState;
using detail::ParameterValue;
using Class = EffectParameterClass;
using Type = EffectParameterType;
using Components = std::array<float, 16>;  ///< Four rows of four.

class ElementParameter final : public ParameterState {
public:
    ElementParameter(ParameterState& array, std::size_t index)
        : ParameterState(array.Owner, {fmt::format("{}[{}]", array.Label.Name, index), array.Label.Semantic},
                         {array.Shape.Class, array.Shape.Type, array.Shape.Rows, array.Shape.Columns}),
          array_(array),
          index_(index) {}

    ParameterValue Get(std::size_t /*element*/) const override { return array_.Get(index_); }
    void Set(std::size_t /*element*/, const ParameterValue& value) override { array_.Set(index_, value); }

private:
    ParameterState& array_;
    std::size_t index_;
};

/// The C++ type of an element, by which types are compared and messages name them.
std::string_view GetTypeName(const ParameterShape& shape) {
    constexpr std::array types = {"void",    "bool",      "int",       "float",     "string",
                                  "Texture", "Texture1D", "Texture2D", "Texture3D", "TextureCube"};
    constexpr std::array vectors = {"float", "Vector2", "Vector3", "Vector4"};
    if (shape.Class == Class::Matrix) return "Matrix";
    if (shape.Class == Class::Vector) return vectors.at(static_cast<std::size_t>(shape.Columns - 1));
    return types.at(static_cast<std::size_t>(shape.Type));
}

template <class T>
constexpr std::string_view TypeName = std::is_same_v<T, bool>      ? "bool"
                                      : std::is_same_v<T, int>     ? "int"
                                      : std::is_same_v<T, float>   ? "float"
                                      : std::is_same_v<T, Vector2> ? "Vector2"
                                      : std::is_same_v<T, Vector3> ? "Vector3"
                                      : std::is_same_v<T, Vector4> ? "Vector4"
                                                                   : "Matrix";

std::string_view GetTypeName(const Texture& texture) {
    constexpr std::array kinds = {"Texture2D", "Texture3D", "TextureCube"};
    return kinds.at(static_cast<std::size_t>(detail::Access::Get(texture).Image->Description.Kind));
}

[[noreturn]] void ThrowWrongType(const ParameterState& parameter, std::string_view type) {
    throw InvalidOperationException(
        fmt::format("The parameter \"{}\" of {} has the type {}{}, not {}.", parameter.Label.Name, parameter.Owner.Name,
                    GetTypeName(parameter.Shape), parameter.Shape.IsArray ? "[]" : "", type));
}

void CheckElementType(const ParameterState& parameter, std::string_view type) {
    if (GetTypeName(parameter.Shape) != type) ThrowWrongType(parameter, type);
}

void CheckSingle(const ParameterState& parameter, std::string_view type) {
    if (parameter.Shape.IsArray) ThrowWrongType(parameter, type);
    CheckElementType(parameter, type);
}

template <class T>
void SetOne(ParameterState& parameter, const T& value) {
    CheckSingle(parameter, TypeName<T>);
    parameter.Set(0, value);
}

template <class T>
T GetOne(const ParameterState& parameter, std::string_view type = TypeName<T>) {
    CheckSingle(parameter, type);
    return std::get<T>(parameter.Get(0));
}

void PrepareElements(ParameterState& parameter, std::size_t count, std::string_view type) {
    if (!parameter.Shape.IsArray && count != 1) ThrowWrongType(parameter, fmt::format("{}[{}]", type, count));
    parameter.PrepareElements(count);
}

constexpr auto Unchanged = [](const auto& value) { return value; };
constexpr auto Transposed = [](const Matrix& value) { return Matrix::Transpose(value); };
constexpr auto ToFloat = [](int value) { return static_cast<float>(value); };
constexpr auto ToVector = [](const Quaternion& value) { return Vector4(value.X, value.Y, value.Z, value.W); };
constexpr auto ToQuaternion = [](const Vector4& value) { return Quaternion(value.X, value.Y, value.Z, value.W); };

template <class T, class Convert = decltype(Unchanged)>
void SetMany(ParameterState& parameter, std::span<const T> values, Convert convert = {}) {
    const std::string_view type = TypeName<decltype(convert(T()))>;
    CheckElementType(parameter, type);
    PrepareElements(parameter, values.size(), type);
    for (std::size_t index = 0; index < values.size(); ++index) parameter.Set(index, convert(values[index]));
}

std::size_t CheckCount(const ParameterState& parameter, int count, std::size_t perElement = 1) {
    const std::size_t available = (parameter.Shape.IsArray ? parameter.GetElementCount() : 1) * perElement;
    if (count <= 0 || static_cast<std::size_t>(count) > available) {
        throw ArgumentOutOfRangeException(fmt::format("The parameter \"{}\" of {} cannot give {} values: it has {}.",
                                                      parameter.Label.Name, parameter.Owner.Name, count, available));
    }
    return static_cast<std::size_t>(count);
}

template <class T, class Convert = decltype(Unchanged)>
auto GetMany(const ParameterState& parameter, int count, Convert convert = {}) {
    CheckElementType(parameter, TypeName<T>);
    std::vector<decltype(convert(T()))> values(CheckCount(parameter, count));
    for (std::size_t index = 0; index < values.size(); ++index)
        values[index] = convert(std::get<T>(parameter.Get(index)));
    return values;
}

/// The number of floats in an element. Throws if it is not made of them.
std::size_t CountComponents(const ParameterState& parameter) {
    if (parameter.Shape.Type != Type::Single) ThrowWrongType(parameter, "float");
    return static_cast<std::size_t>(parameter.Shape.Rows) * static_cast<std::size_t>(parameter.Shape.Columns);
}

/// Where an element's component lies in Components.
std::size_t Locate(const ParameterShape& shape, std::size_t component) {
    const auto columns = static_cast<std::size_t>(shape.Columns);
    return component / columns * 4 + component % columns;
}

ParameterValue Assemble(const ParameterShape& shape, std::span<const float> values) {
    auto all = std::bit_cast<Components>(Matrix::Identity);
    for (std::size_t index = 0; index < values.size(); ++index) all[Locate(shape, index)] = values[index];
    if (shape.Class == Class::Matrix) return std::bit_cast<Matrix>(all);
    if (shape.Columns == 4) return Vector4(all[0], all[1], all[2], all[3]);
    if (shape.Columns == 3) return Vector3(all[0], all[1], all[2]);
    if (shape.Columns == 2) return Vector2(all[0], all[1]);
    return all[0];
}

Components TakeApart(const ParameterValue& value) {
    if (const auto* matrix = std::get_if<Matrix>(&value)) return std::bit_cast<Components>(*matrix);
    if (const auto* vector = std::get_if<Vector4>(&value)) return {vector->X, vector->Y, vector->Z, vector->W};
    if (const auto* vector = std::get_if<Vector3>(&value)) return {vector->X, vector->Y, vector->Z};
    if (const auto* vector = std::get_if<Vector2>(&value)) return {vector->X, vector->Y};
    return {std::get<float>(value)};
}

bool EqualIgnoringCase(std::string_view left, std::string_view right) {
    const auto lower = [](char letter) { return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter; };
    return std::equal(left.begin(), left.end(), right.begin(), right.end(),
                      [&lower](char one, char other) { return lower(one) == lower(other); });
}

}  // namespace

std::string EffectParameter::GetName() const { return GetState().Label.Name; }
std::string EffectParameter::GetSemantic() const { return GetState().Label.Semantic; }
EffectParameterClass EffectParameter::GetParameterClass() const { return GetState().Shape.Class; }
EffectParameterType EffectParameter::GetParameterType() const { return GetState().Shape.Type; }
int EffectParameter::GetRowCount() const { return GetState().Shape.Rows; }
int EffectParameter::GetColumnCount() const { return GetState().Shape.Columns; }

EffectParameterCollection EffectParameter::GetElements() const {
    static constexpr EffectParameterCollection::Source source{
        "element", [](const void* array) { return static_cast<const ParameterState*>(array)->GetElementCount(); },
        [](const std::shared_ptr<void>& owner, std::size_t index) {
            auto& array = *static_cast<ParameterState*>(owner.get());
            while (array.Elements.size() <= index) {
                array.Elements.push_back(std::make_unique<ElementParameter>(array, array.Elements.size()));
            }
            return detail::Related<EffectParameter>(owner, array.Elements[index].get());
        }};
    return EffectParameterCollection(detail::Collect(*this, source));
}

void EffectParameter::SetBoolean(bool value) { SetOne(GetState(), value); }

void EffectParameter::SetValue(int value) {
    if (GetTypeName(GetState().Shape) == TypeName<float>) return SetValue(ToFloat(value));
    SetOne(GetState(), value);
}

void EffectParameter::SetValue(float value) { SetOne(GetState(), value); }
void EffectParameter::SetValue(const Vector2& value) { SetOne(GetState(), value); }
void EffectParameter::SetValue(const Vector3& value) { SetOne(GetState(), value); }
void EffectParameter::SetValue(const Vector4& value) { SetOne(GetState(), value); }
void EffectParameter::SetValue(const Quaternion& value) { SetValue(ToVector(value)); }
void EffectParameter::SetValue(const Matrix& value) { SetOne(GetState(), value); }
void EffectParameter::SetValueTranspose(const Matrix& value) { SetValue(Transposed(value)); }

void EffectParameter::SetValue(const Texture& value) {
    ParameterState& parameter = GetState();
    if (parameter.Shape.Type < Type::Texture) ThrowWrongType(parameter, "Texture");
    if (value) CheckSingle(parameter, GetTypeName(value));
    parameter.Owner.CheckOwns(value);
    parameter.Set(0, value);
}

void EffectParameter::SetValue(std::span<const bool> values) { SetMany(GetState(), values); }

void EffectParameter::SetValue(std::span<const int> values) {
    if (GetTypeName(GetState().Shape) == TypeName<float>) return SetMany(GetState(), values, ToFloat);
    SetMany(GetState(), values);
}

void EffectParameter::SetValue(std::span<const float> values) {
    ParameterState& parameter = GetState();
    const std::size_t size = CountComponents(parameter);
    if (values.size() % size != 0) ThrowWrongType(parameter, fmt::format("float[{}]", values.size()));
    const std::size_t count = values.size() / size;
    PrepareElements(parameter, count, GetTypeName(parameter.Shape));
    for (std::size_t index = 0; index < count; ++index) {
        parameter.Set(index, Assemble(parameter.Shape, values.subspan(index * size, size)));
    }
}

void EffectParameter::SetValue(std::span<const Vector2> values) { SetMany(GetState(), values); }
void EffectParameter::SetValue(std::span<const Vector3> values) { SetMany(GetState(), values); }
void EffectParameter::SetValue(std::span<const Vector4> values) { SetMany(GetState(), values); }
void EffectParameter::SetValue(std::span<const Quaternion> values) { SetMany(GetState(), values, ToVector); }
void EffectParameter::SetValue(std::span<const Matrix> values) { SetMany(GetState(), values); }
void EffectParameter::SetValueTranspose(std::span<const Matrix> values) { SetMany(GetState(), values, Transposed); }

bool EffectParameter::GetValueBoolean() const { return GetOne<bool>(GetState()); }
int EffectParameter::GetValueInt32() const { return GetOne<int>(GetState()); }
float EffectParameter::GetValueSingle() const { return GetOne<float>(GetState()); }
Vector2 EffectParameter::GetValueVector2() const { return GetOne<Vector2>(GetState()); }
Vector3 EffectParameter::GetValueVector3() const { return GetOne<Vector3>(GetState()); }
Vector4 EffectParameter::GetValueVector4() const { return GetOne<Vector4>(GetState()); }
Quaternion EffectParameter::GetValueQuaternion() const { return ToQuaternion(GetValueVector4()); }
Matrix EffectParameter::GetValueMatrix() const { return GetOne<Matrix>(GetState()); }
Matrix EffectParameter::GetValueMatrixTranspose() const { return Transposed(GetValueMatrix()); }
Texture2D EffectParameter::GetValueTexture2D() const { return Texture2D(GetOne<Texture>(GetState(), "Texture2D")); }
Texture3D EffectParameter::GetValueTexture3D() const { return Texture3D(GetOne<Texture>(GetState(), "Texture3D")); }
TextureCube EffectParameter::GetValueTextureCube() const {
    return TextureCube(GetOne<Texture>(GetState(), "TextureCube"));
}

std::vector<bool> EffectParameter::GetValueBooleanArray(int count) const { return GetMany<bool>(GetState(), count); }
std::vector<int> EffectParameter::GetValueInt32Array(int count) const { return GetMany<int>(GetState(), count); }

std::vector<float> EffectParameter::GetValueSingleArray(int count) const {
    const ParameterState& parameter = GetState();
    const std::size_t size = CountComponents(parameter);
    std::vector<float> values(CheckCount(parameter, count, size));
    for (std::size_t index = 0; index < values.size(); ++index) {
        values[index] = TakeApart(parameter.Get(index / size))[Locate(parameter.Shape, index % size)];
    }
    return values;
}

std::vector<Vector2> EffectParameter::GetValueVector2Array(int count) const {
    return GetMany<Vector2>(GetState(), count);
}

std::vector<Vector3> EffectParameter::GetValueVector3Array(int count) const {
    return GetMany<Vector3>(GetState(), count);
}

std::vector<Vector4> EffectParameter::GetValueVector4Array(int count) const {
    return GetMany<Vector4>(GetState(), count);
}

std::vector<Quaternion> EffectParameter::GetValueQuaternionArray(int count) const {
    return GetMany<Vector4>(GetState(), count, ToQuaternion);
}

std::vector<Matrix> EffectParameter::GetValueMatrixArray(int count) const { return GetMany<Matrix>(GetState(), count); }

std::vector<Matrix> EffectParameter::GetValueMatrixTransposeArray(int count) const {
    return GetMany<Matrix>(GetState(), count, Transposed);
}

EffectParameter EffectParameterCollection::GetParameterBySemantic(std::string_view semantic) const {
    if (semantic.empty()) throw ArgumentNullException("The semantic is empty.");
    for (EffectParameter parameter : *this) {
        if (EqualIgnoringCase(detail::Access::Get(parameter).Label.Semantic, semantic)) return parameter;
    }
    return {};
}

}  // namespace maquette
