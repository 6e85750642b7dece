#pragma once

#include <cstdint>

namespace maquette::fx::shader {

/// What printing one operation takes from the Budget.
inline constexpr std::uint64_t PrintingCost = 256;
/// What each operation of an inlined shader takes from it, which so bounds all that glslang is given.
inline constexpr std::uint64_t CompilingCost = 64;
/// The operations that a call counts as. SPIRV-Tools inlines in a time that grows with the square of the calls.
inline constexpr std::uint64_t OperationsPerCall = 16;

}  // namespace maquette::fx::shader
