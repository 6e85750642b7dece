#include "maquette/formats/image_codec.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <new>
#include <utility>

#include "asset/tag_images.hpp"
#include "formats/image/image_decoder.hpp"

namespace maquette {
namespace {

using namespace std::string_view_literals;
using image_formats::DecodeError;
using image_formats::ImageDecoder;

struct ImageFormat {
    std::string_view Signature;  ///< '?' stands for any byte.
    std::string_view MediaType;
    std::string_view Name;
    std::unique_ptr<ImageDecoder> (*Open)(std::span<const std::byte>) = nullptr;
};

constexpr std::array<ImageFormat, 7> Formats{{
    {"\x89PNG\r\n\x1A\n", "image/png", "PNG", image_formats::OpenPng},
    {"\xFF\xD8\xFF", "image/jpeg", "JPEG", image_formats::OpenJpeg},
    {"RIFF????WEBP", "image/webp", "WebP", image_formats::OpenWebp},
    {"\xABKTX 20\xBB\r\n\x1A\n", "image/ktx2", "KTX2"},
    {"DDS ", "image/vnd-ms.dds", "DDS"},
    {"GIF8?a", "image/gif", "GIF"},
    {"BM?????????????\0\0\0"sv, "image/bmp", "BMP"},  // The zeros end the size of its second header.
}};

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
    return nullptr;
}

std::uint64_t GetDecodedSize(const ImageDecoder& decoder) {
    return std::uint64_t{decoder.GetWidth()} * decoder.GetHeight() * sizeof(Color);
}

/// Reads the header, and checks the size that it claims. Throws DecodeError, and ContentLoadException for a limit.
std::unique_ptr<ImageDecoder> Open(std::span<const std::byte> encoded, std::string_view file, std::string_view place,
                                   const Limits& limits) {
    const ImageFormat* format = FindFormat(encoded);
    if (format == nullptr) throw DecodeError(encoded.empty() ? "it is empty" : "it is in no known image format");
    if (format->Open == nullptr) throw DecodeError("that format is not supported");

    std::unique_ptr<ImageDecoder> decoder = format->Open(encoded);
    const auto refuse = [&](std::string_view limit, std::uint64_t value) {
        throw ContentLoadException("limit-exceeded", std::string(file), std::string(place),
                                   fmt::format("the image has {}x{} pixels, and Limits::{} is {}; scale it down",
                                               decoder->GetWidth(), decoder->GetHeight(), limit, value));
    };
    if (std::max(decoder->GetWidth(), decoder->GetHeight()) > limits.MaxImageSide) {
        refuse("MaxImageSide", limits.MaxImageSide);
    }
    if (GetDecodedSize(*decoder) > limits.MaxExpandedBytes) refuse("MaxExpandedBytes", limits.MaxExpandedBytes);
    if (encoded.size() < decoder->GetLeastFileSize()) throw DecodeError(image_formats::CutShort);
    return decoder;
}

Image Decode(ImageDecoder& decoder) {
    Image image{static_cast<int>(decoder.GetWidth()), static_cast<int>(decoder.GetHeight())};
    image.Pixels.resize(std::size_t{decoder.GetWidth()} * decoder.GetHeight());
    decoder.Decode(image.Pixels.data());
    return image;
}

std::string DescribeFailure(std::span<const std::byte> encoded, const DecodeError& error) {
    const ImageFormat* format = FindFormat(encoded);
    return fmt::format("cannot decode the {}{}image: {}; save it again as a PNG or a JPEG",
                       format != nullptr ? format->Name : "", format != nullptr ? " " : "", error.what());
}

ContentLoadException DescribeLackOfMemory(std::string_view file) {
    return {"limit-exceeded", std::string(file), "", "there is not enough memory for the decoded pixels"};
}

/// One of a model's images on its way to being decoded.
struct Job {
    std::size_t Image = 0;
    std::string Failure;
};

std::vector<bool> FindUsedImages(const ModelData& model) {
    std::vector<bool> used(model.Images.size());
    const auto use = [&used](int image) {
        if (static_cast<std::size_t>(image) < used.size()) used[static_cast<std::size_t>(image)] = true;
    };
    TagImageFinder finder;
    for (const MaterialData& material : model.Materials) {
        for (const MapData& map : material.Maps) use(map.Image);
        finder.Find(material.Tags, use);
    }
    finder.Find(model.Tags, use);
    for (const BoneData& bone : model.Bones) finder.Find(bone.Tags, use);
    for (const MeshData& mesh : model.Meshes) finder.Find(mesh.Tags, use);
    for (const PartData& part : model.Parts) finder.Find(part.Tags, use);
    return used;
}

/// The images to decode, of which those with a bad header have already failed.
std::vector<Job> PlanJobs(const ModelData& model, const Limits& limits) {
    const std::vector<bool> used = FindUsedImages(model);
    std::vector<Job> jobs;
    std::uint64_t budget = limits.MaxExpandedBytes;
    for (std::size_t index = 0; index < used.size(); ++index) {
        const ImageData& image = model.Images[index];
        if (!used[index] || image.Encoded.empty()) continue;
        jobs.push_back({index});
        try {
            // The decoder is not kept for later: a model may have a great many images.
            const std::uint64_t size = GetDecodedSize(*Open(image.Encoded, model.File, image.Name, limits));
            if (size > budget) {
                throw ContentLoadException(
                    "limit-exceeded", model.File, "",
                    fmt::format("decoded, its images need more than the {} bytes of Limits::MaxExpandedBytes",
                                limits.MaxExpandedBytes));
            }
            budget -= size;
        } catch (const DecodeError& error) {
            jobs.back().Failure = DescribeFailure(image.Encoded, error);
        }
    }
    return jobs;
}

}  // namespace

std::string_view DetectImageType(std::span<const std::byte> encoded) {
    const ImageFormat* format = FindFormat(encoded);
    return format != nullptr ? format->MediaType : "";
}

Image DecodeImage(std::span<const std::byte> encoded, std::string_view file, const Limits& limits) try {
    return Decode(*Open(encoded, file, "", limits));
} catch (const DecodeError& error) {
    throw ContentLoadException("image-undecodable", std::string(file), "", DescribeFailure(encoded, error));
} catch (const std::bad_alloc&) {
    throw DescribeLackOfMemory(file);
}

std::vector<std::optional<Image>> DecodeImages(const ModelData& model, const LoadOptions& options, Report& report) try {
    std::vector<Job> jobs = PlanJobs(model, options.Limits);
    std::vector<std::optional<Image>> images(model.Images.size());
    const std::shared_ptr<const Executor> executor = options.Executor ? options.Executor : Executor::Parallel();
    executor->ParallelFor(jobs.size(), 1, [&](std::size_t first, std::size_t last) {
        for (Job& job : std::span(jobs).subspan(first, last - first)) {
            if (!job.Failure.empty()) continue;
            const ImageData& image = model.Images[job.Image];
            try {
                images[job.Image] = Decode(*Open(image.Encoded, model.File, image.Name, options.Limits));
            } catch (const DecodeError& error) {
                job.Failure = DescribeFailure(image.Encoded, error);
            }
        }
    });

    Report warnings;
    for (const Job& job : jobs) {
        if (job.Failure.empty()) continue;
        warnings.Add(Severity::Warning, "image-undecodable", model.Images[job.Image].Name, job.Failure);
    }
    if (options.Strict) warnings.RefuseWarnings(model.File);
    for (const Diagnostic& warning : warnings) {
        report.Add(warning.Severity, warning.Code, warning.Subject,
                   warning.Message + " (a neutral map stands in for it)");
    }
    return images;
} catch (const std::bad_alloc&) {
    throw DescribeLackOfMemory(model.File);
}

}  // namespace maquette
