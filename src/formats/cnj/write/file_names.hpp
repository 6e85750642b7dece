#pragma once

#include <map>
#include <string>
#include <string_view>

namespace maquette::formats::cnj {

/// Any text as a short piece of a file name that every system takes: ASCII letters, digits, '-' and '_'.
std::string MakeNameSafe(std::string_view text);

/// What the names of a model's other files start with, given its own without folder or extension. That is the name
/// itself, unless it is long, a device on Windows, or has characters that a path or a document cannot hold.
std::string ChooseStem(std::string_view name);

/// Whether the text is the same between quotes in JSON. CNA reads paths without undoing escapes.
bool NeedsNoEscapes(std::string_view text);

/// Names that differ even where case does not count.
class UniqueNames {
public:
    /// Takes `stem + ending`, with a number between them if that is taken. Returns it without the ending.
    std::string Claim(const std::string& stem, std::string_view ending = {});

private:
    std::map<std::string, int> lastNumbers_;  // By each name that is taken, in lower case.
};

}  // namespace maquette::formats::cnj
