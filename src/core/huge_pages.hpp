#pragma once

#include <cstddef>

namespace maquette {

/// For fresh memory that is about to be filled: first touching its pages takes longer than filling them, and huge ones
/// are touched far more seldom. It does nothing to a small block, or where the system has none.
void PreferHugePages(void* memory, std::size_t size);

/// Reserves room in a vector or string that will be filled.
template <class List>
void ReserveBulk(List& list, std::size_t count) {
    list.reserve(count);
    PreferHugePages(list.data(), count * sizeof(*list.data()));
}

}  // namespace maquette
