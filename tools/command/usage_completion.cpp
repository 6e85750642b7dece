#include <fmt/core.h>

#include <algorithm>
#include <string_view>

#include "limit_flag.hpp"
#include "usage.hpp"

namespace maquette::command {
namespace {

constexpr std::string_view CompletionStart = R"bash(# shellcheck shell=bash
# Completion for maquette, as `maquette completion` prints it.

_maquette_words() {
    mapfile -t COMPREPLY < <(compgen -W "$1" -- "$current")
}

# Folders, and the files that match a pattern.
_maquette_files() {
    compopt -o filenames 2>/dev/null
    mapfile -t COMPREPLY < <(
        compgen -d -- "$current"
        compgen -f -X "!$1" -- "$current" | while IFS= read -r name; do
            [[ -d $name ]] || printf '%s\n' "$name"
        done
    )
}

_maquette() {
    local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]} command=
    COMPREPLY=()
    if ((COMP_CWORD > 1)); then command=${COMP_WORDS[1]}; fi
    # Bash splits --flag=value into three words.
    if [[ $current == = ]]; then
        current=
    elif [[ $previous == = ]]; then
        previous=${COMP_WORDS[COMP_CWORD - 2]}
    fi
    case "$command $previous" in
)bash";

constexpr std::string_view CompletionEnd = R"bash(    esac
}

complete -F _maquette maquette
)bash";

/// The line of bash that offers what a value may be.
std::string OfferValue(const std::string& value) {
    if (value == "DIR") return "_maquette_files ''";
    if (value.starts_with("FILE.")) return fmt::format("_maquette_files '*{}'", value.substr(4));
    if (value == "FILE" || value == "IN" || value == "OUT" || value == "LIST") return "_maquette_files '*'";
    std::string words;
    for (std::size_t start = 0; start < value.size();) {
        const std::string word = value.substr(start, value.find('|', start) - start);
        start += word.size() + 1;
        if (std::ranges::all_of(word, [](char letter) { return letter >= 'a' && letter <= 'z'; })) {
            words += (words.empty() ? "" : " ") + word;
        }
    }
    return words.empty() ? ":" : fmt::format("_maquette_words '{}'", words);
}

/// The cursor stays after the "=", for the value.
std::string OfferLimits() {
    std::string words;
    for (const std::string& name : ListLimitNames()) words += (words.empty() ? "" : " ") + name + '=';
    return fmt::format("compopt -o nospace 2>/dev/null; _maquette_words '{}'", words);
}

/// The cases of a command: one for each flag with a value, and one for any other place.
std::string OfferCommand(std::string_view name, const CommandUsage& command, std::string offerArgument) {
    std::string cases;
    std::string flags;
    for (const FlagUsage& flag : command.Flags) {
        if (flag.Names.empty()) offerArgument = OfferValue(flag.Value);
        for (const std::string& spelling : flag.Names) {
            flags += (flags.empty() ? "" : " ") + spelling;
            if (flag.Value.empty()) continue;
            const std::string offer = spelling == "--limit" ? OfferLimits() : OfferValue(flag.Value);
            cases += fmt::format("        '{} {}') {} ;;\n", name, spelling, offer);
        }
    }
    return cases + fmt::format(
                       "        '{} '*)\n"
                       "            if [[ $current == -* ]]; then _maquette_words '{}'; else {}; fi\n"
                       "            ;;\n",
                       name, flags, offerArgument);
}

}  // namespace

std::string ToBashCompletion(const Usage& usage) {
    std::string script(CompletionStart);
    std::string names;
    for (const CommandUsage& command : usage.Commands) {
        script += OfferCommand(command.Name, command, ":");
        names += (names.empty() ? "" : "|") + command.Name;
    }
    return script.append(OfferCommand("", usage.Program, OfferValue(names))).append(CompletionEnd);
}

}  // namespace maquette::command
