#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

#include "maquette/core/exception.hpp"
#include "maquette/math/color.hpp"

namespace maquette::image_formats {

static_assert(sizeof(Color) == 4, "The codecs take a pixel to be the bytes R, G, B and A.");

/// What is wrong with an image, as a clause. The caller adds the file's name.
class DecodeError : public Exception {
public:
    using Exception::Exception;
};

inline constexpr const char* CutShort = "it is cut short";

/// A little-endian number of up to four bytes. Throws DecodeError if the file ends first.
inline std::uint32_t ReadField(std::span<const std::byte> file, std::size_t offset, std::size_t size) {
    if (offset > file.size() || size > file.size() - offset) throw DecodeError(CutShort);
    std::uint32_t value = 0;
    for (std::size_t at = 0; at < size; ++at) value |= static_cast<std::uint32_t>(file[offset + at]) << (8 * at);
    return value;
}

/// One image whose header has been read. It borrows the encoded bytes.
class ImageDecoder {
public:
    ImageDecoder() = default;
    ImageDecoder(const ImageDecoder&) = delete;
    ImageDecoder& operator=(const ImageDecoder&) = delete;
    virtual ~ImageDecoder() = default;

    virtual std::uint32_t GetWidth() const = 0;
    virtual std::uint32_t GetHeight() const = 0;

    /// No file shorter than this can hold the pixels that the header claims.
    virtual std::uint64_t GetLeastFileSize() const = 0;

    /// Fills width times height pixels. Call it once. Throws DecodeError.
    virtual void Decode(Color* pixels) = 0;
};

/// Throws DecodeError.
std::unique_ptr<ImageDecoder> OpenPng(std::span<const std::byte> encoded);
/// Throws DecodeError.
std::unique_ptr<ImageDecoder> OpenJpeg(std::span<const std::byte> encoded);
/// Throws DecodeError.
std::unique_ptr<ImageDecoder> OpenWebp(std::span<const std::byte> encoded);
/// Throws DecodeError.
std::unique_ptr<ImageDecoder> OpenBmp(std::span<const std::byte> encoded);
/// TGA has no signature, so this asks whether the first bytes make sense as its header.
bool LooksLikeTga(std::span<const std::byte> encoded);
/// For a file that LooksLikeTga. Throws DecodeError.
std::unique_ptr<ImageDecoder> OpenTga(std::span<const std::byte> encoded);

}  // namespace maquette::image_formats
