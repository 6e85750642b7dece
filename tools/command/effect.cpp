#include "effect.hpp"

#include "console.hpp"
#include "maquette/core/exception.hpp"
#include "program.hpp"

namespace maquette::command {

bool ListEffect(const EffectCommandOptions& options) {
    const EffectFile file = FindEffectFile(options.File, options.Load, options.Compiler);
    EffectDescription effect;
    try {
        effect = DescribeEffect(*file.Source, file.Name, file.Options);
    } catch (const ContentLoadException& error) {
        PrintCompilerError(DescribeFailure(error));
        return false;
    }
    for (std::string& name : effect.Files) name = file.Source->Describe(name);
    PrintEffectWarnings(effect.Report);
    PrintResult(options.Json ? ToJson(effect) : ToSummary(effect));
    return true;
}

}  // namespace maquette::command
