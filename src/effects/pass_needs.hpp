#pragma once

#include <cstdint>
#include <span>

#include "graphics/backend.hpp"

namespace maquette::detail {

/// Where a pass learns the place of each instance.
enum class InstanceSource : std::uint8_t {
    Records,  ///< A built-in effect: shaders/common/deform.glsl places, skins and morphs.
    Array,    ///< From DrawContext::Instances.
    Stream,   ///< From four BlendWeight inputs that step once an instance.
    World,    ///< It knows only World, so each instance is a draw.
};

/// A program's TINT input is the Color element with this usage index.
inline constexpr int TintUsageIndex = 15;

/// How a part has to be drawn with a pass. The defaults are a built-in effect's.
struct PassNeeds {
    /// For a program of the user's. `instanceSlots` is the length of the InstanceTransforms that it reads: 0 if it
    /// reads none, and 1 if it does not read SV_InstanceID. `boneSlots` is that of the Bones that it reads.
    static PassNeeds ForProgram(std::span<const backend::ProgramInput> inputs, std::uint32_t instanceSlots,
                                std::uint32_t boneSlots);

    bool Reads(VertexElementUsage usage, int usageIndex = 0) const;

    bool Draws = true;  ///< False for a pass with no shaders.
    InstanceSource Instances = InstanceSource::Records;
    std::uint32_t InstanceSlots = 0;
    int FirstStreamIndex = 0;  ///< The usage index of the first of InstanceSource::Stream's inputs.
    std::uint32_t BoneSlots = 0;
    bool ReadsTintParameter = false;                ///< Whether it takes DrawContext::Tint.
    std::span<const backend::ProgramInput> Inputs;  ///< The program's. They last until the effect is reloaded.
};

}  // namespace maquette::detail
