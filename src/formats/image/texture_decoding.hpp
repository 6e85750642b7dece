#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "maquette/formats/image_codec.hpp"

namespace maquette::image_formats {

/// A whole file of any kind that DecodeTexture knows, and what messages call it.
struct EncodedTexture {
    Bytes Data;
    std::string_view File;
    std::string_view Place;
};

/// Whether it is an XNB or CNB file, whose author chose its mip maps.
bool IsCompiledTexture(std::span<const std::byte> encoded);

/// What it takes once decoded, from its header alone. 0 for a compiled texture, whose header may be compressed.
/// Throws as DecodeTexture does.
std::uint64_t MeasureTexture(const EncodedTexture& encoded, const Limits& limits);

/// DecodeTexture, which also adds to `report` what the reader of a compiled texture has to say.
TextureData ReadTexture(const EncodedTexture& encoded, const Limits& limits, Report& report);

/// DecodeImages, but for those that `skipped` marks. It may be shorter than the images.
std::vector<std::optional<TextureData>> DecodeImagesExcept(const ModelData& model, const std::vector<bool>& skipped,
                                                           const LoadOptions& options, Report& report);

}  // namespace maquette::image_formats
