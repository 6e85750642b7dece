#pragma once

#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>

#include "fx/states/pass_states.hpp"

namespace maquette::fx {

/// What a pass's annotations say of its bundle.
struct BundleAnnotations {
    std::string Name;
    std::optional<RenderStates> States;
    Location At;
};

/// Checks the states that an effect sets, however they are written. Throws ContentLoadException.
class StateReader {
public:
    StateReader(const SourceFiles& sources, Report& report) : sources_(sources), report_(report) {}

    BundleAnnotations ReadAnnotations(const Pass& pass);
    StateSettings ReadPass(const Pass& pass);
    StateSettings ReadSampler(const Sampler& sampler);

private:
    /// Null, and reported, for a state that has no equivalent. `isOff` says that its value asks for nothing.
    const detail::StateField* FindField(std::string_view name, bool isOff, const Location& at);
    double Accept(const detail::StateField& field, std::string_view name,
                  const std::optional<detail::StateValue>& value, std::string_view written, const Location& at);
    /// Its field is null if the state has no equivalent.
    StateSetting ReadAssignment(const StateAssignment& state);
    void ReadItem(std::string_view item, const Annotation& annotation, detail::StateGroup group,
                  detail::StateDraft& draft, StateSettings& settings);
    void Note(Severity severity, const char* code, const Location& at, std::string message);

    const SourceFiles& sources_;
    Report& report_;
    std::set<std::string> noted_;  // A sampler is read for each program that uses it.
};

}  // namespace maquette::fx
