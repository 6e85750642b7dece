#pragma once

#include <array>
#include <cstdint>

#include "model/mesh_extent.hpp"

namespace maquette::detail {

/// Sixteen numbered boxes, a cache line for each coordinate, so that they are tested at once.
struct alignas(64) BoxBlock {
    static constexpr std::uint32_t Width = 16;
    using Lanes = std::array<float, Width>;

    /// By axis. A lane that is not in use holds EmptyBox.
    std::array<Lanes, 3> Min, Max;
    std::array<std::uint32_t, Width> Ids{};

    BoxBlock() {
        for (Lanes& lanes : Min) lanes.fill(EmptyBox.Min.X);
        for (Lanes& lanes : Max) lanes.fill(EmptyBox.Max.X);
    }

    BoundingBox Get(std::uint32_t lane) const {
        return {{Min[0][lane], Min[1][lane], Min[2][lane]}, {Max[0][lane], Max[1][lane], Max[2][lane]}};
    }

    void Set(std::uint32_t lane, const BoundingBox& box) {
        Min[0][lane] = box.Min.X;
        Min[1][lane] = box.Min.Y;
        Min[2][lane] = box.Min.Z;
        Max[0][lane] = box.Max.X;
        Max[1][lane] = box.Max.Y;
        Max[2][lane] = box.Max.Z;
    }
};

struct NumberedBox {
    BoundingBox Box;
    std::uint32_t Id = 0;
};

}  // namespace maquette::detail
