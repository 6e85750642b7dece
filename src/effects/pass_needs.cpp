#include "effects/pass_needs.hpp"

#include <algorithm>

namespace maquette::detail {

PassNeeds PassNeeds::ForProgram(std::span<const backend::ProgramInput> inputs, std::uint32_t instanceSlots,
                                std::uint32_t boneSlots) {
    PassNeeds needs{.Instances = instanceSlots > 0 ? InstanceSource::Array : InstanceSource::World,
                    .InstanceSlots = instanceSlots,
                    .BoneSlots = boneSlots,
                    .Inputs = inputs};
    if (instanceSlots > 0) return needs;
    // A skin has one or two sets of weights, so four in a row are a matrix. It follows the skin's.
    int last = -1;
    for (const backend::ProgramInput& input : inputs) {
        if (input.Usage == VertexElementUsage::BlendWeight) last = std::max(last, input.UsageIndex);
    }
    for (int row = 0; row < 4; ++row) {
        if (!needs.Reads(VertexElementUsage::BlendWeight, last - row)) return needs;
    }
    needs.Instances = InstanceSource::Stream;
    needs.FirstStreamIndex = last - 3;
    return needs;
}

bool PassNeeds::Reads(VertexElementUsage usage, int usageIndex) const {
    return std::ranges::any_of(Inputs, [=](const backend::ProgramInput& input) {
        return input.Usage == usage && input.UsageIndex == usageIndex;
    });
}

}  // namespace maquette::detail
