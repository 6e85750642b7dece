#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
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
        std::optional<bool> IsAccepted;  ///< Empty until the filter has been asked.

        auto operator<=>(const Candidate&) const = default;
    };

    // The spatial graph is reorganised once a frame. With no Draw, a frame ends when queries have tested enough boxes
    // to pay for that. A Draw allows far more, so that a scene which is drawn keeps to its real frames.
    static constexpr std::size_t TestsInAnUndrawnFrame = 1 << 17;
    static constexpr std::size_t TestsInADrawnFrame = 1 << 24;
    std::size_t TestsLeftInFrame = TestsInAnUndrawnFrame;

    MeshPicker Picker;
    // Scratch.
    std::vector<std::uint32_t> Leaves;
    std::vector<Candidate> Candidates;
};

}  // namespace maquette::detail
