#include <fmt/core.h>

#include <algorithm>

#include "fx/shader/access.hpp"
#include "fx/shader/conversions.hpp"
#include "fx/shader/translator.hpp"

namespace maquette::fx::shader {
namespace {

Value GatherResources(Module& module, const Type& type, const Values& items) {
    Value array{.Type = type, .Text = "0"};
    for (const Value& item : items) {
        const bool fits = type.Base == BaseType::Struct
                              ? array.Choices.size() < module.GetMembers(type).size() &&
                                    item.Type.Base == module.GetMembers(type)[array.Choices.size()].Type.Base
                              : item.Type.Base == type.Base;
        if (!fits || item.Text != "0") module.Refuse("this list of textures or samplers");
        array.Choices.insert(array.Choices.end(), item.Choices.begin(), item.Choices.end());
    }
    if (array.Choices.size() != module.CountComponents(type)) module.Fail("the list has the wrong length");
    return array;
}

}  // namespace

Value Translator::Lookup(const std::string& name) {
    for (std::size_t depth = frame_.Scopes.size(); depth > 0; --depth) {
        const Scope& scope = frame_.Scopes[depth - 1];
        if (const auto found = scope.find(name); found != scope.end()) return found->second;
    }
    const int global = module_.Effect.FindGlobal(name);
    if (global < 0) module_.Fail(fmt::format("'{}' is not declared", name));
    return UseGlobal(global);
}

Value Translator::UseGlobal(int index) {
    const auto [entry, added] = globals_.try_emplace(index);
    std::optional<Value>& value = entry->second;
    if (added) value = DefineGlobal(index);
    if (!value) module_.Fail("a global's initial value depends on itself");
    return *value;
}

Value Translator::DefineGlobal(int index) {
    const Variable& variable = module_.Effect.Tree.Globals.at(static_cast<std::size_t>(index));
    const GlobalRole role = module_.Effect.Layout.Globals.at(static_cast<std::size_t>(index)).Role;
    if (role == GlobalRole::Other) module_.Fail(fmt::format("a shader cannot use '{}'", variable.Name));
    const Level level(*this, variable.At);
    if (role == GlobalRole::Texture || role == GlobalRole::Sampler) {
        Value resources{.Type = variable.Type, .Text = "0"};
        const std::uint32_t count = module_.CountComponents(variable.Type);
        for (std::uint32_t element = 0; element < count; ++element) resources.Choices.push_back({index, element});
        return resources;
    }
    Value initial;
    if (role == GlobalRole::Uniform) {
        initial = LocateUniform(module_, index);
        if (!module_.WrittenUniforms.contains(index)) return initial;
        initial = Load(module_, initial);
    } else if (variable.Initializer) {
        initial = EvaluateOutsideFunctions(variable, *variable.Initializer);
    } else {
        initial = MakeZero(module_, variable.Type);
    }
    const bool constant = role == GlobalRole::Static && variable.Modifiers.Const;
    if (!initial.Choices.empty() || (constant && initial.Constant)) return initial;
    // glslang takes a call in a global's own initialiser for recursion.
    Value copy = module_.DeclareStatic(initial.Type, variable.Name);
    copy.Writable = !constant;
    initializers_ += fmt::format("{}{} = {};\n", module_.MarkLine(), copy.Text, initial.Text);
    return copy;
}

void Translator::FlattenList(const Expression& list, Values& items) {
    const Level level(*this, list.At);
    for (const Expression& item : list.Operands) {
        if (item.Kind == ExpressionKind::List) {
            FlattenList(item, items);
        } else {
            items.push_back(Evaluate(item));
        }
    }
}

Value Translator::Initialize(const Variable& variable, const Expression& initializer) {
    const bool list = initializer.Kind == ExpressionKind::List;
    Values items;
    if (list) {
        FlattenList(initializer, items);
    } else {
        items.push_back(Evaluate(initializer));
    }
    Type type = variable.Type;
    if (!type.Sizes.empty() && type.Sizes[0] == 0) {
        std::uint32_t given = 0;
        for (const Value& item : items) given += module_.CountComponents(item.Type);
        type.Sizes[0] = given / std::max(module_.CountComponents(GetElementType(type)), 1U);
    }
    if (!list || (items.size() == 1 && items[0].Constant && IsPlain(type))) return Convert(module_, items[0], type);
    return module_.HoldsResources(type) ? GatherResources(module_, type, items)
                                        : Value{type, Assemble(module_, type, items)};
}

Value Translator::EvaluateOutsideFunctions(const Variable& variable, const Expression& initializer) {
    const Level level(*this, initializer.At);
    Frame outer = std::exchange(frame_, {});
    Value value = Initialize(variable, initializer);
    frame_ = std::move(outer);
    if (!value.Text.starts_with('{')) return value;
    return module_.Apply(value.Type, {}, [&](const Values&) {
        return fmt::format("{} r = {}; return r;", module_.Spell(value.Type), value.Text);
    });
}

void Translator::DeclareLocal(const Variable& variable) {
    const Level level(*this, variable.At);

    // Direct3D reads zero from what was never written.
    Value local{.Type = variable.Type, .Text = module_.MakeName(variable.Name)};
    const Value initial =
        variable.Initializer ? Initialize(variable, *variable.Initializer) : MakeZero(module_, variable.Type);
    module_.CountComponents(initial.Type);
    local.Type = initial.Type;
    local.Choices = initial.Choices;
    const std::string declaration = fmt::format("{} {} = {};", module_.Spell(local.Type), local.Text, initial.Text);
    if ((variable.Modifiers.Const && initial.Constant) || (!local.Choices.empty() && initial.Text == "0")) {
        local = initial;
    } else if (variable.Modifiers.Static && !variable.Modifiers.Const && local.Choices.empty()) {
        const Value kept = module_.DeclareStatic(local.Type, variable.Name);
        const Value ready = module_.DeclareStatic(MakeType(BaseType::Bool), "ready");
        initializers_ += fmt::format("{} = false;\n", ready.Text);
        frame_.Text +=
            fmt::format("if (!{0}) {{ {1} {2} = {3}; {0} = true; }}\n", ready.Text, declaration, kept.Text, local.Text);
        local = kept;
    } else {
        frame_.Text += declaration + '\n';
        local.Writable = !variable.Modifiers.Const;
    }
    frame_.Scopes.back().insert_or_assign(variable.Name, std::move(local));
}

bool Translator::Rebind(const Expression& expression) {
    if (expression.Kind != ExpressionKind::Assign || expression.Text != "=") return false;
    const Expression& target = expression.Operands[0];
    const Expression& name = target.Kind == ExpressionKind::Member ? target.Operands[0] : target;
    const auto found = frame_.Scopes.back().find(name.Text);
    if (name.Kind != ExpressionKind::Name || found == frame_.Scopes.back().end() || found->second.Choices.empty())
        return false;
    if (&name != &target && found->second.Type.Base != BaseType::Struct) return false;
    Value& variable = found->second;
    const Value source = Convert(module_, Evaluate(expression.Operands[1]), Evaluate(target).Type);
    if (source.Text != "0" || source.Choices.empty())
        module_.Refuse("assigning a texture or a sampler that is chosen while drawing");
    if (&name == &target) {
        variable = source;
    } else {
        const std::vector<Variable>& members = module_.GetMembers(variable.Type);
        const auto index =
            static_cast<std::size_t>(std::ranges::find(members, target.Text, &Variable::Name) - members.begin());
        variable.Choices.at(index) = source.Choices[0];
    }
    return true;
}

}  // namespace maquette::fx::shader
