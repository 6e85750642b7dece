#include <fmt/core.h>

#include <algorithm>
#include <limits>

#include "fx/shader/access.hpp"
#include "fx/shader/conversions.hpp"
#include "fx/shader/costs.hpp"
#include "fx/shader/intrinsics.hpp"
#include "fx/shader/translator.hpp"

namespace maquette::fx::shader {
namespace {

/// SPIR-V allows 255.
constexpr std::size_t MaxParameters = 250;

bool IsOnlyOut(const Variable& parameter) { return parameter.Modifiers.Out && !parameter.Modifiers.In; }

/// Calls through a function that gives each `out` argument a variable of the parameter's own type.
Value CallWithCopies(Module& module, const Function& function, const std::string& name, const Values& arguments) {
    return ApplyInPlace(module, function.Result, arguments, [&](const Values& given) {
        Values passed = given;
        std::string before;
        std::string after;
        for (std::size_t index = 0; index < given.size(); ++index) {
            const Variable& parameter = function.Parameters[index];
            if (!parameter.Modifiers.Out) continue;
            passed[index] = {parameter.Type, fmt::format("c{}", index)};
            const Value initial =
                IsOnlyOut(parameter) ? MakeZero(module, parameter.Type) : Convert(module, given[index], parameter.Type);
            before += fmt::format("{} c{} = {}; ", module.Spell(parameter.Type), index, initial.Text);
            after += Store(module, given[index], passed[index]).Text + "; ";
        }
        const std::string call = fmt::format("{}({})", name, JoinTexts(passed));
        if (function.Result.Base == BaseType::Void) return fmt::format("{}{}; {}", before, call, after);
        return fmt::format("{}{} r = {}; {}return r;", before, module.Spell(function.Result), call, after);
    });
}

}  // namespace

const Expression* Translator::FindDefault(const Function& function, std::size_t parameter) const {
    for (const Function* other : module_.Effect.FindFunctions(function.Name, module_.At)) {
        if (!std::ranges::equal(other->Parameters, function.Parameters, {}, &Variable::Type, &Variable::Type)) {
            continue;
        }
        if (const std::optional<Expression>& value = other->Parameters[parameter].Initializer) return &*value;
    }
    return nullptr;
}

std::optional<int> Translator::RankCall(const Function& function, const Values& arguments, int worstAllowed) {
    if (arguments.size() > function.Parameters.size()) return std::nullopt;
    int total = 0;
    for (std::size_t index = 0; index < function.Parameters.size(); ++index) {
        if (index >= arguments.size()) {
            if (FindDefault(function, index) == nullptr) return std::nullopt;
            continue;
        }
        const Variable& parameter = function.Parameters[index];
        const Type& given = arguments[index].Type;
        const std::optional<int> rank = IsOnlyOut(parameter) ? RankConversion(module_, parameter.Type, given)
                                                             : RankConversion(module_, given, parameter.Type);
        if (!rank || *rank > worstAllowed) return std::nullopt;
        total += *rank;
    }
    return total;
}

Value Translator::CallByName(const std::string& name, const Values& arguments) {
    // A function that shares an intrinsic's name hides it only for arguments of its own shapes, and not from itself.
    const bool intrinsic = IsIntrinsic(name);
    const Function* best = nullptr;
    const Function* named = nullptr;
    int bestRank = std::numeric_limits<int>::max();
    for (const Function* function : module_.Effect.FindFunctions(name, module_.At)) {
        if (named == nullptr || function->Body) named = function;
        if (!function->Body || (intrinsic && !calling_.empty() && calling_.back() == function)) continue;
        const std::optional<int> rank =
            RankCall(*function, arguments, intrinsic && name != "noise" ? ReshapingRank - 1 : bestRank);
        if (!rank || *rank >= bestRank) continue;
        best = function;
        bestRank = *rank;
    }
    if (best != nullptr) return Call(*best, arguments);
    if (intrinsic && (named == nullptr || name != "noise")) return CallIntrinsic(module_, name, arguments);
    if (named == nullptr) module_.Fail(fmt::format("the function '{}' is not declared", name));
    if (!named->Body) module_.Fail(fmt::format("the function '{}' has no body", name));
    std::string types;
    for (const Value& argument : arguments) AppendItem(types, module_.Describe(argument.Type));
    module_.Fail(fmt::format("no function '{}' takes ({})", name, types));
}

Value Translator::Call(const Function& function, Values arguments) {
    if (function.Parameters.size() > MaxParameters) module_.Exceed("parameters in one function", MaxParameters);
    bool needsCopies = false;
    for (std::size_t index = 0; index < function.Parameters.size(); ++index) {
        const Variable& parameter = function.Parameters[index];
        if (index == arguments.size()) {
            arguments.push_back(EvaluateOutsideFunctions(parameter, *FindDefault(function, index)));
        }
        Value& argument = arguments[index];
        argument =
            parameter.Modifiers.Out ? RequireWritable(module_, argument) : Convert(module_, argument, parameter.Type);
        needsCopies |= parameter.Modifiers.Out && (argument.Type != parameter.Type || argument.Cells);
    }
    const Instance& instance = Instantiate(function, arguments);
    module_.SpendInlined(OperationsPerCall + instance.Cost);
    if (needsCopies) return CallWithCopies(module_, function, instance.Name, arguments);
    return {function.Result, fmt::format("{}({})", instance.Name, JoinTexts(arguments))};
}

const Translator::Instance& Translator::Instantiate(const Function& function, const Values& arguments) {
    if (std::ranges::find(calling_, &function) != calling_.end()) {
        module_.Fail(fmt::format("'{}' calls itself, and a shader cannot recurse", function.Name));
    }
    InstanceKey key(&function, {});
    for (const Value& argument : arguments) key.second.push_back(argument.Choices);
    if (const auto found = instances_.find(key); found != instances_.end()) return found->second;

    const Level level(*this, function.At);
    if (module_.HoldsResources(function.Result)) module_.Refuse("a function that returns a texture or a sampler");
    Frame outer = std::exchange(frame_, {.Result = function.Result, .Scopes = {{}}});
    const std::uint64_t spentBefore = module_.Spent;
    calling_.push_back(&function);
    std::string signature;
    for (std::size_t index = 0; index < arguments.size(); ++index) {
        const Variable& parameter = function.Parameters[index];
        Value local{.Type = parameter.Type,
                    .Text = module_.MakeName(parameter.Name),
                    .Writable = !parameter.Modifiers.Const,
                    .Choices = arguments[index].Choices};
        if (local.Type.Dimension == Dimension::Any) local.Type.Dimension = arguments[index].Type.Dimension;
        std::string_view direction = parameter.Modifiers.Out ? "inout " : "";
        if (IsOnlyOut(parameter)) {
            direction = "out ";
            frame_.Text += fmt::format("{} = {};\n", local.Text, MakeZero(module_, local.Type).Text);
        }
        AppendItem(signature, fmt::format("{}{} {}", direction, module_.Spell(local.Type), local.Text));
        if (!local.Choices.empty() && local.Choices.size() == module_.CountComponents(local.Type)) local.Text = '0';
        frame_.Scopes[0].insert_or_assign(parameter.Name, std::move(local));
    }
    if (function.Body) Print(*function.Body);
    if (function.Result.Base != BaseType::Void)
        frame_.Text += fmt::format("return {};\n", MakeZero(module_, function.Result).Text);
    Instance instance{module_.MakeName(function.Name), module_.Spent - spentBefore};
    const std::string result = module_.Spell(function.Result);
    module_.Definitions +=
        fmt::format("{}{} {}({}) {{\n{}}}\n", module_.MarkLine(), result, instance.Name, signature, frame_.Text);
    calling_.pop_back();
    module_.Spent = spentBefore;
    frame_ = std::move(outer);
    return instances_.emplace(std::move(key), std::move(instance)).first->second;
}

}  // namespace maquette::fx::shader
