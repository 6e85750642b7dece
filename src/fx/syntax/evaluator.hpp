#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "fx/budget.hpp"
#include "fx/syntax/constant.hpp"
#include "fx/syntax/tree.hpp"

namespace maquette::fx {

/// Works out expressions on the CPU. What it cannot work out throws ContentLoadException.
class Evaluator {
public:
    /// Gives null for an undeclared name, and an empty value for a variable that is no constant.
    using Lookup = std::function<const std::optional<Constant>*(const std::string& name)>;

    /// It borrows the tree, the sources and the budget.
    Evaluator(const Tree& tree, const SourceFiles& sources, Budget& budget, Lookup lookup);

    /// From now on an index out of range is clamped and an integer divided by zero is 0, so that whether an expression
    /// throws does not depend on the values that it reads.
    void Tolerate() { tolerant_ = true; }

    Constant Evaluate(const Expression& expression);
    /// A whole number that is not negative. `what` is such as "an array's size".
    std::uint32_t EvaluateCount(const Expression& expression, std::string_view what);
    /// The variable's initialiser, which it must have, as its type.
    Constant Initialize(const Variable& variable);

    // These throw only for a limit.
    std::optional<Constant> TryEvaluate(const Expression& expression);
    std::optional<Constant> TryInitialize(const Variable& variable);

private:
    Constant EvaluateNode(const Expression& expression);
    Constant EvaluateName(const Expression& name) const;
    Constant EvaluatePrefix(const Expression& expression);
    Constant EvaluateBinary(const Expression& expression);
    Constant EvaluateConditional(const Expression& expression);
    Constant EvaluateList(const Expression& list);
    Constant EvaluateCall(const Expression& call);
    Constant EvaluateMember(const Expression& member);
    Constant EvaluateIndex(const Expression& expression);
    std::vector<Constant> EvaluateOperands(const Expression& expression);
    std::vector<Constant> EvaluateUnified(const Expression& expression);
    Constant Convert(Constant value, const Type& type, const Location& at) const;
    void ConvertComponents(const Type& type, std::span<double> numbers) const;

    const Tree& tree_;
    const SourceFiles& sources_;
    Lookup lookup_;
    Budget& budget_;
    bool tolerant_ = false;
};

/// What a list and the lists in it hold, in order. Anything else gives itself.
std::vector<const Expression*> FlattenList(const Expression& expression);

}  // namespace maquette::fx
