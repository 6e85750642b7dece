#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "fx/shader/module.hpp"

namespace maquette::fx::shader {

/// Checks the user's code and prints it into a module. Each function and global is printed when it is first used.
class Translator {
public:
    explicit Translator(Module& module) : module_(module) {}

    Value Evaluate(const Expression& expression);
    /// An index into Tree::Globals.
    Value UseGlobal(int index);
    /// Those that `arguments` lacks take their defaults.
    Value Call(const Function& function, Values arguments);
    /// The default argument, which a prototype may give. Null if there is none.
    const Expression* FindDefault(const Function& function, std::size_t parameter) const;
    /// What a global's initialiser, a default argument or an argument of `compile` gives to `variable`.
    Value EvaluateOutsideFunctions(const Variable& variable, const Expression& initializer);

    /// The statements that the entry point starts with.
    const std::string& GetGlobalInitializers() const { return initializers_; }

private:
    using Scope = std::map<std::string, Value, std::less<>>;
    /// The function being printed.
    struct Frame {
        Type Result;
        std::vector<Scope> Scopes;
        std::string Text;
        int Loops = 0;  ///< Around the statement being printed.
        int Switches = 0;
    };
    /// A function is printed once for each set of textures and samplers that it is given.
    using InstanceKey = std::pair<const Function*, std::vector<std::vector<Resource>>>;
    struct Instance {
        std::string Name;
        std::uint64_t Cost = 0;
    };
    /// Bounds the depth of the walk, which goes on through calls and initialisers, and keeps Module::At.
    class Level {
    public:
        Level(Translator& owner, const Location& at);
        ~Level();
        Level(const Level&) = delete;
        Level& operator=(const Level&) = delete;

    private:
        Translator& owner_;
        Location outer_;
    };

    // translate_expressions.cpp
    Value Locate(const Expression& expression);
    Value Dispatch(const Expression& expression);
    Value ApplyOperator(const Expression& expression);
    Value Construct(const Expression& expression);
    Values EvaluateAll(const std::vector<Expression>& expressions, std::size_t first = 0);

    // translate_variables.cpp
    Value Lookup(const std::string& name);
    Value DefineGlobal(int index);
    void FlattenList(const Expression& list, Values& items);
    /// Its Text may be a list in braces.
    Value Initialize(const Variable& variable, const Expression& initializer);
    void DeclareLocal(const Variable& variable);
    /// Carries out `name = value` or `name.member = value` for textures and samplers of the innermost block, where
    /// it is known when the assignment happens. False if the expression is anything else.
    bool Rebind(const Expression& expression);

    // translate_functions.cpp
    Value CallByName(const std::string& name, const Values& arguments);
    std::optional<int> RankCall(const Function& function, const Values& arguments, int worstAllowed);
    const Instance& Instantiate(const Function& function, const Values& arguments);

    // translate_statements.cpp
    void Print(const Statement& statement);
    void PrintBlock(const Statement& statement);
    void PrintLoop(const Statement& statement);
    void PrintSwitch(const Statement& statement);
    void PrintJump(const Statement& statement);
    std::string PrintCondition(const std::optional<Expression>& condition);

    Module& module_;
    Frame frame_;
    std::map<int, std::optional<Value>> globals_;  ///< Empty while it is being defined.
    std::map<InstanceKey, Instance> instances_;
    std::vector<const Function*> calling_;
    std::string initializers_;
    int depth_ = 0;
};

}  // namespace maquette::fx::shader
