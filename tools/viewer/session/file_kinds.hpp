#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace maquette::viewer {

enum class FileKind { Model, Effect, Environment, Unknown };

/// By its extension, in any case.
FileKind GetFileKind(std::string_view file);

/// What to open of files that were dropped together: the first of each known kind, since the others may be a model's
/// buffers and images. If none is known, the first, so that the user hears what is wrong with it.
std::vector<std::string> ChooseDropped(const std::vector<std::string>& files);

struct FolderEntry {
    std::string Name;
    bool IsFolder = false;
};

/// The folders in it and then the files of a known kind, each in the order of their names. Hidden ones are left out.
/// Throws Exception.
std::vector<FolderEntry> ListOpenable(const std::filesystem::path& folder);

}  // namespace maquette::viewer
