#pragma once

#include <string>

#include "maquette/core/collection.hpp"
#include "maquette/core/handle.hpp"
#include "maquette/math/matrix.hpp"
#include "maquette/math/vector2.hpp"
#include "maquette/math/vector3.hpp"
#include "maquette/math/vector4.hpp"

namespace maquette {

struct Tag;
class TagValue;

enum class EffectParameterClass { Scalar, Vector, Matrix, Object, Struct };

enum class EffectParameterType {
    Void,
    Bool,
    Int32,
    Single,
    String,
    Texture,
    Texture1D,
    Texture2D,
    Texture3D,
    TextureCube
};

/// A constant that an .fx file attaches to a parameter, a technique or a pass, such as `< string UIName = "Gain"; >`.
///
/// A bool, an int and a float may each be read as the others. Reading any other type than its own throws
/// InvalidOperationException, which names it. It keeps its value when the effect is reloaded.
class EffectAnnotation : public Handle<const Tag> {
public:
    EffectAnnotation() = default;

    std::string GetName() const;
    EffectParameterClass GetParameterClass() const;
    /// Single for every vector and matrix.
    EffectParameterType GetParameterType() const;
    /// A scalar or a vector has one row, a matrix four, and a string no rows or columns.
    int GetRowCount() const;
    int GetColumnCount() const;

    /// Whatever its type.
    TagValue GetValue() const;
    bool GetValueBoolean() const;
    int GetValueInt32() const;
    float GetValueSingle() const;
    Vector2 GetValueVector2() const;
    Vector3 GetValueVector3() const;
    Vector4 GetValueVector4() const;
    Matrix GetValueMatrix() const;
    std::string GetValueString() const;
};

using EffectAnnotationCollection = Collection<EffectAnnotation>;

}  // namespace maquette
