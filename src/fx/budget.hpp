#pragma once

#include <cstdint>

#include "fx/tokens.hpp"
#include "maquette/core/limits.hpp"

namespace maquette::fx {

/// What one stage of the compiler may spend, by Limits::MaxEffectTokens. Whatever a short text can have copied,
/// searched or repeated many times over must be counted here.
///
/// The unit is a byte that is kept, or work that takes a few nanoseconds.
class Budget {
public:
    static constexpr std::uint64_t PerToken = 32;
    /// For each item that a search or a walk passes.
    static constexpr std::uint64_t PerStep = 4;

    /// It borrows the sources.
    Budget(const SourceFiles& sources, const Limits& limits) : sources_(&sources), tokens_(limits.MaxEffectTokens) {}

    /// Throws "limit-exceeded" once there is none left.
    void Spend(std::uint64_t units, const Location& at) {
        spent_ += units;
        if (spent_ > tokens_ * PerToken) Fail(at);
    }

private:
    [[noreturn]] void Fail(const Location& at) const;

    const SourceFiles* sources_;
    std::uint64_t tokens_;
    std::uint64_t spent_ = 0;
};

}  // namespace maquette::fx
