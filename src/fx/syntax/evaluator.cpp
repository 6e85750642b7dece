#include "fx/syntax/evaluator.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <limits>
#include <utility>

#include "fx/syntax/swizzle.hpp"
#include "maquette/core/exception.hpp"

namespace maquette::fx {
namespace {

Constant SliceConstant(const Constant& whole, Type type, std::uint64_t first, std::uint64_t count) {
    const std::span<const double> numbers = std::span(whole.Numbers).subspan(first, count);
    return {std::move(type), {numbers.begin(), numbers.end()}};
}

template <class Action>
std::optional<Constant> UnlessRefused(const Expression& expression, Budget& budget, const Action& action) {
    try {
        return action();
    } catch (const ContentLoadException& failure) {
        if (failure.GetCode() == "limit-exceeded") throw;
        constexpr std::uint64_t unwindingOneLevel = 1024;
        budget.Spend(unwindingOneLevel * (expression.Height + 1), expression.At);
        return std::nullopt;
    }
}

void AppendListItems(const Expression& expression, std::vector<const Expression*>& items) {
    if (expression.Kind != ExpressionKind::List) return items.push_back(&expression);
    for (const Expression& operand : expression.Operands) AppendListItems(operand, items);
}

}  // namespace

std::vector<const Expression*> FlattenList(const Expression& expression) {
    std::vector<const Expression*> items;
    AppendListItems(expression, items);
    return items;
}

Evaluator::Evaluator(const Tree& tree, const SourceFiles& sources, Budget& budget, Lookup lookup)
    : tree_(tree), sources_(sources), lookup_(std::move(lookup)), budget_(budget) {}

Constant Evaluator::Evaluate(const Expression& expression) {
    Constant value = EvaluateNode(expression);
    budget_.Spend(sizeof value + value.Numbers.size() * sizeof(double), expression.At);
    return value;
}

std::uint32_t Evaluator::EvaluateCount(const Expression& expression, std::string_view what) {
    const Constant value = Evaluate(expression);
    if (!value.IsPlain() || value.Numbers.size() != 1 || !(value.Numbers[0] >= 0)) {
        sources_.Fail("fx-type", expression.At, fmt::format("{} must be one number that is not negative", what));
    }
    return static_cast<std::uint32_t>(ClampIndex(value.Numbers[0], std::numeric_limits<std::uint32_t>::max()));
}

Constant Evaluator::Initialize(const Variable& variable) {
    return Convert(Evaluate(*variable.Initializer), variable.Type, variable.Initializer->At);
}

std::optional<Constant> Evaluator::TryEvaluate(const Expression& expression) {
    return UnlessRefused(expression, budget_, [&] { return Evaluate(expression); });
}

std::optional<Constant> Evaluator::TryInitialize(const Variable& variable) {
    const bool holdsNumbers = variable.Type.IsNumeric() || variable.Type.Base == BaseType::Struct;
    if (!variable.Initializer || !holdsNumbers || CountElements(variable.Type) == 0) return std::nullopt;
    return UnlessRefused(*variable.Initializer, budget_, [&] { return Initialize(variable); });
}

Constant Evaluator::EvaluateNode(const Expression& expression) {
    switch (expression.Kind) {
        case ExpressionKind::Literal: return {expression.Type, {expression.Number}};
        case ExpressionKind::Name: return EvaluateName(expression);
        case ExpressionKind::Prefix: return EvaluatePrefix(expression);
        case ExpressionKind::Binary: return EvaluateBinary(expression);
        case ExpressionKind::Conditional: return EvaluateConditional(expression);
        case ExpressionKind::Cast: return Convert(Evaluate(expression.Operands[0]), expression.Type, expression.At);
        case ExpressionKind::Construct: {
            Constant list = EvaluateList(expression);
            if (list.Numbers.size() == 1) list.Type.Base = BaseType::Float;
            return Convert(std::move(list), expression.Type, expression.At);
        }
        case ExpressionKind::List: return EvaluateList(expression);
        case ExpressionKind::Call: return EvaluateCall(expression);
        case ExpressionKind::Member: return EvaluateMember(expression);
        case ExpressionKind::Index: return EvaluateIndex(expression);
        case ExpressionKind::String: sources_.Fail("fx-type", expression.At, "a number is needed here, not a string");
        default: sources_.Fail("fx-not-constant", expression.At, "a constant is needed here");
    }
}

Constant Evaluator::EvaluateName(const Expression& name) const {
    const std::optional<Constant>* value = lookup_(name.Text);
    if (value == nullptr) sources_.Fail("fx-undeclared", name.At, fmt::format("'{}' is not declared", name.Text));
    if (!*value)
        sources_.Fail("fx-not-constant", name.At,
                      fmt::format("a constant is needed here, and '{}' is not one", name.Text));
    return **value;
}

std::vector<Constant> Evaluator::EvaluateOperands(const Expression& expression) {
    std::vector<Constant> values;
    values.reserve(expression.Operands.size());
    for (const Expression& operand : expression.Operands) values.push_back(Evaluate(operand));
    return values;
}

std::vector<Constant> Evaluator::EvaluateUnified(const Expression& expression) {
    std::vector<Constant> values = EvaluateOperands(expression);
    if (Unify(values)) return values;
    std::string types;
    for (const Constant& value : values) types += (types.empty() ? "" : " and ") + ToString(value.Type, tree_);
    sources_.Fail("fx-type", expression.At, fmt::format("'{}' cannot take {}", expression.Text, types));
}

Constant Evaluator::EvaluatePrefix(const Expression& expression) {
    if (expression.Text.size() > 1) sources_.Fail("fx-not-constant", expression.At, "a constant is needed here");
    Constant value = std::move(EvaluateUnified(expression)[0]);
    const char operation = expression.Text[0];
    value.Type.Base = operation == '!' ? BaseType::Bool : Promote(value.Type.Base, BaseType::Int);
    for (double& number : value.Numbers) {
        if (operation == '!') number = number == 0 ? 1 : 0;
        if (operation == '-') number = ConvertNumber(-number, value.Type.Base);
        if (operation == '~') number = ConvertNumber(-number - 1, value.Type.Base);
    }
    return value;
}

Constant Evaluator::EvaluateBinary(const Expression& expression) {
    const std::string& operation = expression.Text;
    if (operation == ",") return Evaluate(expression.Operands[1]);
    std::vector<Constant> values = EvaluateUnified(expression);
    Constant& result = values[0];
    const BaseType base = Promote(result.Type.Base, values[1].Type.Base);
    for (std::size_t at = 0; at < result.Numbers.size(); ++at) {
        const double right = values[1].Numbers[at];
        if (!tolerant_ && right == 0 && base != BaseType::Float && (operation == "/" || operation == "%")) {
            sources_.Fail("fx-type", expression.At, "an integer is divided by zero");
        }
        result.Numbers[at] = ApplyOperator(operation, result.Numbers[at], right, base);
    }
    result.Type.Base = GetResultBase(operation, base);
    return std::move(result);
}

Constant Evaluator::EvaluateConditional(const Expression& expression) {
    std::vector<Constant> values = EvaluateUnified(expression);
    Constant& result = values[0];
    result.Type.Base = std::max(values[1].Type.Base, values[2].Type.Base);
    for (std::size_t at = 0; at < result.Numbers.size(); ++at) {
        result.Numbers[at] = ConvertNumber(values[result.Numbers[at] != 0 ? 1 : 2].Numbers[at], result.Type.Base);
    }
    return std::move(result);
}

Constant Evaluator::EvaluateList(const Expression& list) {
    Constant all;
    for (const Expression& operand : list.Operands) {
        const Constant value = Evaluate(operand);
        all.Numbers.insert(all.Numbers.end(), value.Numbers.begin(), value.Numbers.end());
    }
    return all;
}

Constant Evaluator::EvaluateCall(const Expression& call) {
    if (std::optional<Constant> result = CallIntrinsic(call.Text, EvaluateOperands(call))) return std::move(*result);
    sources_.Fail("fx-not-constant", call.At,
                  fmt::format("a constant is needed here, and this call of '{}' is not one", call.Text));
}

Constant Evaluator::EvaluateMember(const Expression& member) {
    const Constant whole = Evaluate(member.Operands[0]);
    if (whole.Type.Base == BaseType::Struct && whole.Type.Sizes.empty()) {
        std::uint64_t first = 0;
        for (const Variable& field : tree_.Structs[static_cast<std::size_t>(whole.Type.Struct)].Members) {
            const std::uint64_t count = CountComponents(field.Type, tree_);
            if (field.Name == member.Text) return SliceConstant(whole, field.Type, first, count);
            first += count;
        }
    } else if (whole.IsPlain()) {
        const std::vector<int> positions = FindSwizzle(member.Text, whole.Type);
        Constant picked{MakeVectorType(whole.Type.Base, positions.size()), {}};
        for (const int position : positions)
            picked.Numbers.push_back(whole.Numbers[static_cast<std::size_t>(position)]);
        if (!positions.empty()) return picked;
    }
    sources_.Fail("fx-type", member.At, fmt::format("{} has no member '{}'", ToString(whole.Type, tree_), member.Text));
}

Constant Evaluator::EvaluateIndex(const Expression& expression) {
    const std::vector<Constant> values = EvaluateOperands(expression);
    const Type& whole = values[0].Type;
    if ((whole.Sizes.empty() && whole.Form == TypeForm::Scalar) || !values[1].IsPlain()) {
        sources_.Fail(
            "fx-type", expression.At,
            fmt::format("{} cannot be indexed by {}", ToString(whole, tree_), ToString(values[1].Type, tree_)));
    }
    Type element = whole;
    if (!whole.Sizes.empty()) {
        element.Sizes.erase(element.Sizes.begin());
    } else {
        element =
            MakeVectorType(whole.Base, whole.Form == TypeForm::Matrix ? static_cast<std::size_t>(whole.Columns) : 1);
    }
    const std::uint64_t each = CountComponents(element, tree_);
    const std::uint64_t count = values[0].Numbers.size() / each;
    const double index = std::trunc(values[1].Numbers[0]);
    const std::size_t position = ClampIndex(index, count);
    if (!tolerant_ && index != static_cast<double>(position)) {
        sources_.Fail("fx-type", expression.At,
                      fmt::format("the index {} is outside {}", index, ToString(whole, tree_)));
    }
    return SliceConstant(values[0], std::move(element), position * each, each);
}

Constant Evaluator::Convert(Constant value, const Type& type, const Location& at) const {
    const bool isList = value.Type.Base == BaseType::Void;
    const std::uint64_t count = CountComponents(type, tree_);
    const std::uint64_t levels =
        type.Base == BaseType::Struct ? tree_.Structs[static_cast<std::size_t>(type.Struct)].Height : 1;
    budget_.Spend(count * levels * sizeof(double), at);
    bool fits = type.IsNumeric() || type.Base == BaseType::Struct;
    if (value.IsPlain() && type.IsNumeric() && type.Sizes.empty()) {
        if (std::optional<Constant> result = Reshape(value, type)) return std::move(*result);
        fits = false;
    }
    if (value.IsPlain() && value.Numbers.size() == 1) value.Numbers.assign(count, double{value.Numbers[0]});
    if (!fits || value.Numbers.size() < count || (isList && value.Numbers.size() > count)) {
        const std::string wanted = ToString(type, tree_);
        sources_.Fail("fx-type", at,
                      isList ? fmt::format("{} needs {} numbers, and is given {}", wanted, count, value.Numbers.size())
                             : fmt::format("{} cannot be converted to {}", ToString(value.Type, tree_), wanted));
    }
    value.Type = type;
    value.Numbers.resize(count);
    ConvertComponents(type, value.Numbers);
    return value;
}

void Evaluator::ConvertComponents(const Type& type, std::span<double> numbers) const {
    if (type.Base != BaseType::Struct) {
        for (double& number : numbers) number = ConvertNumber(number, type.Base);
        return;
    }
    const std::vector<Variable>& members = tree_.Structs[static_cast<std::size_t>(type.Struct)].Members;
    while (!numbers.empty() && !members.empty()) {
        for (const Variable& member : members) {
            const std::uint64_t count = CountComponents(member.Type, tree_);
            ConvertComponents(member.Type, numbers.first(count));
            numbers = numbers.subspan(count);
        }
    }
}

}  // namespace maquette::fx
