#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "maquette/core/limits.hpp"
#include "maquette/math/vector3.hpp"

namespace maquette::hdr {

struct Picture {
    int Width = 0;
    int Height = 0;
    std::vector<Vector3> Pixels;  ///< Linear RGB, in rows from the top.
};

/// Decodes a Radiance picture (Ward, "The Radiance File Formats"). Its memory is taken only once the whole file is
/// known to be sound. Throws ContentLoadException, which calls the file `name`.
Picture DecodeRadiance(std::string_view contents, const std::string& name, const Limits& limits);

}  // namespace maquette::hdr
