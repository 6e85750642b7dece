#include <webp/decode.h>

#include <new>

#include "formats/image/image_decoder.hpp"

namespace maquette::image_formats {
namespace {

void Check(VP8StatusCode status) {
    if (status == VP8_STATUS_OK) return;
    if (status == VP8_STATUS_OUT_OF_MEMORY) throw std::bad_alloc();
    throw DecodeError(status == VP8_STATUS_NOT_ENOUGH_DATA ? CutShort : "it is damaged");
}

class WebpDecoder final : public ImageDecoder {
public:
    explicit WebpDecoder(std::span<const std::byte> encoded)
        : encoded_(reinterpret_cast<const std::uint8_t*>(encoded.data()), encoded.size()) {
        if (WebPInitDecoderConfig(&config_) == 0) throw DecodeError("libwebp is not the version that was built with");
        Check(WebPGetFeatures(encoded_.data(), encoded_.size(), &config_.input));
        if (config_.input.has_animation != 0) throw DecodeError("it is an animation");
    }

    std::uint32_t GetWidth() const override { return static_cast<std::uint32_t>(config_.input.width); }
    std::uint32_t GetHeight() const override { return static_cast<std::uint32_t>(config_.input.height); }

    /// A plain image of any size takes a few bytes, so only the length in the RIFF header tells.
    std::uint64_t GetLeastFileSize() const override {
        return std::uint64_t{8} + ReadField(std::as_bytes(encoded_), 4, 4);
    }

    void Decode(Color* pixels) override {
        const std::size_t rowSize = GetWidth() * sizeof(Color);
        config_.output.colorspace = MODE_RGBA;
        config_.output.is_external_memory = 1;
        config_.output.u.RGBA = {reinterpret_cast<std::uint8_t*>(pixels), static_cast<int>(rowSize),
                                 rowSize * GetHeight()};
        Check(WebPDecode(encoded_.data(), encoded_.size(), &config_));
    }

private:
    std::span<const std::uint8_t> encoded_;
    WebPDecoderConfig config_{};
};

}  // namespace

std::unique_ptr<ImageDecoder> OpenWebp(std::span<const std::byte> encoded) {
    return std::make_unique<WebpDecoder>(encoded);
}

}  // namespace maquette::image_formats
