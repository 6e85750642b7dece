#include "file_kinds.hpp"

#include <algorithm>
#include <utility>

#include "command/content_path.hpp"
#include "command/text.hpp"
#include "maquette/core/exception.hpp"

namespace maquette::viewer {

FileKind GetFileKind(std::string_view file) {
    const std::string name = command::ToLowerAscii(file);
    if (name.ends_with(".fx")) return FileKind::Effect;
    if (name.ends_with(".hdr")) return FileKind::Environment;
    return command::HasModelExtension(name) ? FileKind::Model : FileKind::Unknown;
}

std::vector<std::string> ChooseDropped(const std::vector<std::string>& files) {
    std::vector<std::string> chosen;
    for (const FileKind kind : {FileKind::Model, FileKind::Effect, FileKind::Environment}) {
        const auto found = std::ranges::find(files, kind, GetFileKind);
        if (found != files.end()) chosen.push_back(*found);
    }
    if (chosen.empty() && !files.empty()) chosen.push_back(files.front());
    return chosen;
}

std::vector<FolderEntry> ListOpenable(const std::filesystem::path& folder) {
    std::vector<FolderEntry> entries;
    try {
        for (const std::filesystem::directory_entry& entry : std::filesystem::directory_iterator(folder)) {
            std::error_code unknown;
            FolderEntry found{entry.path().filename().string(), entry.is_directory(unknown)};
            if (found.Name.starts_with('.')) continue;
            if (found.IsFolder || GetFileKind(found.Name) != FileKind::Unknown) entries.push_back(std::move(found));
        }
    } catch (const std::filesystem::filesystem_error& error) {
        throw Exception(folder.string() + ": " + error.code().message());
    }
    std::ranges::sort(entries, {}, [](const FolderEntry& entry) {
        return std::pair(!entry.IsFolder, command::ToLowerAscii(entry.Name));
    });
    return entries;
}

}  // namespace maquette::viewer
