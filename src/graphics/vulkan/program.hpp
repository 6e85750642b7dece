#pragma once

#include <array>
#include <unordered_map>

#include "graphics/backend.hpp"
#include "graphics/vulkan/context.hpp"

namespace maquette::vulkan {

/// What a pipeline must know of the targets.
struct TargetFormats {
    std::array<VkFormat, backend::MaxColorTargets> Colors{};
    std::uint32_t ColorCount = 0;
    VkFormat Depth = VK_FORMAT_UNDEFINED;
    VkFormat Stencil = VK_FORMAT_UNDEFINED;
    int Samples = 1;

    bool operator==(const TargetFormats&) const = default;
};

/// All that is compiled into a pipeline but the vertex layout. The other states are dynamic.
struct PipelineSettings {
    std::uint64_t Features = 0;
    std::uint32_t Deform = 0;
    PrimitiveType Type = PrimitiveType::TriangleList;
    FillMode Fill = FillMode::Solid;
    BlendState Blend;  ///< With the default BlendFactor, which is dynamic.
    TargetFormats Targets;

    bool operator==(const PipelineSettings&) const = default;
};

/// A pair of shaders, and the pipelines made from them, which go with it.
class Program final : public backend::Program, public Tracked {
public:
    Program(Context& context, const backend::ProgramDescription& description);

    VkPipelineLayout GetLayout() const { return layout_; }
    VkDescriptorSetLayout GetTextureSetLayout() const { return textureSetLayout_; }

    /// Compiles the pipeline at first use. It reads absent inputs from the binding that follows the streams, and
    /// lasts until `frame` has run.
    VkPipeline GetPipeline(const PipelineSettings& settings, std::span<const backend::VertexStream> streams,
                           std::uint64_t frame);

private:
    struct Stream {
        VertexDeclaration Declaration;
        int InstanceFrequency = 0;
    };
    struct Variant {
        PipelineSettings Settings;
        std::vector<Stream> Streams;
        OwnedPipeline Pipeline;
        std::uint64_t LastFrame = 0;
    };

    OwnedPipeline Compile(const PipelineSettings& settings, std::span<const backend::VertexStream> streams) const;

    const Device& device_;
    OwnedShader vertexShader_;
    OwnedShader fragmentShader_;
    OwnedSetLayout textureSetLayout_;
    OwnedPipelineLayout layout_;
    std::unordered_multimap<std::size_t, Variant> variants_;  // By hash, so that a look-up copies no declaration.
};

}  // namespace maquette::vulkan
