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

}  // namespace maquette::image_formats
