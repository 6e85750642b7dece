#pragma once

#include <string_view>
#include <vector>

#include "formats/text.hpp"

namespace maquette::detail {

/// What lies between any of the `separators`, without the space around it. Empty pieces are kept.
inline std::vector<std::string_view> SplitAndTrim(std::string_view text, std::string_view separators) {
    std::vector<std::string_view> pieces;
    for (std::size_t end = 0; end != std::string_view::npos; text.remove_prefix(end + 1)) {
        end = text.find_first_of(separators);
        pieces.push_back(formats::TrimEnd(formats::TrimStart(text.substr(0, end))));
    }
    return pieces;
}

}  // namespace maquette::detail
