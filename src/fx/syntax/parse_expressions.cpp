#include <fmt/core.h>

#include <algorithm>

#include <charconv>
#include <limits>
#include <system_error>
#include <utility>

#include "formats/text.hpp"
#include "fx/precedence.hpp"
#include "fx/syntax/parser.hpp"

namespace maquette::fx {
namespace {

/// 0 for what is no binary operator.
int GetBinaryPrecedence(const Token& token) {
    return token.Kind == TokenKind::Punctuator ? GetPrecedence(token.Text) : 0;
}

bool IsAssignmentOperator(const Token& token) {
    return token.Kind == TokenKind::Punctuator && token.Text.ends_with('=') && GetPrecedence(token.Text) == 0;
}

bool ReadFloatLiteral(std::string_view text, Expression& literal) {
    literal.Type.Base = BaseType::Float;
    if (text.ends_with('f') || text.ends_with('h') || text.ends_with('l')) text.remove_suffix(1);
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), literal.Number);
    return error == std::errc() && end == text.data() + text.size();
}

bool ReadIntegerLiteral(std::string_view text, Expression& literal) {
    const bool isUnsigned = text.find('u') != std::string_view::npos;
    text = formats::TrimEnd(text, "ul");
    const int base = text.starts_with("0x") ? 16 : text.starts_with('0') ? 8 : 10;
    if (base == 16) text.remove_prefix(2);
    std::uint64_t value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value, base);
    literal.Number = static_cast<double>(value);
    literal.Type.Base = isUnsigned || value > std::numeric_limits<std::int32_t>::max() ? BaseType::Uint : BaseType::Int;
    // What 32 bits cannot hold is written where a float is meant.
    if (value > std::numeric_limits<std::uint32_t>::max()) literal.Type.Base = BaseType::Float;
    return error == std::errc() && end == text.data() + text.size();
}

}  // namespace

Expression Parser::TakeNode(ExpressionKind kind) {
    const Token& token = in_.Take();
    Expression node;
    node.Kind = kind;
    node.Text = token.Text;
    node.At = token.At;
    return node;
}

void Parser::Attach(Expression& parent, Expression operand) const {
    parent.Height = std::max(parent.Height, operand.Height + 1);
    CheckNesting(parent.Height, parent.At);
    parent.Operands.push_back(std::move(operand));
}

Expression Parser::ParseExpression() {
    Expression left = ParseAssignment();
    while (in_.Is(",")) {
        Expression comma = TakeNode(ExpressionKind::Binary);
        Attach(comma, std::move(left));
        Attach(comma, ParseAssignment());
        left = std::move(comma);
    }
    return left;
}

Expression Parser::ParseAssignment() {
    Expression left = ParseBinary(1);
    const bool isConditional = in_.Is("?");
    if (!isConditional && !IsAssignmentOperator(in_.Peek())) return left;
    const Level level(*this);
    Expression node = TakeNode(isConditional ? ExpressionKind::Conditional : ExpressionKind::Assign);
    Attach(node, std::move(left));
    if (isConditional) {
        Attach(node, ParseExpression());
        in_.Expect(":");
    }
    Attach(node, ParseAssignment());
    return node;
}

Expression Parser::ParseInitializer() {
    if (!in_.Is("{")) return ParseAssignment();
    const Level level(*this);
    Expression list = TakeNode(ExpressionKind::List);
    while (!in_.Is("}")) {
        Attach(list, ParseInitializer());
        if (!in_.Accept(",")) break;
    }
    in_.Expect("}");
    return list;
}

Expression Parser::ParseBinary(int loosest) {
    Expression left = ParseUnary();
    for (int precedence = GetBinaryPrecedence(in_.Peek()); precedence >= loosest;
         precedence = GetBinaryPrecedence(in_.Peek())) {
        const Level level(*this);
        Expression node = TakeNode(ExpressionKind::Binary);
        Attach(node, std::move(left));
        Attach(node, ParseBinary(precedence + 1));
        left = std::move(node);
    }
    return left;
}

Expression Parser::ParseInAngles() { return ParseBinary(ShiftPrecedence + 1); }

bool Parser::IsCast() const {
    if (!in_.Is("(")) return false;
    if (IsModifier(1)) return true;
    if (!IsType(1) || in_.Is("(", 2) || in_.Is(".", 2) || in_.Is(";", 3)) return false;
    if (FindVariable(in_.Peek(1).Text) == nullptr) return true;
    // A variable has the type's name, so only what follows can tell.
    return in_.Is(")", 2) && in_.Peek(3).Kind != TokenKind::Punctuator;
}

Expression Parser::ParseUnary() {
    const Level level(*this);
    if (in_.Is("-") || in_.Is("+") || in_.Is("!") || in_.Is("~") || in_.Is("++") || in_.Is("--")) {
        Expression node = TakeNode(ExpressionKind::Prefix);
        Attach(node, ParseUnary());
        return node;
    }
    if (!IsCast()) return ParsePostfix();
    Expression cast = TakeNode(ExpressionKind::Cast);
    cast.Type = ParseSpecifiers().Type;
    if (CountElements(cast.Type) == 0) sources_.Fail("fx-syntax", cast.At, "the array in a cast needs a size");
    in_.Expect(")");
    Attach(cast, ParseUnary());
    return cast;
}

Expression Parser::ParsePostfix() {
    Expression left = ParsePrimary();
    while (in_.Is("[") || in_.Is(".") || in_.Is("++") || in_.Is("--")) {
        Expression node = TakeNode(ExpressionKind::Postfix);
        Attach(node, std::move(left));
        if (node.Text == "[") {
            node.Kind = ExpressionKind::Index;
            Attach(node, ParseExpression());
            in_.Expect("]");
        } else if (node.Text == ".") {
            node.Text = in_.ExpectName("a member's name");
            node.Kind = ExpressionKind::Member;
            if (in_.Is("(")) {
                ResolveMethod(node);
                ParseArguments(node);
            }
        }
        left = std::move(node);
    }
    return left;
}

Expression Parser::ParsePrimary() {
    if (in_.IsName()) return ParseNamed();
    if (in_.Peek().Kind == TokenKind::Number) return ParseNumber();
    if (in_.Peek().Kind == TokenKind::String) {
        Expression text = TakeNode(ExpressionKind::String);
        while (in_.Peek().Kind == TokenKind::String) text.Text += in_.Take().Text;
        return text;
    }
    if (!in_.Accept("(")) in_.FailExpecting("an expression");
    Expression inner = ParseExpression();
    in_.Expect(")");
    return inner;
}

Expression Parser::ParseNamed() {
    RefuseAssembly();
    const std::string& name = in_.Peek().Text;
    const bool isVariable = FindVariable(name) != nullptr;
    if (!isVariable && (in_.IsWord("true") || in_.IsWord("false"))) {
        const bool value = in_.IsWord("true");
        Expression literal = TakeNode(ExpressionKind::Literal);
        literal.Type.Base = BaseType::Bool;
        literal.Number = value ? 1 : 0;
        return literal;
    }
    if (IsStatementKeyword(name)) in_.FailExpecting("an expression");
    if (in_.Is("{", 1) && in_.IsWord("sampler_state")) {
        if (inFunction_) sources_.Fail("fx-unsupported", in_.Peek().At, "a sampler_state must be outside any function");
        in_.Take();
        return ParseStateBlock();
    }
    if (!inFunction_ && ((in_.IsWord("compile") && in_.IsName(1)) || in_.Is("CompileShader"))) return ParseCompile();
    if (in_.Is("(", 1) || (in_.Is("<", 1) && !isVariable)) {
        // A function may be called Matrix or Vector.
        const std::optional<Type> type = name == "Matrix" || name == "Vector" ? std::nullopt : FindType(name);
        if (type && type->IsNumeric() && type->Sizes.empty()) {
            Expression made;
            made.Kind = ExpressionKind::Construct;
            made.At = in_.Peek().At;
            made.Type = ParseType();
            ParseArguments(made);
            return made;
        }
    }
    Expression node = TakeNode(in_.Is("(", 1) ? ExpressionKind::Call : ExpressionKind::Name);
    QualifyMember(node);
    if (node.Kind == ExpressionKind::Call) ParseArguments(node);
    return node;
}

Expression Parser::ParseNumber() {
    Expression literal = TakeNode(ExpressionKind::Literal);
    const std::string text = formats::ToLower(literal.Text);
    const bool isFloat = !text.starts_with("0x") && text.find_first_of(".efh") != std::string::npos;
    if (!(isFloat ? ReadFloatLiteral(text, literal) : ReadIntegerLiteral(text, literal))) {
        sources_.Fail("fx-syntax", literal.At, fmt::format("'{}' is not a valid number", literal.Text));
    }
    return literal;
}

void Parser::ParseArguments(Expression& call) {
    in_.Expect("(");
    if (in_.Accept(")")) return;
    do {
        Attach(call, ParseAssignment());
    } while (in_.Accept(","));
    in_.Expect(")");
}

}  // namespace maquette::fx
