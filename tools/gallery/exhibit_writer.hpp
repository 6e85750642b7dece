#pragma once

#include <cstddef>
#include <vector>

#include "exhibits.hpp"

namespace maquette::modeling::gallery {

/// A GLB file of the exhibit, with one camera that frames it at an aspect ratio of 2.2.
std::vector<std::byte> WriteGlb(const Exhibit& exhibit);

}  // namespace maquette::modeling::gallery
