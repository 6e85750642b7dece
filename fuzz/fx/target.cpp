#include "harness/target.hpp"

#include <algorithm>
#include <memory>
#include <vector>

#include "fx/drawn_inputs.hpp"
#include "fx/effect/effect_layer.hpp"
#include "fx/preprocessor.hpp"
#include "fx/runtime/effect_module.hpp"
#include "fx/shader/build_program.hpp"
#include "fx/syntax/parse.hpp"
#include "harness/exercise.hpp"
#include "harness/packed_files.hpp"
#include "maquette/fx/fx_effect.hpp"
#include "support/models.hpp"

namespace maquette::fuzz {
namespace {

constexpr const char* EffectName = "effect.fx";
/// Of techniques and elements. More would cost time and reach no other code.
constexpr std::size_t MostUsed = 3;

/// All of a compilation but glslang's part.
void Translate(const FileSource& source, const EffectOptions& options) {
    fx::PreprocessedSource text = fx::Preprocess(source, EffectName, options);
    fx::CompiledEffect effect{.Sources = text.Sources};
    const auto globals = std::make_shared<fx::GlobalValues>(
        fx::Parse(std::move(text.Tokens), effect.Sources, options.Limits), effect.Sources, options.Limits);
    fx::EffectLayout layout = LayOutGlobals(*globals, effect.Report);
    std::vector<fx::ShaderCalls> calls;
    effect.Techniques = MakeTechniques(*globals, layout, calls);
    CheckPrograms(calls, globals->Tree, layout, effect.Sources, options.Limits);

    effect.Programs.resize(calls.size());
    effect.Parameters = std::move(layout.Parameters);
    effect.Constants = std::move(layout.Constants);
    const fx::EffectModule module(std::move(effect), RenderStateManager(GetDevice()), false);
    for (const auto& technique : module.Passes) {
        for (const fx::EffectModule::PassPlan& pass : technique) {
            pass.States.Describe(module.Compiled.Constants);
            if (pass.Source->Choose) pass.Source->Choose(module.Compiled.Constants);
        }
    }
}

void SetNumbers(const EffectParameterCollection& parameters, std::size_t most, float number) {
    for (std::size_t index = 0; index < std::min(parameters.size(), most); ++index) {
        EffectParameter parameter = parameters[static_cast<int>(index)];
        const int count = parameter.GetRowCount() * parameter.GetColumnCount();
        if (!parameter.GetElements().empty()) {
            SetNumbers(parameter.GetElements(), MostUsed, number);
        } else if (count > 0) {
            parameter.SetValue(std::vector(static_cast<std::size_t>(count), number));
        } else {
            SetNumbers(parameter.GetStructureMembers(), most, number);
        }
    }
}

void CompileAndDraw(const std::shared_ptr<const FileSource>& source, const EffectOptions& options) {
    const GraphicsDevice device = GetDevice();
    FxEffect effect(device, source, EffectName, options);

    const Model model(device, test::MakePuppet(), GetLoadOptions());
    for (const ModelMesh& mesh : model.GetMeshes()) {
        for (ModelMeshPart part : mesh.GetMeshParts()) part.SetEffect(effect);
    }
    for (std::size_t index = 0; index < std::min(effect.GetTechniques().size(), MostUsed); ++index) {
        effect.SetCurrentTechnique(effect.GetTechniques()[static_cast<int>(index)]);
        for (const EffectPass& pass : effect.GetCurrentTechnique().GetPasses()) pass.Apply();
        PoseAndDraw(model);
    }
    SetNumbers(effect.GetParameters(), effect.GetParameters().size(), -7e9F);
    PoseAndDraw(model);
}

}  // namespace

void RunTarget(std::string_view input) {
    const std::shared_ptr<const FileSource> source = UnpackFiles(input, EffectName);
    const EffectOptions options = GetEffectOptions();
    if (IsDrawn(input)) {
        CompileAndDraw(source, options);
    } else {
        Translate(*source, options);
    }
}

}  // namespace maquette::fuzz
