#include "scene/pose_uploads.hpp"

#include <cstring>

namespace maquette::detail {
namespace {

constexpr std::size_t PosesPerCopy = 256;

template <class T>
void CopyTo(const backend::FrameSlice& slice, std::size_t first, const std::vector<T>& values) {
    if (!values.empty()) std::memcpy(slice.Data + first * sizeof(T), values.data(), values.size() * sizeof(T));
}

}  // namespace

void PoseUploads::Clear() {
    pages_.assign(1, {});
    entries_.clear();
}

PoseUploads::Place PoseUploads::Add(const ModelPose& pose) {
    if (pose.Palettes.empty() && pose.MorphWeights.empty()) return {};
    const std::size_t bytes = (pages_.back().JointCount + pose.Palettes.size()) * sizeof(AffineMatrix) +
                              (pages_.back().MorphWeightCount + pose.MorphWeights.size()) * sizeof(float);
    if (bytes > pageBytes_ && !entries_.empty()) pages_.emplace_back();

    Page& page = pages_.back();
    const Place place{static_cast<std::uint32_t>(pages_.size() - 1), page.JointCount, page.MorphWeightCount};
    page.JointCount += static_cast<std::uint32_t>(pose.Palettes.size());
    page.MorphWeightCount += static_cast<std::uint32_t>(pose.MorphWeights.size());
    entries_.push_back({&pose, place});
    return place;
}

void PoseUploads::Upload(backend::Backend& device, const Executor& executor) {
    for (Page& page : pages_) {
        if (page.JointCount > 0) page.Palettes = device.AllocateFrameData(page.JointCount * sizeof(AffineMatrix));
        if (page.MorphWeightCount > 0)
            page.MorphWeights = device.AllocateFrameData(page.MorphWeightCount * sizeof(float));
    }
    executor.ParallelFor(entries_.size(), PosesPerCopy, [this](std::size_t first, std::size_t last) {
        for (const Entry& entry : std::span(entries_).subspan(first, last - first)) {
            const Page& page = pages_[entry.Where.Page];
            CopyTo(page.Palettes, entry.Where.FirstJoint, entry.Pose->Palettes);
            CopyTo(page.MorphWeights, entry.Where.FirstMorphWeight, entry.Pose->MorphWeights);
        }
    });
}

}  // namespace maquette::detail
