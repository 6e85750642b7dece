#include "fx/shader/effect_context.hpp"

namespace maquette::fx::shader {

EffectContext::EffectContext(const fx::Tree& tree, const EffectLayout& layout, const SourceFiles& sources,
                             const Limits& limits, maquette::Report& report)
    : Tree(tree), Layout(layout), Sources(sources), Report(report), Budget(sources, limits) {
    for (const Variable& global : tree.Globals) globals_.emplace(global.Name, static_cast<int>(globals_.size()));
    for (const Function& function : tree.Functions) functions_[function.Name].push_back(&function);
}

int EffectContext::FindGlobal(std::string_view name) const {
    const auto found = globals_.find(name);
    return found == globals_.end() ? -1 : found->second;
}

std::span<const Function* const> EffectContext::FindFunctions(std::string_view name, const Location& at) const {
    const auto found = functions_.find(name);
    if (found == functions_.end()) return {};
    for (const Function* function : found->second) {
        Budget.Spend((function->Parameters.size() + 1) * fx::Budget::PerStep * 2, at);
    }
    return found->second;
}

}  // namespace maquette::fx::shader
