#pragma once

#include <fmt/core.h>

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>

#include "maquette/core/exception.hpp"

namespace maquette::detail {

/// The index of the first of a model's items with this name. Throws KeyNotFoundException, which lists the names.
/// `noun` is what one item is called.
template <class Items, class GetName = std::identity>
int FindByName(const Items& items, std::string_view name, std::string_view noun, GetName getName = {}) {
    for (std::size_t index = 0; index < items.size(); ++index) {
        if (std::invoke(getName, items[index]) == name) return static_cast<int>(index);
    }
    std::string known = items.empty() ? fmt::format("The model has no {}s", noun) : fmt::format("The {}s are", noun);
    for (std::size_t index = 0; index < items.size(); ++index) {
        known += fmt::format("{} {} \"{}\"", index == 0 ? "" : ",", index, std::invoke(getName, items[index]));
    }
    throw KeyNotFoundException(fmt::format("There is no {} \"{}\". {}.", noun, name, known));
}

}  // namespace maquette::detail
