#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <system_error>
#include <utility>

#include "formats/text.hpp"
#include "fx/nesting.hpp"
#include "fx/syntax/parse.hpp"
#include "fx/syntax/parser.hpp"

namespace maquette::fx {

Tree Parse(std::vector<Token> tokens, const SourceFiles& sources, const Limits& limits) {
    return Parser(std::move(tokens), sources, limits).ParseFile();
}

Parser::Parser(std::vector<Token> tokens, const SourceFiles& sources, const Limits& limits)
    : sources_(sources),
      limits_(limits),
      in_(std::move(tokens), sources),
      scopes_(1),
      budget_(sources, limits),
      evaluator_(tree_, sources, budget_, [this](const std::string& name) { return FindVariable(name); }) {}

Parser::Level::Level(Parser& parser) : parser_(parser) {
    parser.CheckNesting(parser.depth_ + 1, parser.in_.Peek().At);
    ++parser.depth_;
}

void Parser::CheckNesting(std::uint32_t levels, const Location& at) const {
    const std::uint32_t deepest = GetDeepestNesting(limits_);
    if (levels <= deepest) return;
    sources_.Fail("limit-exceeded", at,
                  fmt::format("this is nested or chained more than {} deep ({})", deepest, NameNestingLimit(limits_)));
}

Tree Parser::ParseFile() && {
    while (!in_.AtEnd()) ParseGlobal();
    return std::move(tree_);
}

void Parser::ParseGlobal() {
    if (in_.Accept(";")) return;
    SkipAttributes();
    if (!IsType()) {
        if (in_.IsWord("technique") || in_.IsWord("technique10") || in_.IsWord("technique11")) return ParseTechnique();
        if (in_.Is("cbuffer") || in_.Is("tbuffer")) return ParseBuffer();
        if (in_.Is("shared") && in_.Is("cbuffer", 1) && in_.Accept("shared")) return ParseBuffer();
        if (in_.Is("typedef")) return ParseTypedef();
    }
    const Variable specifiers = ParseSpecifiers();
    if (in_.IsName() && in_.Is("(", 1)) return AddFunction(ParseFunction(specifiers.Type));
    for (Variable& variable : ParseDeclarators(specifiers, Place::Global)) tree_.Globals.push_back(std::move(variable));
}

void Parser::ParseBuffer() {
    const Level level(*this);
    in_.Take();
    if (in_.IsName()) in_.Take();
    Variable buffer;
    ParseSemantics(buffer);
    ParseAnnotations();
    const Location opened = in_.Peek().At;
    in_.Expect("{");
    while (in_.ContinuesBlock(opened)) ParseGlobal();
}

Function Parser::ParseFunction(Type result) {
    Function function;
    function.Result = std::move(result);
    function.At = in_.Peek().At;
    function.Name = in_.ExpectName("a function's name");
    in_.Expect("(");
    inFunction_ = true;
    scopes_.emplace_back();
    if (in_.Is("void") && in_.Is(")", 1)) in_.Take();
    if (!in_.Is(")")) {
        do {
            function.Parameters.push_back(ParseDeclarator(ParseSpecifiers(), Place::Parameter));
        } while (in_.Accept(","));
    }
    in_.Expect(")");
    Variable returned;
    ParseSemantics(returned);
    function.Semantic = std::move(returned.Semantic);
    if (!in_.Accept(";")) function.Body = ParseBlock();
    scopes_.pop_back();
    inFunction_ = false;
    return function;
}

void Parser::AddFunction(Function function) {
    for (std::size_t index = 0; index < function.Parameters.size(); ++index) {
        if (function.Parameters[index].Modifiers.Out) outParameters_.emplace(function.Name, index);
    }
    tree_.Functions.push_back(std::move(function));
}

void Parser::ParseTypedef() {
    in_.Take();
    const Variable specifiers = ParseSpecifiers();
    do {
        Type type = specifiers.Type;
        const Location at = in_.Peek().At;
        const std::string name = in_.ExpectName("a type's name");
        ParseArraySizes(type);
        if (CountElements(type) == 0) sources_.Fail("fx-syntax", at, fmt::format("the array '{}' needs a size", name));
        scopes_.back().Types.insert_or_assign(name, std::move(type));
    } while (in_.Accept(","));
    in_.Expect(";");
}

Variable Parser::ParseSpecifiers() {
    Variable specifiers;
    specifiers.Modifiers = ParseModifiers();
    specifiers.Type = ParseType();
    if (in_.Accept("const")) specifiers.Modifiers.Const = true;
    if (in_.Is("[")) ParseArraySizes(specifiers.Type);
    return specifiers;
}

std::vector<Variable> Parser::ParseDeclarators(const Variable& specifiers, Place place) {
    std::vector<Variable> variables;
    if (specifiers.Type.Base == BaseType::Struct && in_.Accept(";")) return variables;
    do {
        variables.push_back(ParseDeclarator(specifiers, place));
    } while (in_.Accept(","));
    // MonoGame cuts a sampler's block out of the text, so the semicolon after one is often left out.
    const std::optional<Expression>& last = variables.back().Initializer;
    if (last && last->Kind == ExpressionKind::StateBlock) return variables;
    in_.Expect(";");
    return variables;
}

Variable Parser::ParseDeclarator(Variable variable, Place place) {
    variable.At = in_.Peek().At;
    budget_.Spend(DeclarationCost, variable.At);
    if (place != Place::Parameter || in_.IsName()) variable.Name = in_.ExpectName("a name");
    if (variable.Type.Base == BaseType::Void) {
        sources_.Fail("fx-syntax", variable.At, fmt::format("the variable '{}' cannot be void", variable.Name));
    }
    ParseArraySizes(variable.Type);
    ParseSemantics(variable);
    if (place == Place::Global || place == Place::Local) {
        variable.Annotations = ParseAnnotations();
        ParseSemantics(variable);
    }
    const bool hasStates = variable.Type.Base == BaseType::Sampler || variable.Type.Base == BaseType::State;
    if (place == Place::Global && hasStates && in_.Is("{")) {
        variable.Initializer = ParseStateBlock();
    } else if (place != Place::Member && in_.Accept("=")) {
        variable.Initializer = ParseInitializer();
    }
    if (CountElements(variable.Type) == 0) InferArraySize(variable);
    if (place != Place::Member && place != Place::Annotation) Declare(variable, place);
    return variable;
}

void Parser::ParseSemantics(Variable& variable) {
    while (in_.Accept(":")) {
        if (in_.IsWord("register") && in_.Is("(", 1)) {
            ParseRegister(variable);
        } else if (in_.AcceptWord("packoffset")) {
            in_.SkipBrackets("(", ")");
        } else {
            std::string semantic = in_.ExpectName("a semantic");
            if (variable.Semantic.empty()) variable.Semantic = std::move(semantic);
        }
    }
}

void Parser::ParseRegister(Variable& variable) {
    const char wanted = variable.Type.Base == BaseType::Sampler ? 's' : 't';
    const bool hasSlot = variable.Type.Base == BaseType::Sampler || variable.Type.Base == BaseType::Texture;
    in_.Take();
    in_.Expect("(");
    do {
        const Location at = in_.Peek().At;
        const std::string name = formats::ToLower(in_.ExpectName("a register"));
        std::uint64_t slot = 0;
        const char* end = name.data() + name.size();
        const std::from_chars_result number = std::from_chars(name.data() + 1, end, slot);
        if (in_.Accept("[")) {
            slot += evaluator_.EvaluateCount(ParseAssignment(), "a register's index");
            in_.Expect("]");
        }
        if (!hasSlot || name[0] != wanted || number.ptr != end) continue;
        if (slot > 127 || number.ec == std::errc::result_out_of_range) {
            sources_.Fail("fx-syntax", at, fmt::format("the registers are {0}0 to {0}127", wanted));
        }
        variable.Register = static_cast<int>(slot);
    } while (in_.Accept(","));
    in_.Expect(")");
}

void Parser::InferArraySize(Variable& variable) {
    if (!variable.Initializer) {
        sources_.Fail("fx-syntax", variable.At, fmt::format("the array '{}' needs a size", variable.Name));
    }
    Type element = variable.Type;
    element.Sizes.erase(element.Sizes.begin());
    const std::uint64_t each = CountComponents(element, tree_);
    std::uint64_t count = 0;
    if (element.IsNumeric() || element.Base == BaseType::Struct) {
        const std::optional<Constant> value = evaluator_.TryEvaluate(*variable.Initializer);
        if (!value) return;
        count = value->Numbers.size();
    } else {
        count = FlattenList(*variable.Initializer).size();
    }
    if (count == 0 || count % each != 0) {
        sources_.Fail("fx-type", variable.At,
                      fmt::format("the initialiser of '{}' has {} components, which make no whole number of {}",
                                  variable.Name, count, ToString(element, tree_)));
    }
    variable.Type.Sizes[0] = static_cast<std::uint32_t>(std::min(count / each, MaxComponents + 1));
    CheckSize(variable.Type, variable.At);
}

void Parser::Declare(const Variable& variable, Place place) {
    if (place == Place::Global && scopes_.back().Variables.contains(variable.Name)) {
        sources_.Fail("fx-redefined", variable.At, fmt::format("'{}' is already declared", variable.Name));
    }
    if (variable.Type.Base == BaseType::Texture) textures_.insert(variable.Name);
    const bool isFixed = place == Place::Global || (place == Place::Local && variable.Modifiers.Const);
    scopes_.back().Variables.insert_or_assign(variable.Name,
                                              isFixed ? evaluator_.TryInitialize(variable) : std::nullopt);
}

const std::optional<Constant>* Parser::FindVariable(const std::string& name) const {
    budget_.Spend(scopes_.size() * Budget::PerStep, in_.Peek().At);
    for (std::size_t level = scopes_.size(); level-- > 0;) {
        const Scope& scope = scopes_[level];
        if (const auto found = scope.Variables.find(name); found != scope.Variables.end()) return &found->second;
    }
    return nullptr;
}

}  // namespace maquette::fx
