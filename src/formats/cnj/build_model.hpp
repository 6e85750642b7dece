#pragma once

#include <cstdint>

#include "formats/cnj/description.hpp"
#include "formats/cnj/vertex_layouts.hpp"

namespace maquette::formats::cnj {

/// Refuses a stride that stands for no layout.
const VertexLayout& RequireVertexLayout(const LoadContext& context, std::uint32_t stride, const Place& place);

/// Refuses an index that names none of the description's bones.
void RequireBone(const LoadContext& context, const ModelDescription& description, int bone, const Place& place);

/// The bones keep their indices. After them come the joints that are none of them, and then a bone for each
/// camera without one.
ModelData BuildModel(LoadContext& context, const ModelDescription& description);

}  // namespace maquette::formats::cnj
