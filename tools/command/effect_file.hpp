#pragma once

#include <memory>
#include <string>
#include <vector>

#include "maquette/core/file_source.hpp"
#include "maquette/core/report.hpp"
#include "maquette/fx/effect_options.hpp"
#include "model_flags.hpp"

namespace maquette::command {

/// -D and -I.
struct CompilerFlags {
    std::vector<std::string> Defines;
    std::vector<std::string> IncludeFolders;  ///< From the working directory.
};

/// A file that the user named, which is an effect or a model that has some, and how to compile them.
struct EffectFile {
    std::shared_ptr<const FileSource> Source;  ///< Its content root, and the include folders that lie outside that.
    std::string Name;
    EffectOptions Options;
};

/// Finds the file as FindContentPath does. Throws Exception, also for an include folder that is missing.
EffectFile FindEffectFile(const std::string& file, const LoadFlags& load, const CompilerFlags& flags);

/// Their subjects already name the file.
void PrintEffectWarnings(const Report& report);

}  // namespace maquette::command
