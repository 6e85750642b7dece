#pragma once

// A program in steps, for the tests that make each of its calls fail in turn.

#include <gtest/gtest.h>

#include <algorithm>
#include <functional>
#include <optional>
#include <random>
#include <vector>

#include "maquette/core/exception.hpp"

namespace maquette::test {

/// Each can be repeated if it throws.
using Steps = std::vector<std::function<void()>>;

/// The kind of GraphicsException that `action` throws, if any.
template <class Action>
std::optional<GraphicsFailure> GetFailure(const Action& action) {
    try {
        action();
    } catch (const GraphicsException& error) {
        return error.GetFailure();
    }
    return std::nullopt;
}

inline void RunShuffled(Steps steps, int seed) {
    std::ranges::shuffle(steps, std::minstd_rand(static_cast<unsigned>(seed)));
    for (const auto& step : steps) step();
}

}  // namespace maquette::test
