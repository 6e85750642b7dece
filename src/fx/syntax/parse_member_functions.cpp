// A struct's function becomes a free function whose first parameter is `this`, so that the tree has only one kind.

#include <algorithm>
#include <span>
#include <utility>

#include "fx/syntax/parser.hpp"

namespace maquette::fx {
namespace {

std::string NameMemberFunction(const std::string& name) { return "maquette_member_" + name; }

bool IsPartOfThis(const Expression& expression) {
    if (expression.Kind == ExpressionKind::Name) return expression.Text == "this";
    const bool isPart = expression.Kind == ExpressionKind::Member || expression.Kind == ExpressionKind::Index;
    return isPart && IsPartOfThis(expression.Operands[0]);
}

}  // namespace

bool Parser::SkipMemberFunction(const Variable& specifiers, std::vector<MemberFunction>& functions) {
    if (!in_.IsName() || !in_.Is("(", 1)) return false;
    if (inFunction_ || specifiers.Modifiers.Static) {
        sources_.Fail("fx-unsupported", in_.Peek().At, "a struct's function cannot be static, nor inside a function");
    }
    functions.push_back({in_.Peek().Text, specifiers.Type, in_.GetPosition()});
    CheckNesting(static_cast<std::uint32_t>(functions.size()), in_.Take().At);
    in_.SkipBrackets("(", ")");
    in_.SkipBrackets("{", "}");
    return true;
}

void Parser::ParseMemberFunctions(const Type& owner, const std::vector<MemberFunction>& functions) {
    if (functions.empty()) return;
    const std::size_t end = in_.GetPosition();
    const std::size_t first = tree_.Functions.size();
    Scope& members = scopes_.emplace_back();
    members.HoldsMembers = true;
    for (const Variable& member : tree_.Structs[static_cast<std::size_t>(owner.Struct)].Members)
        members.Variables[member.Name];
    for (const MemberFunction& function : functions) ownFunctions_.insert(function.Name);
    memberFunctions_.insert(ownFunctions_.begin(), ownFunctions_.end());
    for (const MemberFunction& function : functions) {
        in_.MoveTo(function.Position);
        Variable self;
        self.Name = "this";
        self.Type = owner;
        self.At = in_.Peek().At;
        Function made = ParseFunction(function.Result);
        made.Name = NameMemberFunction(made.Name);
        made.Parameters.insert(made.Parameters.begin(), std::move(self));
        AddFunction(std::move(made));
    }
    scopes_.pop_back();
    ownFunctions_.clear();
    in_.MoveTo(end);

    // Only those that change `this` take it inout, since the others may be called on a parameter of the effect.
    for (bool changed = true; std::exchange(changed, false);) {
        budget_.Spend((end - functions.front().Position) * Budget::PerStep, in_.Peek().At);
        for (Function& function : std::span(tree_.Functions).subspan(first)) {
            Modifiers& self = function.Parameters[0].Modifiers;
            if (self.Out || !WritesThis(*function.Body)) continue;
            self.In = self.Out = changed = true;
            outParameters_.emplace(function.Name, 0);
        }
    }
}

bool Parser::WritesThis(const Statement& statement) const {
    const auto writes = [this](const std::optional<Expression>& value) { return value && WritesThis(*value); };
    return writes(statement.Value) || writes(statement.Step) ||
           std::ranges::any_of(statement.Variables, writes, &Variable::Initializer) ||
           std::ranges::any_of(statement.Body, [this](const Statement& inner) { return WritesThis(inner); });
}

bool Parser::WritesThis(const Expression& expression) const {
    const bool steps = expression.Text == "++" || expression.Text == "--";
    for (std::size_t index = 0; index < expression.Operands.size(); ++index) {
        const Expression& operand = expression.Operands[index];
        const bool isWritten = expression.Kind == ExpressionKind::Call
                                   ? outParameters_.contains({expression.Text, index})
                                   : index == 0 && (steps || expression.Kind == ExpressionKind::Assign);
        if ((isWritten && IsPartOfThis(operand)) || WritesThis(operand)) return true;
    }
    return false;
}

void Parser::QualifyMember(Expression& use) const {
    if (ownFunctions_.empty()) return;
    if (use.Kind == ExpressionKind::Call) {
        if (!ownFunctions_.contains(use.Text)) return;
        use.Text = NameMemberFunction(use.Text);
    } else {
        const auto scope = std::find_if(scopes_.rbegin(), scopes_.rend(),
                                        [&](const Scope& each) { return each.Variables.contains(use.Text); });
        if (scope == scopes_.rend() || !scope->HoldsMembers) return;
        use.Kind = ExpressionKind::Member;
    }
    Expression self;
    self.Kind = ExpressionKind::Name;
    self.Text = "this";
    self.At = use.At;
    Attach(use, std::move(self));
}

void Parser::ResolveMethod(Expression& call) {
    const Expression* object = call.Operands.data();
    while (object->Kind == ExpressionKind::Index) object = object->Operands.data();
    if (memberFunctions_.contains(call.Text) && !textures_.contains(object->Text)) {
        call.Kind = ExpressionKind::Call;
        call.Text = NameMemberFunction(call.Text);
    } else {
        call.Kind = ExpressionKind::Method;
        tree_.CallsMethods = true;
    }
}

}  // namespace maquette::fx
