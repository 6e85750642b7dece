#pragma once

// The shader compiler can crash or hang, so a child process meets each effect before the viewer does.

#include <atomic>
#include <chrono>
#include <string>
#include <string_view>
#include <vector>

#include "maquette/core/limits.hpp"

namespace maquette::viewer {

/// The hidden flag that makes the viewer such a child. The words after it spell an EffectTrial.
inline constexpr std::string_view TrialFlag = "--try-effect";

struct EffectTrial {
    std::string File;  ///< What the user named: the effect, or a model that has it.
    std::string Root;  ///< As FindContentPath takes it.
    std::string Name;  ///< The effect's, in that content root.
    maquette::Limits Limits;
};

/// Returns if `program` lives through the trial, whether or not the effect compiles. Throws ContentLoadException if it
/// dies, takes longer than `patience` or is cancelled. The child never outlasts the call.
void TryEffect(const std::string& program, const EffectTrial& trial, const std::atomic<bool>& isCancelled,
               std::chrono::milliseconds patience = std::chrono::minutes(2));

/// What the child does with the words after TrialFlag.
void CompileOnTrial(const std::vector<std::string>& words);

}  // namespace maquette::viewer
