#pragma once

#include <hwy/cache_control.h>

#include <cstddef>

namespace maquette::animation_kernels {

/// Goes four lines at a time, so it may ask for a few more, which is harmless.
HWY_INLINE void Prefetch(const void* start, std::size_t size) {
    const auto first = reinterpret_cast<std::uintptr_t>(start);
    for (std::uintptr_t address = first; address < first + size; address += 256) {
        for (std::uintptr_t offset = 0; offset < 256; offset += 64) {
            hwy::Prefetch(reinterpret_cast<const char*>(address + offset));  // NOLINT(performance-no-int-to-ptr)
        }
    }
}

}  // namespace maquette::animation_kernels
