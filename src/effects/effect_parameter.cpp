#include "maquette/effects/effect_parameter.hpp"

#include <fmt/core.h>

#include <array>
#include <type_traits>

#include "core/member_collection.hpp"
#include "effects/effect_state.hpp"
#include "effects/parameter_values.hpp"

namespace maquette {
namespace {

using detail::GetTypeName;
using detail::ParameterShape;
using detail::ParameterState;
using detail::ParameterValue;
using Type = EffectParameterType;

class ElementParameter final : public ParameterState {
public:
    ElementParameter(ParameterState& array, std::size_t index)
        : ParameterState(array.Owner, {fmt::format("{}[{}]", array.Label.Name, index), array.Label.Semantic},
                         {array.Shape.Class, array.Shape.Type, array.Shape.Rows, array.Shape.Columns, false,
                          array.Shape.Converts}),
          array_(array),
          index_(index) {}

    ParameterValue Get(std::size_t /*element*/) const override { return array_.Get(index_); }
    void Set(std::size_t /*element*/, const ParameterValue& value) override { array_.Set(index_, value); }
    detail::ParameterList* FindMembers(std::size_t /*element*/) override { return array_.FindMembers(index_); }

private:
    ParameterState& array_;
    std::size_t index_;
};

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
    if (parameter.Shape.Type == Type::Texture && type.starts_with("Texture")) return;
    if (parameter.Shape.Type == Type::Texture1D && type == "Texture2D") return;
    if (GetTypeName(parameter.Shape) != type) ThrowWrongType(parameter, type);
}

void CheckSingle(const ParameterState& parameter, std::string_view type) {
    if (parameter.Shape.IsArray) ThrowWrongType(parameter, type);
    CheckElementType(parameter, type);
}

/// Whether its components may be given and taken as a `Number`.
template <class Number>
bool TakesNumbers(const ParameterShape& shape) {
    if (shape.Rows == 0) return false;
    if (shape.Converts) return true;
    if (std::is_same_v<Number, float>) return shape.Type == Type::Single;
    return GetTypeName(shape) == TypeName<Number>;
}

template <class Number>
void CheckNumber(const ParameterState& parameter) {
    const ParameterShape& shape = parameter.Shape;
    const bool isSingle = !shape.IsArray && shape.Rows * shape.Columns == 1;
    if (!isSingle || !TakesNumbers<Number>(shape)) ThrowWrongType(parameter, TypeName<Number>);
}

template <class Number>
void SetNumber(ParameterState& parameter, Number value) {
    CheckNumber<Number>(parameter);
    parameter.Set(0, detail::Assemble(parameter.Shape, {static_cast<double>(value)}));
}

template <class Number>
Number GetNumber(const ParameterState& parameter) {
    CheckNumber<Number>(parameter);
    return detail::ConvertNumber<Number>(detail::TakeApart(parameter.Get(0))[0]);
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

Texture GetTexture(const ParameterState& parameter, std::string_view type) {
    auto texture = GetOne<Texture>(parameter, type);
    if (!texture || GetTypeName(texture) == type) return texture;
    throw InvalidOperationException(fmt::format("The parameter \"{}\" of {} holds a {}, not a {}.",
                                                parameter.Label.Name, parameter.Owner.Name, GetTypeName(texture),
                                                type));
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

/// The number of components in an element. Throws if they cannot be `Number`s.
template <class Number>
std::size_t CountComponents(const ParameterState& parameter) {
    if (!TakesNumbers<Number>(parameter.Shape)) ThrowWrongType(parameter, TypeName<Number>);
    return static_cast<std::size_t>(parameter.Shape.Rows) * static_cast<std::size_t>(parameter.Shape.Columns);
}

/// Where an element's component lies in Components.
std::size_t Locate(const ParameterShape& shape, std::size_t component) {
    const auto columns = static_cast<std::size_t>(shape.Columns);
    return component / columns * 4 + component % columns;
}

template <class Number>
void SetNumbers(ParameterState& parameter, std::span<const Number> values) {
    const std::size_t size = CountComponents<Number>(parameter);
    if (values.size() % size != 0) ThrowWrongType(parameter, fmt::format("{}[{}]", TypeName<Number>, values.size()));
    const std::size_t count = values.size() / size;
    PrepareElements(parameter, count, GetTypeName(parameter.Shape));
    for (std::size_t element = 0; element < count; ++element) {
        detail::Components components = detail::IdentityComponents;
        for (std::size_t index = 0; index < size; ++index) {
            components[Locate(parameter.Shape, index)] = static_cast<double>(values[element * size + index]);
        }
        parameter.Set(element, detail::Assemble(parameter.Shape, components));
    }
}

template <class Number>
std::vector<Number> GetNumbers(const ParameterState& parameter, int count) {
    const std::size_t size = CountComponents<Number>(parameter);
    std::vector<Number> values(CheckCount(parameter, count, size));
    for (std::size_t index = 0; index < values.size(); ++index) {
        const detail::Components components = detail::TakeApart(parameter.Get(index / size));
        values[index] = detail::ConvertNumber<Number>(components[Locate(parameter.Shape, index % size)]);
    }
    return values;
}

}  // namespace

std::string EffectParameter::GetName() const { return GetState().Label.Name; }
std::string EffectParameter::GetSemantic() const { return GetState().Label.Semantic; }
EffectParameterClass EffectParameter::GetParameterClass() const { return GetState().Shape.Class; }
EffectParameterType EffectParameter::GetParameterType() const { return GetState().Shape.Type; }
int EffectParameter::GetRowCount() const { return GetState().Shape.Rows; }
int EffectParameter::GetColumnCount() const { return GetState().Shape.Columns; }

EffectParameterCollection EffectParameter::GetElements() const {
    static constexpr detail::CollectionSource<EffectParameter> source{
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

EffectParameterCollection EffectParameter::GetStructureMembers() const {
    ParameterState& parameter = GetState();
    return detail::CollectParameters(detail::Access::Share(*this),
                                     parameter.Shape.IsArray ? nullptr : parameter.FindMembers(0));
}

EffectAnnotationCollection EffectParameter::GetAnnotations() const {
    return detail::CollectAnnotations(GetState().Annotations);
}

void EffectParameter::SetBoolean(bool value) { SetNumber(GetState(), value); }

void EffectParameter::SetValue(int value) {
    if (GetTypeName(GetState().Shape) == TypeName<float>) return SetValue(ToFloat(value));
    SetNumber(GetState(), value);
}

void EffectParameter::SetValue(float value) { SetNumber(GetState(), value); }
void EffectParameter::SetValue(const Vector2& value) { SetOne(GetState(), value); }
void EffectParameter::SetValue(const Vector3& value) { SetOne(GetState(), value); }
void EffectParameter::SetValue(const Vector4& value) { SetOne(GetState(), value); }
void EffectParameter::SetValue(const Quaternion& value) { SetValue(ToVector(value)); }
void EffectParameter::SetValue(const Matrix& value) { SetOne(GetState(), value); }
void EffectParameter::SetValueTranspose(const Matrix& value) { SetValue(Transposed(value)); }

void EffectParameter::SetValue(const Texture& value) {
    ParameterState& parameter = GetState();
    if (parameter.Shape.Type < Type::Texture || parameter.Shape.IsArray) ThrowWrongType(parameter, "Texture");
    if (value) CheckSingle(parameter, GetTypeName(value));
    parameter.Owner.CheckOwns(value);
    parameter.Set(0, value);
}

void EffectParameter::SetValue(std::string_view value) {
    CheckSingle(GetState(), "string");
    GetState().Set(0, std::string(value));
}

void EffectParameter::SetValue(std::span<const bool> values) { SetNumbers(GetState(), values); }

void EffectParameter::SetValue(std::span<const int> values) {
    if (GetTypeName(GetState().Shape) == TypeName<float>) return SetMany(GetState(), values, ToFloat);
    SetNumbers(GetState(), values);
}

void EffectParameter::SetValue(std::span<const float> values) { SetNumbers(GetState(), values); }
void EffectParameter::SetValue(std::span<const Vector2> values) { SetMany(GetState(), values); }
void EffectParameter::SetValue(std::span<const Vector3> values) { SetMany(GetState(), values); }
void EffectParameter::SetValue(std::span<const Vector4> values) { SetMany(GetState(), values); }
void EffectParameter::SetValue(std::span<const Quaternion> values) { SetMany(GetState(), values, ToVector); }
void EffectParameter::SetValue(std::span<const Matrix> values) { SetMany(GetState(), values); }
void EffectParameter::SetValueTranspose(std::span<const Matrix> values) { SetMany(GetState(), values, Transposed); }

bool EffectParameter::GetValueBoolean() const { return GetNumber<bool>(GetState()); }
int EffectParameter::GetValueInt32() const { return GetNumber<int>(GetState()); }
float EffectParameter::GetValueSingle() const { return GetNumber<float>(GetState()); }
Vector2 EffectParameter::GetValueVector2() const { return GetOne<Vector2>(GetState()); }
Vector3 EffectParameter::GetValueVector3() const { return GetOne<Vector3>(GetState()); }
Vector4 EffectParameter::GetValueVector4() const { return GetOne<Vector4>(GetState()); }
Quaternion EffectParameter::GetValueQuaternion() const { return ToQuaternion(GetValueVector4()); }
Matrix EffectParameter::GetValueMatrix() const { return GetOne<Matrix>(GetState()); }
Matrix EffectParameter::GetValueMatrixTranspose() const { return Transposed(GetValueMatrix()); }
std::string EffectParameter::GetValueString() const { return GetOne<std::string>(GetState(), "string"); }
Texture2D EffectParameter::GetValueTexture2D() const { return Texture2D(GetTexture(GetState(), "Texture2D")); }
Texture3D EffectParameter::GetValueTexture3D() const { return Texture3D(GetTexture(GetState(), "Texture3D")); }
TextureCube EffectParameter::GetValueTextureCube() const { return TextureCube(GetTexture(GetState(), "TextureCube")); }

std::vector<bool> EffectParameter::GetValueBooleanArray(int count) const { return GetNumbers<bool>(GetState(), count); }
std::vector<int> EffectParameter::GetValueInt32Array(int count) const { return GetNumbers<int>(GetState(), count); }

std::vector<float> EffectParameter::GetValueSingleArray(int count) const {
    return GetNumbers<float>(GetState(), count);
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
        if (detail::HasSemantic(detail::Access::Get(parameter), semantic)) return parameter;
    }
    return {};
}

}  // namespace maquette
