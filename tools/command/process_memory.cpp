#include "process_memory.hpp"

#include <unistd.h>

#include <fstream>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace maquette::command {

std::int64_t MeasureResidentBytes() {
    std::int64_t mappedPages = 0;
    std::int64_t residentPages = 0;
    std::ifstream("/proc/self/statm") >> mappedPages >> residentPages;
    return residentPages * sysconf(_SC_PAGESIZE);
}

void ReturnFreeMemory() {
#ifdef __GLIBC__
    // glibc would keep the pages of each thread's largest model, and more as its heaps fragment. It also learns to put
    // ever larger blocks in those heaps, unless it is given a size from which to map them.
    mallopt(M_MMAP_THRESHOLD, 1 << 20);
    malloc_trim(0);
#endif
}

}  // namespace maquette::command
