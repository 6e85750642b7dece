#include <fmt/core.h>
#include <png.h>
#include <zlib.h>

#include <algorithm>
#include <array>
#include <csetjmp>
#include <cstdio>
#include <cstring>
#include <new>

#include "formats/image/image_decoder.hpp"
#include "formats/image/plain_png.hpp"
#include "maquette/formats/image_codec.hpp"

namespace maquette {
namespace {

using image_formats::DecodeError;

/// Owns libpng's state, keeps it quiet, and turns its long jumps into results.
class PngSession {
public:
    enum class Direction { Read, Write };

    explicit PngSession(Direction direction) : direction_(direction) {
        const auto create = direction == Direction::Read ? png_create_read_struct : png_create_write_struct;
        png_ = create(PNG_LIBPNG_VER_STRING, this, OnError, [](png_structp, png_const_charp) {});
        info_ = png_create_info_struct(png_);
        if (info_ == nullptr) {
            Destroy();
            throw std::bad_alloc();
        }
        png_set_user_limits(png_, PNG_UINT_31_MAX, PNG_UINT_31_MAX);  // Limits decides.
    }
    PngSession(const PngSession&) = delete;
    PngSession& operator=(const PngSession&) = delete;
    ~PngSession() { Destroy(); }

    png_structp GetPng() const { return png_; }
    png_infop GetInfo() const { return info_; }

    /// Runs calls to libpng, and throws an Error if one fails. The failure jumps out of `calls`, which must
    /// therefore hold nothing that has a destructor.
    template <class Error, class Calls>
    void Run(const Calls& calls) {
        if (setjmp(png_jmpbuf(png_)) != 0) throw Error(message_.data());
        calls(png_, info_);
    }

private:
    [[noreturn]] static void OnError(png_structp png, png_const_charp message) {
        auto& kept = static_cast<PngSession*>(png_get_error_ptr(png))->message_;
        std::snprintf(kept.data(), kept.size(), "%s", message);
        png_longjmp(png, 1);
    }

    void Destroy() {
        if (direction_ == Direction::Read) {
            png_destroy_read_struct(&png_, &info_, nullptr);
        } else {
            png_destroy_write_struct(&png_, &info_);
        }
    }

    Direction direction_;
    png_structp png_ = nullptr;
    png_infop info_ = nullptr;
    std::array<char, 256> message_{};
};

class PngDecoder final : public image_formats::ImageDecoder {
public:
    explicit PngDecoder(std::span<const std::byte> encoded) : encoded_(encoded), unread_(encoded) {
        session_.Run<DecodeError>([this](png_structp png, png_infop info) {
            png_set_read_fn(png, this, OnRead);
            // Skips every ancillary chunk but tRNS, whatever its size or its faults.
            png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
            png_set_chunk_malloc_max(png, 0);
            png_read_info(png, info);
        });
    }

    std::uint32_t GetWidth() const override { return png_get_image_width(session_.GetPng(), session_.GetInfo()); }
    std::uint32_t GetHeight() const override { return png_get_image_height(session_.GetPng(), session_.GetInfo()); }

    std::uint64_t GetLeastFileSize() const override {
        constexpr std::uint64_t bestDeflateRatio = 1032;
        const std::uint64_t bitsPerPixel = png_get_bit_depth(session_.GetPng(), session_.GetInfo()) *
                                           png_get_channels(session_.GetPng(), session_.GetInfo());
        return std::uint64_t{GetWidth()} * GetHeight() / (8 * bestDeflateRatio) * bitsPerPixel;
    }

    void Decode(Color* pixels) override {
        if (image_formats::TryDecodePlainPng(encoded_, pixels)) return;
        const std::size_t width = GetWidth();
        const std::size_t height = GetHeight();
        // What follows the last row is not read, so a file that lacks only its end chunk loads.
        session_.Run<DecodeError>([=](png_structp png, png_infop info) {
            png_set_expand(png);
            png_set_scale_16(png);
            png_set_gray_to_rgb(png);
            png_set_add_alpha(png, 0xFFFF, PNG_FILLER_AFTER);
            const int passes = png_set_interlace_handling(png);
            png_read_update_info(png, info);
            if (png_get_rowbytes(png, info) != width * sizeof(Color)) png_error(png, "its pixel format is unknown");
            for (int pass = 0; pass < passes; ++pass) {
                for (std::size_t row = 0; row < height; ++row) {
                    png_read_row(png, reinterpret_cast<png_bytep>(pixels + row * width), nullptr);
                }
            }
        });
    }

private:
    static void OnRead(png_structp png, png_bytep output, std::size_t size) {
        std::span<const std::byte>& unread = static_cast<PngDecoder*>(png_get_io_ptr(png))->unread_;
        if (size > unread.size()) png_error(png, image_formats::CutShort);
        if (size > 0) std::memcpy(output, unread.data(), size);
        unread = unread.subspan(size);
    }

    std::span<const std::byte> encoded_;
    std::span<const std::byte> unread_;
    PngSession session_{PngSession::Direction::Read};
};

/// An exception must not pass through libpng's frames.
bool TryAppend(std::vector<std::byte>& output, std::span<const std::byte> bytes) noexcept try {
    output.insert(output.end(), bytes.begin(), bytes.end());
    return true;
} catch (const std::exception&) {
    return false;
}

void OnWrite(png_structp png, png_bytep data, std::size_t size) {
    auto& output = *static_cast<std::vector<std::byte>*>(png_get_io_ptr(png));
    if (!TryAppend(output, std::as_bytes(std::span(data, size)))) png_error(png, "There is no memory for the PNG.");
}

}  // namespace

std::unique_ptr<image_formats::ImageDecoder> image_formats::OpenPng(std::span<const std::byte> encoded) {
    return std::make_unique<PngDecoder>(encoded);
}

std::vector<std::byte> EncodePng(const Image& image) {
    const auto width = static_cast<std::uint32_t>(image.Width);
    const auto height = static_cast<std::uint32_t>(image.Height);
    if (image.Width <= 0 || image.Height <= 0 || std::uint64_t{width} * height != image.Pixels.size()) {
        throw ArgumentException(fmt::format("Cannot encode a {}x{} image that has {} pixels.", image.Width,
                                            image.Height, image.Pixels.size()));
    }
    const bool opaque = std::all_of(image.Pixels.begin(), image.Pixels.end(), [](Color c) { return c.A == 255; });

    std::vector<std::byte> output;
    PngSession session(PngSession::Direction::Write);
    session.Run<Exception>([&](png_structp png, png_infop info) {
        png_set_write_fn(png, &output, OnWrite, [](png_structp) {});
        png_set_IHDR(png, info, width, height, 8, opaque ? PNG_COLOR_TYPE_RGB : PNG_COLOR_TYPE_RGB_ALPHA,
                     PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
        // On rendered pictures this is five times as fast as libpng's defaults, for a file a fifth larger.
        png_set_filter(png, PNG_FILTER_TYPE_BASE, PNG_FILTER_UP);
        png_set_compression_level(png, Z_BEST_SPEED);
        png_set_compression_strategy(png, Z_RLE);
        png_write_info(png, info);
        if (opaque) png_set_filler(png, 0, PNG_FILLER_AFTER);
        for (std::size_t row = 0; row < height; ++row) {
            png_write_row(png, reinterpret_cast<png_const_bytep>(&image.Pixels[row * width]));
        }
        png_write_end(png, nullptr);
    });
    return output;
}

}  // namespace maquette
