#include "fx/shader/user_call.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "fx/shader/access.hpp"
#include "fx/shader/conversions.hpp"

namespace maquette::fx::shader {
namespace {

/// Whether `compile` gives its value.
bool IsUniformParameter(const Variable& parameter) {
    if (parameter.Modifiers.Uniform || IsResource(parameter.Type)) return true;
    return parameter.Semantic.empty() && parameter.Type.Base != BaseType::Struct && !parameter.Modifiers.Out;
}

/// Of several with the name, the last that takes just that many arguments, or else the last.
const Function& FindEntryFunction(const Module& module, const Expression& compile) {
    const Function* last = nullptr;
    const Function* fitting = nullptr;
    for (const Function* function : module.Effect.FindFunctions(compile.Text, compile.At)) {
        if (!function->Body) continue;
        last = function;
        if (std::ranges::count_if(function->Parameters, IsUniformParameter) == std::ssize(compile.Operands))
            fitting = last;
    }
    if (last == nullptr) module.Fail(fmt::format("the function '{}' has no body", compile.Text));
    return fitting != nullptr ? *fitting : *last;
}

/// Joins the parts of a variable to their semantics.
class PortWalker {
public:
    using Visitor = std::function<void(const Value& part, const Port& port)>;

    PortWalker(Module& module, Visitor visit) : module_(module), visit_(std::move(visit)) {}

    /// A semantic on a struct or an array counts up through its parts, whatever they say themselves.
    void Walk(const Value& value, const Variable& variable, Semantic* counting = nullptr) {
        module_.At = variable.At;
        Semantic own = ParseSemantic(variable.Semantic);
        if (counting == nullptr && !own.Name.empty()) counting = &own;
        if (!value.Type.Sizes.empty()) {
            for (const Value& element : Split(module_, value)) Walk(element, variable, counting);
        } else if (value.Type.Base == BaseType::Struct) {
            std::size_t index = 0;
            for (const Value& member : Split(module_, value))
                Walk(member, module_.GetMembers(value.Type)[index++], counting);
        } else if (counting == nullptr) {
            module_.Fail(fmt::format("'{}' goes into or out of a shader, so it needs a semantic", variable.Name));
        } else {
            for (const Value& vector : SplitVectors(value, variable.Modifiers.RowMajor)) {
                const bool centroid = variable.Modifiers.Centroid || IsCentroid(variable.Semantic);
                visit_(vector, {*counting, vector.Type.Base, variable.Modifiers.Interpolation, centroid, variable.At});
                ++counting->Index;
            }
        }
    }

private:
    Values SplitVectors(const Value& value, bool byRow) {
        if (!IsGrid(value.Type)) return {value};
        if (byRow) return Split(module_, value);
        Values columns;
        for (int column = 0; column < value.Type.Columns; ++column) {
            std::string cells;
            for (int row = 0; row < value.Type.Rows; ++row) cells += fmt::format("_m{}{}", row, column);
            columns.push_back(GetMember(module_, value, cells));
        }
        return columns;
    }

    Module& module_;
    Visitor visit_;
};

Value GetUniformArgument(Module& module, Translator& translator, const Expression& compile, const Function& function,
                         std::size_t index) {
    const auto first = function.Parameters.begin();
    const auto position =
        static_cast<std::size_t>(std::count_if(first, first + static_cast<std::ptrdiff_t>(index), IsUniformParameter));
    const Variable& parameter = function.Parameters[index];
    const Expression* given =
        position < compile.Operands.size() ? &compile.Operands[position] : translator.FindDefault(function, index);
    if (given != nullptr) return translator.EvaluateOutsideFunctions(parameter, *given);
    module.At = parameter.Modifiers.Uniform ? compile.At : parameter.At;
    module.Fail(fmt::format("the parameter '{}' of '{}' needs {}an argument in `compile`", parameter.Name,
                            function.Name, parameter.Modifiers.Uniform ? "" : "a semantic, or "));
}

}  // namespace

UserCall PrintUserCall(Module& module, Translator& translator, const Expression& compile,
                       const std::function<Value(const Port&)>& read) {
    module.At = compile.At;
    const Function& function = FindEntryFunction(module, compile);
    if (const auto count = std::ranges::count_if(function.Parameters, IsUniformParameter);
        std::ssize(compile.Operands) > count) {
        module.Fail(fmt::format("'{}' has {} uniform parameters, and is given {}", function.Name, count,
                                compile.Operands.size()));
    }
    UserCall call{.At = function.At};
    const auto declare = [&](const Value& initial, const std::string& name) {
        Value variable{initial.Type, module.MakeName(name), true};
        call.Statements += fmt::format("{} {} = {};\n", module.Spell(variable.Type), variable.Text, initial.Text);
        return variable;
    };
    PortWalker inputs(module, [&](const Value& part, const Port& port) {
        const Value vector = Convert(module, read(port), MakeType(part.Type.Base, GetWidth(part.Type)));
        call.Statements += Store(module, part, vector).Text + ";\n";
    });
    PortWalker outputs(module, [&](const Value& part, const Port& port) {
        if (call.Outputs.try_emplace(port.Semantic, Output{part, port.At}).second) return;
        module.Fail(fmt::format("two outputs have the semantic {}", ToString(port.Semantic)));
    });

    Values arguments;
    for (const Variable& parameter : function.Parameters) {
        module.At = parameter.At;
        if (IsUniformParameter(parameter)) {
            arguments.push_back(GetUniformArgument(module, translator, compile, function, arguments.size()));
            continue;
        }
        module.CountComponents(parameter.Type);
        arguments.push_back(declare(MakeZero(module, parameter.Type), parameter.Name));
        if (parameter.Modifiers.In || !parameter.Modifiers.Out) inputs.Walk(arguments.back(), parameter);
        if (parameter.Modifiers.Out) outputs.Walk(arguments.back(), parameter);
    }
    module.At = function.At;
    const Value result = translator.Call(function, arguments);
    if (function.Result.Base == BaseType::Void) {
        call.Statements += result.Text + ";\n";
        return call;
    }
    Variable returned;
    returned.Name = function.Name;
    returned.Semantic = function.Semantic;
    returned.At = function.At;
    if (returned.Semantic.empty() && IsPlain(function.Result))
        returned.Semantic = module.Stage == Stage::Pixel ? "COLOR" : "POSITION";
    outputs.Walk(declare(result, "result"), returned);
    return call;
}

}  // namespace maquette::fx::shader
