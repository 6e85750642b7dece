#include "fx/effect/global_values.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "fx/effect/constant_block.hpp"

namespace maquette::fx {
namespace {

/// The elements and members that reading all of a parameter visits.
std::uint64_t CountSteps(const Parameter& parameter) {
    std::uint64_t each = 1;
    for (const Parameter& member : parameter.Members) each += CountSteps(member);
    return each * std::max(parameter.ElementCount, 1U);
}

void SpendOnCopy(const Expression& expression, Budget& budget) {
    budget.Spend(sizeof expression + expression.Text.size(), expression.At);
    for (const Expression& operand : expression.Operands) SpendOnCopy(operand, budget);
}

}  // namespace

GlobalValues::GlobalValues(fx::Tree tree, SourceFiles sources, const Limits& limits)
    : Tree(std::move(tree)),
      Sources(std::move(sources)),
      Budget(Sources, limits),
      limits_(limits),
      evaluator_(Tree, Sources, Budget, [this](const std::string& name) { return FindValue(name); }),
      tolerant_(evaluator_) {
    tolerant_.Tolerate();
}

void GlobalValues::Declare(Global global) {
    indices_.emplace(Tree.Globals[globals_.size()].Name, static_cast<int>(globals_.size()));
    globals_.push_back(std::move(global));
}

const Constant& GlobalValues::DeclareUniform(const Parameter& place) {
    const Variable& variable = Tree.Globals[globals_.size()];
    Declare({variable.Initializer ? evaluator_.Initialize(variable)
                                  : Constant{variable.Type, std::vector<double>(CountComponents(variable.Type, Tree))},
             place, true});
    return *globals_.back().Value;
}

void GlobalValues::DeclareOther() {
    const Variable& variable = Tree.Globals[globals_.size()];
    std::optional<Constant> value = tolerant_.TryInitialize(variable);
    const bool varies = value && ReadsParameters(*variable.Initializer);
    Declare({std::move(value), std::nullopt, varies});
}

int GlobalValues::Find(const std::string& name) const {
    const auto found = indices_.find(name);
    return found == indices_.end() ? -1 : found->second;
}

const Variable* GlobalValues::FindVariable(const Expression& expression) const {
    const int index = expression.Kind == ExpressionKind::Name ? Find(expression.Text) : -1;
    return index < 0 ? nullptr : &Tree.Globals[static_cast<std::size_t>(index)];
}

const std::optional<Constant>* GlobalValues::FindValue(const std::string& name) const {
    const int index = Find(name);
    return index < 0 ? nullptr : &globals_[static_cast<std::size_t>(index)].Value;
}

bool GlobalValues::ReadsParameters(const Expression& expression) const {
    Budget.Spend(fx::Budget::PerToken + expression.Text.size(), expression.At);
    if (FindVariable(expression) != nullptr) return globals_[static_cast<std::size_t>(Find(expression.Text))].Varies;
    return std::ranges::any_of(expression.Operands,
                               [this](const Expression& operand) { return ReadsParameters(operand); });
}

void GlobalValues::MarkReads(const Expression& expression, std::vector<bool>& reads) const {
    if (FindVariable(expression) != nullptr) reads[static_cast<std::size_t>(Find(expression.Text))] = true;
    for (const Expression& operand : expression.Operands) MarkReads(operand, reads);
}

Constant GlobalValues::EvaluateWith(const Expression& expression, std::span<const std::byte> constants,
                                    fx::Budget& budget) const {
    budget.Spend(globals_.size() * fx::Budget::PerStep, expression.At);
    // A static reads only what is before it, so one sweep back finds all that is read, and one forward works it out.
    std::vector<bool> reads(globals_.size());
    MarkReads(expression, reads);
    for (std::size_t index = globals_.size(); index-- > 0;) {
        const Global& global = globals_[index];
        if (reads[index] && global.Varies && !global.Place) MarkReads(*Tree.Globals[index].Initializer, reads);
    }
    std::unordered_map<std::string, std::optional<Constant>> current;
    Evaluator evaluator(Tree, Sources, budget, [&](const std::string& name) -> const std::optional<Constant>* {
        const auto found = current.find(name);
        return found == current.end() ? FindValue(name) : &found->second;
    });
    evaluator.Tolerate();
    for (std::size_t index = 0; index < globals_.size(); ++index) {
        const Global& global = globals_[index];
        if (!reads[index] || !global.Varies) continue;
        const Variable& variable = Tree.Globals[index];
        budget.Spend(global.Place ? CountSteps(*global.Place) * fx::Budget::PerToken : 0, expression.At);
        current.emplace(variable.Name, global.Place ? Constant{variable.Type, ReadNumbers(constants, *global.Place,
                                                                                          variable.Type, Tree)}
                                                    : evaluator.Initialize(variable));
    }
    return evaluator.Evaluate(expression);
}

Constant GlobalValues::Try(const Expression& expression) {
    return (ReadsParameters(expression) ? tolerant_ : evaluator_).Evaluate(expression);
}

GlobalValues::Numbers GlobalValues::Defer(const Expression& expression) {
    Constant value = Try(expression);
    if (!ReadsParameters(expression)) {
        return [numbers = std::make_shared<const std::vector<double>>(std::move(value.Numbers))](
                   std::span<const std::byte>) { return *numbers; };
    }
    // Every call works out the statics that it reads again, so one is paid for now.
    static const std::vector<std::byte> zeros(MaxConstantBytes);
    EvaluateWith(expression, zeros, Budget);
    SpendOnCopy(expression, Budget);
    return [self = shared_from_this(),
            kept = std::make_shared<const Expression>(expression)](std::span<const std::byte> constants) {
        fx::Budget budget(self->Sources, self->limits_);
        return self->EvaluateWith(*kept, constants, budget).Numbers;
    };
}

Formula GlobalValues::DeferScalar(const Expression& expression) {
    const Constant value = Try(expression);
    if (!value.IsPlain()) {
        Sources.Fail("fx-type", expression.At,
                     fmt::format("an index must be a number, not {}", ToString(value.Type, Tree)));
    }
    const BaseType base = value.Type.Base;
    if (!ReadsParameters(expression))
        return {base, [number = value.Numbers[0]](std::span<const std::byte>) { return number; }};

    const bool isIndexed = expression.Kind == ExpressionKind::Index;
    const Variable* variable = FindVariable(isIndexed ? expression.Operands[0] : expression);
    if (variable != nullptr && variable->Type.Form == TypeForm::Scalar) {
        const auto index = static_cast<std::size_t>(Find(variable->Name));
        if (globals_[index].Place || !globals_[index].Varies) {
            return DeferTable(index, isIndexed ? DeferScalar(expression.Operands[1]) : Formula{});
        }
    }
    if ((expression.Kind == ExpressionKind::Binary && expression.Text != ",") ||
        expression.Kind == ExpressionKind::Conditional) {
        return DeferOperator(expression, base);
    }
    if (expression.Kind == ExpressionKind::Cast && Try(expression.Operands[0]).IsPlain()) {
        return {base, [base, operand = DeferScalar(expression.Operands[0])](std::span<const std::byte> constants) {
                    return ConvertNumber(operand.Get(constants), base);
                }};
    }
    return {base,
            [numbers = Defer(expression)](std::span<const std::byte> constants) { return numbers(constants)[0]; }};
}

Formula GlobalValues::DeferOperator(const Expression& expression, BaseType base) {
    std::vector<Formula> operands;
    operands.reserve(expression.Operands.size());
    for (const Expression& operand : expression.Operands) operands.push_back(DeferScalar(operand));
    return {base,
            [base, operation = expression.Text, operands = std::move(operands)](std::span<const std::byte> constants) {
                const double first = operands[0].Get(constants);
                if (operands.size() == 3) return ConvertNumber(operands[first != 0 ? 1 : 2].Get(constants), base);
                return ApplyOperator(operation, first, operands[1].Get(constants),
                                     Promote(operands[0].Base, operands[1].Base));
            }};
}

Formula GlobalValues::DeferTable(std::size_t global, Formula index) const {
    const BaseType base = Tree.Globals[global].Type.Base;
    return {base,
            [self = shared_from_this(), global, base, index = std::move(index)](std::span<const std::byte> constants) {
                const Global& table = self->globals_[global];
                const std::size_t position =
                    index.Get ? ClampIndex(index.Get(constants), table.Value->Numbers.size()) : 0;
                if (!table.Place) return table.Value->Numbers[position];
                return ReadNumber(constants, table.Place->Offset + position * table.Place->ElementStride, base);
            }};
}

}  // namespace maquette::fx
