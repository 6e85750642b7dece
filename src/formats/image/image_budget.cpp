#include "formats/image/image_budget.hpp"

#include <algorithm>
#include <utility>

#include "asset/tag_images.hpp"
#include "maquette/core/exception.hpp"

namespace maquette::image_formats {
namespace {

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

}  // namespace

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

ImageBudget::ImageBudget(const ModelData& model, const Limits& limits)
    : model_(model), limit_(limits, Expansion::Images, CountEncodedBytes(model)) {}

void ImageBudget::Charge(std::uint64_t bytes) {
    std::uint64_t spent = spent_.load();
    do {
        if (bytes > limit_.GetBytes() - spent) {
            throw ContentLoadException("limit-exceeded", model_.File, "",
                                       "decoded, its images take more than " + limit_.Describe());
        }
    } while (!spent_.compare_exchange_weak(spent, spent + bytes));
}

}  // namespace maquette::image_formats
