#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include "fx/effect/constant_block.hpp"
#include "fx/effect/effect_layer.hpp"

namespace maquette::fx {
namespace {

/// Each element of an annotation, a texture or a string is an object in several lists.
constexpr std::uint64_t ElementCost = 512;

TagValue MakeAnnotationValue(const Type& type, std::span<const double> numbers) {
    if (numbers.size() == 1) {
        if (type.Base == BaseType::Bool) return numbers[0] != 0;
        return type.Base == BaseType::Float ? TagValue(numbers[0]) : TagValue(static_cast<std::int64_t>(numbers[0]));
    }
    std::array<float, 16> cells{};
    const auto columns = static_cast<std::size_t>(type.Columns);
    for (std::size_t at = 0; at < numbers.size(); ++at)
        cells[at / columns * 4 + at % columns] = static_cast<float>(numbers[at]);
    if (type.Form == TypeForm::Matrix) return std::bit_cast<Matrix>(cells);
    if (columns == 2) return Vector2(cells[0], cells[1]);
    if (columns == 3) return Vector3(cells[0], cells[1], cells[2]);
    return Vector4(cells[0], cells[1], cells[2], cells[3]);
}

Annotation MakeAnnotation(const Variable& variable, GlobalValues& globals) {
    const Type& type = variable.Type;
    if (!variable.Initializer || (!type.IsNumeric() && type.Base != BaseType::String)) {
        globals.Sources.Fail("fx-type", variable.At,
                             fmt::format("the annotation '{}' needs a string or numbers as its value", variable.Name));
    }
    globals.Budget.Spend(CountElements(type) * ElementCost, variable.At);
    std::vector<TagValue> items;
    if (type.IsNumeric()) {
        const Constant value = globals.GetEvaluator().Initialize(variable);
        const std::size_t each = value.Numbers.size() / CountElements(type);
        for (std::size_t first = 0; first < value.Numbers.size(); first += each) {
            items.push_back(MakeAnnotationValue(type, std::span(value.Numbers).subspan(first, each)));
        }
    } else {
        for (std::string& text : GetStrings(variable, globals)) items.emplace_back(std::move(text));
    }
    return {variable.Name, type.Sizes.empty() ? items[0] : TagValue::FromList(std::move(items)), variable.At};
}

Parameter MakeObjectParameter(const Variable& variable, EffectParameterType type, GlobalValues& globals) {
    globals.Budget.Spend(CountElements(variable.Type) * ElementCost, variable.At);
    Parameter parameter;
    parameter.Name = variable.Name;
    parameter.Semantic = variable.Semantic;
    parameter.Class = EffectParameterClass::Object;
    parameter.Type = type;
    if (!variable.Type.Sizes.empty()) parameter.ElementCount = static_cast<std::uint32_t>(CountElements(variable.Type));
    parameter.Annotations = MakeAnnotations(variable.Annotations, globals);
    parameter.At = variable.At;
    return parameter;
}

GlobalRole GetRole(const Variable& variable) {
    const Type& type = variable.Type;
    if (type.IsNumeric() || type.Base == BaseType::Struct)
        return variable.Modifiers.Static ? GlobalRole::Static : GlobalRole::Uniform;
    if (type.Base != BaseType::Texture && type.Base != BaseType::Sampler) return GlobalRole::Other;
    const bool isAlias = variable.Modifiers.Static && variable.Initializer &&
                         FlattenList(*variable.Initializer).size() == 1 &&
                         FlattenList(*variable.Initializer)[0]->Kind != ExpressionKind::StateBlock;
    if (isAlias) return GlobalRole::Static;
    return type.Base == BaseType::Texture ? GlobalRole::Texture : GlobalRole::Sampler;
}

/// Gives its index, or -1 if no pass needs it.
int AddDefaultTransform(Tree& tree) {
    for (const TechniqueSyntax& technique : tree.Techniques) {
        for (const PassSyntax& pass : technique.Passes) {
            if (FindShader(pass, "vertexshader") != nullptr || FindShader(pass, "pixelshader") == nullptr) continue;
            Variable transform;
            transform.Name = "maquette_DefaultTransform";
            while (std::ranges::find(tree.Globals, transform.Name, &Variable::Name) != tree.Globals.end())
                transform.Name += '1';
            transform.Type = {BaseType::Float, TypeForm::Matrix, 4, 4};
            transform.Semantic = "WorldViewProjection";
            transform.At = pass.At;
            // With no model to fill it, positions pass through.
            transform.Initializer.emplace().Kind = ExpressionKind::List;
            for (int cell = 0; cell < 16; ++cell) {
                Expression& number = transform.Initializer->Operands.emplace_back();
                number.Type.Base = BaseType::Float;
                number.Number = cell % 5 == 0 ? 1 : 0;
            }
            tree.Globals.push_back(std::move(transform));
            return static_cast<int>(tree.Globals.size()) - 1;
        }
    }
    return -1;
}

Parameter DeclareUniformParameter(const Variable& variable, GlobalValues& globals, std::vector<std::byte>& constants) {
    // Only an initialiser that is no constant leaves the size open, so this says what is wrong with it.
    if (CountElements(variable.Type) == 0) globals.GetEvaluator().Initialize(variable);
    auto end = static_cast<std::uint32_t>(constants.size());
    Parameter parameter = PlaceVariable(variable, end, globals.Tree, globals.Sources, globals.Budget);
    constants.resize(end);
    WriteNumbers(constants, parameter, variable.Type, globals.Tree, globals.DeclareUniform(parameter).Numbers);
    parameter.Annotations = MakeAnnotations(variable.Annotations, globals);
    return parameter;
}

}  // namespace

std::vector<Annotation> MakeAnnotations(std::span<const Variable> annotations, GlobalValues& globals) {
    std::vector<Annotation> made;
    made.reserve(annotations.size());
    for (const Variable& annotation : annotations) made.push_back(MakeAnnotation(annotation, globals));
    return made;
}

Parameter MakeTextureParameter(const Variable& variable, GlobalValues& globals) {
    constexpr std::array types = {EffectParameterType::Texture, EffectParameterType::Texture1D,
                                  EffectParameterType::Texture2D, EffectParameterType::Texture3D,
                                  EffectParameterType::TextureCube};
    return MakeObjectParameter(variable, types[static_cast<std::size_t>(variable.Type.Dimension)], globals);
}

EffectLayout LayOutGlobals(GlobalValues& globals, Report& report) {
    AddUndeclaredTextures(globals.Tree, globals.Sources, report);
    EffectLayout layout;
    layout.DefaultTransform = AddDefaultTransform(globals.Tree);
    for (const Variable& variable : globals.Tree.Globals) {
        GlobalLayout& global = layout.Globals.emplace_back();
        global.Role = GetRole(variable);
        if (global.Role == GlobalRole::Uniform || global.Role == GlobalRole::Texture)
            global.Parameter = static_cast<int>(layout.Parameters.size());
        if (global.Role == GlobalRole::Uniform) {
            layout.Parameters.push_back(DeclareUniformParameter(variable, globals, layout.Constants));
            continue;
        }
        if (global.Role == GlobalRole::Texture) layout.Parameters.push_back(MakeTextureParameter(variable, globals));
        if (variable.Type.Base == BaseType::String && !variable.Modifiers.Static) {
            layout.Parameters.push_back(MakeObjectParameter(variable, EffectParameterType::String, globals));
            if (variable.Initializer) layout.Parameters.back().Texts = GetStrings(variable, globals);
        }
        globals.DeclareOther();
    }
    if (layout.DefaultTransform >= 0) layout.Parameters.back().Hidden = true;
    layout.Constants.resize(std::max<std::size_t>((layout.Constants.size() + 15) / 16, 1) * 16);
    DeclareSamplers(globals, layout);
    return layout;
}

}  // namespace maquette::fx
