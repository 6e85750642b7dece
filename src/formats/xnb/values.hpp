#pragma once

#include <string_view>
#include <vector>

#include "formats/xnb/object_reader.hpp"

// .NET's and XNA's numbers, math types and collections, as tags.
namespace maquette::formats::xnb {

/// By the struct's short name, or its keyword in C#. Empty if it is none of them.
ReadFunction FindStructReader(std::string_view type);

/// For "List", "Array", "MultiArray", "Dictionary", "Nullable" and "Enum". Empty for another, or for the wrong number
/// of arguments.
ReadFunction FindGenericReader(std::string_view type, const std::vector<std::string_view>& arguments);

TagValue ReadCurve(ObjectReader& reader);

}  // namespace maquette::formats::xnb
