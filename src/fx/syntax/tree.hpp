#pragma once

// The syntax tree of an effect. Typedefs and array sizes are resolved; names in expressions are not. No statement and
// no expression is deeper than Limits::MaxNesting, so a walk may recurse.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "fx/tokens.hpp"

namespace maquette::fx {

/// `half`, `double` and `min16float` are Float, and so on. A State is a BlendState, DepthStencilState or
/// RasterizerState object.
enum class BaseType : std::uint8_t {
    Void,
    Bool,
    Int,
    Uint,
    Float,
    String,
    Struct,
    Texture,
    Sampler,
    VertexShader,
    PixelShader,
    State,
};

enum class TypeForm : std::uint8_t { Scalar, Vector, Matrix };

/// What a texture's or a sampler's type name says. `texture`, `sampler` and `SamplerState` say Any.
enum class Dimension : std::uint8_t { Any, Line, Flat, Volume, Cube };

struct Type {
    BaseType Base = BaseType::Void;
    TypeForm Form = TypeForm::Scalar;
    int Rows = 1;     ///< 1 unless it is a matrix.
    int Columns = 1;  ///< For a texture, the components of a texel: 4, or the n of `Texture2D<floatn>`.
    int Struct = -1;  ///< An index into Tree::Structs.
    fx::Dimension Dimension = Dimension::Any;
    bool Comparison = false;  ///< SamplerComparisonState.
    /// An array's sizes, outermost first. The first is 0 for `[]` only if the initialiser is no constant: count it.
    std::vector<std::uint32_t> Sizes{};

    bool IsNumeric() const { return Base >= BaseType::Bool && Base <= BaseType::Float; }
    bool operator==(const Type&) const = default;
};

enum class ExpressionKind : std::uint8_t {
    Literal,      ///< Number, of the scalar Type: Bool, Int, Uint or Float. It is not negative.
    String,       ///< Text. Adjacent strings are joined.
    Name,         ///< Text.
    Prefix,       ///< Text is one of + - ! ~ ++ --, applied to Operands[0].
    Postfix,      ///< Text is ++ or --.
    Binary,       ///< Operands[0] Text Operands[1]. The comma is one.
    Assign,       ///< Likewise, where Text is =, += and so on.
    Conditional,  ///< Operands[0] ? Operands[1] : Operands[2].
    Cast,         ///< (Type)Operands[0].
    Construct,    ///< Type(Operands...).
    Call,         ///< Text(Operands...).
    Method,       ///< Operands[0].Text(the other Operands...).
    Member,       ///< Operands[0].Text: a field or a swizzle.
    Index,        ///< Operands[0][Operands[1]].
    List,         ///< {Operands...}, in an initialiser. As in Direct3D, only the order of the components matters.
    Compile,      ///< `compile profile Text(Operands...)` or CompileShader, outside functions. Number: 3 for vs_3_0.
    StateBlock,   ///< `sampler_state {...}`: Tree::StateBlocks[Number].
};

/// Parentheses leave no node.
struct Expression {
    ExpressionKind Kind = ExpressionKind::Literal;
    std::string Text;
    double Number = 0;
    fx::Type Type;  ///< Only for a literal, a cast and a constructor.
    std::vector<Expression> Operands;
    Location At;
    std::uint32_t Height = 1;  ///< The levels of the tree that it heads.
};

enum class Interpolation : std::uint8_t { Linear, Flat, NoPerspective };

struct Modifiers {
    bool Static = false;
    bool Const = false;
    bool Uniform = false;
    bool In = false;  ///< `inout` sets both, and a plain function parameter neither.
    bool Out = false;
    bool RowMajor = false;  ///< By the keyword, else by the `#pragma pack_matrix` in force.
    bool Centroid = false;
    fx::Interpolation Interpolation = Interpolation::Linear;
};

/// A global, a local, a member, a function's parameter or an annotation. `float a, b;` makes two.
struct Variable {
    std::string Name;
    fx::Type Type;
    fx::Modifiers Modifiers;
    std::string Semantic;  ///< As written.
    int Register = -1;     ///< The n of a sampler's register(sn) or a texture's register(tn). Others are dropped.
    std::vector<Variable> Annotations;
    std::optional<Expression> Initializer;
    Location At;
};

enum class StatementKind : std::uint8_t {
    Empty,        ///< Also what a local typedef or struct leaves.
    Block,        ///< {Body...}
    Declaration,  ///< Variables.
    Expression,   ///< Value;
    If,           ///< if (Value) Body[0], and with two, else Body[1].
    For,          ///< for (Body[0] Value; Step) Body[1]. Body[0] is Empty, a Declaration or an Expression.
    While,        ///< while (Value) Body[0].
    Do,           ///< do Body[0] while (Value).
    Switch,       ///< switch (Value) {Body...}, where the labels are statements of Body.
    Case,         ///< `case Value:`, or with no Value `default:`.
    Break,
    Continue,
    Discard,
    Return,  ///< Value is optional.
};

/// Attributes such as [unroll] are only hints, and are dropped.
struct Statement {
    StatementKind Kind = StatementKind::Empty;
    std::optional<Expression> Value;
    std::optional<Expression> Step;
    std::vector<Variable> Variables;
    std::vector<Statement> Body;
    Location At;
};

struct Struct {
    std::string Name;  ///< It may be empty, and local structs may share one.
    std::vector<Variable> Members;
    Location At;
    std::uint64_t Components = 0;  ///< See CountComponents.
    std::uint32_t Height = 1;      ///< The levels of structs that it heads: at most Limits::MaxNesting.
};

struct Function {
    std::string Name;
    Type Result;
    std::string Semantic;
    std::vector<Variable> Parameters;  ///< An Initializer is a default argument. A prototype's may have no Name.
    std::optional<Statement> Body;     ///< A Block. A prototype has none.
    Location At;
};

/// `Name[Index] = Value;` in a pass or a state block. `<Value>` is read as `(Value)`, and `SetPixelShader(Value)` as
/// `PixelShader = Value`.
struct StateSyntax {
    std::string Name;
    std::optional<Expression> Index;
    Expression Value;
    Location At;
    bool Bracketed =
        false;  ///< The value starts with < or (, so a name in it is the effect's, not a word such as Wrap.
};

struct PassSyntax {
    std::string Name;
    std::vector<Variable> Annotations;
    std::vector<StateSyntax> States;
    Location At;
};

struct TechniqueSyntax {
    std::string Name;
    std::vector<Variable> Annotations;
    std::vector<PassSyntax> Passes;
    Location At;
};

/// Each list is in the order of the source.
struct Tree {
    std::vector<fx::Struct> Structs;  ///< Local ones too. Each comes after those that it contains.
    std::vector<Variable> Globals;    ///< With the members of cbuffers. Their names differ.
    std::vector<Function> Functions;
    std::vector<std::vector<StateSyntax>> StateBlocks;
    std::vector<TechniqueSyntax> Techniques;
    bool CallsMethods = false;  ///< Some expression is a Method, as in Shader Model 4.
};

/// The most that CountComponents gives for any type in a tree.
inline constexpr std::uint64_t MaxComponents = 65536;

/// The numbers in a value of this type. An object counts as one, and so does an empty struct.
std::uint64_t CountComponents(const Type& type, const Tree& tree);

/// The product of an array's sizes, or 1.
std::uint64_t CountElements(const Type& type);

/// As HLSL spells it, such as "float4x3" or "Light[4]".
std::string ToString(const Type& type, const Tree& tree);

}  // namespace maquette::fx
