#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "fx/compiled_effect.hpp"
#include "fx/syntax/evaluator.hpp"
#include "fx/syntax/tree.hpp"

namespace maquette::fx {

/// One number that is worked out from an effect's constants.
struct Formula {
    BaseType Base = BaseType::Int;
    std::function<double(std::span<const std::byte> constants)> Get;
};

/// The values of an effect's globals, for expressions outside its shaders. The functions that it makes keep it alive,
/// and are safe on any thread once the effect is compiled.
class GlobalValues : public std::enable_shared_from_this<GlobalValues> {
public:
    using Numbers = std::function<std::vector<double>(std::span<const std::byte> constants)>;

    GlobalValues(fx::Tree tree, SourceFiles sources, const Limits& limits);
    GlobalValues(const GlobalValues&) = delete;
    GlobalValues& operator=(const GlobalValues&) = delete;

    // Each of Tree.Globals is declared by one of these, in order.

    /// Gives its default.
    const Constant& DeclareUniform(const Parameter& place);
    void DeclareOther();

    /// An index into Tree.Globals, or -1.
    int Find(const std::string& name) const;
    /// Null unless the expression is a global's name.
    const Variable* FindVariable(const Expression& expression) const;

    /// These take the parameters' defaults.
    Evaluator& GetEvaluator() { return evaluator_; }

    bool ReadsParameters(const Expression& expression) const;
    /// Throws now whatever the function could throw.
    Numbers Defer(const Expression& expression);
    /// Likewise, for an index. Parameters, tables of them and operators on them are read with no allocation.
    Formula DeferScalar(const Expression& expression);

    fx::Tree Tree;
    SourceFiles Sources;
    /// Only for compiling.
    mutable fx::Budget Budget;

private:
    struct Global {
        std::optional<Constant> Value;
        std::optional<Parameter> Place;
        bool Varies = false;  ///< It is a parameter, or a static that reads one.
    };

    void Declare(Global global);
    const std::optional<Constant>* FindValue(const std::string& name) const;
    void MarkReads(const Expression& expression, std::vector<bool>& reads) const;
    Constant EvaluateWith(const Expression& expression, std::span<const std::byte> constants, fx::Budget& budget) const;
    Constant Try(const Expression& expression);
    Formula DeferOperator(const Expression& expression, BaseType base);
    Formula DeferTable(std::size_t global, Formula index) const;

    Limits limits_;
    std::vector<Global> globals_;
    std::unordered_map<std::string, int> indices_;
    Evaluator evaluator_;
    Evaluator tolerant_;
};

}  // namespace maquette::fx
