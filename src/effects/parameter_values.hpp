#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <memory>
#include <string_view>
#include <type_traits>

#include "effects/parameter_state.hpp"

namespace maquette::detail {

/// The numbers of a value as four rows of four. A double holds every int and every float exactly.
using Components = std::array<double, 16>;

/// To a bool, an int or a float. An int is rounded towards zero and saturates, and NaN gives 0.
template <class Number>
Number ConvertNumber(double value) {
    if constexpr (std::is_same_v<Number, int>) {
        constexpr double least = std::numeric_limits<int>::min();
        return std::isnan(value) ? 0 : static_cast<int>(std::clamp(value, least, -1 - least));
    } else {
        return static_cast<Number>(value);
    }
}

/// For a value that is made of numbers.
Components TakeApart(const ParameterValue& value);
/// The value of this shape that has these numbers.
ParameterValue Assemble(const ParameterShape& shape, const Components& components);

inline constexpr Components IdentityComponents = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};

/// The C++ type of an element, by which types are compared and messages name them.
std::string_view GetTypeName(const ParameterShape& shape);

/// In any case.
bool HasSemantic(const ParameterState& parameter, std::string_view semantic);

/// Shares the ownership of `owner`, which keeps `parameters` alive. Null has none.
EffectParameterCollection CollectParameters(const std::shared_ptr<void>& owner, ParameterList* parameters);

}  // namespace maquette::detail
