#include <utility>

#include "fx/syntax/parser.hpp"

namespace maquette::fx {

void Parser::SkipAttributes() {
    while (in_.Is("[")) in_.SkipBrackets("[", "]");
}

void Parser::RefuseAssembly() const {
    if (!in_.Is("{", 1) || !(in_.IsWord("asm") || in_.IsWord("decl") || in_.IsWord("asm_fragment"))) return;
    sources_.Fail("fx-unsupported", in_.Peek().At, "shader assembly (asm) is not supported; write it in HLSL");
}

Statement Parser::ParseStatement() {
    const Level level(*this);
    SkipAttributes();
    if (in_.Is("{")) return ParseBlock();
    Statement statement;
    statement.At = in_.Peek().At;
    if (in_.Accept("if")) {
        ParseIf(statement);
    } else if (in_.Accept("for")) {
        ParseFor(statement);
    } else if (in_.Accept("while")) {
        statement.Kind = StatementKind::While;
        statement.Value = ParseCondition();
        statement.Body.push_back(ParseStatement());
    } else if (in_.Accept("do")) {
        statement.Kind = StatementKind::Do;
        statement.Body.push_back(ParseStatement());
        in_.Expect("while");
        statement.Value = ParseCondition();
        in_.Expect(";");
    } else if (in_.Accept("switch")) {
        statement.Kind = StatementKind::Switch;
        statement.Value = ParseCondition();
        statement.Body = ParseBlock(StatementKind::Switch).Body;
    } else if (in_.Accept("return")) {
        statement.Kind = StatementKind::Return;
        if (!in_.Is(";")) statement.Value = ParseExpression();
        in_.Expect(";");
    } else if (in_.Is("break") || in_.Is("continue") || in_.Is("discard")) {
        statement.Kind = in_.Is("break") ? StatementKind::Break : StatementKind::Continue;
        if (in_.Take().Text == "discard") statement.Kind = StatementKind::Discard;
        in_.Expect(";");
    } else if (in_.Is("typedef")) {
        ParseTypedef();
    } else {
        return ParseSimpleStatement();
    }
    return statement;
}

Statement Parser::ParseBlock(StatementKind kind) {
    Statement block;
    block.Kind = kind;
    block.At = in_.Peek().At;
    in_.Expect("{");
    scopes_.emplace_back();
    while (in_.ContinuesBlock(block.At)) {
        if (in_.Accept(";")) continue;
        const bool isLabel = kind == StatementKind::Switch && (in_.Is("case") || in_.Is("default"));
        block.Body.push_back(isLabel ? ParseLabel() : ParseStatement());
    }
    scopes_.pop_back();
    return block;
}

Statement Parser::ParseLabel() {
    Statement label;
    label.Kind = StatementKind::Case;
    label.At = in_.Peek().At;
    if (in_.Take().Text == "case") label.Value = ParseAssignment();
    in_.Expect(":");
    return label;
}

Statement Parser::ParseSimpleStatement() {
    Statement statement;
    statement.At = in_.Peek().At;
    if (in_.Accept(";")) return statement;
    const bool isUnknown = in_.IsName() && FindVariable(in_.Peek().Text) == nullptr;
    // Two names in a row can only start a declaration, so a misspelt type is reported as one.
    const bool startsWithNames = in_.IsName() && in_.IsName(1) && !IsStatementKeyword(in_.Peek().Text);
    if (startsWithNames || (isUnknown && !in_.Is("(", 1) && IsType())) {
        statement.Variables = ParseDeclarators(ParseSpecifiers(), Place::Local);
        if (!statement.Variables.empty()) statement.Kind = StatementKind::Declaration;
        return statement;
    }
    statement.Kind = StatementKind::Expression;
    statement.Value = ParseExpression();
    in_.Expect(";");
    return statement;
}

void Parser::ParseIf(Statement& statement) {
    statement.Kind = StatementKind::If;
    statement.Value = ParseCondition();
    statement.Body.push_back(ParseStatement());
    if (in_.Accept("else")) statement.Body.push_back(ParseStatement());
}

void Parser::ParseFor(Statement& statement) {
    statement.Kind = StatementKind::For;
    in_.Expect("(");
    statement.Body.push_back(ParseSimpleStatement());
    if (!in_.Is(";")) statement.Value = ParseExpression();
    in_.Expect(";");
    if (!in_.Is(")")) statement.Step = ParseExpression();
    in_.Expect(")");
    statement.Body.push_back(ParseStatement());
}

Expression Parser::ParseCondition() {
    in_.Expect("(");
    Expression condition = ParseExpression();
    in_.Expect(")");
    return condition;
}

}  // namespace maquette::fx
