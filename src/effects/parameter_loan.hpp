#pragma once

#include <cstddef>
#include <cstdint>

#include "maquette/effects/render_parameters.hpp"

namespace maquette::detail {

class EffectState;

/// Gives an effect the values of a RenderParameters until the end of the scope, which puts back the effect's own and
/// its Revision. Loans to one effect may nest.
class ParameterLoan {
public:
    /// Does nothing for null. Throws for a value that its parameter refuses, and has then changed nothing.
    ParameterLoan(EffectState& effect, const RenderParameters* parameters) : effect_(effect) {
        if (parameters != nullptr && !parameters->empty()) Lend(*parameters);
    }
    ParameterLoan(const ParameterLoan&) = delete;
    ParameterLoan& operator=(const ParameterLoan&) = delete;
    ~ParameterLoan() {
        if (isOpen_) Repay();
    }

    /// Leaves the values with the effect.
    void Forgive();

private:
    void Lend(const RenderParameters& parameters);
    void Repay() noexcept;

    EffectState& effect_;
    bool isOpen_ = false;
    std::size_t firstSaved_ = 0;
    std::uint64_t revision_ = 0;
};

}  // namespace maquette::detail
