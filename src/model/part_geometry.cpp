#include "model/part_geometry.hpp"

namespace maquette::detail {

bool PartGeometry::HasWeights() const {
    return VertexBuffer && Access::Get(VertexBuffer).Declaration->Find(VertexElementUsage::BlendWeight) != nullptr;
}

void PartGeometry::Draw(DeviceState& device, backend::Deformation deform, std::uint32_t instanceCount,
                        bool mirrored) const {
    if (IsMorphed()) deform.Morphs = Morphs->Stream;
    for (const auto& [slot, sampler] : Samplers) device.OverrideSampler(slot, sampler);

    const BufferState& vertices = Access::Get(VertexBuffer);
    const backend::VertexStream stream{vertices.Buffer.get(), 0, &*vertices.Declaration};
    const std::uint64_t elementCount = GetElementCount(PrimitiveType, static_cast<std::uint64_t>(PrimitiveCount));
    backend::DrawGeometry geometry{.Streams = {&stream, 1},
                                   .Type = PrimitiveType,
                                   .FirstElement = static_cast<std::uint32_t>(StartIndex),
                                   .ElementCount = static_cast<std::uint32_t>(elementCount),
                                   .BaseVertex = VertexOffset,
                                   .InstanceCount = instanceCount,
                                   .Deform = deform};
    if (IndexBuffer) {
        const BufferState& indices = Access::Get(IndexBuffer);
        geometry.Indices = {indices.Buffer.get(), 0, indices.IndexSize};
    } else {
        geometry.FirstElement += static_cast<std::uint32_t>(VertexOffset);
    }
    const bool clockwise = (FrontFace == Winding::Clockwise) != mirrored;
    device.Draw(geometry, clockwise ? Winding::Clockwise : Winding::CounterClockwise);
}

}  // namespace maquette::detail
