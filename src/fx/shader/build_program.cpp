#include "fx/shader/build_program.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <unordered_map>
#include <utility>

#include "core/cache_file.hpp"
#include "effects/pass_needs.hpp"
#include "fx/effect/effect_layer.hpp"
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

VertexInput DescribeInput(const EffectContext& effect, const Port& port) {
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
Sampler DescribeSampler(const EffectContext& effect, const SamplerUse& use) {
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
std::vector<Sampler> DescribeSamplers(const EffectContext& effect, const std::vector<SamplerUse>& uses,
                                      std::size_t pixelCount, const Location& at) {
    std::vector<Sampler> samplers;
    std::set<int> taken;
    std::set<std::tuple<bool, SamplerUse, std::size_t>> order;
    for (const SamplerUse& use : uses) {
        order.emplace(samplers.size() >= pixelCount, use, samplers.size());
        samplers.push_back(DescribeSampler(effect, use));
        effect.Budget.Spend(GetCost(samplers.back()), at);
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

class ProgramBuilder {
public:
    ProgramBuilder(const EffectContext& effect, const EffectOptions& options, std::span<const ShaderCalls> all)
        : effect_(effect),
          limits_(options.Limits),
          cacheFolder_(options.CacheFolder ? *options.CacheFolder : detail::GetDefaultCacheFolder()),
          unchecked_(all) {}

    /// The pixel shader comes first, so that the vertex shader computes only what it reads.
    Program Build(const ShaderCalls& calls) {
        Program program;
        std::vector<SamplerUse> samplers;
        PrintedShader pixel = PrintPixelShader(effect_, calls);
        program.FragmentCode = CompileStage(Stage::Pixel, pixel, samplers);
        const std::size_t pixelSamplers = samplers.size();
        PrintedShader vertex = PrintVertexShader(effect_, calls, pixel.Inputs);
        program.VertexCode = CompileStage(Stage::Vertex, vertex, samplers);

        for (const Port& port : vertex.Inputs) program.Inputs.push_back(DescribeInput(effect_, port));
        program.Samplers = DescribeSamplers(effect_, samplers, pixelSamplers, calls.At);
        program.ColorOutputs = pixel.ColorOutputs;
        program.ReadsInstanceId = vertex.ReadsInstanceId;

        std::set<int> used;
        vertex.Uniforms.merge(pixel.Uniforms);
        for (const int global : vertex.Uniforms) {
            used.insert(effect_.Layout.Globals.at(static_cast<std::size_t>(global)).Parameter);
        }
        for (const Sampler& sampler : program.Samplers) used.insert(sampler.Texture);
        program.UsedParameters.assign(used.begin(), used.end());
        return program;
    }

private:
    /// Its Inputs become those that it reads, and the samplers that it reads join `samplers`.
    std::vector<std::uint32_t> CompileStage(Stage stage, PrintedShader& printed, std::vector<SamplerUse>& samplers) {
        std::vector<std::uint32_t>& known = compiled_[printed.Text];
        if (known.empty()) known = FindOrCompile(stage, printed);

        std::vector<std::uint32_t> code = known;
        const SlotWords words = FindSlotWords(code);
        std::vector<Port> inputs;
        KeepLive(printed.Inputs, words.InputLocations, inputs,
                 [](const Port& a, const Port& b) { return a.Semantic == b.Semantic; });
        printed.Inputs = std::move(inputs);
        KeepLive(printed.Samplers, words.SamplerBindings, samplers, std::equal_to());

        const std::size_t limit = stage == Stage::Vertex ? MaxVertexInputs : MaxVaryings;
        if (printed.Inputs.size() > limit) {
            effect_.Sources.Fail("limit-exceeded", printed.At,
                                 fmt::format("the shader reads more than {} inputs", limit));
        }
        return code;
    }

    std::vector<std::uint32_t> FindOrCompile(Stage stage, const PrintedShader& printed) {
        const CachedShader entry(cacheFolder_, printed.Text, stage);
        if (std::vector<std::uint32_t> code = entry.Read(); !code.empty()) return code;

        // glslang takes far longer than printing, so it is not started for an effect that will be refused.
        if (!unchecked_.empty()) {
            CheckPrograms(std::exchange(unchecked_, {}), effect_.Tree, effect_.Layout, effect_.Sources, limits_);
        }
        Compilation result = CompileHlsl(printed.Text, stage);
        if (result.At && result.At->File < effect_.Sources.Files.size()) {
            effect_.Sources.Fail("fx-shader-invalid", *result.At, RestoreNames(result.Error));
        }
        if (result.Code.empty()) {
            effect_.Sources.Fail("fx-shader-not-compiled", printed.At,
                                 "glslang made no valid SPIR-V of this shader: " + RestoreNames(result.Error));
        }
        entry.Write(result.Code);
        return std::move(result.Code);
    }

    const EffectContext& effect_;
    Limits limits_;
    std::string cacheFolder_;
    std::span<const ShaderCalls> unchecked_;
    std::unordered_map<std::string, std::vector<std::uint32_t>> compiled_;  // By the HLSL that it was made from.
};

}  // namespace
}  // namespace shader

void CheckPrograms(std::span<const ShaderCalls> calls, const Tree& tree, const EffectLayout& layout,
                   const SourceFiles& sources, const Limits& limits) {
    Report unread;
    const shader::EffectContext effect(tree, layout, sources, limits, unread);
    for (const ShaderCalls& pair : calls) {
        PrintPixelShader(effect, pair);
        PrintVertexShader(effect, pair, {});
    }
}

std::vector<Program> BuildPrograms(std::span<const ShaderCalls> calls, const Tree& tree, const EffectLayout& layout,
                                   const SourceFiles& sources, const EffectOptions& options, Report& report) {
    const shader::EffectContext effect(tree, layout, sources, options.Limits, report);
    shader::ProgramBuilder builder(effect, options, calls);
    std::vector<Program> programs;
    programs.reserve(calls.size());
    for (const ShaderCalls& pair : calls) programs.push_back(builder.Build(pair));
    return programs;
}

}  // namespace maquette::fx
