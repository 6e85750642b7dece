#pragma once

#include <cstdint>
#include <vector>

#include "scene/mesh_picker.hpp"

namespace maquette::detail {

/// What a scene keeps from one query to the next.
struct QueryState {
    /// A mesh whose leaf a ray passes through.
    struct Candidate {
        float Entry;
        std::uint32_t Slot;
        std::uint32_t Mesh;
        std::uint32_t Generation;

        auto operator<=>(const Candidate&) const = default;
    };

    MeshPicker Picker;
    // Scratch.
    std::vector<std::uint32_t> Leaves;
    std::vector<Candidate> Candidates;
};

}  // namespace maquette::detail
