#include "content/effect_assignment.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>
#include <shared_mutex>
#include <utility>

#include "content/effect_assets.hpp"
#include "content/stored_parameters.hpp"
#include "formats/load_context.hpp"
#include "formats/text.hpp"
#include "model/model_graph.hpp"

namespace maquette::detail {
namespace {

constexpr std::string_view CustomEffectCode = "custom-effect";

/// The name of a source, for the asset that XNA's content build made of it. That adds "_0" or another number.
std::string RemoveBuildSuffix(const std::string& asset) {
    const std::string_view stem = formats::TrimEnd(asset, "0123456789");
    return stem.size() < asset.size() && stem.ends_with('_') ? asset.substr(0, stem.size() - 1) : asset;
}

std::string AddFxExtension(const std::string& name) { return HasFxExtension(name) ? name : name + ".fx"; }

/// Picks the effect of each part of one model.
class EffectChooser {
public:
    EffectChooser(AssetCache& cache, const std::string& file, const LoadOptions& options, const ModelData& data,
                  ModelGraph& graph)
        : cache_(cache),
          file_(file),
          options_(cache.GetEffectOptions(options)),
          data_(data),
          graph_(graph),
          finder_(*cache.Source) {
        if (!options.Effect.empty()) {
            whole_ = Adopt(LoadEffect(cache, options.Effect, options_));
        } else if (options.FindEffects) {
            constexpr std::string_view twoExtensions = ".skinnedmodel.json";
            const bool hasTwo = formats::ToLower(file).ends_with(twoExtensions);
            const std::optional<std::string> own =
                finder_.Find(ReplaceWithFx(hasTwo ? file.substr(0, file.rfind('.')) : file));
            whole_ = Open(own);
            findsByPart_ = !own;
        }
    }

    /// Null if the part keeps its material's.
    Effect Choose(const std::string& mesh, int index) {
        const MaterialData& material = data_.Materials[static_cast<std::size_t>(index)];
        EffectAsset chosen = whole_;
        if (findsByPart_) {
            const std::optional<std::string> byMesh = FindSource(file_, mesh);
            chosen = Open(byMesh ? byMesh : FindSource(file_, material.Name));
        }
        if (material.CustomEffect.empty()) return chosen.Shared;

        const std::optional<std::string> custom = FindCustomSource(material.CustomEffect);
        const std::optional<FxEffect> fx = chosen.Shared.As<FxEffect>();
        if (!chosen.Shared)
            chosen = Open(custom);
        else if (!fx || fx->GetFileName() != custom)
            return chosen.Shared;
        if (chosen.Shared) return GetClone(chosen, index);
        // One that has a source which cannot be used has a warning of its own.
        if (!custom) sourceless_.insert(material.CustomEffect);
        return {};
    }

    /// Puts back the warnings about the custom effects that stand-ins still draw for.
    void Restore(std::span<const Diagnostic> withheld) const {
        if (whole_.Shared) return;
        for (const Diagnostic& warning : withheld) {
            const auto isNamed = [&](const std::string& effect) {
                return !effect.empty() && warning.Message.find(formats::Quote(effect)) != std::string::npos;
            };
            std::string message = warning.Message;
            if (const auto named = std::ranges::find_if(sourceless_, isNamed); named != sourceless_.end()) {
                message += fmt::format("; to draw with it, put its source in the content root as {}",
                                       formats::Quote(AddFxExtension(RemoveBuildSuffix(*named))));
            } else if (warning.Subject.empty()
                           ? sourceless_.empty()  // The entry that counts the rest.
                           : std::ranges::any_of(data_.Materials, isNamed, &MaterialData::CustomEffect)) {
                continue;
            }
            graph_.Report.Add(warning.Severity, warning.Code, warning.Subject, std::move(message));
        }
    }

private:
    /// The .fx file that `from` would call `name`.
    std::optional<std::string> FindSource(const std::string& from, const std::string& name) {
        if (name.empty()) return std::nullopt;
        const auto [entry, isNew] = sources_.try_emplace({from, name});
        try {
            if (isNew) entry->second = finder_.Find(ResolveReference(from, AddFxExtension(name)));
        } catch (const ContentLoadException&) {
            return std::nullopt;  // A part may be called anything, and no file outside the root is its effect.
        }
        return entry->second;
    }

    std::optional<std::string> FindCustomSource(const std::string& asset) {
        const std::optional<std::string> exact = FindSource("", asset);
        return exact ? exact : FindSource("", RemoveBuildSuffix(asset));
    }

    /// Null if there is no source, and with a warning if it cannot be used.
    EffectAsset Open(const std::optional<std::string>& source) {
        if (!source) return {};
        const auto [entry, isNew] = opened_.try_emplace(*source);
        try {
            if (isNew) entry->second = Adopt(LoadEffect(cache_, *source, options_));
        } catch (const ContentLoadException& failure) {
            graph_.Report.Add(Severity::Warning, "effect-unusable", cache_.Source->Describe(*source),
                              fmt::format("{}; the model's own material stands in until you fix or remove that effect",
                                          failure.what()));
        }
        return entry->second;
    }

    /// The model's report takes in the effect's.
    EffectAsset Adopt(EffectAsset asset) {
        if (const std::optional<FxEffect> fx = asset.Untouched.As<FxEffect>()) {
            for (const Diagnostic& entry : fx->GetReport()) {
                graph_.Report.Add(entry.Severity, entry.Code, entry.Subject, entry.Message);
            }
        }
        return asset;
    }

    Effect GetClone(const EffectAsset& asset, int material) {
        Effect& clone = clones_[material];
        if (clone) return clone;
        clone = asset.Untouched.Clone();
        if (!graph_.MaterialTags.empty()) {
            ApplyStoredParameters(clone, graph_.MaterialTags[static_cast<std::size_t>(material)],
                                  fmt::format("materials[{}]", material), graph_.Report);
        }
        return clone;
    }

    AssetCache& cache_;
    const std::string& file_;
    const EffectOptions options_;
    const ModelData& data_;
    ModelGraph& graph_;
    FileFinder finder_;
    EffectAsset whole_;  // For every part.
    bool findsByPart_ = false;
    std::map<std::pair<std::string, std::string>, std::optional<std::string>> sources_;
    std::map<std::string, EffectAsset> opened_;
    std::map<int, Effect> clones_;  // By material.
    std::set<std::string> sourceless_;
};

}  // namespace

std::vector<Diagnostic> TakeCustomEffectWarnings(Report& report) {
    std::vector<Diagnostic> taken;
    if (report.Find(CustomEffectCode) == nullptr) return taken;
    const Report all = std::exchange(report, {});
    report.Counts = all.Counts;
    for (const Diagnostic& entry : all) {
        if (entry.Code == CustomEffectCode) {
            taken.push_back(entry);
        } else {
            report.Add(entry.Severity, entry.Code, entry.Subject, entry.Message);
        }
    }
    return taken;
}

void AssignEffects(AssetCache& cache, const std::string& file, const LoadOptions& options, const ModelData& data,
                   std::span<const Diagnostic> withheld, ModelGraph& graph) {
    const bool namesAny = !std::ranges::all_of(data.Materials, &std::string::empty, &MaterialData::CustomEffect);
    if (options.Effect.empty() && !options.FindEffects && !namesAny && withheld.empty()) return;

    const std::shared_lock lock(cache.EffectsMutex);
    EffectChooser chooser(cache, file, options, data, graph);
    // Placements share a part's choices only while their names, and so their effects, agree.
    const std::vector<std::vector<PartChoice>> built = std::exchange(graph.PartChoices, {});
    std::map<std::pair<int, std::string>, int> renumbered;
    for (MeshNode* mesh : graph.Meshes) {
        for (PartNode* part : mesh->Parts) {
            if (const Effect effect = chooser.Choose(mesh->Name, part->Material)) part->ReplaceEffect(effect);
            if (part->Choices < 0) continue;
            const auto [entry, isNew] =
                renumbered.try_emplace({part->Choices, mesh->Name}, static_cast<int>(graph.PartChoices.size()));
            const auto before = static_cast<std::size_t>(std::exchange(part->Choices, entry->second));
            if (!isNew) continue;
            for (PartChoice& choice : graph.PartChoices.emplace_back(built[before])) {
                const Effect effect = chooser.Choose(mesh->Name, choice.Material);
                if (effect && !Access::Get(effect).IsMaterial()) choice.KeptMaterial = choice.Effect;
                if (effect) choice.Effect = effect;
            }
        }
        mesh->RefreshEffects();
    }
    chooser.Restore(withheld);
}

}  // namespace maquette::detail
