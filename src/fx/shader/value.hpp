#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "fx/compiled_effect.hpp"
#include "fx/syntax/tree.hpp"

namespace maquette::fx::shader {

/// One of the effect's textures or samplers.
struct Resource {
    int Global = -1;  ///< An index into Tree::Globals, or -1 for none.
    std::uint32_t Element = 0;

    auto operator<=>(const Resource&) const = default;
};

/// A place in the block of constants.
struct BlockPlace {
    const Parameter* Layout = nullptr;
    std::uint32_t Offset = 0;
    std::string Shift = "0";  ///< HLSL for a number of 16-byte vectors to add.
};

/// Several components of a matrix, such as `m._11_22`.
struct MatrixCells {
    Type OwnerType;
    std::string Owner;
    std::vector<int> Cells;  ///< Counted along the rows.
};

/// A checked expression.
struct Value {
    fx::Type Type;
    /// HLSL that needs no parentheses around it. For a texture or a sampler, it is an int that indexes Choices.
    std::string Text;
    bool Writable = false;
    int Uniform = -1;                 ///< The global that it is part of, if that is read from the block of constants.
    std::optional<double> Constant;   ///< Known only for some scalars.
    std::optional<BlockPlace> Place;  ///< For an array or a struct that is not yet loaded, and so has no Text.
    std::optional<MatrixCells> Cells;
    std::vector<Resource> Choices;
};

using Values = std::vector<Value>;

/// A scalar if `width` is 1.
inline Type MakeType(BaseType base, int width = 1) {
    return {.Base = base, .Form = width == 1 ? TypeForm::Scalar : TypeForm::Vector, .Columns = width};
}

inline Type MakeMatrixType(int rows, int columns) {
    return {.Base = BaseType::Float, .Form = TypeForm::Matrix, .Rows = rows, .Columns = columns};
}

inline Type WithBase(Type type, BaseType base) {
    type.Base = base;
    return type;
}

inline Type GetElementType(Type array) {
    array.Sizes.erase(array.Sizes.begin());
    return array;
}

inline bool IsResource(const Type& type) { return type.Base == BaseType::Texture || type.Base == BaseType::Sampler; }

inline bool HoldsNumbers(const Type& type) { return type.IsNumeric() || type.Base == BaseType::Struct; }

/// A scalar, a vector or a matrix.
inline bool IsPlain(const Type& type) { return type.IsNumeric() && type.Sizes.empty(); }

/// Whether it is printed as a matrix, which always holds floats. One with a single row or column is printed as a
/// vector.
inline bool IsGrid(const Type& type) { return IsPlain(type) && type.Rows > 1 && type.Columns > 1; }

/// The components of a plain type.
inline int GetWidth(const Type& type) { return type.Rows * type.Columns; }

}  // namespace maquette::fx::shader
