#include "render_effects.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

#include "effect_setting.hpp"
#include "maquette/content/content_manager.hpp"
#include "maquette/core/exception.hpp"
#include "maquette/fx/fx_effect.hpp"
#include "text.hpp"

namespace maquette::command {
namespace {

void ChooseTechnique(const std::vector<Effect>& effects, const std::string& file, const std::string& wanted) {
    std::vector<std::string> failures;
    for (Effect effect : effects) {
        std::vector<std::string> names;
        for (const EffectTechnique& technique : effect.GetTechniques()) names.push_back(technique.GetName());
        try {
            const std::vector<std::string_view> views(names.begin(), names.end());
            effect.SetCurrentTechnique(effect.GetTechniques()[ResolveName(file, "technique", views, wanted)]);
        } catch (const KeyNotFoundException& error) {
            failures.emplace_back(error.what());
        }
    }
    if (failures.size() == effects.size()) throw KeyNotFoundException(failures.front());
}

std::string ListParameters(const std::vector<Effect>& effects) {
    std::vector<std::string> names;
    std::string list;
    for (const Effect& effect : effects) {
        for (const EffectParameter& parameter : effect.GetParameters()) {
            const std::string semantic = parameter.GetSemantic();
            const std::string name = parameter.GetName() + OnlyIf(!semantic.empty(), fmt::format(" ({})", semantic));
            if (std::ranges::find(names, name) != names.end()) continue;
            list = JoinFacts({list, names.emplace_back(name)});
        }
    }
    return list.empty() ? "there are no parameters" : "the parameters are " + list;
}

/// `effects` is not empty. Messages name `file`.
void ConfigureEffects(const std::vector<Effect>& effects, const std::string& file, const RenderOptions& options) {
    const RenderEffectFlags& flags = options.Effects;
    if (flags.Technique) ChooseTechnique(effects, file, *flags.Technique);
    for (const Setting& setting : flags.Settings) {
        try {
            bool isKnown = false;
            for (const Effect& effect : effects) isKnown = ApplySetting(effect, setting, options.Model.Load) || isKnown;
            if (!isKnown) throw Exception("nothing has that semantic or name; " + ListParameters(effects));
        } catch (const Exception& error) {
            throw Exception(fmt::format("{}: --set {}: {}", file, setting.Name, error.what()));
        }
    }
}

}  // namespace

Effect MakeChosenEffect(const GraphicsDevice& device, const EffectFile& file, const RenderOptions& options) {
    FxEffect effect(device, file.Source, file.Name, file.Options);
    PrintEffectWarnings(effect.GetReport());
    ConfigureEffects({effect}, options.Effects.File, options);
    return effect;
}

Model BuildModel(const GraphicsDevice& device, const std::string& file, const ModelData& data, const InputFiles& inputs,
                 const RenderOptions& options) {
    LoadOptions load = GetLoadOptions(options.Model);
    load.FindEffects = options.Effects.Find;
    if (!load.FindEffects && (!NamesEffects(data) || !options.Effects.File.empty())) return {device, data, load};
    // Only a content manager looks for effects, and it reads the file for itself.
    const EffectFile found = FindEffectFile(file, options.Model.Load, options.Effects.Compiler);
    Model model = ContentManager(device, found.Source, load, found.Options).Load<Model>(found.Name);
    inputs.RequireUnchanged();  // Otherwise the model may not be the one that `data` describes.
    return model;
}

void DressModel(const Model& model, const std::string& file, const Effect& chosen, const RenderOptions& options) {
    if (!chosen && !options.Effects.Technique && options.Effects.Settings.empty()) return;
    std::vector<Effect> own;
    for (const ModelMesh& mesh : model.GetMeshes()) {
        for (ModelMeshPart part : mesh.GetMeshParts()) {
            if (chosen) {
                part.SetEffect(chosen);
            } else if (const Effect effect = part.GetEffect(); effect.As<FxEffect>()) {
                if (std::ranges::find(own, effect) == own.end()) own.push_back(effect);
            }
        }
    }
    if (chosen) return;
    if (own.empty()) {
        throw Exception(file +
                        ": --technique and --set need an .fx effect, and no part has one; name one with --effect");
    }
    ConfigureEffects(own, file, options);
}

}  // namespace maquette::command
