#include "model/part_checks.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "graphics/index_mirror.hpp"

namespace maquette::detail {
namespace {

void CheckFields(const MeshPartGeometry& geometry, const PartName& name) {
    if (std::min({geometry.VertexOffset, geometry.NumVertices, geometry.StartIndex, geometry.PrimitiveCount}) < 0) {
        throw ArgumentOutOfRangeException(name.ToString() + " cannot have a negative offset or count.");
    }
    if (geometry.PrimitiveType > PrimitiveType::PointList || geometry.FrontFace > Winding::Clockwise) {
        throw ArgumentOutOfRangeException(name.ToString() + " has an unknown primitive type or winding.");
    }
}

void CheckDevices(const MeshPartGeometry& geometry, const Effect& effect, const PartName& name,
                  const backend::Backend* device) {
    const auto ownerOf = [](const GraphicsBuffer& buffer) {
        return buffer ? Access::Get(buffer).Backend.get() : nullptr;
    };
    const std::array<const backend::Backend*, 4> owners = {
        device, ownerOf(geometry.VertexBuffer), ownerOf(geometry.IndexBuffer),
        effect ? Access::Get(effect).GetDevice().Backend.get() : nullptr};
    const backend::Backend* first = nullptr;
    for (const backend::Backend* owner : owners) {
        if (first == nullptr) first = owner;
        if (owner != nullptr && owner != first) {
            throw ArgumentException(name.ToString() + " has a buffer or an effect of another GraphicsDevice.");
        }
    }
}

void CheckRanges(const MeshPartGeometry& geometry, const PartName& name) {
    if (!geometry.VertexBuffer) throw ArgumentNullException(name.ToString() + " has primitives but no vertex buffer.");
    const auto checkRun = [&name](std::int64_t first, std::int64_t count, int available, std::string_view noun) {
        if (count > 0 && first + count <= available) return;
        throw ArgumentOutOfRangeException(
            fmt::format("{} uses {} {} from {}, but there are {}.", name.ToString(), count, noun, first, available));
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

std::string PartName::ToString() const {
    return Mesh.empty() ? std::string(Noun) : fmt::format("{} of mesh \"{}\"", Noun, Mesh);
}

void CheckLevel(const MeshPartGeometry& geometry, const PartName& name, const backend::Backend* device) {
    CheckFields(geometry, name);
    CheckDevices(geometry, {}, name, device);
    if (geometry.PrimitiveCount > 0) CheckRanges(geometry, name);
}

void CheckPart(const MeshPartGeometry& geometry, const Effect& effect, const PartSite& site) {
    const bool named = site.Mesh != nullptr && !site.Mesh->Name.empty();
    const PartName name = named ? PartName{"A part", site.Mesh->Name} : PartName{"A mesh part"};
    CheckFields(geometry, name);
    if (site.Mesh == nullptr) return;
    CheckDevices(geometry, effect, name, site.Device);
    if (geometry.PrimitiveCount == 0) return;
    CheckRanges(geometry, name);
    if (effect && site.HasNoBones) {
        throw ArgumentException(name.ToString() + " would be drawn, but its model has no bone to place it.");
    }
}

}  // namespace maquette::detail
