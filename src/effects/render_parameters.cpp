#include "maquette/effects/render_parameters.hpp"

#include <algorithm>
#include <array>
#include <type_traits>
#include <utility>

#include "core/member_collection.hpp"
#include "effects/effect_state.hpp"
#include "effects/parameter_loan.hpp"
#include "effects/parameter_values.hpp"

namespace maquette {
namespace detail {

struct LoanLedger {
    using NameList = std::shared_ptr<const std::vector<std::string>>;

    struct Binding {
        NameList Names;
        std::vector<ParameterState*> Targets;  ///< For each name, or null.
    };
    /// What a parameter was before a loan. Its elements are in Values, from FirstValue up to the next one's.
    struct Saved {
        ParameterState* Target;
        std::size_t FirstValue;
        bool WasAssigned;
    };

    const std::vector<ParameterState*>& Bind(const NameList& names, const ParameterList& parameters);
    void Save(ParameterState& target);

    std::array<Binding, 8> Bindings;  ///< Of the sets met last.
    std::size_t NextBinding = 0;
    std::vector<Saved> Stack;
    std::vector<ParameterValue> Values;
};

const std::vector<ParameterState*>& LoanLedger::Bind(const NameList& names, const ParameterList& parameters) {
    for (const Binding& known : Bindings) {
        if (known.Names == names) return known.Targets;
    }
    Binding& binding = Bindings[NextBinding++ % Bindings.size()];
    binding.Names = nullptr;
    binding.Targets.clear();
    for (const std::string& name : *names) {
        auto target = std::ranges::find_if(parameters, [&name](const auto& one) { return HasSemantic(*one, name); });
        if (target == parameters.end()) {
            target = std::ranges::find_if(parameters, [&name](const auto& one) { return one->Label.Name == name; });
        }
        binding.Targets.push_back(target != parameters.end() ? target->get() : nullptr);
    }
    binding.Names = names;
    return binding.Targets;
}

void LoanLedger::Save(ParameterState& target) {
    const std::size_t count = target.Shape.IsArray ? target.GetElementCount() : 1;
    Stack.push_back({&target, Values.size(), target.IsAssigned()});
    for (std::size_t element = 0; element < count; ++element) Values.push_back(target.Get(element));
}

void ParameterLoan::Lend(const RenderParameters& parameters) {
    if (!effect_.Loans) effect_.Loans = std::make_shared<LoanLedger>();
    LoanLedger& ledger = *effect_.Loans;
    const std::vector<ParameterState*>& targets = ledger.Bind(parameters.names_, effect_.GetParameters());
    firstSaved_ = ledger.Stack.size();
    revision_ = effect_.Revision;
    try {
        for (std::size_t index = 0; index < targets.size(); ++index) {
            ParameterState* target = targets[index];
            if (target == nullptr) continue;
            // No value fits a struct, so setting it will throw.
            if (target->Shape.Class != EffectParameterClass::Struct) ledger.Save(*target);
            auto handle = Related<EffectParameter>(std::shared_ptr<void>(), target);
            const auto set = [&handle, target]<class Type>(const Type& value) {
                if constexpr (!std::is_same_v<Type, Color>) {
                    handle.SetValue(value);
                } else if (target->Shape.Columns == 3) {
                    handle.SetValue(value.ToVector3());
                } else {
                    handle.SetValue(value.ToVector4());
                }
            };
            std::visit(set, parameters.values_[index]);
        }
    } catch (...) {
        Repay();
        throw;
    }
    isOpen_ = true;
}

void ParameterLoan::Repay() noexcept {
    LoanLedger& ledger = *effect_.Loans;
    for (; ledger.Stack.size() > firstSaved_; ledger.Stack.pop_back()) {
        const LoanLedger::Saved& saved = ledger.Stack.back();
        const std::size_t count = ledger.Values.size() - saved.FirstValue;
        if (saved.Target->Shape.IsArray) saved.Target->PrepareElements(count);
        for (std::size_t element = 0; element < count; ++element) {
            saved.Target->Set(element, ledger.Values[saved.FirstValue + element]);
        }
        if (!saved.WasAssigned) saved.Target->Unassign();
        ledger.Values.resize(saved.FirstValue);
    }
    effect_.Revision = revision_;
}

void ParameterLoan::Forgive() {
    if (!std::exchange(isOpen_, false)) return;
    LoanLedger& ledger = *effect_.Loans;
    if (ledger.Stack.size() > firstSaved_) ledger.Values.resize(ledger.Stack[firstSaved_].FirstValue);
    ledger.Stack.resize(firstSaved_);
}

}  // namespace detail

RenderParameters::RenderParameters(std::initializer_list<std::pair<std::string_view, Value>> values) {
    for (const auto& [name, value] : values) Set(name, value);
}

RenderParameters& RenderParameters::Set(std::string_view name, const Value& value) {
    if (name.empty()) throw ArgumentNullException("The name of a render parameter is empty.");
    const std::size_t index = Find(name);
    if (index == size()) {
        auto names = std::make_shared<std::vector<std::string>>();
        if (!empty()) *names = *names_;
        names->emplace_back(name);
        values_.emplace_back();
        names_ = std::move(names);
    }
    const auto store = [&stored = values_[index]]<class Type>(const Type& given) {
        if constexpr (requires { typename Type::element_type; }) {
            using Array = std::vector<typename Type::value_type>;
            if (!std::holds_alternative<Array>(stored)) stored.emplace<Array>();
            std::get<Array>(stored).assign(given.begin(), given.end());
        } else {
            stored.emplace<Type>(given);
        }
    };
    std::visit(store, value);
    return *this;
}

bool RenderParameters::Remove(std::string_view name) {
    if (!Contains(name)) return false;
    const auto index = static_cast<std::ptrdiff_t>(Find(name));
    auto names = std::make_shared<std::vector<std::string>>(*names_);
    names->erase(names->begin() + index);
    values_.erase(values_.begin() + index);
    names_ = std::move(names);
    return true;
}

bool RenderParameters::Contains(std::string_view name) const { return Find(name) < size(); }

void RenderParameters::ApplyTo(const Effect& effect) const {
    detail::ParameterLoan(detail::Access::Get(effect), this).Forgive();
}

std::size_t RenderParameters::Find(std::string_view name) const {
    if (empty()) return 0;
    return static_cast<std::size_t>(std::find(names_->begin(), names_->end(), name) - names_->begin());
}

}  // namespace maquette
