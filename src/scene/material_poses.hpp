#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "model/prototype.hpp"
#include "scene/number_table.hpp"

namespace maquette::detail {

/// Numbers the distinct ways in which clips have changed each kind of part in one frame, so that objects whose values
/// are equal share a draw. It keeps its memory from frame to frame.
class MaterialPoses {
public:
    /// The number of a part that no clip has changed.
    static constexpr std::uint32_t Rest = 0;

    struct Entry {
        const Prototype::DrawKind* Kind;
        std::span<const float> Values;  ///< All the property values of the first object that had it.
        detail::Stage Stage;
        bool CastsShadows;
    };

    void Clear();
    /// For a kind that has an AnimatedMaterial. `values` must last until Clear.
    std::uint32_t Add(const Prototype::DrawKind& kind, std::span<const float> values);
    const Entry& operator[](std::uint32_t number) const { return entries_[number - 1]; }

private:
    std::vector<Entry> entries_;
    NumberTable numbers_;
};

}  // namespace maquette::detail
