#include <fmt/core.h>

#include "fx/shader/access.hpp"
#include "fx/shader/conversions.hpp"
#include "fx/shader/operators.hpp"
#include "fx/shader/sampling.hpp"
#include "fx/shader/translator.hpp"

namespace maquette::fx::shader {
namespace {

constexpr int MaxDepth = 300;
constexpr std::size_t MaxExpressionLength = std::size_t{1} << 20;

}  // namespace

Translator::Level::Level(Translator& owner, const Location& at) : owner_(owner), outer_(owner.module_.At) {
    owner.module_.At = at;
    if (owner.depth_ == MaxDepth) owner.module_.Exceed("levels of calls, statements and expressions", MaxDepth);
    owner.module_.Spend(1);
    ++owner.depth_;
}

Translator::Level::~Level() {
    owner_.module_.At = outer_;
    --owner_.depth_;
}

Value Translator::Evaluate(const Expression& expression) {
    Value value = Load(module_, Locate(expression));
    module_.SpendOnCopy(value.Type);
    return value;
}

Value Translator::Locate(const Expression& expression) {
    const Level level(*this, expression.At);
    Value value = Dispatch(expression);
    if (value.Text.size() > MaxExpressionLength) module_.Exceed("characters in one expression", MaxExpressionLength);
    module_.Effect.Budget.Spend(
        value.Text.size() + value.Choices.size() * sizeof(Resource) + frame_.Scopes.size() * Budget::PerStep,
        expression.At);
    return value;
}

Value Translator::Dispatch(const Expression& expression) {
    const std::vector<Expression>& operands = expression.Operands;
    switch (expression.Kind) {
        case ExpressionKind::Literal: return MakeConstant(expression.Type.Base, expression.Number);
        case ExpressionKind::Name: return Lookup(expression.Text);
        case ExpressionKind::Prefix:
        case ExpressionKind::Postfix:
        case ExpressionKind::Binary:
        case ExpressionKind::Assign:
        case ExpressionKind::Conditional: return ApplyOperator(expression);
        case ExpressionKind::Cast:
        case ExpressionKind::Construct: return Construct(expression);
        case ExpressionKind::Call: return CallByName(expression.Text, EvaluateAll(operands));
        case ExpressionKind::Method: {
            const Value texture = Evaluate(operands[0]);
            return CallTextureMethod(module_, texture, expression.Text, EvaluateAll(operands, 1));
        }
        case ExpressionKind::Member: return GetMember(module_, Locate(operands[0]), expression.Text);
        case ExpressionKind::Index: {
            const Value whole = Locate(operands[0]);
            const bool texture = whole.Type.Base == BaseType::Texture && whole.Type.Sizes.empty();
            return texture ? GetTexel(module_, whole, Evaluate(operands[1]))
                           : GetElement(module_, whole, Evaluate(operands[1]));
        }
        case ExpressionKind::StateBlock: module_.Refuse("a sampler_state inside a function or a call");
        case ExpressionKind::List: module_.Fail("a list in braces can only initialise a variable");
        default: module_.Fail("a shader cannot use a string or another shader");
    }
}

Value Translator::ApplyOperator(const Expression& expression) {
    const Values values = EvaluateAll(expression.Operands);
    const std::string_view symbol = expression.Text;
    if (expression.Kind == ExpressionKind::Conditional) return Select(module_, values[0], values[1], values[2]);
    if (symbol == "++" || symbol == "--") {
        return ApplyCompound(module_, symbol.substr(1), values[0], MakeConstant(BaseType::Int, 1),
                             expression.Kind == ExpressionKind::Postfix);
    }
    if (expression.Kind == ExpressionKind::Prefix) return ApplyUnary(module_, symbol, values[0]);
    if (symbol == "=") return Store(module_, values[0], values[1]);
    if (expression.Kind == ExpressionKind::Assign) {
        return ApplyCompound(module_, symbol.substr(0, symbol.size() - 1), values[0], values[1]);
    }
    if (symbol != ",") return ApplyBinary(module_, symbol, values[0], values[1]);
    return {.Type = values[1].Type, .Text = '(' + JoinTexts(values) + ')', .Choices = values[1].Choices};
}

Value Translator::Construct(const Expression& expression) {
    const Values values = EvaluateAll(expression.Operands);
    const Type& type = expression.Type;
    if (values.size() == 1) return type == Type() ? Value{type, values[0].Text} : Cast(module_, values[0], type);
    if (!IsPlain(type)) module_.Fail(fmt::format("{} has no constructor", module_.Describe(type)));
    return {type, Assemble(module_, type, values)};
}

Values Translator::EvaluateAll(const std::vector<Expression>& expressions, std::size_t first) {
    Values values;
    for (std::size_t index = first; index < expressions.size(); ++index) values.push_back(Evaluate(expressions[index]));
    return values;
}

}  // namespace maquette::fx::shader
