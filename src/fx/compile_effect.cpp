#include <cstddef>
#include <memory>
#include <utility>
#include <vector>

#include "fx/compiled_effect.hpp"
#include "fx/effect/effect_layer.hpp"
#include "fx/preprocessor.hpp"
#include "fx/shader/build_program.hpp"
#include "fx/syntax/parse.hpp"

namespace maquette::fx {
namespace {

/// In Shader Model 4 a sampler is only a way to sample, so one that no program reads by itself stands for no texture.
void DropUnreadSamplerTextures(const GlobalValues& globals, CompiledEffect& effect) {
    std::vector<bool> isRead(effect.Parameters.size());
    for (const Program& program : effect.Programs) {
        for (const Sampler& sampler : program.Samplers) isRead[static_cast<std::size_t>(sampler.Texture)] = true;
    }
    std::vector<Parameter> kept;
    std::vector<int> moved;
    for (Parameter& parameter : effect.Parameters) {
        const Variable& variable = globals.Tree.Globals[static_cast<std::size_t>(globals.Find(parameter.Name))];
        const bool isKept = variable.Type.Base != BaseType::Sampler || isRead[moved.size()];
        moved.push_back(isKept ? static_cast<int>(kept.size()) : -1);
        if (isKept) kept.push_back(std::move(parameter));
    }
    effect.Parameters = std::move(kept);
    for (Program& program : effect.Programs) {
        for (Sampler& sampler : program.Samplers) sampler.Texture = moved[static_cast<std::size_t>(sampler.Texture)];
        for (int& used : program.UsedParameters) used = moved[static_cast<std::size_t>(used)];
        std::erase(program.UsedParameters, -1);
    }
}

}  // namespace

CompiledEffect CompileEffect(const FileSource& source, std::string_view name, const EffectOptions& options) {
    PreprocessedSource text = Preprocess(source, name, options);
    const Location end = text.Tokens.empty() ? Location{0, 1} : text.Tokens.back().At;
    CompiledEffect effect;
    effect.Sources = text.Sources;
    effect.Report = std::move(text.Report);
    const auto globals = std::make_shared<GlobalValues>(Parse(std::move(text.Tokens), effect.Sources, options.Limits),
                                                        std::move(text.Sources), options.Limits);
    EffectLayout layout = LayOutGlobals(*globals, effect.Report);
    std::vector<ShaderCalls> calls;
    effect.Techniques = MakeTechniques(*globals, layout, calls);
    if (effect.Techniques.empty()) effect.Sources.Fail("fx-no-technique", end, "the effect has no technique");

    effect.Programs = BuildPrograms(calls, globals->Tree, layout, effect.Sources, options, effect.Report);
    effect.Parameters = std::move(layout.Parameters);
    effect.Constants = std::move(layout.Constants);
    if (globals->Tree.CallsMethods) DropUnreadSamplerTextures(*globals, effect);
    // States and passes that read parameters keep the globals alive, and need no code.
    globals->Tree.Functions.clear();
    return effect;
}

}  // namespace maquette::fx
