#include "fx/shader/operators.hpp"

#include <fmt/core.h>

#include <algorithm>

#include <initializer_list>

#include "fx/shader/access.hpp"
#include "fx/shader/conversions.hpp"
#include "fx/syntax/constant.hpp"

namespace maquette::fx::shader {
namespace {

bool IsAmong(std::string_view symbol, std::initializer_list<std::string_view> symbols) {
    return std::ranges::find(symbols, symbol) != symbols.end();
}

Type FindCommonShape(const Type& left, const Type& right) {
    if (GetWidth(right) == 1) return left;
    if (GetWidth(left) == 1) return right;
    if (left.Form == TypeForm::Matrix && right.Form == TypeForm::Matrix) {
        return MakeMatrixType(std::min(left.Rows, right.Rows), std::min(left.Columns, right.Columns));
    }
    return GetWidth(right) < GetWidth(left) ? right : left;
}

std::string FillPattern(Module& module, std::string_view pattern, const Values& values) {
    std::string text;
    for (std::size_t index = 0; index < pattern.size(); ++index) {
        if (pattern[index] != '$') {
            text += pattern[index];
            continue;
        }
        const char key = pattern[++index];
        text += key == 'T' ? module.Spell(values[0].Type) : values.at(static_cast<std::size_t>(key - '0')).Text;
    }
    return '(' + text + ')';
}

Value SelectResource(Module& module, const Value& condition, const Value& whenTrue, const Value& whenFalse) {
    const Value other = Convert(module, whenFalse, whenTrue.Type);
    Value chosen = whenTrue;
    chosen.Text =
        fmt::format("({} ? {} : {} + {})", condition.Text, whenTrue.Text, other.Text, whenTrue.Choices.size());
    chosen.Choices.insert(chosen.Choices.end(), other.Choices.begin(), other.Choices.end());
    module.Spend(chosen.Choices.size());
    return chosen;
}

}  // namespace

Type FindCommonType(Module& module, const Values& values) {
    Type common = MakeType(BaseType::Bool);
    for (const Value& value : values) {
        if (!IsPlain(value.Type)) {
            module.Fail(fmt::format("a scalar, a vector or a matrix is needed, not {}", module.Describe(value.Type)));
        }
        common = WithBase(FindCommonShape(common, value.Type), std::max(common.Base, value.Type.Base));
    }
    return common;
}

Value Substitute(Module& module, const Type& result, std::string_view pattern, const Values& values) {
    for (std::size_t index = 0; index < values.size(); ++index) {
        const std::string key = fmt::format("${}", index);
        if (pattern.find(key) == pattern.rfind(key)) continue;
        return module.Apply(result, values, [&](const Values& given) {
            return fmt::format("return {};", FillPattern(module, pattern, given));
        });
    }
    return {result, FillPattern(module, pattern, values)};
}

Value Componentwise(Module& module, const Type& common, BaseType result, std::string_view pattern, Values values) {
    for (Value& value : values) value = Convert(module, value, common);
    const Type type = WithBase(common, result);
    if (!IsGrid(common)) return Substitute(module, type, pattern, values);
    return module.Apply(type, values, [&](const Values& given) {
        Values rows;
        for (int row = 0; row < common.Rows; ++row) {
            Values operands;
            for (const Value& matrix : given) operands.push_back(GetElement(module, matrix, row));
            rows.push_back(Componentwise(module, MakeType(common.Base, common.Columns), result, pattern, operands));
        }
        return fmt::format("return {};", Assemble(module, type, rows));
    });
}

Value ApplyUnary(Module& module, std::string_view symbol, const Value& operand) {
    Type type = FindCommonType(module, {operand});
    type.Base = symbol == "!" ? BaseType::Bool : std::max(type.Base, BaseType::Int);
    if (symbol == "+") return Convert(module, operand, type);
    if (symbol == "-" && operand.Constant) return MakeConstant(type.Base, -*operand.Constant);
    if (symbol == "~" && type.Base == BaseType::Float) module.Fail("'~' needs an integer");
    return Componentwise(module, type, type.Base, fmt::format("{}$0", symbol), {operand});
}

Value ApplyBinary(Module& module, std::string_view symbol, const Value& left, const Value& right) {
    Type type = FindCommonType(module, {left, right});
    std::string pattern = fmt::format("$0 {} $1", symbol);
    if (IsAmong(symbol, {"&&", "||"})) {
        return Componentwise(module, WithBase(type, BaseType::Bool), BaseType::Bool, pattern, {left, right});
    }
    type.Base = std::max(type.Base, BaseType::Int);
    if (IsAmong(symbol, {"<", ">", "<=", ">=", "==", "!="})) {
        return Componentwise(module, type, BaseType::Bool, pattern, {left, right});
    }
    const bool real = type.Base == BaseType::Float;
    if (real && IsAmong(symbol, {"&", "|", "^", "<<", ">>"})) module.Fail(fmt::format("'{}' needs integers", symbol));
    if (IsAmong(symbol, {"<<", ">>"})) {
        type.Base = std::max(left.Type.Base, BaseType::Int);
        pattern = fmt::format("$0 {} ($1 & ($T)31)", symbol);
    }
    if (symbol == "%") pattern = real ? FloatRemainder : "$0 - $1 * ($0 / $1)";
    // Indices and case labels need their values.
    if (!real && left.Constant && right.Constant && (right.Constant != 0.0 || !IsAmong(symbol, {"/", "%"}))) {
        return MakeConstant(type.Base, ApplyOperator(symbol, *left.Constant, *right.Constant, type.Base));
    }
    return Componentwise(module, type, type.Base, pattern, {left, right});
}

Value ApplyCompound(Module& module, std::string_view symbol, const Value& target, const Value& operand, bool givesOld) {
    const Value place = RequireWritable(module, target);
    // A variable, or a member of one, can be named twice.
    if (!givesOld && place.Text.find_first_of("[(") == std::string::npos) {
        return Store(module, place, ApplyBinary(module, symbol, place, operand));
    }
    return ApplyInPlace(module, place.Type, {place, {operand.Type, operand.Text}}, [&](const Values& given) {
        const Value stored = Store(module, given[0], ApplyBinary(module, symbol, given[0], given[1]));
        if (!givesOld) return fmt::format("return {};", stored.Text);
        return fmt::format("{} r = {}; {}; return r;", module.Spell(place.Type), given[0].Text, stored.Text);
    });
}

Value Select(Module& module, const Value& condition, const Value& whenTrue, const Value& whenFalse) {
    if (!IsPlain(whenTrue.Type) || !IsPlain(whenFalse.Type)) {
        const Value test = Convert(module, condition, MakeType(BaseType::Bool));
        if (module.HoldsResources(whenTrue.Type)) return SelectResource(module, test, whenTrue, whenFalse);
        module.CountComponents(whenTrue.Type);
        return module.Apply(whenTrue.Type, {test, whenTrue, Convert(module, whenFalse, whenTrue.Type)},
                            [](const Values&) { return "if (a0) return a1; return a2;"; });
    }
    const BaseType base = FindCommonType(module, {whenTrue, whenFalse}).Base;
    const Type type = WithBase(FindCommonType(module, {whenTrue, whenFalse, condition}), base);
    const Value test = Convert(module, condition, WithBase(type, BaseType::Bool));
    if (IsGrid(type)) return Componentwise(module, type, base, "$0 != ($T)0 ? $1 : $2", {test, whenTrue, whenFalse});
    return Substitute(module, type, "$0 ? $1 : $2",
                      {test, Convert(module, whenTrue, type), Convert(module, whenFalse, type)});
}

}  // namespace maquette::fx::shader
