#pragma once

#include <cstddef>

namespace maquette::test {

/// How often this thread has called operator new. Linking the source file replaces that operator.
std::size_t CountAllocations();

}  // namespace maquette::test
