#pragma once

#include <string>

#include "effect_file.hpp"
#include "maquette/fx/effect_description.hpp"

namespace maquette::command {

struct EffectCommandOptions {
    std::string File;
    LoadFlags Load;
    CompilerFlags Compiler;
    bool Json = false;
};

/// Compiles the file and prints what it declares. If it has an error, prints that and returns false. Throws Exception
/// if it cannot be found.
bool ListEffect(const EffectCommandOptions& options);

std::string ToJson(const EffectDescription& effect);
std::string ToSummary(const EffectDescription& effect);

}  // namespace maquette::command
