#pragma once

// The flags that several commands have. CLI11 is slow to compile, so only the command_line files include it.

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <cmath>
#include <string>
#include <vector>

#include "effect_file.hpp"
#include "model_flags.hpp"

namespace maquette::command {

inline constexpr int Done = 0;
inline constexpr int Failed = 1;
inline constexpr int WrongUsage = 2;

inline CLI::Validator FiniteNumber() {
    const auto check = [](const std::string& text) {
        float value = 0;
        return CLI::detail::lexical_cast(text, value) && std::isfinite(value) ? "" : text + " is not a finite number";
    };
    return {check, ""};
}

inline CLI::Validator AboveZero() {
    const auto check = [](const std::string& text) {
        float value = 0;
        return CLI::detail::lexical_cast(text, value) && value > 0 ? "" : text + " is not above 0";
    };
    return {check, ""};
}

/// A flag that picks one of the file's clips, cameras or variants.
inline CLI::Option* AddChoice(CLI::App& command, const std::string& name, std::optional<std::string>& choice,
                              const std::string& help) {
    const auto store = [&choice](const std::string& text) { choice = text; };
    return command.add_option_function<std::string>(name, store, help)->type_name("NAME|INDEX");
}

inline void AddRootFlags(CLI::App& command, std::string& root, bool& strict) {
    command
        .add_option(
            "--root", root,
            "The folder that references may not leave (default: the nearest one named Content, else the file's)")
        ->type_name("DIR");
    command.add_flag("--strict", strict, "Refuse a file that has warnings");
}

inline void AddModelFlags(CLI::App& command, ModelFlags& flags) {
    AddRootFlags(command, flags.Root, flags.Strict);
    command.add_option("--scene", flags.Scene, "Load this scene, not the file's default")->type_name("NAME|INDEX");
    command.add_option("--unit-scale", flags.UnitScale, "Multiply every length: 0.01 turns centimetres into metres")
        ->type_name("S")
        ->check(FiniteNumber())
        ->check(AboveZero());
    AddChoice(command, "--variant", flags.Variant, "Use this material variant");
    CLI::Option* clip = AddChoice(command, "--clip", flags.Clip, "Pose by this clip, not at rest");
    command.add_option("--time", flags.Time, "The time in the clip, clamped to its length (default: 0)")
        ->type_name("SECONDS")
        ->check(FiniteNumber())
        ->needs(clip);
}

template <class Count>
void AddLevelsFlag(CLI::App& command, Count& count, const std::string& help) {
    command.add_option("--lods", count, help)->type_name("N")->check(CLI::Range(0, 16).description(""));
}

/// A flag whose text goes through `parse`, which returns an optional, and then to `store`.
template <class Parse, class Store>
CLI::Option* AddParsed(CLI::App& command, const std::string& name, const std::string& shape, const std::string& help,
                       Parse parse, Store store) {
    const auto read = [=](const CLI::results_t& texts) {
        const std::string& text = texts.front();
        const auto value = parse(text);
        if (!value) throw CLI::ValidationError(name, "expected " + shape + ", not " + text);
        store(*value);
        return true;
    };
    return command.add_option(name, CLI::callback_t(read), help)->type_name(shape);
}

/// A flag that may be repeated, and takes one word each time.
inline CLI::Option* AddRepeated(CLI::App& command, const std::string& name, std::vector<std::string>& words,
                                const std::string& shape, const std::string& help) {
    return command.add_option(name, words, help)->type_name(shape)->allow_extra_args(false);
}

inline void AddCompilerFlags(CLI::App& command, CompilerFlags& flags) {
    AddRepeated(command, "-D", flags.Defines, "NAME[=VALUE]", "Define a macro for the effect");
    AddRepeated(command, "-I", flags.IncludeFolders, "DIR", "Look for the effect's includes in this folder too");
}

/// Gives `render` its flags, and the callback that draws and sets `status`.
void DeclareRender(CLI::App& command, int& status);

}  // namespace maquette::command
