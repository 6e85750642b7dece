#include "formats/gltf/write/elements.hpp"

#include <cstddef>
#include <utility>

#include "asset/mesh_tools.hpp"

namespace maquette::formats::gltf::write {

std::vector<std::uint32_t> ListElements(const ModelData& model, const PartData& part, bool asTriangleList) {
    const auto count = static_cast<std::uint32_t>(GetElementCount(part.PrimitiveType, part.PrimitiveCount));
    const IndexData* indices = part.Indices < 0 ? nullptr : &model.IndexSets[static_cast<std::size_t>(part.Indices)];
    std::vector<std::uint32_t> elements(count);
    for (std::uint32_t i = 0; i < count; ++i) {
        elements[i] = indices == nullptr ? part.StartIndex + i : indices->Get(part.StartIndex + i);
    }
    if (!asTriangleList) return elements;

    if (part.PrimitiveType == PrimitiveType::TriangleStrip) {
        const IndexData strip = mesh_tools::PackIndices(std::move(elements));
        elements = mesh_tools::ListCorners({.Indices = ToTriangleList(&strip, count, false)});
    }
    if (IsReversed(part)) {
        for (std::size_t first = 0; first < elements.size(); first += 3) {
            std::swap(elements[first + 1], elements[first + 2]);
        }
    }
    return elements;
}

}  // namespace maquette::formats::gltf::write
