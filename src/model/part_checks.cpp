#include "model/part_checks.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "graphics/index_mirror.hpp"

namespace maquette::detail {
namespace {

std::string Describe(const PartSite& site) {
    return site.Mesh != nullptr ? fmt::format("A part of mesh \"{}\"", site.Mesh->Name) : "A mesh part";
}

void CheckDevices(const MeshPartGeometry& geometry, const Effect& effect, const PartSite& site) {
    const auto ownerOf = [](const GraphicsBuffer& buffer) {
        return buffer ? Access::Get(buffer).Backend.get() : nullptr;
    };
    const std::array<const backend::Backend*, 4> owners = {
        site.Device, ownerOf(geometry.VertexBuffer), ownerOf(geometry.IndexBuffer),
        effect ? Access::Get(effect).GetDevice().Backend.get() : nullptr};
    const backend::Backend* first = nullptr;
    for (const backend::Backend* owner : owners) {
        if (first == nullptr) first = owner;
        if (owner != nullptr && owner != first) {
            throw ArgumentException(Describe(site) + " has a buffer or an effect of another GraphicsDevice.");
        }
    }
}

void CheckRanges(const MeshPartGeometry& geometry, const PartSite& site) {
    if (!geometry.VertexBuffer) throw ArgumentNullException(Describe(site) + " has primitives but no vertex buffer.");
    const auto checkRun = [&site](std::int64_t first, std::int64_t count, int available, std::string_view noun) {
        if (count > 0 && first + count <= available) return;
        throw ArgumentOutOfRangeException(
            fmt::format("{} uses {} {} from {}, but there are {}.", Describe(site), count, noun, first, available));
    };
    checkRun(geometry.VertexOffset, geometry.NumVertices, geometry.VertexBuffer.GetVertexCount(), "vertices");
    const auto elements = static_cast<std::int64_t>(
        GetElementCount(geometry.PrimitiveType, static_cast<std::uint64_t>(geometry.PrimitiveCount)));
    if (geometry.IndexBuffer) {
        checkRun(geometry.StartIndex, elements, geometry.IndexBuffer.GetIndexCount(), "indices");
        const std::uint32_t largest =
            Access::Get(geometry.IndexBuffer)
                .Mirror->GetLargest(static_cast<std::size_t>(geometry.StartIndex), static_cast<std::size_t>(elements));
        checkRun(geometry.VertexOffset, std::int64_t{largest} + 1, geometry.VertexBuffer.GetVertexCount(),
                 "vertices, by its indices,");
    } else {
        checkRun(geometry.StartIndex, elements, geometry.NumVertices, "vertices");
    }
}

}  // namespace

void CheckPart(const MeshPartGeometry& geometry, const Effect& effect, const PartSite& site) {
    if (std::min({geometry.VertexOffset, geometry.NumVertices, geometry.StartIndex, geometry.PrimitiveCount}) < 0) {
        throw ArgumentOutOfRangeException(Describe(site) + " cannot have a negative offset or count.");
    }
    if (geometry.PrimitiveType > PrimitiveType::PointList || geometry.FrontFace > Winding::Clockwise) {
        throw ArgumentOutOfRangeException(Describe(site) + " has an unknown primitive type or winding.");
    }
    if (site.Mesh == nullptr) return;
    CheckDevices(geometry, effect, site);
    if (geometry.PrimitiveCount == 0) return;
    CheckRanges(geometry, site);
    if (effect && site.HasNoBones) {
        throw ArgumentException(Describe(site) + " would be drawn, but its model has no bone to place it.");
    }
}

}  // namespace maquette::detail
