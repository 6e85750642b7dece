#include "fx/shader/spirv_slots.hpp"

#include <map>

namespace maquette::fx::shader {
namespace {

// From the SPIR-V specification, sections 2.3 and 3.
constexpr std::size_t HeaderWords = 5;
constexpr std::uint32_t OpVariable = 59;
constexpr std::uint32_t OpDecorate = 71;
constexpr std::uint32_t LocationDecoration = 30;
constexpr std::uint32_t BindingDecoration = 33;
constexpr std::uint32_t UniformConstantStorage = 0;
constexpr std::uint32_t InputStorage = 1;

}  // namespace

SlotWords FindSlotWords(std::span<std::uint32_t> code) {
    SlotWords words;
    std::map<std::uint32_t, std::uint32_t*> numbers;
    for (std::size_t at = HeaderWords; at < code.size();) {
        const std::size_t length = code[at] >> 16;
        const std::uint32_t operation = code[at] & 0xFFFF;
        if (length == 0 || length > code.size() - at) break;
        const std::span<std::uint32_t> instruction = code.subspan(at, length);
        at += length;
        if (length < 4) continue;
        if (operation == OpDecorate && (instruction[2] == LocationDecoration || instruction[2] == BindingDecoration)) {
            numbers[instruction[1]] = &instruction[3];
        } else if (operation == OpVariable && numbers.contains(instruction[2])) {
            if (instruction[3] == InputStorage) words.InputLocations.push_back(numbers[instruction[2]]);
            if (instruction[3] == UniformConstantStorage) words.SamplerBindings.push_back(numbers[instruction[2]]);
        }
    }
    return words;
}

}  // namespace maquette::fx::shader
