#include <utility>

#include "fx/syntax/parser.hpp"

namespace maquette::fx {

void Parser::ParseTechnique() {
    TechniqueSyntax technique;
    technique.At = in_.Take().At;
    if (in_.IsName()) technique.Name = in_.Take().Text;
    technique.Annotations = ParseAnnotations();
    const Location opened = in_.Peek().At;
    in_.Expect("{");
    while (in_.ContinuesBlock(opened)) {
        if (!in_.Accept(";")) technique.Passes.push_back(ParsePass());
    }
    tree_.Techniques.push_back(std::move(technique));
}

PassSyntax Parser::ParsePass() {
    PassSyntax pass;
    pass.At = in_.Peek().At;
    if (!in_.AcceptWord("pass")) in_.FailExpecting("'pass' or '}'");
    if (in_.IsName()) pass.Name = in_.Take().Text;
    pass.Annotations = ParseAnnotations();
    pass.States = ParseStates();
    return pass;
}

std::vector<Variable> Parser::ParseAnnotations() {
    std::vector<Variable> annotations;
    if (!in_.Accept("<")) return annotations;
    while (!in_.AcceptClosingAngle()) {
        if (in_.Accept(";")) continue;
        if (!in_.IsName()) in_.FailExpecting("an annotation or '>'");
        for (Variable& annotation : ParseDeclarators(ParseSpecifiers(), Place::Annotation)) {
            annotations.push_back(std::move(annotation));
        }
    }
    return annotations;
}

std::vector<StateSyntax> Parser::ParseStates() {
    std::vector<StateSyntax> states;
    const Location opened = in_.Peek().At;
    in_.Expect("{");
    while (in_.ContinuesBlock(opened)) {
        if (in_.Accept(";")) continue;
        states.push_back(ParseState());
        if (!in_.Is("}")) in_.Expect(";");
    }
    return states;
}

StateSyntax Parser::ParseState() {
    StateSyntax state;
    state.At = in_.Peek().At;
    state.Name = in_.ExpectName("a state's name");
    if (in_.Is("(") && state.Name.starts_with("Set")) {
        state.Name.erase(0, 3);
        Expression list;
        list.Kind = ExpressionKind::List;
        list.At = state.At;
        ParseArguments(list);
        state.Value = list.Operands.size() == 1 ? std::move(list.Operands[0]) : std::move(list);
        return state;
    }
    if (in_.Accept("[")) {
        state.Index = ParseAssignment();
        in_.Expect("]");
    }
    in_.Expect("=");
    state.Bracketed = in_.Is("<") || in_.Is("(");
    if (in_.Accept("<")) {
        state.Value = ParseInAngles();
        in_.Expect(">");
    } else {
        state.Value = ParseInitializer();
    }
    return state;
}

Expression Parser::ParseStateBlock() {
    const Level level(*this);
    if (in_.Is("{", 1)) {
        Expression list = TakeNode(ExpressionKind::List);
        do {
            Attach(list, ParseStateBlock());
        } while (in_.Accept(",") && !in_.Is("}"));
        in_.Expect("}");
        return list;
    }
    Expression block;
    block.Kind = ExpressionKind::StateBlock;
    block.At = in_.Peek().At;
    std::vector<StateSyntax> states = ParseStates();
    block.Number = static_cast<double>(tree_.StateBlocks.size());
    tree_.StateBlocks.push_back(std::move(states));
    return block;
}

Expression Parser::ParseCompile() {
    const bool isCall = in_.Take().Text == "CompileShader";
    if (isCall) in_.Expect("(");
    if (in_.Is("(", 1)) in_.FailExpecting("a profile, such as vs_3_0,");
    const std::string profile = in_.ExpectName("a profile, such as vs_3_0,");
    if (isCall) in_.Expect(",");
    if (!in_.IsName()) in_.FailExpecting("a function's name");
    Expression call = TakeNode(ExpressionKind::Compile);
    if (profile.size() > 3 && profile[3] >= '1' && profile[3] <= '9') call.Number = profile[3] - '0';
    ParseArguments(call);
    if (isCall) in_.Expect(")");
    return call;
}

}  // namespace maquette::fx
