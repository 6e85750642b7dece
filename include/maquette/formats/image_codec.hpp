#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "maquette/asset/image.hpp"
#include "maquette/asset/model_data.hpp"
#include "maquette/asset/texture_data.hpp"
#include "maquette/core/limits.hpp"
#include "maquette/core/report.hpp"
#include "maquette/formats/load_model_data.hpp"

// None of these needs a GPU, and all are safe on any thread.

namespace maquette {

/// The media type that the leading bytes show, such as "image/png". The text is static.
/// Empty if they are of no known image format.
std::string_view DetectImageType(std::span<const std::byte> encoded);

/// Decodes a PNG, JPEG, WebP, TGA or BMP to SurfaceFormat::Color; gamma, colour profiles and Exif rotation are ignored,
/// as glTF asks. A DDS file, or an XNB or CNB texture, keeps its shape, format and mip maps, and may share `encoded`.
/// The content decides which it is. `file` is what messages call it. Throws ContentLoadException.
TextureData DecodeTexture(const Bytes& encoded, std::string_view file, const Limits& limits = {});

/// Any of those, as TextureData::ToImage gives it. Throws ContentLoadException.
Image DecodeImage(std::span<const std::byte> encoded, std::string_view file, const Limits& limits = {});

/// Decodes, in parallel, the images that a model's parts, variants and tags use. The result has an entry for each of
/// ModelData::Images. It is empty for one that is unused, unread or undecodable; the last adds a warning to `report`.
/// Throws ContentLoadException if together they exceed the limits, or for that warning under LoadOptions::Strict.
std::vector<std::optional<TextureData>> DecodeImages(const ModelData& model, const LoadOptions& options,
                                                     Report& report);

/// Eight bits a channel, with the values as they are. Throws ArgumentException if the image is empty or its size does
/// not match its pixels.
std::vector<std::byte> EncodePng(const Image& image);

}  // namespace maquette
