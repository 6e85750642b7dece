#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace maquette::fx::shader {

/// The words of a module that number its slots, for reading and for changing.
struct SlotWords {
    std::vector<std::uint32_t*> InputLocations;
    std::vector<std::uint32_t*> SamplerBindings;  ///< In set 1. Its texture and its sampler each have one.
};

SlotWords FindSlotWords(std::span<std::uint32_t> code);

}  // namespace maquette::fx::shader
