#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <unordered_set>
#include <utility>

#include "formats/text.hpp"
#include "fx/syntax/parser.hpp"

namespace maquette::fx {
namespace {

constexpr std::size_t MaxDimensions = 16;

constexpr auto ScalarNames = std::to_array<std::pair<std::string_view, BaseType>>({
    {"float", BaseType::Float},
    {"half", BaseType::Float},
    {"double", BaseType::Float},
    {"min16float", BaseType::Float},
    {"min10float", BaseType::Float},
    {"int", BaseType::Int},
    {"min16int", BaseType::Int},
    {"min12int", BaseType::Int},
    {"uint", BaseType::Uint},
    {"dword", BaseType::Uint},
    {"min16uint", BaseType::Uint},
    {"bool", BaseType::Bool},
});

constexpr auto ObjectNames = std::to_array<std::pair<std::string_view, BaseType>>({
    {"void", BaseType::Void},
    {"string", BaseType::String},
    {"samplerstate", BaseType::Sampler},
    {"samplercomparisonstate", BaseType::Sampler},
    {"vertexshader", BaseType::VertexShader},
    {"pixelshader", BaseType::PixelShader},
    {"blendstate", BaseType::State},
    {"depthstencilstate", BaseType::State},
    {"rasterizerstate", BaseType::State},
});

constexpr auto ModifierNames = std::to_array<std::string_view>(
    {"static", "const",   "uniform",   "extern",       "shared",          "groupshared",   "volatile",
     "inline", "precise", "row_major", "column_major", "nointerpolation", "noperspective", "centroid",
     "linear", "sample",  "in",        "out",          "inout",           "snorm",         "unorm"});

constexpr auto UnsupportedNames = std::to_array<std::string_view>({"Texture1DArray",
                                                                   "Texture2DArray",
                                                                   "TextureCubeArray",
                                                                   "Texture2DMS",
                                                                   "Texture2DMSArray",
                                                                   "Buffer",
                                                                   "StructuredBuffer",
                                                                   "ByteAddressBuffer",
                                                                   "AppendStructuredBuffer",
                                                                   "ConsumeStructuredBuffer",
                                                                   "RWBuffer",
                                                                   "RWStructuredBuffer",
                                                                   "RWByteAddressBuffer",
                                                                   "RWTexture1D",
                                                                   "RWTexture2D",
                                                                   "RWTexture3D",
                                                                   "GeometryShader",
                                                                   "HullShader",
                                                                   "DomainShader",
                                                                   "ComputeShader",
                                                                   "PointStream",
                                                                   "LineStream",
                                                                   "TriangleStream",
                                                                   "InputPatch",
                                                                   "OutputPatch",
                                                                   "namespace",
                                                                   "class",
                                                                   "interface",
                                                                   "fxgroup"});

std::optional<Type> FindNumericType(std::string_view name) {
    const auto isSize = [](char c) { return c >= '1' && c <= '4'; };
    for (const auto& [prefix, base] : ScalarNames) {
        if (!name.starts_with(prefix)) continue;
        const std::string_view size = name.substr(prefix.size());
        if (size.empty()) return Type{base};
        if (size.size() == 1 && isSize(size[0])) return Type{base, TypeForm::Vector, 1, size[0] - '0'};
        if (size.size() == 3 && isSize(size[0]) && size[1] == 'x' && isSize(size[2])) {
            return Type{base, TypeForm::Matrix, size[0] - '0', size[2] - '0'};
        }
    }
    return std::nullopt;
}

/// The types whose names Direct3D 9 takes in any case.
std::optional<Type> FindEffectType(std::string_view lower) {
    if (lower == "vector") return Type{BaseType::Float, TypeForm::Vector, 1, 4};
    if (lower == "matrix") return Type{BaseType::Float, TypeForm::Matrix, 4, 4};
    if (lower == "float" || lower == "dword") return FindNumericType(lower);
    for (const auto& [name, base] : ObjectNames) {
        if (name == lower) return Type{.Base = base, .Comparison = lower == "samplercomparisonstate"};
    }
    const bool isTexture = lower.starts_with("texture");
    if (!isTexture && !lower.starts_with("sampler")) return std::nullopt;
    constexpr std::array<std::string_view, 5> suffixes = {"", "1d", "2d", "3d", "cube"};
    const auto* suffix = std::ranges::find(suffixes, lower.substr(std::string_view("texture").size()));
    if (suffix == suffixes.end()) return std::nullopt;
    return Type{.Base = isTexture ? BaseType::Texture : BaseType::Sampler,
                .Columns = isTexture ? 4 : 1,
                .Dimension = static_cast<Dimension>(suffix - suffixes.begin())};
}

}  // namespace

std::optional<Type> Parser::FindType(const std::string& name) const {
    budget_.Spend(scopes_.size() * Budget::PerStep, in_.Peek().At);
    for (std::size_t level = scopes_.size(); level-- > 0;) {
        const Scope& scope = scopes_[level];
        if (const auto found = scope.Types.find(name); found != scope.Types.end()) return found->second;
    }
    if (std::optional<Type> type = FindNumericType(name)) return type;
    return FindEffectType(formats::ToLower(name));
}

bool Parser::IsType(std::size_t ahead) const {
    return in_.IsName(ahead) &&
           (in_.Is("unsigned", ahead) || in_.Is("struct", ahead) || FindType(in_.Peek(ahead).Text));
}

bool Parser::IsModifier(std::size_t ahead) const {
    return in_.IsName(ahead) && in_.IsName(ahead + 1) &&
           std::ranges::find(ModifierNames, in_.Peek(ahead).Text) != ModifierNames.end();
}

Modifiers Parser::ParseModifiers() {
    Modifiers modifiers;
    modifiers.RowMajor = in_.PacksRows();
    while (IsModifier()) {
        const std::string& word = in_.Take().Text;
        if (word == "static") modifiers.Static = true;
        if (word == "const") modifiers.Const = true;
        if (word == "uniform") modifiers.Uniform = true;
        if (word == "in" || word == "inout") modifiers.In = true;
        if (word == "out" || word == "inout") modifiers.Out = true;
        if (word.ends_with("_major")) modifiers.RowMajor = word == "row_major";
        if (word == "centroid") modifiers.Centroid = true;
        if (word == "nointerpolation") modifiers.Interpolation = Interpolation::Flat;
        if (word == "noperspective") modifiers.Interpolation = Interpolation::NoPerspective;
    }
    return modifiers;
}

Type Parser::ParseType() {
    if (in_.Is("struct")) return ParseStruct();
    const bool isUnsigned = in_.Accept("unsigned");
    if (isUnsigned && !IsType()) return Type{BaseType::Uint};
    const Location at = in_.Peek().At;
    const std::string name = in_.ExpectName("a type");
    std::optional<Type> type = FindType(name);
    if (!type) {
        if (std::ranges::find(UnsupportedNames, name) != UnsupportedNames.end()) {
            sources_.Fail("fx-unsupported", at, fmt::format("'{}' is not supported", name));
        }
        sources_.Fail("fx-syntax", at, fmt::format("unknown type name '{}'", name));
    }
    if (in_.Is("<")) ParseTypeArguments(*type);
    if (isUnsigned && type->Base == BaseType::Int) type->Base = BaseType::Uint;
    return *type;
}

void Parser::ParseTypeArguments(Type& type) {
    const Level level(*this);
    const Location at = in_.Take().At;
    ParseModifiers();
    const Type argument = ParseType();
    const bool isTexture = type.Base == BaseType::Texture;
    if (!argument.IsNumeric() || !argument.Sizes.empty() || argument.Form == TypeForm::Matrix ||
        (!isTexture && (type.Form == TypeForm::Scalar || argument.Form != TypeForm::Scalar))) {
        sources_.Fail("fx-syntax", at,
                      fmt::format("{} cannot be made of {}", ToString(type, tree_), ToString(argument, tree_)));
    }
    const auto parseSize = [this] {
        in_.Expect(",");
        return static_cast<int>(EvaluateSize(ParseInAngles(), 4, "the size of a vector or a matrix"));
    };
    if (!isTexture) type.Base = argument.Base;
    if (type.Form == TypeForm::Matrix) type.Rows = parseSize();
    type.Columns = isTexture ? argument.Columns : parseSize();
    in_.Expect(">");
}

Type Parser::ParseStruct() {
    const Level level(*this);
    Struct made;
    made.At = in_.Take().At;
    if (IsType() && !in_.Is("{", 1) && !in_.Is(":", 1)) return ParseType();
    if (in_.IsName()) made.Name = in_.ExpectName("a struct's name");
    if (scopes_.back().Types.contains(made.Name)) {
        sources_.Fail("fx-redefined", made.At, fmt::format("the type '{}' is already defined", made.Name));
    }
    if (in_.Accept(":")) {
        const Type base = ParseType();
        if (base.Base != BaseType::Struct) sources_.Fail("fx-syntax", made.At, "a struct can only extend a struct");
        made.Members = tree_.Structs[static_cast<std::size_t>(base.Struct)].Members;
        for (const Variable& member : made.Members) {
            budget_.Spend(DeclarationCost + member.Name.size() + member.Semantic.size(), made.At);
        }
    }
    const Location opened = in_.Peek().At;
    in_.Expect("{");
    std::vector<MemberFunction> functions;
    while (in_.ContinuesBlock(opened)) {
        if (in_.Accept(";")) continue;
        const Variable specifiers = ParseSpecifiers();
        if (SkipMemberFunction(specifiers, functions)) continue;
        for (Variable& member : ParseDeclarators(specifiers, Place::Member)) {
            made.Members.push_back(std::move(member));
        }
    }
    if (in_.IsName() && in_.IsName(1) && !in_.Is("const")) in_.Expect(";");

    std::unordered_set<std::string_view> names;
    for (const Variable& member : made.Members) {
        if (!names.insert(member.Name).second) {
            sources_.Fail("fx-redefined", member.At, fmt::format("the member '{}' is already declared", member.Name));
        }
        made.Components += CountComponents(member.Type, tree_);
        if (member.Type.Base != BaseType::Struct) continue;
        made.Height = std::max(made.Height, tree_.Structs[static_cast<std::size_t>(member.Type.Struct)].Height + 1);
    }
    made.Components = std::max<std::uint64_t>(made.Components, 1);
    CheckNesting(made.Height, opened);

    Type type{.Base = BaseType::Struct, .Struct = static_cast<int>(tree_.Structs.size())};
    if (!made.Name.empty()) scopes_.back().Types.emplace(made.Name, type);
    tree_.Structs.push_back(std::move(made));
    CheckSize(type, opened);
    ParseMemberFunctions(type, functions);
    return type;
}

void Parser::ParseArraySizes(Type& type) {
    for (std::ptrdiff_t given = 0; in_.Is("["); ++given) {
        const Location at = in_.Take().At;
        if (CountElements(type) == 0 && given == 0)
            sources_.Fail("fx-syntax", at, "only an array's first size can be left out");
        const std::uint32_t size =
            given == 0 && in_.Is("]") ? 0 : EvaluateSize(ParseAssignment(), MaxComponents, "an array's size");
        in_.Expect("]");
        type.Sizes.insert(type.Sizes.begin() + given, size);
        if (type.Sizes.size() > MaxDimensions) {
            sources_.Fail("limit-exceeded", at, fmt::format("an array has more than {} dimensions", MaxDimensions));
        }
        CheckSize(type, at);
    }
}

void Parser::CheckSize(const Type& type, const Location& at) const {
    Type least = type;
    std::ranges::replace(least.Sizes, 0U, 1U);
    if (CountComponents(least, tree_) <= MaxComponents) return;
    sources_.Fail("limit-exceeded", at,
                  fmt::format("{} holds more than {} numbers", ToString(type, tree_), MaxComponents));
}

std::uint32_t Parser::EvaluateSize(const Expression& size, std::uint64_t most, std::string_view what) {
    const std::uint32_t count = evaluator_.EvaluateCount(size, what);
    if (count >= 1 && count <= most) return count;
    sources_.Fail(count > MaxComponents ? "limit-exceeded" : "fx-type", size.At,
                  fmt::format("{} must be from 1 to {}, not {}", what, most, count));
}

}  // namespace maquette::fx
