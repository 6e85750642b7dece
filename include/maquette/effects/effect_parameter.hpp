#pragma once

#include <concepts>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "maquette/core/collection.hpp"
#include "maquette/core/handle.hpp"
#include "maquette/effects/effect_annotation.hpp"
#include "maquette/graphics/textures.hpp"
#include "maquette/math/matrix.hpp"
#include "maquette/math/quaternion.hpp"
#include "maquette/math/vector2.hpp"
#include "maquette/math/vector3.hpp"
#include "maquette/math/vector4.hpp"

namespace maquette {

namespace detail {
class ParameterState;
}

class EffectParameterCollection;

/// One named value of an effect, which it keeps alive. A change shows from the next EffectPass::Apply.
///
/// Setting or getting it as another type than its own throws InvalidOperationException, which names it. There are three
/// conversions: an int may be given for a float, a Quaternion is a Vector4, and floats may spell out vectors and
/// matrices. A value that the effect's property refuses is refused here too. A call that throws changes nothing.
///
/// A parameter of an .fx file converts as XNA's did. Bools, ints and floats stand for each other, also as components.
/// A smaller matrix is the top left of a Matrix. An array may be given fewer elements than it has, and keeps the rest.
class EffectParameter : public Handle<detail::ParameterState> {
public:
    EffectParameter() = default;

    std::string GetName() const;
    /// Empty if it has none.
    std::string GetSemantic() const;
    EffectParameterClass GetParameterClass() const;
    EffectParameterType GetParameterType() const;
    /// A scalar or a vector has one row. A texture has no rows or columns.
    int GetRowCount() const;
    int GetColumnCount() const;
    /// Empty unless it is an array.
    EffectParameterCollection GetElements() const;
    /// Empty unless it is a struct. In an array of structs, each element has them.
    EffectParameterCollection GetStructureMembers() const;
    EffectAnnotationCollection GetAnnotations() const;

    /// A template, so that a pointer is not taken for a bool.
    template <std::same_as<bool> Bool>
    void SetValue(Bool value) {
        SetBoolean(value);
    }
    void SetValue(int value);
    void SetValue(float value);
    void SetValue(const Vector2& value);
    void SetValue(const Vector3& value);
    void SetValue(const Vector4& value);
    void SetValue(const Quaternion& value);
    void SetValue(const Matrix& value);
    void SetValueTranspose(const Matrix& value);
    /// It may be null. Throws ArgumentException for a texture of another device.
    void SetValue(const Texture& value);
    void SetValue(std::string_view value);

    // These set an array. A parameter that is no array counts as one element.

    void SetValue(std::span<const bool> values);
    void SetValue(std::span<const int> values);
    /// The components of whole elements, row by row.
    void SetValue(std::span<const float> values);
    void SetValue(std::span<const Vector2> values);
    void SetValue(std::span<const Vector3> values);
    void SetValue(std::span<const Vector4> values);
    void SetValue(std::span<const Quaternion> values);
    void SetValue(std::span<const Matrix> values);
    void SetValueTranspose(std::span<const Matrix> values);

    bool GetValueBoolean() const;
    int GetValueInt32() const;
    float GetValueSingle() const;
    Vector2 GetValueVector2() const;
    Vector3 GetValueVector3() const;
    Vector4 GetValueVector4() const;
    Quaternion GetValueQuaternion() const;
    Matrix GetValueMatrix() const;
    Matrix GetValueMatrixTranspose() const;
    std::string GetValueString() const;
    Texture2D GetValueTexture2D() const;
    Texture3D GetValueTexture3D() const;
    TextureCube GetValueTextureCube() const;

    // These give the first `count` values. They throw ArgumentOutOfRangeException unless there are that many, and it is
    // at least 1.

    std::vector<bool> GetValueBooleanArray(int count) const;
    std::vector<int> GetValueInt32Array(int count) const;
    /// Components, row by row.
    std::vector<float> GetValueSingleArray(int count) const;
    std::vector<Vector2> GetValueVector2Array(int count) const;
    std::vector<Vector3> GetValueVector3Array(int count) const;
    std::vector<Vector4> GetValueVector4Array(int count) const;
    std::vector<Quaternion> GetValueQuaternionArray(int count) const;
    std::vector<Matrix> GetValueMatrixArray(int count) const;
    std::vector<Matrix> GetValueMatrixTransposeArray(int count) const;

private:
    void SetBoolean(bool value);
};

class EffectParameterCollection : public Collection<EffectParameter> {
public:
    explicit EffectParameterCollection(const Collection<EffectParameter>& parameters)
        : Collection<EffectParameter>(parameters) {}

    /// The first with this semantic in any case, or a null handle. Throws ArgumentNullException if it is empty.
    EffectParameter GetParameterBySemantic(std::string_view semantic) const;
};

}  // namespace maquette
