#pragma once

#include <span>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "fx/budget.hpp"
#include "fx/effect/effect_layout.hpp"

namespace maquette::fx::shader {

/// What the shaders of one effect share while they are printed. It borrows its arguments.
class EffectContext {
public:
    EffectContext(const fx::Tree& tree, const EffectLayout& layout, const SourceFiles& sources, const Limits& limits,
                  maquette::Report& report);

    /// An index into Tree::Globals, or -1.
    int FindGlobal(std::string_view name) const;
    /// The overloads and prototypes of that name, in order. Going through them is paid for.
    std::span<const Function* const> FindFunctions(std::string_view name, const Location& at) const;

    const fx::Tree& Tree;
    const EffectLayout& Layout;
    const SourceFiles& Sources;
    maquette::Report& Report;
    mutable fx::Budget Budget;

private:
    std::unordered_map<std::string_view, int> globals_;
    std::unordered_map<std::string_view, std::vector<const Function*>> functions_;
};

}  // namespace maquette::fx::shader
