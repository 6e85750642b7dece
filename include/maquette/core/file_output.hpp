#pragma once

#include <cstddef>
#include <span>
#include <string>

namespace maquette {

/// Writes beside `path` and renames, so the file appears whole or not at all and a failure leaves the old one.
/// A symbolic link is followed. A pipe, a device or /dev/stdout is written to directly.
/// Throws Exception, naming the file and the cause.
void WriteFileAtomically(const std::string& path, std::span<const std::byte> contents);

struct OutputFile {
    std::string Path;
    std::span<const std::byte> Contents;  ///< Borrowed.
};

/// The same for files that belong together: a failure leaves all the old ones. Files of one folder change in one step,
/// so even a kill leaves all old or all new, some perhaps as links into a hidden folder until they are written again.
/// Across folders, or on a file system without links, they are renamed in order, and a kill may come between two. So
/// put a file after those that it refers to.
void WriteFilesAtomically(std::span<const OutputFile> files);

}  // namespace maquette
