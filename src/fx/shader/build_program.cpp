#include "fx/shader/build_program.hpp"
#include "effects/pass_needs.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "core/cache_file.hpp"
#include "fx/shader/entry_points.hpp"
#include "fx/shader/shader_cache.hpp"
#include "fx/shader/spirv_slots.hpp"

namespace maquette::fx {
namespace shader {
namespace {

// What Direct3D 9 allowed, or where every desktop GPU has more, that.
constexpr std::size_t MaxVertexInputs = 16;
constexpr std::size_t MaxVaryings = 28;

/// Of `declared`, those that the words still number, in order. Renumbers the words by their places in `kept`.
template <class Item, class Same>
void KeepLive(const std::vector<Item>& declared, const std::vector<std::uint32_t*>& words, std::vector<Item>& kept,
              Same same) {
    std::vector<std::uint32_t*> ordered = words;
    std::ranges::sort(ordered, {}, [](const std::uint32_t* word) { return *word; });
    for (std::uint32_t* word : ordered) {
        const Item& item = declared.at(*word);
        const auto found = std::ranges::find_if(kept, [&](const Item& other) { return same(item, other); });
        *word = static_cast<std::uint32_t>(found - kept.begin());
        if (found == kept.end()) kept.push_back(item);
    }
}

/// Compiles a stage. Its Inputs become those that it reads, and the samplers that it reads join `samplers`.
std::vector<std::uint32_t> CompileStage(ProgramBuilder& effect, Stage stage, PrintedShader& printed,
                                        std::vector<SamplerUse>& samplers) {
    std::vector<std::uint32_t>& known = effect.Compiled[printed.Text];
    if (known.empty()) {
        const std::optional<std::string>& folder = effect.Options.CacheFolder;
        Compilation result = CompileCached(printed.Text, stage, folder ? *folder : detail::GetDefaultCacheFolder());
        if (result.At && result.At->File < effect.Sources.Files.size()) {
            effect.Sources.Fail("fx-shader-invalid", *result.At, RestoreNames(result.Error));
        }
        if (result.Code.empty()) {
            effect.Sources.Fail("fx-shader-not-compiled", printed.At,
                                "glslang made no valid SPIR-V of this shader: " + RestoreNames(result.Error));
        }
        known = std::move(result.Code);
    }
    std::vector<std::uint32_t> code = known;
    const SlotWords words = FindSlotWords(code);
    std::vector<Port> inputs;
    KeepLive(printed.Inputs, words.InputLocations, inputs,
             [](const Port& a, const Port& b) { return a.Semantic == b.Semantic; });
    printed.Inputs = std::move(inputs);
    KeepLive(printed.Samplers, words.SamplerBindings, samplers, std::equal_to());
    if (const std::size_t limit = stage == Stage::Vertex ? MaxVertexInputs : MaxVaryings;
        printed.Inputs.size() > limit) {
        effect.Sources.Fail("limit-exceeded", printed.At, fmt::format("the shader reads more than {} inputs", limit));
    }
    return code;
}

VertexInput DescribeInput(const ProgramBuilder& effect, const Port& port) {
    if (port.Semantic == Semantic{"TINT"}) return {VertexElementUsage::Color, detail::TintUsageIndex};
    const std::optional<VertexElementUsage> usage = FindUsage(port.Semantic);
    if (!usage) {
        Module reporter(effect, Stage::Vertex);
        reporter.At = port.At;
        reporter.Warn("fx-shader-semantic-unknown",
                      fmt::format("no vertex element is called {}, so TEXCOORD{} is read, as in MonoGame",
                                  port.Semantic.Name, port.Semantic.Index));
    }
    return {usage.value_or(VertexElementUsage::TextureCoordinate), port.Semantic.Index};
}

/// Its Register is -1 unless the source gives one.
Sampler DescribeSampler(const ProgramBuilder& effect, const SamplerUse& use) {
    Sampler sampler{.Register = -1};
    if (use.Sampler.Global >= 0) {
        sampler =
            effect.Layout.Globals.at(static_cast<std::size_t>(use.Sampler.Global)).Samplers.at(use.Sampler.Element);
    }
    sampler.Shape = use.Shape;
    if (use.Texture.Global < 0) return sampler;
    const auto global = static_cast<std::size_t>(use.Texture.Global);
    const Variable& texture = effect.Tree.Globals.at(global);
    if (sampler.Name.empty()) sampler.Name = texture.Name;
    sampler.Texture = effect.Layout.Globals.at(global).Parameter;
    sampler.TextureElement = use.Texture.Element;
    if (texture.Register >= 0) sampler.Register = texture.Register + static_cast<int>(use.Texture.Element);
    return sampler;
}

/// The first `pixelCount` are the pixel shader's. Those get the free registers first, in the order of the source.
std::vector<Sampler> DescribeSamplers(const ProgramBuilder& effect, const std::vector<SamplerUse>& uses,
                                      std::size_t pixelCount) {
    std::vector<Sampler> samplers;
    std::set<int> taken;
    std::set<std::tuple<bool, SamplerUse, std::size_t>> order;
    for (const SamplerUse& use : uses) {
        order.emplace(samplers.size() >= pixelCount, use, samplers.size());
        samplers.push_back(DescribeSampler(effect, use));
        taken.insert(samplers.back().Register);
    }
    int next = 0;
    for (const auto& entry : order) {
        Sampler& sampler = samplers[std::get<2>(entry)];
        if (sampler.Register >= 0) continue;
        while (taken.contains(next)) ++next;
        sampler.Register = next++;
    }
    return samplers;
}

}  // namespace
}  // namespace shader

// The pixel shader comes first, so that the vertex shader computes only what it reads.
Program ProgramBuilder::Build(const ShaderCalls& calls) {
    using namespace shader;
    Program program;
    std::vector<SamplerUse> samplers;
    PrintedShader pixel = PrintPixelShader(*this, calls);
    program.FragmentCode = CompileStage(*this, Stage::Pixel, pixel, samplers);
    const std::size_t pixelSamplers = samplers.size();
    PrintedShader vertex = PrintVertexShader(*this, calls, pixel.Inputs);
    program.VertexCode = CompileStage(*this, Stage::Vertex, vertex, samplers);

    for (const Port& port : vertex.Inputs) program.Inputs.push_back(DescribeInput(*this, port));
    program.Samplers = DescribeSamplers(*this, samplers, pixelSamplers);
    program.ColorOutputs = pixel.ColorOutputs;
    program.ReadsInstanceId = vertex.ReadsInstanceId;
    std::set<int> used;
    vertex.Uniforms.merge(pixel.Uniforms);
    for (const int global : vertex.Uniforms) used.insert(Layout.Globals.at(static_cast<std::size_t>(global)).Parameter);
    for (const Sampler& sampler : program.Samplers) used.insert(sampler.Texture);
    program.UsedParameters.assign(used.begin(), used.end());
    return program;
}

}  // namespace maquette::fx
