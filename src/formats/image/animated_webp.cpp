// libwebp encodes each frame. The few chunks around them, from Google's WebP Container Specification, are written here
// because libwebpmux would be one more library for every program to load.

#include "maquette/formats/animated_webp.hpp"

#include <fmt/core.h>
#include <webp/encode.h>

#include <algorithm>
#include <cstdint>
#include <memory>
#include <new>
#include <span>
#include <string_view>

#include "maquette/core/exception.hpp"

namespace maquette {
namespace {

constexpr int LongestWebpFrame = 0xFFFFFF;
constexpr std::size_t MostWebpFrameBytes = 0xFFFFFF00;
constexpr std::size_t RiffHeaderSize = 12;
constexpr std::size_t CanvasSize = 10;
constexpr std::size_t LoopingSize = 6;
constexpr std::size_t FrameHeaderSize = 16;
constexpr std::size_t RiffChunkHeaderSize = 8;

void PutRiffNumber(std::vector<std::byte>& out, std::size_t value, int byteCount) {
    for (int index = 0; index < byteCount; ++index) out.push_back(static_cast<std::byte>(value >> (8 * index)));
}

void PutRiffTag(std::vector<std::byte>& out, std::string_view tag) {
    for (const char letter : tag) out.push_back(static_cast<std::byte>(letter));
}

void BeginRiffChunk(std::vector<std::byte>& out, std::string_view tag, std::size_t size) {
    PutRiffTag(out, tag);
    PutRiffNumber(out, size, 4);
}

void PutWebpSides(std::vector<std::byte>& out, int width, int height) {
    PutRiffNumber(out, static_cast<std::size_t>(width - 1), 3);
    PutRiffNumber(out, static_cast<std::size_t>(height - 1), 3);
}

/// The ALPH chunk, if the image needs one, and the VP8 chunk.
std::vector<std::byte> EncodeWebpChunks(const Image& image) {
    WebPConfig config;
    WebPPicture picture;
    if (WebPConfigInit(&config) == 0 || WebPPictureInit(&picture) == 0) {
        throw Exception("libwebp is not the version that was built with");
    }
    config.quality = 90;
    config.method = 2;
    WebPMemoryWriter still;
    WebPMemoryWriterInit(&still);
    const std::unique_ptr<WebPMemoryWriter, decltype(&WebPMemoryWriterClear)> stillOwner(&still, WebPMemoryWriterClear);
    const std::unique_ptr<WebPPicture, decltype(&WebPPictureFree)> pictureOwner(&picture, WebPPictureFree);
    picture.width = image.Width;
    picture.height = image.Height;
    picture.writer = WebPMemoryWrite;
    picture.custom_ptr = &still;
    const auto* pixels = reinterpret_cast<const std::uint8_t*>(image.Pixels.data());
    if (WebPPictureImportRGBA(&picture, pixels, image.Width * 4) == 0) throw std::bad_alloc();
    if (WebPEncode(&config, &picture) == 0) {
        if (picture.error_code < VP8_ENC_ERROR_NULL_PARAMETER) throw std::bad_alloc();
        throw ArgumentException(
            fmt::format("A frame of {}x{} has too much detail for a WebP.", image.Width, image.Height));
    }
    std::span<const std::byte> chunks = std::as_bytes(std::span(still.mem, still.size)).subspan(RiffHeaderSize);
    if (std::string_view(reinterpret_cast<const char*>(chunks.data()), 4) == "VP8X") {
        chunks = chunks.subspan(RiffChunkHeaderSize + CanvasSize);
    }
    return {chunks.begin(), chunks.end()};
}

}  // namespace

void AnimatedWebpEncoder::AddFrame(const Image& image, int milliseconds) {
    if (std::min(image.Width, image.Height) < 1 || std::max(image.Width, image.Height) > WEBP_MAX_DIMENSION ||
        image.Pixels.size() != static_cast<std::size_t>(image.Width) * static_cast<std::size_t>(image.Height)) {
        throw ArgumentException(fmt::format("A WebP cannot hold a frame of {}x{} with {} pixels: a side is 1 to {}.",
                                            image.Width, image.Height, image.Pixels.size(), WEBP_MAX_DIMENSION));
    }
    if (!frames_.empty() && (image.Width != width_ || image.Height != height_)) {
        throw ArgumentException(
            fmt::format("The frame is {}x{}, and the first was {}x{}.", image.Width, image.Height, width_, height_));
    }
    if (milliseconds < 1 || milliseconds > LongestWebpFrame) {
        throw ArgumentOutOfRangeException(
            fmt::format("A frame lasts from 1 to {} milliseconds, not {}.", LongestWebpFrame, milliseconds));
    }
    const std::vector<std::byte> chunks = EncodeWebpChunks(image);
    constexpr std::size_t replacesWithoutBlending = 2;
    std::vector<std::byte> frame;
    BeginRiffChunk(frame, "ANMF", FrameHeaderSize + chunks.size());
    PutRiffNumber(frame, 0, 6);  // Its corner.
    PutWebpSides(frame, image.Width, image.Height);
    PutRiffNumber(frame, static_cast<std::size_t>(milliseconds), 3);
    PutRiffNumber(frame, replacesWithoutBlending, 1);
    frame.insert(frame.end(), chunks.begin(), chunks.end());
    if (frames_.size() + frame.size() > MostWebpFrameBytes) throw ArgumentException("A WebP holds at most 4 GiB.");

    frames_.insert(frames_.end(), frame.begin(), frame.end());
    width_ = image.Width;
    height_ = image.Height;
    hasAlpha_ = hasAlpha_ || std::ranges::any_of(image.Pixels, [](Color pixel) { return pixel.A != 255; });
}

std::vector<std::byte> AnimatedWebpEncoder::Encode() const {
    if (frames_.empty()) throw InvalidOperationException("An animated WebP needs at least one frame.");
    constexpr std::size_t isAnimated = 0x02;
    constexpr std::size_t hasAlpha = 0x10;
    const std::size_t size = RiffHeaderSize + 2 * RiffChunkHeaderSize + CanvasSize + LoopingSize + frames_.size();
    std::vector<std::byte> file;
    file.reserve(size);
    BeginRiffChunk(file, "RIFF", size - RiffChunkHeaderSize);
    PutRiffTag(file, "WEBP");
    BeginRiffChunk(file, "VP8X", CanvasSize);
    PutRiffNumber(file, hasAlpha_ ? isAnimated | hasAlpha : isAnimated, 4);
    PutWebpSides(file, width_, height_);
    BeginRiffChunk(file, "ANIM", LoopingSize);
    PutRiffNumber(file, 0, LoopingSize);  // A transparent background, and no limit on loops.
    file.insert(file.end(), frames_.begin(), frames_.end());
    return file;
}

}  // namespace maquette
