#include "core/huge_pages.hpp"

#include <sys/mman.h>

#include <memory>

namespace maquette {

void PreferHugePages([[maybe_unused]] void* memory, [[maybe_unused]] std::size_t size) {
#ifdef MADV_HUGEPAGE
    constexpr std::size_t hugePage = std::size_t{2} << 20;
    if (std::align(hugePage, hugePage, memory, size) != nullptr) madvise(memory, size - size % hugePage, MADV_HUGEPAGE);
#endif
}

}  // namespace maquette
