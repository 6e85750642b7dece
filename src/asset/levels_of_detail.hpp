#pragma once

#include <cstddef>
#include <cstdint>

#include "maquette/asset/model_data.hpp"
#include "maquette/core/executor.hpp"

namespace maquette {

/// How many levels a part may have beside itself.
inline constexpr std::size_t MostStoredLevels = 31;
inline constexpr int MostGeneratedLevels = 16;

/// The most that AddMissingLevels adds to a valid model.
std::uint64_t BoundMissingLevelBytes(const ModelData& model);

/// What LoadOptions::LevelsOfDetail asks for: up to `count` levels for each part of a valid model that has none. A null
/// `executor` means the parallel one. Throws ContentLoadException if `count` is out of range.
void AddMissingLevels(ModelData& model, int count, const Executor* executor);

}  // namespace maquette
