#pragma once

#include <cstdint>

namespace maquette {

/// What a load may spend. A file that asks for more is refused with the code "limit-exceeded" before the memory is
/// taken. The defaults are well above real assets, and a later release may raise them but will not lower them.
struct Limits {
    /// The size of any one file.
    std::uint64_t MaxFileBytes = std::uint64_t{4} << 30;
    /// What one model may occupy beyond its files: zero-filled sparse data, generated vertices, decoded images.
    /// Small files get only a share of it, in proportion to their size: docs/limits.md has the rule.
    std::uint64_t MaxExpandedBytes = std::uint64_t{4} << 30;
    /// An image's width or height, in pixels.
    std::uint32_t MaxImageSide = 16384;
    /// The number of things of any one kind: bones, meshes, materials, channels.
    std::uint32_t MaxCount = 1U << 24;
    /// The nesting of arrays and objects in a document, and of macros, expressions and blocks in an effect.
    std::uint32_t MaxNesting = 256;
    /// The nesting of an effect's includes.
    std::uint32_t MaxIncludeDepth = 64;
    /// The tokens that an effect's includes and macros may produce.
    std::uint32_t MaxEffectTokens = 1U << 22;
};

}  // namespace maquette
