#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "maquette/asset/model_data.hpp"
#include "maquette/core/report.hpp"
#include "maquette/formats/load_model_data.hpp"

namespace maquette::command {

/// The flags of every command that takes a model.
struct ModelFlags {
    std::string Root;  ///< Empty to find it from the file.
    bool Strict = false;
    std::optional<std::string> Clip;  ///< A name or an index.
    float Time = 0;                   ///< Finite.
};

LoadOptions GetLoadOptions(const ModelFlags& flags);

/// Loads a file that the user named. Its images are left encoded, and nothing is printed.
/// Throws ContentLoadException.
ModelData LoadModel(const std::string& file, const ModelFlags& flags);

/// Which of `names` a NAME|INDEX flag chooses. A number is an index before it is a name, so that every one can be
/// reached. Throws KeyNotFoundException, with a message that names the file and lists them.
int ResolveName(std::string_view file, std::string_view noun, std::span<const std::string_view> names,
                std::string_view wanted);

/// The clip that --clip chooses, if it was given. Throws as ResolveName does.
std::optional<int> ResolveClip(const ModelData& model, const ModelFlags& flags);

/// "subject: message [code]".
std::string DescribeDiagnostic(const Diagnostic& entry);

/// Prints a report's warnings to standard error. Of a flood, it prints the first and counts the rest.
void PrintWarnings(std::string_view file, const Report& report);

}  // namespace maquette::command
