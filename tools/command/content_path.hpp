#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "maquette/core/file_source.hpp"

namespace maquette::command {

/// A file that the user named, as a name in its content root.
struct ContentPath {
    /// The files below the root. It describes the named file as the user spelled it.
    std::shared_ptr<const FileSource> Source;
    /// As LoadModelData takes it. To read it from Source directly, pass it through ResolveReference first.
    std::string Name;
    std::string Root;  ///< The absolute path of the root, with links followed.
};

/// The root is `root`, or if that is empty the nearest enclosing folder named Content, else the file's folder.
///
/// The file may be a symbolic link to anywhere, since the user chose it. What it refers to is then looked for beside
/// the link, and failing that beside its target, within the target's own root.
/// Throws ContentLoadException if the file is missing, or is not below `root`.
ContentPath FindContentPath(const std::string& file, const std::string& root);

/// The contents of a file that the user named. Throws ContentLoadException.
Bytes ReadNamedFile(const std::string& file, const Limits& limits);

/// Whether the name ends as that of a model does, in any case.
bool HasModelExtension(std::string_view file);

/// The name that a file about to be written has in its content root. The root is `root` if that holds the file, and is
/// otherwise found as above. Throws Exception if the file's folder is missing.
std::string FindOutputName(const std::string& file, const std::string& root);

}  // namespace maquette::command
