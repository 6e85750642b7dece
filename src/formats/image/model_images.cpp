#include <algorithm>
#include <atomic>
#include <cstdint>
#include <string>
#include <utility>

#include "asset/expansion.hpp"
#include "asset/tag_images.hpp"
#include "formats/image/texture_decoding.hpp"
#include "formats/out_of_memory.hpp"

namespace maquette {
namespace {

/// One of a model's images on its way to being decoded.
struct ImageJob {
    std::size_t Image = 0;
    std::uint64_t Charged = 0;
    std::string Failure;
    Report Remarks;
};

/// Bytes that several images share count once.
std::uint64_t CountEncodedBytes(const ModelData& model) {
    std::vector<std::pair<std::uintptr_t, std::size_t>> spans;
    spans.reserve(model.Images.size());
    for (const ImageData& image : model.Images)
        spans.emplace_back(reinterpret_cast<std::uintptr_t>(image.Encoded.data()), image.Encoded.size());
    std::sort(spans.begin(), spans.end());
    std::uint64_t count = 0;
    std::uintptr_t reached = 0;
    for (const auto& [start, size] : spans) {
        const std::uintptr_t end = std::max(reached, start + size);
        count += end - std::max(reached, start);
        reached = end;
    }
    return count;
}

/// What a model's decoded images may take together. Safe on any thread.
class ImageBudget {
public:
    ImageBudget(const ModelData& model, const Limits& limits)
        : model_(model), limit_(limits, Expansion::Images, CountEncodedBytes(model)) {}

    void Charge(std::uint64_t bytes) {
        std::uint64_t spent = spent_.load();
        do {
            if (bytes > limit_.GetBytes() - spent) {
                throw ContentLoadException("limit-exceeded", model_.File, "",
                                           "decoded, its images take more than " + limit_.Describe());
            }
        } while (!spent_.compare_exchange_weak(spent, spent + bytes));
    }

private:
    const ModelData& model_;
    ExpansionLimit limit_;
    std::atomic<std::uint64_t> spent_ = 0;
};

std::vector<bool> FindUsedImages(const ModelData& model) {
    std::vector<bool> used(model.Images.size());
    const auto use = [&used](int image) {
        if (static_cast<std::size_t>(image) < used.size()) used[static_cast<std::size_t>(image)] = true;
    };
    const auto useMaps = [&](int index) {
        if (static_cast<std::size_t>(index) >= model.Materials.size()) return;
        const MaterialData& material = model.Materials[static_cast<std::size_t>(index)];
        for (const MapData& map : material.Maps) use(map.Image);
        if (material.Stock) use(material.Stock->SecondMap.Image);
    };
    for (const PartData& part : model.Parts) useMaps(part.Material);
    for (const VariantData& variant : model.Variants) {
        for (const VariantPart& part : variant.Parts) useMaps(part.Material);
    }
    TagImageFinder finder;
    for (const MaterialData& material : model.Materials) finder.Find(material.Tags, use);
    finder.Find(model.Tags, use);
    for (const BoneData& bone : model.Bones) finder.Find(bone.Tags, use);
    for (const MeshData& mesh : model.Meshes) finder.Find(mesh.Tags, use);
    for (const PartData& part : model.Parts) finder.Find(part.Tags, use);
    return used;
}

/// Gives `step` the job's image, unless the job has failed. Only a limit or a lack of memory ends the whole load.
template <class Step>
void Advance(ImageJob& job, const ModelData& model, const Step& step) {
    if (!job.Failure.empty()) return;
    const ImageData& image = model.Images[job.Image];
    try {
        step(image_formats::EncodedTexture{image.Encoded, model.File, image.Name});
    } catch (const ContentLoadException& failure) {
        if (formats::IsExhaustion(failure)) throw;
        job.Failure = failure.GetCause();
    }
}

void ReportJobs(const std::vector<ImageJob>& jobs, const ModelData& model, bool strict, Report& report) {
    for (const ImageJob& job : jobs) {
        const std::string& name = model.Images[job.Image].Name;
        if (!job.Failure.empty()) {
            if (strict) throw ContentLoadException("image-undecodable", model.File, name, job.Failure);
            report.Add(Severity::Warning, "image-undecodable", name, job.Failure + " (a neutral map stands in for it)");
        }
        if (strict) job.Remarks.RefuseWarnings(name);
        for (const Diagnostic& remark : job.Remarks) report.Add(remark.Severity, remark.Code, name, remark.Message);
    }
}

}  // namespace

std::vector<std::optional<TextureData>> image_formats::DecodeImagesExcept(const ModelData& model,
                                                                          const std::vector<bool>& skipped,
                                                                          const LoadOptions& options, Report& report) {
    const std::vector<bool> used = FindUsedImages(model);
    ImageBudget budget(model, options.Limits);
    std::vector<ImageJob> jobs;
    for (std::size_t index = 0; index < used.size(); ++index) {
        if (!used[index] || model.Images[index].Encoded.empty() || (index < skipped.size() && skipped[index])) continue;
        ImageJob& job = jobs.emplace_back(ImageJob{index});
        Advance(job, model, [&](const EncodedTexture& encoded) {
            job.Charged = MeasureTexture(encoded, options.Limits);
            budget.Charge(job.Charged);
        });
    }

    std::vector<std::optional<TextureData>> textures(model.Images.size());
    const std::shared_ptr<const Executor> executor = options.Executor ? options.Executor : Executor::Parallel();
    executor->ParallelFor(jobs.size(), 1, [&](std::size_t first, std::size_t last) {
        for (ImageJob& job : std::span(jobs).subspan(first, last - first)) {
            Advance(job, model, [&](const EncodedTexture& encoded) {
                TextureData texture = ReadTexture(encoded, options.Limits, job.Remarks);
                if (job.Charged == 0) budget.Charge(texture.Texels.size());
                textures[job.Image] = std::move(texture);
            });
        }
    });
    ReportJobs(jobs, model, options.Strict, report);
    return textures;
}

std::vector<std::optional<TextureData>> DecodeImages(const ModelData& model, const LoadOptions& options,
                                                     Report& report) {
    return image_formats::DecodeImagesExcept(model, {}, options, report);
}

}  // namespace maquette
