#include "fx/syntax/tree.hpp"

#include <fmt/core.h>

#include <array>
#include <cstddef>
#include <string_view>

namespace maquette::fx {

std::uint64_t CountElements(const Type& type) {
    std::uint64_t count = 1;
    for (const std::uint32_t size : type.Sizes) count *= size;
    return count;
}

std::uint64_t CountComponents(const Type& type, const Tree& tree) {
    std::uint64_t each = 1;
    if (type.IsNumeric()) each = static_cast<std::uint64_t>(type.Rows) * static_cast<std::uint64_t>(type.Columns);
    if (type.Base == BaseType::Struct) each = tree.Structs[static_cast<std::size_t>(type.Struct)].Components;
    return each * CountElements(type);
}

std::string ToString(const Type& type, const Tree& tree) {
    constexpr std::array<std::string_view, 12> bases = {"void",    "bool",         "int",         "uint",
                                                        "float",   "string",       "struct",      "texture",
                                                        "sampler", "VertexShader", "PixelShader", "state"};
    constexpr std::array<std::string_view, 5> dimensions = {"", "1D", "2D", "3D", "CUBE"};
    std::string text(bases[static_cast<std::size_t>(type.Base)]);
    if (type.Base == BaseType::Struct) {
        const std::string& name = tree.Structs[static_cast<std::size_t>(type.Struct)].Name;
        if (!name.empty()) text = name;
    }
    text += dimensions[static_cast<std::size_t>(type.Dimension)];
    if (type.Form == TypeForm::Vector) text += fmt::format("{}", type.Columns);
    if (type.Form == TypeForm::Matrix) text += fmt::format("{}x{}", type.Rows, type.Columns);
    for (const std::uint32_t size : type.Sizes) text += size == 0 ? "[]" : fmt::format("[{}]", size);
    return text;
}

}  // namespace maquette::fx
