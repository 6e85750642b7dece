#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "scene/box_ray.hpp"
#include "scene/box_tree.hpp"
#include "scene/view_volume.hpp"

namespace maquette::detail {

// Each appends the ids of the boxes in the tree and the blocks that meet its shape, and returns how many lanes it
// tested. None finds an empty box.

/// Those that ViewVolume::MaySee accepts.
std::size_t SearchBoxes(const BoxTree& tree, std::span<const BoxBlock> blocks, const ViewVolume& volume,
                        std::vector<std::uint32_t>& found);
/// Those that no axis parts from `box`. A NaN parts nothing.
std::size_t SearchBoxes(const BoxTree& tree, std::span<const BoxBlock> blocks, const BoundingBox& box,
                        std::vector<std::uint32_t>& found);
/// Those that BoxRay::Enter accepts.
std::size_t SearchBoxes(const BoxTree& tree, std::span<const BoxBlock> blocks, const BoxRay& ray,
                        std::vector<std::uint32_t>& found);

}  // namespace maquette::detail
