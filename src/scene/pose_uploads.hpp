#pragma once

#include <cstdint>
#include <vector>

#include "graphics/device_state.hpp"
#include "maquette/core/executor.hpp"
#include "model/blueprint.hpp"

namespace maquette::detail {

/// Gathers the palettes and morph weights of a frame's visible objects, and copies them to the GPU. They are split
/// into pages, because a draw can bind only so much.
class PoseUploads {
public:
    struct Place {
        std::uint32_t Page = 0;
        std::uint32_t FirstJoint = 0;
        std::uint32_t FirstMorphWeight = 0;
    };
    struct Page {
        std::uint32_t JointCount = 0;
        std::uint32_t MorphWeightCount = 0;
        backend::FrameSlice Palettes;
        backend::FrameSlice MorphWeights;
    };

    explicit PoseUploads(std::size_t pageBytes) : pageBytes_(pageBytes) {}

    void Clear();
    /// The pose must last until Upload.
    Place Add(const ModelPose& pose);
    void Upload(backend::Backend& device, const Executor& executor);
    const Page& GetPage(std::uint32_t page) const { return pages_[page]; }

private:
    struct Entry {
        const ModelPose* Pose;
        Place Where;
    };

    std::size_t pageBytes_;
    std::vector<Page> pages_;
    std::vector<Entry> entries_;
};

}  // namespace maquette::detail
