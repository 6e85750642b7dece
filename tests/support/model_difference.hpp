#pragma once

#include <string>

#include "maquette/asset/model_data.hpp"

namespace maquette::test {

/// Empty if the models are equal, else the first place where they are not, such as "clips[1].channels[0].times".
/// Vertices are compared by their stored values, whatever the strides. File, Format and Report::Counts, which a load
/// sets, are not compared.
std::string FindDifference(const ModelData& left, const ModelData& right);

}  // namespace maquette::test
