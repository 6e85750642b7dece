#include <cstdint>
#include <string>
#include <utility>

#include "formats/image/image_budget.hpp"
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
