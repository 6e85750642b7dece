#pragma once

#include <cstddef>
#include <span>
#include <string>

namespace maquette {

/// Writes beside `path` and renames, so the file appears whole or not at all and a failure leaves the old one.
/// A symbolic link is followed. A pipe, a device or /dev/stdout is written to directly.
/// Throws Exception, naming the file and the cause.
void WriteFileAtomically(const std::string& path, std::span<const std::byte> contents);

}  // namespace maquette
