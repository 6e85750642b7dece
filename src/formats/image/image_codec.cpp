#include "maquette/formats/image_codec.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "asset/expansion.hpp"
#include "asset/texture_conversion.hpp"
#include "asset/texture_layout.hpp"
#include "core/huge_pages.hpp"
#include "formats/cnb/read_cnb.hpp"
#include "formats/image/dds.hpp"
#include "formats/image/image_decoder.hpp"
#include "formats/image/texture_decoding.hpp"
#include "formats/load_context.hpp"
#include "formats/out_of_memory.hpp"
#include "formats/xnb/read_xnb.hpp"

namespace maquette {
namespace {

using namespace std::string_view_literals;
using image_formats::DecodeError;
using image_formats::EncodedTexture;
using image_formats::ImageDecoder;

struct ImageFormat {
    std::string_view Signature;  ///< '?' stands for any byte.
    std::string_view MediaType;
    std::string_view Name;
    std::unique_ptr<ImageDecoder> (*Open)(std::span<const std::byte>) = nullptr;
    TextureData (*ReadCompiled)(formats::LoadContext&, const Bytes&) = nullptr;
};

constexpr std::array<ImageFormat, 9> Formats{{
    {"\x89PNG\r\n\x1A\n", "image/png", "PNG", image_formats::OpenPng},
    {"\xFF\xD8\xFF", "image/jpeg", "JPEG", image_formats::OpenJpeg},
    {"RIFF????WEBP", "image/webp", "WebP", image_formats::OpenWebp},
    {"\xABKTX 20\xBB\r\n\x1A\n", "image/ktx2", "KTX2"},
    {"DDS ", "image/vnd-ms.dds", "DDS"},
    {"XNB", "application/x-xnb", "XNB", nullptr, formats::xnb::ReadXnbTexture},
    {"CNB\x1A", "application/x-cnb", "CNB", nullptr, formats::cnb::ReadCnbTexture},
    {"GIF8?a", "image/gif", "GIF"},
    // The zeros end the size of its second header.
    {"BM?????????????\0\0\0"sv, "image/bmp", "BMP", image_formats::OpenBmp},
}};
constexpr ImageFormat Tga{"", "image/x-tga", "TGA", image_formats::OpenTga};

const ImageFormat* FindFormat(std::span<const std::byte> encoded) {
    const auto matches = [](char wanted, std::byte found) {
        return wanted == '?' || wanted == static_cast<char>(found);
    };
    for (const ImageFormat& format : Formats) {
        if (encoded.size() >= format.Signature.size() &&
            std::equal(format.Signature.begin(), format.Signature.end(), encoded.begin(), matches)) {
            return &format;
        }
    }
    return image_formats::LooksLikeTga(encoded) ? &Tga : nullptr;
}

bool IsDds(std::span<const std::byte> encoded) {
    const ImageFormat* format = FindFormat(encoded);
    return format != nullptr && format->Name == "DDS";
}

/// Returns the size of the pixels. Only a file known to be whole is held to its share: one that is cut short is
/// just undecodable.
std::uint64_t CheckPixels(std::uint32_t width, std::uint32_t height, const EncodedTexture& encoded,
                          const Limits& limits, bool isWhole = true) {
    const auto refuse = [&](const std::string& why) {
        throw ContentLoadException("limit-exceeded", std::string(encoded.File), std::string(encoded.Place),
                                   fmt::format("the image has {}x{} pixels, {}; scale it down", width, height, why));
    };
    if (std::max(width, height) > limits.MaxImageSide)
        refuse(fmt::format("and Limits::MaxImageSide is {}", limits.MaxImageSide));
    const std::uint64_t size = std::uint64_t{width} * height * sizeof(Color);
    const ExpansionLimit limit =
        isWhole ? ExpansionLimit(limits, Expansion::Images, encoded.Data.size()) : ExpansionLimit(limits);
    if (size > limit.GetBytes()) refuse("which take more than " + limit.Describe());
    return size;
}

/// Reads a picture's header, and checks the size that it claims.
std::unique_ptr<ImageDecoder> OpenPicture(const EncodedTexture& encoded, const Limits& limits) {
    const ImageFormat* format = FindFormat(encoded.Data);
    if (format == nullptr) throw DecodeError(encoded.Data.empty() ? "it is empty" : "it is in no known image format");
    if (format->Open == nullptr) throw DecodeError("that format is not supported");

    std::unique_ptr<ImageDecoder> decoder = format->Open(encoded.Data);
    CheckPixels(decoder->GetWidth(), decoder->GetHeight(), encoded, limits, /*isWhole=*/false);
    if (encoded.Data.size() < decoder->GetLeastFileSize()) throw DecodeError(image_formats::CutShort);
    CheckPixels(decoder->GetWidth(), decoder->GetHeight(), encoded, limits);
    return decoder;
}

Image DecodePicture(const EncodedTexture& encoded, const Limits& limits) {
    const std::unique_ptr<ImageDecoder> decoder = OpenPicture(encoded, limits);
    Image image{static_cast<int>(decoder->GetWidth()), static_cast<int>(decoder->GetHeight())};
    const std::size_t count = std::size_t{decoder->GetWidth()} * decoder->GetHeight();
    ReserveBulk(image.Pixels, count);
    image.Pixels.resize(count);
    decoder->Decode(image.Pixels.data());
    return image;
}

TextureData ReadCompiled(const EncodedTexture& encoded, const Limits& limits, Report& report) {
    const MemorySource nothing;
    const LoadOptions options{.Limits = limits};
    formats::LoadContext context(nothing, std::string(encoded.Place.empty() ? encoded.File : encoded.Place), options);
    context.CountFile(encoded.Data.size(), Expansion::Images);
    TextureData texture = FindFormat(encoded.Data)->ReadCompiled(context, encoded.Data);
    for (const Diagnostic& entry : context.TakeReport()) {
        report.Add(entry.Severity, entry.Code, entry.Subject, entry.Message);
    }
    return texture;
}

/// Turns what the decoders throw into the failures of a load.
template <class Action>
auto Attempt(const EncodedTexture& encoded, const Action& action) try {
    return formats::RefuseIfOutOfMemory(encoded.File, encoded.Place, "decode the image", action);
} catch (const DecodeError& error) {
    const ImageFormat* format = FindFormat(encoded.Data);
    throw ContentLoadException(
        "image-undecodable", std::string(encoded.File), std::string(encoded.Place),
        fmt::format("cannot decode the {}{}image: {}; save it again as a PNG or a JPEG",
                    format != nullptr ? format->Name : "", format != nullptr ? " " : "", error.what()));
}

}  // namespace

bool image_formats::IsCompiledTexture(std::span<const std::byte> encoded) {
    const ImageFormat* format = FindFormat(encoded);
    return format != nullptr && format->ReadCompiled != nullptr;
}

std::uint64_t image_formats::MeasureTexture(const EncodedTexture& encoded, const Limits& limits) {
    return Attempt(encoded, [&]() -> std::uint64_t {
        if (IsCompiledTexture(encoded.Data)) return 0;
        if (IsDds(encoded.Data))
            return CheckTexture(DdsFile(encoded.Data).GetHeader(), limits, encoded.File, encoded.Place);
        const std::unique_ptr<ImageDecoder> decoder = OpenPicture(encoded, limits);
        return CheckPixels(decoder->GetWidth(), decoder->GetHeight(), encoded, limits);
    });
}

TextureData image_formats::ReadTexture(const EncodedTexture& encoded, const Limits& limits, Report& report) {
    return Attempt(encoded, [&] {
        if (IsCompiledTexture(encoded.Data)) return ReadCompiled(encoded, limits, report);
        if (!IsDds(encoded.Data)) return ToTextureData(DecodePicture(encoded, limits));
        const DdsFile file(encoded.Data);
        CheckTexture(file.GetHeader(), limits, encoded.File, encoded.Place);
        return file.Decode();
    });
}

std::string_view DetectImageType(std::span<const std::byte> encoded) {
    const ImageFormat* format = FindFormat(encoded);
    return format != nullptr ? format->MediaType : "";
}

TextureData DecodeTexture(const Bytes& encoded, std::string_view file, const Limits& limits) {
    Report unread;
    return image_formats::ReadTexture({encoded, file}, limits, unread);
}

Image DecodeImage(std::span<const std::byte> encoded, std::string_view file, const Limits& limits) {
    const EncodedTexture borrowed{Bytes(nullptr, encoded), file};
    return Attempt(borrowed, [&] {
        if (!IsDds(encoded) && !image_formats::IsCompiledTexture(encoded)) return DecodePicture(borrowed, limits);
        const TextureData texture = DecodeTexture(borrowed.Data, file, limits);
        CheckPixels(static_cast<std::uint32_t>(texture.Width), static_cast<std::uint32_t>(texture.Height), borrowed,
                    limits);
        return texture.ToImage();
    });
}

}  // namespace maquette
