#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "formats/load_context.hpp"

namespace maquette::formats {

enum class ModelFormat : std::uint8_t { Cnb, Gltf, Xnb };

/// The format that a file's leading bytes show. Refuses any other file, and says what it seems to be.
ModelFormat DetectFormat(const LoadContext& context, std::span<const std::byte> file);

/// Whether the file is the short text that Git LFS leaves in the place of a file it has not fetched.
bool IsGitLfsPointer(std::span<const std::byte> file);

/// Whether the file is a web page, as a download that went wrong leaves.
bool IsHtmlPage(std::span<const std::byte> file);

}  // namespace maquette::formats
