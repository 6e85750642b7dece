#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <vector>

#include "fx/syntax/evaluator.hpp"
#include "fx/syntax/token_cursor.hpp"
#include "fx/syntax/tree.hpp"
#include "maquette/core/limits.hpp"

namespace maquette::fx {

/// Recursive descent over HLSL and the effect layer. Most of HLSL's words are reserved only where they can stand, since
/// real files call their variables `Texture`, `line` and `sample`.
class Parser {
public:
    Parser(std::vector<Token> tokens, const SourceFiles& sources, const Limits& limits);

    Tree ParseFile() &&;

private:
    /// Types and variables have separate names.
    struct Scope {
        std::unordered_map<std::string, Type> Types;
        std::unordered_map<std::string, std::optional<Constant>> Variables;
        bool HoldsMembers = false;  ///< Its variables are those of `this`.
    };

    /// It is parsed once its struct is complete.
    struct MemberFunction {
        std::string Name;
        Type Result;
        std::size_t Position = 0;
    };

    /// One level of nesting, while it lives.
    class Level {
    public:
        explicit Level(Parser& parser);
        Level(const Level&) = delete;
        Level& operator=(const Level&) = delete;
        ~Level() { --parser_.depth_; }

    private:
        Parser& parser_;
    };

    /// A variable is copied into its scope and through several lists.
    static constexpr std::uint64_t DeclarationCost = 4 * sizeof(Variable);

    enum class Place : std::uint8_t { Global, Local, Member, Parameter, Annotation };

    // parse_declarations.cpp
    void ParseGlobal();
    void ParseBuffer();
    Function ParseFunction(Type result);
    void AddFunction(Function function);
    void ParseTypedef();
    /// Modifiers and a type.
    Variable ParseSpecifiers();
    /// The names that follow, and the semicolon.
    std::vector<Variable> ParseDeclarators(const Variable& specifiers, Place place);
    Variable ParseDeclarator(Variable variable, Place place);
    void ParseSemantics(Variable& variable);
    void ParseRegister(Variable& variable);
    void InferArraySize(Variable& variable);
    void Declare(const Variable& variable, Place place);
    const std::optional<Constant>* FindVariable(const std::string& name) const;
    void CheckNesting(std::uint32_t levels, const Location& at) const;

    // parse_types.cpp
    std::optional<Type> FindType(const std::string& name) const;
    bool IsType(std::size_t ahead = 0) const;
    bool IsModifier(std::size_t ahead = 0) const;
    Modifiers ParseModifiers();
    Type ParseType();
    void ParseTypeArguments(Type& type);
    Type ParseStruct();
    void ParseArraySizes(Type& type);
    void CheckSize(const Type& type, const Location& at) const;
    std::uint32_t EvaluateSize(const Expression& size, std::uint64_t most, std::string_view what);

    // parse_member_functions.cpp
    bool SkipMemberFunction(const Variable& specifiers, std::vector<MemberFunction>& functions);
    void ParseMemberFunctions(const Type& owner, const std::vector<MemberFunction>& functions);
    bool WritesThis(const Statement& statement) const;
    bool WritesThis(const Expression& expression) const;
    /// Gives `this` to a Name or a Call, still without arguments, that means a member.
    void QualifyMember(Expression& use) const;
    /// Makes `object.name`, still without arguments, a texture's Method or the Call of a struct's function.
    void ResolveMethod(Expression& call);

    // parse_expressions.cpp
    Expression ParseExpression();
    Expression ParseAssignment();
    Expression ParseInitializer();
    Expression ParseBinary(int loosest);
    /// Stops at a >.
    Expression ParseInAngles();
    Expression ParseUnary();
    bool IsCast() const;
    Expression ParsePostfix();
    Expression ParsePrimary();
    Expression ParseNamed();
    Expression ParseNumber();
    void ParseArguments(Expression& call);
    void Attach(Expression& parent, Expression operand) const;
    /// A node for the next token, which it takes.
    Expression TakeNode(ExpressionKind kind);

    // parse_statements.cpp
    Statement ParseStatement();
    Statement ParseBlock(StatementKind kind = StatementKind::Block);
    Statement ParseSimpleStatement();
    Statement ParseLabel();
    void ParseIf(Statement& statement);
    void ParseFor(Statement& statement);
    Expression ParseCondition();
    void SkipAttributes();
    void RefuseAssembly() const;

    // parse_techniques.cpp
    void ParseTechnique();
    PassSyntax ParsePass();
    std::vector<Variable> ParseAnnotations();
    std::vector<StateSyntax> ParseStates();
    StateSyntax ParseState();
    Expression ParseStateBlock();
    Expression ParseCompile();

    const SourceFiles& sources_;
    Limits limits_;
    TokenCursor in_;
    Tree tree_;
    std::vector<Scope> scopes_;
    mutable Budget budget_;
    Evaluator evaluator_;
    std::uint32_t depth_ = 0;
    bool inFunction_ = false;
    std::unordered_set<std::string> textures_;         // In any scope.
    std::unordered_set<std::string> memberFunctions_;  // Of any struct.
    std::unordered_set<std::string> ownFunctions_;     // Of the struct whose functions are being parsed.
    std::set<std::pair<std::string, std::size_t>> outParameters_{
        {"sincos", 1}, {"sincos", 2}, {"modf", 1}, {"frexp", 1}};
};

}  // namespace maquette::fx
