#include "fx/syntax/swizzle.hpp"

#include <algorithm>

namespace maquette::fx {
namespace {

/// The components that a name such as "xz" or "rgb" picks. Empty if it is not a swizzle.
std::vector<int> ParseSwizzle(std::string_view name) {
    constexpr std::string_view letters = "xyzwrgba";
    if (name.find_first_not_of(letters) != std::string_view::npos) return {};
    std::vector<int> picks;
    for (const char letter : name) picks.push_back(static_cast<int>(letters.find(letter) % 4));
    return picks;
}

/// Likewise for "_m00_m12", which counts from 0, and "_11_23", which counts from 1.
std::vector<int> ParseCells(std::string_view name, const Type& type) {
    const bool fromZero = name.starts_with("_m");
    const std::string_view prefix = fromZero ? "_m" : "_";
    const char first = fromZero ? '0' : '1';
    std::vector<int> picks;
    for (; !name.empty(); name.remove_prefix(prefix.size() + 2)) {
        if (!name.starts_with(prefix) || name.size() < prefix.size() + 2) return {};
        const int row = name[prefix.size()] - first;
        const int column = name[prefix.size() + 1] - first;
        if (row < 0 || row >= type.Rows || column < 0 || column >= type.Columns) return {};
        picks.push_back(row * type.Columns + column);
    }
    return picks;
}

}  // namespace

std::vector<int> FindSwizzle(std::string_view name, const Type& type) {
    std::vector<int> picks = type.Form == TypeForm::Matrix ? ParseCells(name, type) : ParseSwizzle(name);
    const auto isOutside = [&type](int pick) { return pick >= type.Rows * type.Columns; };
    if (picks.size() > 4 || std::ranges::any_of(picks, isOutside)) picks.clear();
    return picks;
}

}  // namespace maquette::fx
