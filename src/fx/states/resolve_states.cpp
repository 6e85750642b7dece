#include <fmt/core.h>

#include <map>
#include <utility>

#include "core/access.hpp"
#include "formats/text.hpp"
#include "fx/states/state_reader.hpp"

namespace maquette::fx {
namespace {

/// The names that one effect defines and picks. A pass may pick one that a later pass defines.
class EffectNames {
public:
    explicit EffectNames(const SourceFiles& sources) : sources_(sources) {}

    void Add(const BundleAnnotations& bundle) {
        const auto [entry, isNew] = indices_.try_emplace(formats::ToLower(bundle.Name), claims_.size());
        if (isNew) {
            claims_.emplace_back();
            places_.emplace_back();
        }
        detail::StateClaim& claim = claims_[entry->second];
        if (claim.States && bundle.States && claim.States != bundle.States) {
            sources_.Fail("fx-state-conflict", bundle.At,
                          fmt::format("the render state \"{}\" is already defined differently at {}:{}", bundle.Name,
                                      claim.File, claim.Line));
        }
        if (!isNew && (claim.States || !bundle.States)) return;
        claim = {bundle.Name, bundle.States, sources_.Files[bundle.At.File].Description, bundle.At.Line};
        places_[entry->second] = bundle.At;
    }

    void Register(detail::StateRegistry& registry) {
        if (const auto refusal = registry.Register(sources_.Files.front().Description, claims_)) {
            sources_.Fail(refusal->Code, places_[refusal->Claim], refusal->Cause);
        }
    }

    /// An effect keeps its own definition, whatever the same file defines when it is compiled with other macros.
    std::shared_ptr<const detail::StateBundle> GetBundle(const std::string& name) const {
        const detail::StateClaim& claim = claims_[indices_.at(formats::ToLower(name))];
        return claim.States ? std::make_shared<const detail::StateBundle>(*claim.States) : claim.Bundle;
    }

private:
    const SourceFiles& sources_;
    std::vector<detail::StateClaim> claims_;
    std::vector<Location> places_;
    std::map<std::string, std::size_t> indices_;
};

}  // namespace

EffectStates ResolveStates(const CompiledEffect& effect, const RenderStateManager& manager, Report& report,
                           bool strict) {
    StateReader reader(effect.Sources, report);
    std::vector<std::shared_ptr<const std::vector<SamplerSettings>>> samplersOfPrograms;
    for (const Program& program : effect.Programs) {
        auto samplers = std::make_shared<std::vector<SamplerSettings>>();
        for (const Sampler& sampler : program.Samplers)
            samplers->push_back({sampler.Register, reader.ReadSampler(sampler)});
        samplersOfPrograms.push_back(std::move(samplers));
    }

    EffectStates states;
    EffectNames names(effect.Sources);
    std::vector<std::shared_ptr<PassStates::Data>> named;
    for (const Technique& technique : effect.Techniques) {
        std::vector<PassStates>& passes = states.emplace_back();
        for (const Pass& pass : technique.Passes) {
            const BundleAnnotations bundle = reader.ReadAnnotations(pass);
            const auto data = std::make_shared<PassStates::Data>();
            data->Name = bundle.Name;
            data->Classic = reader.ReadPass(pass);
            for (const int program : pass.Programs) {
                data->Samplers.push_back(samplersOfPrograms[static_cast<std::size_t>(program)]);
            }
            if (!bundle.Name.empty()) {
                names.Add(bundle);
                named.push_back(data);
            } else if (bundle.States) {
                data->Bundle = std::make_shared<const detail::StateBundle>(*bundle.States);
            }
            passes.emplace_back(data);
        }
    }

    if (strict) report.RefuseWarnings(effect.Sources.Files.front().Description);
    names.Register(detail::Access::Get(manager));
    for (const std::shared_ptr<PassStates::Data>& data : named) data->Bundle = names.GetBundle(data->Name);
    return states;
}

}  // namespace maquette::fx
