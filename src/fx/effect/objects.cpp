#include <fmt/core.h>

#include <algorithm>

#include "formats/text.hpp"
#include "fx/effect/effect_layer.hpp"

namespace maquette::fx {

bool IsNull(const Expression& value) {
    if (value.Kind == ExpressionKind::Literal) return value.Type.Base == BaseType::Int && value.Number == 0;
    return value.Kind == ExpressionKind::Name && formats::ToLower(value.Text) == "null";
}

const Expression* FindShader(const PassSyntax& pass, std::string_view stage) {
    const Expression* shader = nullptr;
    for (const StateSyntax& state : pass.States) {
        if (formats::ToLower(state.Name) == stage) shader = IsNull(state.Value) ? nullptr : &state.Value;
    }
    return shader;
}

ObjectReference FindObject(const Expression& reference, BaseType base, const GlobalValues& globals) {
    ObjectReference found;
    const Expression* name = &reference;
    for (; name->Kind == ExpressionKind::Index; name = name->Operands.data())
        found.Indices.push_back(&name->Operands[1]);
    std::ranges::reverse(found.Indices);
    const std::string wanted = ToString(Type{base}, globals.Tree);
    if (name->Kind != ExpressionKind::Name)
        globals.Sources.Fail("fx-type", name->At, fmt::format("a {} is needed here", wanted));
    found.Object = globals.FindVariable(*name);
    if (found.Object == nullptr) {
        globals.Sources.Fail("fx-undeclared", name->At, fmt::format("the {} '{}' is not declared", wanted, name->Text));
    }
    if (found.Object->Type.Base != base || found.Object->Type.Sizes.size() != found.Indices.size()) {
        globals.Sources.Fail("fx-type", name->At,
                             fmt::format("one {} is needed here, and '{}' is declared as {}", wanted, name->Text,
                                         ToString(found.Object->Type, globals.Tree)));
    }
    found.Global = static_cast<std::size_t>(globals.Find(name->Text));
    return found;
}

std::size_t GetElement(const ObjectReference& reference, GlobalValues& globals) {
    std::size_t element = 0;
    for (std::size_t level = 0; level < reference.Indices.size(); ++level) {
        const Expression& index = *reference.Indices[level];
        if (globals.ReadsParameters(index)) {
            globals.Sources.Fail("fx-not-constant", index.At,
                                 fmt::format("this index of '{}' cannot read a parameter", reference.Object->Name));
        }
        const std::uint32_t size = reference.Object->Type.Sizes[level];
        const std::uint32_t position = globals.GetEvaluator().EvaluateCount(index, "an index");
        if (position >= size) {
            globals.Sources.Fail(
                "fx-type", index.At,
                fmt::format("the index {} is outside {}", position, ToString(reference.Object->Type, globals.Tree)));
        }
        element = element * size + position;
    }
    return element;
}

std::vector<const Expression*> GetElementValues(const Variable& variable, const GlobalValues& globals) {
    std::vector<const Expression*> values;
    if (variable.Initializer) values = FlattenList(*variable.Initializer);
    globals.Budget.Spend(sizeof(Expression) + values.size() * Budget::PerToken, variable.At);
    if (values.size() != CountElements(variable.Type)) {
        globals.Sources.Fail("fx-type", variable.At,
                             fmt::format("'{}' needs {} values, and is given {}", variable.Name,
                                         CountElements(variable.Type), values.size()));
    }
    return values;
}

std::vector<std::string> GetStrings(const Variable& variable, const GlobalValues& globals) {
    std::vector<std::string> strings;
    for (const Expression* value : GetElementValues(variable, globals)) {
        const Variable* named = globals.FindVariable(*value);
        const Expression& text = named != nullptr && named->Initializer ? *named->Initializer : *value;
        if (text.Kind != ExpressionKind::String) {
            globals.Sources.Fail("fx-type", value->At, fmt::format("'{}' needs a string in quotes", variable.Name));
        }
        constexpr std::uint64_t perCharacter = 32;  // It may be read as a list of states.
        globals.Budget.Spend(text.Text.size() * perCharacter, value->At);
        strings.push_back(text.Text);
    }
    return strings;
}

}  // namespace maquette::fx
