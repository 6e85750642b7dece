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

/// The same for files that belong together. All are written before the first is renamed, and they are renamed in order,
/// so put a file after those that it refers to. If a rename fails, the earlier ones are undone, given a file system
/// with hard links. Only a kill during the renames themselves leaves some files old and some new.
void WriteFilesAtomically(std::span<const OutputFile> files);

}  // namespace maquette
