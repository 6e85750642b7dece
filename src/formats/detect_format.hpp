#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "formats/load_context.hpp"

namespace maquette::formats {

enum class ModelFormat : std::uint8_t { Cnb, Cnj, Gltf, SkinnedModel, Xnb };

/// The format that a file's leading bytes show. Refuses any other file, and says what it seems to be.
ModelFormat DetectFormat(const LoadContext& context, std::span<const std::byte> file);

/// Whether the file is the short text that Git LFS leaves in the place of a file it has not fetched.
bool IsGitLfsPointer(std::span<const std::byte> file);

/// Whether the file is a web page, as a download that went wrong leaves.
bool IsHtmlPage(std::span<const std::byte> file);

/// Refuses a file that a model needs, if it is either of those.
void RefuseFailedDownload(const LoadContext& context, std::span<const std::byte> file, std::string_view name,
                          const Place& place);

}  // namespace maquette::formats
