#include "maquette/asset/geometry_data.hpp"

namespace maquette {

const VertexAttribute* VertexData::Find(VertexElementUsage usage, int usageIndex) const {
    for (const VertexAttribute& attribute : Attributes) {
        if (attribute.Usage == usage && attribute.UsageIndex == usageIndex) return &attribute;
    }
    return nullptr;
}

}  // namespace maquette
