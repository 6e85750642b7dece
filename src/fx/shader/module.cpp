#include "fx/shader/module.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "fx/shader/costs.hpp"

namespace maquette::fx::shader {
namespace {

/// As many as Direct3D's temporary registers or its constants hold.
constexpr std::uint64_t MaxVariableComponents = 16384;
constexpr std::uint32_t MaxStructLevels = 16;

constexpr std::uint64_t MaxOperations = 100000;
constexpr std::string_view NameMark = "_mq";
/// glslang refuses very long names.
constexpr std::size_t MaxNameLength = 200;

std::string_view SpellBase(BaseType base) {
    switch (base) {
        case BaseType::Bool: return "bool";
        case BaseType::Int: return "int";
        case BaseType::Uint: return "uint";
        default: return "float";
    }
}

}  // namespace

void Module::Fail(std::string cause) const { Effect.Sources.Fail("fx-shader-invalid", At, std::move(cause)); }

void Module::Refuse(std::string_view what) const {
    Effect.Sources.Fail("fx-shader-unsupported", At, fmt::format("{} is not supported", what));
}

void Module::Exceed(std::string_view what, std::uint64_t limit) const {
    Effect.Sources.Fail("limit-exceeded", At, fmt::format("the shader has more than {} {}", limit, what));
}

void Module::RequirePixelStage(std::string_view user) const {
    if (Stage != Stage::Pixel) Fail(fmt::format("only a pixel shader can use {}", user));
}

void Module::Warn(std::string code, std::string message) const {
    const Diagnostic entry{Severity::Warning, std::move(code), Effect.Sources.Describe(At), std::move(message)};
    if (std::find(Effect.Report.begin(), Effect.Report.end(), entry) != Effect.Report.end()) return;
    Effect.Report.Add(entry.Severity, entry.Code, entry.Subject, entry.Message);
}

std::string Module::Describe(const Type& type) const { return ToString(type, Effect.Tree); }

std::string Module::Spell(const Type& type) {
    if (HoldsResources(type)) return "int";
    if (type.Base == BaseType::Void && type.Sizes.empty()) return "void";
    if (IsGrid(type)) return fmt::format("float{}x{}", type.Rows, type.Columns);
    if (!IsPlain(type)) return SpellAggregate(type);
    if (GetWidth(type) == 1) return std::string(SpellBase(type.Base));
    return fmt::format("{}{}", SpellBase(type.Base), GetWidth(type));
}

std::string Module::SpellAggregate(const Type& type) {
    CountComponents(type);
    const std::string key = type.Sizes.empty() ? std::to_string(type.Struct)
                                               : fmt::format("{} e[{}];", Spell(GetElementType(type)), type.Sizes[0]);
    if (const auto found = aggregates_.find(key); found != aggregates_.end()) return found->second;
    std::string members = key;
    if (type.Sizes.empty()) {
        members.clear();
        int index = 0;
        for (const Variable& member : GetMembers(type)) members += fmt::format("{} m{}; ", Spell(member.Type), index++);
    }
    std::string name = MakeName(type.Sizes.empty() ? "struct" : "array");
    Declarations += fmt::format("struct {} {{ {} }};\n", name, members);
    aggregates_[key] = name;
    return name;
}

std::uint32_t Module::CountComponents(const Type& type) const {
    if (!HoldsNumbers(type) && !IsResource(type)) Fail(fmt::format("a shader cannot use a {}", Describe(type)));
    if (type.Base == BaseType::Struct) GetMembers(type);

    const std::uint64_t count = fx::CountComponents(type, Effect.Tree);
    if (count == 0) Fail("this array needs a size");
    if (count > MaxVariableComponents) Exceed("numbers in one variable", MaxVariableComponents);
    return static_cast<std::uint32_t>(count);
}

const std::vector<Variable>& Module::GetMembers(const Type& type) const {
    const Struct& whole = Effect.Tree.Structs.at(static_cast<std::size_t>(type.Struct));
    const std::vector<Variable>& members = whole.Members;
    Effect.Budget.Spend(members.size() * Budget::PerStep, At);
    if (whole.Height > MaxStructLevels) Exceed("levels of structs", MaxStructLevels);
    if (members.empty()) Refuse("an empty struct");
    if (HoldsResources(type)) return members;
    for (const Variable& member : members) {
        if (!HoldsNumbers(member.Type) || HoldsResources(member.Type)) {
            Refuse(fmt::format("a {} inside a struct of numbers or an array", Describe(member.Type)));
        }
    }
    return members;
}

bool Module::HoldsResources(const Type& type) const {
    if (type.Base != BaseType::Struct || !type.Sizes.empty()) return IsResource(type);
    const std::vector<Variable>& members = Effect.Tree.Structs.at(static_cast<std::size_t>(type.Struct)).Members;
    return !members.empty() && std::ranges::all_of(members, [this](const Variable& member) {
        Effect.Budget.Spend(1, At);
        return IsResource(member.Type) && member.Type.Sizes.empty();
    });
}

std::string Module::MakeName(std::string_view name) {
    return fmt::format("{}{}_{}", NameMark, names_++, name.substr(0, MaxNameLength));
}

Value Module::DeclareStatic(const Type& type, std::string_view name) {
    Value variable{.Type = type, .Text = MakeName(name), .Writable = true};
    const std::string spelling = Spell(type);
    Declarations += fmt::format("static {} {};\n", spelling, variable.Text);
    return variable;
}

std::string Module::MarkLine() const { return fmt::format("#line {} {}\n", At.Line, At.File); }

Value Module::Apply(const Type& result, const Values& arguments, const std::function<std::string(const Values&)>& body,
                    bool byReference) {
    SpendInlined(OperationsPerCall);
    Values parameters;
    std::string signature;
    for (const Value& argument : arguments) {
        parameters.push_back({.Type = argument.Type,
                              .Text = fmt::format("a{}", parameters.size()),
                              .Writable = byReference && argument.Writable,
                              .Choices = argument.Choices});
        const Value& added = parameters.back();
        AppendItem(signature, fmt::format("{}{} {}", added.Writable ? "inout " : "", Spell(added.Type), added.Text));
    }
    const std::string definition = fmt::format("({}) {{ {} }}\n", signature, body(parameters));
    const std::string spelling = Spell(result);
    std::string& name = helpers_[spelling + definition];
    if (name.empty()) {
        name = MakeName("helper");
        Definitions += fmt::format("{} {}{}", spelling, name, definition);
    }
    return {.Type = result, .Text = fmt::format("{}({})", name, JoinTexts(arguments))};
}

void Module::Spend(std::uint64_t operations) {
    SpendInlined(operations);
    Effect.Budget.Spend(operations * PrintingCost, At);
}

void Module::SpendOnCopy(const Type& type) {
    if (HoldsNumbers(type) && !IsPlain(type)) SpendInlined(fx::CountComponents(type, Effect.Tree) / 4);
}

void Module::SpendInlined(std::uint64_t operations) {
    Spent += operations;
    if (Spent > MaxOperations) Exceed("operations, once its calls are inlined", MaxOperations);
}

std::string RestoreNames(std::string message) {
    for (std::size_t start = message.find(NameMark); start != std::string::npos;
         start = message.find(NameMark, start)) {
        const std::size_t end = message.find_first_not_of("0123456789", start + NameMark.size());
        if (end == std::string::npos) break;
        if (message[end] == '_') {
            message.erase(start, end + 1 - start);
        } else {
            start = end;
        }
    }
    return message;
}

std::string JoinTexts(const Values& values) {
    std::string list;
    for (const Value& value : values) AppendItem(list, value.Text);
    return list;
}

void AppendItem(std::string& list, std::string_view item) {
    if (!list.empty()) list += ", ";
    list += item;
}

}  // namespace maquette::fx::shader
