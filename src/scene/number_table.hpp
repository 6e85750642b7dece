#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

namespace maquette::detail {

/// Gives distinct values the numbers 0, 1, 2 and so on. The caller keeps the values. It keeps its memory when cleared.
class NumberTable {
public:
    void Clear() {
        if (count_ > 0) std::ranges::fill(cells_, Cell{});
        count_ = 0;
    }

    /// The number that `isEqual` accepts, else the next one.
    template <class IsEqual>
    std::uint32_t Add(std::uint64_t hash, const IsEqual& isEqual) {
        if (std::size_t{count_} * 2 >= cells_.size()) Grow();
        const auto mixed = static_cast<std::uint32_t>(hash * 0x9E3779B97F4A7C15U >> 32);
        const std::size_t mask = cells_.size() - 1;
        std::size_t place = mixed & mask;
        for (; cells_[place].Number != Vacant; place = (place + 1) & mask) {
            if (cells_[place].Hash == mixed && isEqual(cells_[place].Number)) return cells_[place].Number;
        }
        cells_[place] = {mixed, count_};
        return count_++;
    }

private:
    static constexpr std::uint32_t Vacant = UINT32_MAX;

    struct Cell {
        std::uint32_t Hash = 0;
        std::uint32_t Number = Vacant;
    };

    void Grow() {
        std::vector<Cell> grown(std::max<std::size_t>(cells_.size() * 2, 256));
        const std::size_t mask = grown.size() - 1;
        for (const Cell& cell : cells_) {
            if (cell.Number == Vacant) continue;
            std::size_t place = cell.Hash & mask;
            while (grown[place].Number != Vacant) place = (place + 1) & mask;
            grown[place] = cell;
        }
        cells_ = std::move(grown);
    }

    std::vector<Cell> cells_;  // Probed linearly. A power of two long, and at most half full.
    std::uint32_t count_ = 0;
};

}  // namespace maquette::detail
