#include <fmt/core.h>

#include <set>

#include "fx/shader/conversions.hpp"
#include "fx/shader/translator.hpp"

namespace maquette::fx::shader {

void Translator::Print(const Statement& statement) {
    const Level level(*this, statement.At);
    if (statement.Kind == StatementKind::Empty) return;
    frame_.Text += module_.MarkLine();
    switch (statement.Kind) {
        case StatementKind::Block: PrintBlock(statement); break;
        case StatementKind::Declaration:
            for (const Variable& variable : statement.Variables) DeclareLocal(variable);
            break;
        case StatementKind::Expression:
            if (statement.Value && !Rebind(*statement.Value)) frame_.Text += Evaluate(*statement.Value).Text + ";\n";
            break;
        case StatementKind::If:
            frame_.Text += fmt::format("if ({})\n", PrintCondition(statement.Value));
            PrintBlock(statement.Body[0]);
            if (statement.Body.size() == 1) break;
            frame_.Text += "else\n";
            PrintBlock(statement.Body[1]);
            break;
        case StatementKind::Switch:
            ++frame_.Switches;
            PrintSwitch(statement);
            --frame_.Switches;
            break;
        case StatementKind::For:
        case StatementKind::While:
        case StatementKind::Do:
            ++frame_.Loops;
            PrintLoop(statement);
            --frame_.Loops;
            break;
        case StatementKind::Case: module_.Fail("a label must be directly inside a switch");
        default: PrintJump(statement);
    }
}

void Translator::PrintBlock(const Statement& statement) {
    frame_.Scopes.emplace_back();
    frame_.Text += "{\n";
    if (statement.Kind == StatementKind::Block) {
        for (const Statement& inner : statement.Body) Print(inner);
    } else {
        Print(statement);
    }
    frame_.Text += "}\n";
    frame_.Scopes.pop_back();
}

void Translator::PrintLoop(const Statement& statement) {
    if (statement.Kind == StatementKind::Do) {
        frame_.Text += "do\n";
        PrintBlock(statement.Body[0]);
        frame_.Text += fmt::format("while ({});\n", PrintCondition(statement.Value));
        return;
    }
    // In Direct3D a loop's variable belongs to the scope around the loop.
    if (statement.Kind == StatementKind::For) Print(statement.Body[0]);
    const std::string condition = PrintCondition(statement.Value);
    frame_.Text += fmt::format("for (; {}; {})\n", condition, statement.Step ? Evaluate(*statement.Step).Text : "");
    PrintBlock(statement.Body.back());
}

void Translator::PrintSwitch(const Statement& statement) {
    const auto evaluate = [this](const Statement& owner) {
        return owner.Value ? Convert(module_, Evaluate(*owner.Value), MakeType(BaseType::Int)) : Value();
    };
    frame_.Text += fmt::format("switch ({}) {{\n", evaluate(statement).Text);
    frame_.Scopes.emplace_back();
    std::set<std::string> labels;
    for (const Statement& inner : statement.Body) {
        const Level level(*this, inner.At);
        if (inner.Kind != StatementKind::Case) {
            if (labels.empty()) module_.Fail("a switch must start with a label");
            Print(inner);
            continue;
        }
        const Value label = evaluate(inner);
        if (inner.Value && !label.Constant) module_.Fail("a case needs a constant integer");
        if (!labels.insert(label.Text).second) module_.Fail("the switch already has this label");
        frame_.Text += inner.Value ? fmt::format("case {}:\n", label.Text) : "default:\n";
    }
    frame_.Scopes.pop_back();
    frame_.Text += labels.contains("") ? "break; }\n" : "default: break; }\n";
}

void Translator::PrintJump(const Statement& statement) {
    if (statement.Kind == StatementKind::Discard) {
        module_.RequirePixelStage("discard");
        frame_.Text += "discard;\n";
    } else if (statement.Kind == StatementKind::Break) {
        if (frame_.Loops + frame_.Switches == 0) module_.Fail("there is no loop or switch to break from");
        frame_.Text += "break;\n";
    } else if (statement.Kind == StatementKind::Continue) {
        if (frame_.Loops == 0) module_.Fail("there is no loop to continue");
        frame_.Text += "continue;\n";
    } else {
        const Type result = frame_.Result;
        const Value value = Convert(module_, statement.Value ? Evaluate(*statement.Value) : Value(), result);
        frame_.Text +=
            fmt::format(fmt::runtime(result.Base == BaseType::Void ? "{}; return;\n" : "return {};\n"), value.Text);
    }
}

std::string Translator::PrintCondition(const std::optional<Expression>& condition) {
    return condition ? Convert(module_, Evaluate(*condition), MakeType(BaseType::Bool)).Text : "true";
}

}  // namespace maquette::fx::shader
