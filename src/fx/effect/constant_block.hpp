#pragma once

// Where parameters lie in the block of constants.

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "fx/budget.hpp"
#include "fx/compiled_effect.hpp"
#include "fx/syntax/tree.hpp"

namespace maquette::fx {

/// The largest uniform buffer that desktop Vulkan drivers all take, and Direct3D 10's limit too.
inline constexpr std::uint32_t MaxConstantBytes = 65536;

/// Places a variable of numbers at or after `end` by the std140 rules, and moves `end` past it. Throws
/// ContentLoadException if it holds an object or passes MaxConstantBytes.
Parameter PlaceVariable(const Variable& variable, std::uint32_t& end, const Tree& tree, const SourceFiles& sources,
                        Budget& budget);

double ReadNumber(std::span<const std::byte> constants, std::size_t offset, BaseType base);

// In the order of Constant::Numbers. The parameter is what PlaceVariable gave for a variable of this type.

std::vector<double> ReadNumbers(std::span<const std::byte> constants, const Parameter& parameter, const Type& type,
                                const Tree& tree);
void WriteNumbers(std::span<std::byte> constants, const Parameter& parameter, const Type& type, const Tree& tree,
                  std::span<const double> numbers);

}  // namespace maquette::fx
