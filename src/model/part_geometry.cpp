#include "model/part_geometry.hpp"

namespace maquette::detail {

void PartGeometry::Draw(DeviceState& device, backend::Deformation deform, std::uint32_t instanceCount,
                        bool mirrored) const {
    if (Morphs && deform.MorphWeights.Source != nullptr) deform.Morphs = Morphs->Stream;
    const BufferState& vertices = Access::Get(Vertices);
    const backend::VertexStream stream{vertices.Buffer.get(), 0, &*vertices.Declaration};
    backend::DrawGeometry geometry{
        .Streams = {&stream, 1},
        .Type = Type,
        .FirstElement = static_cast<std::uint32_t>(StartIndex),
        .ElementCount = static_cast<std::uint32_t>(GetElementCount(Type, static_cast<std::uint64_t>(PrimitiveCount))),
        .BaseVertex = VertexOffset,
        .InstanceCount = instanceCount,
        .Deform = deform};
    if (Indices) {
        const BufferState& indices = Access::Get(Indices);
        geometry.Indices = {indices.Buffer.get(), 0, indices.IndexSize};
    } else {
        geometry.FirstElement += static_cast<std::uint32_t>(VertexOffset);
    }
    const bool clockwise = (FrontFace == Winding::Clockwise) != mirrored;
    device.Draw(geometry, clockwise ? Winding::Clockwise : Winding::CounterClockwise);
}

}  // namespace maquette::detail
