#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "input_files.hpp"
#include "maquette/asset/model_data.hpp"
#include "maquette/core/report.hpp"
#include "maquette/formats/load_model_data.hpp"

namespace maquette::command {

/// The flags of every command that loads a file.
struct LoadFlags {
    /// The same for a file that another flag names, which has a root of its own.
    LoadFlags WithoutRoot() const { return {"", Strict, Limits}; }

    std::string Root;  ///< Empty to find it from the file.
    bool Strict = false;
    maquette::Limits Limits;
};

/// The flags of every command that takes a model.
struct ModelFlags {
    LoadFlags Load;
    std::string Scene;  ///< As LoadOptions takes it.
    float UnitScale = 1;
    int LevelsOfDetail = 0;              ///< As LoadOptions takes it.
    std::optional<std::string> Variant;  ///< A name or an index.
    std::optional<std::string> Clip;     ///< A name or an index.
    float Time = 0;                      ///< Finite.
};

LoadOptions GetLoadOptions(const ModelFlags& flags);

/// Loads a file that the user named. Its images are left encoded, and nothing is printed.
/// Adds what it reads to `inputs`. Throws ContentLoadException.
ModelData LoadModel(const std::string& file, const ModelFlags& flags, InputFiles& inputs);

/// Whether a material names an effect of the game's own, which only a ContentManager looks for.
bool NamesEffects(const ModelData& model);

/// Which of `names` a NAME|INDEX flag chooses. A number is an index before it is a name, so that every one can be
/// reached. Throws KeyNotFoundException, with a message that names the file and lists them.
int ResolveName(std::string_view file, std::string_view noun, std::span<const std::string_view> names,
                std::string_view wanted);

/// The same among the model's clips, cameras or variants, for a flag that may not have been given.
template <class Named>
std::optional<int> ResolveChoice(const ModelData& model, std::string_view noun, const std::vector<Named>& items,
                                 const std::optional<std::string>& wanted) {
    if (!wanted) return std::nullopt;
    std::vector<std::string_view> names;
    names.reserve(items.size());
    for (const Named& item : items) names.emplace_back(item.Name);
    return ResolveName(model.File, noun, names, *wanted);
}

/// "subject: message [code]", and the flag that raises a limit which it names.
std::string DescribeDiagnostic(const Diagnostic& entry);

/// Prints a report's warnings to standard error. Of a flood, it prints the first and counts the rest, which the
/// command `whereAll` lists.
void PrintWarnings(std::string_view file, const Report& report, std::string_view whereAll = "maquette inspect --all");

}  // namespace maquette::command
