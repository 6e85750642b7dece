#include "model/part_geometry.hpp"

#include <algorithm>
#include <array>

namespace maquette::detail {

bool PartGeometry::HasWeights() const {
    return VertexBuffer && Access::Get(VertexBuffer).Declaration->Find(VertexElementUsage::BlendWeight) != nullptr;
}

void PartGeometry::Draw(DeviceState& device, backend::Deformation deform, std::uint32_t instanceCount, bool mirrored,
                        std::span<const backend::VertexStream> overrides) const {
    if (IsMorphed() && deform.MorphWeights.Source != nullptr) deform.Morphs = Morphs->Stream;
    for (const auto& [slot, sampler] : Samplers) device.OverrideSampler(slot, sampler);

    const BufferState& vertices = Access::Get(VertexBuffer);
    // A base vertex counts in every stream, so beside posed vertices the part's own are bound from their first.
    const bool posed = std::ranges::find(overrides, 0, &backend::VertexStream::InstanceFrequency) != overrides.end();
    const int baseVertex = posed ? 0 : VertexOffset;
    const auto skipped = static_cast<std::size_t>(VertexOffset - baseVertex);
    std::array<backend::VertexStream, MostOverrides + 1> streams;
    *std::ranges::copy(overrides, streams.begin()).out = {
        vertices.Buffer.get(), skipped * static_cast<std::size_t>(vertices.Declaration->GetVertexStride()),
        &*vertices.Declaration};
    const std::uint64_t elementCount = GetElementCount(PrimitiveType, static_cast<std::uint64_t>(PrimitiveCount));
    backend::DrawGeometry geometry{.Streams = {streams.data(), overrides.size() + 1},
                                   .Type = PrimitiveType,
                                   .FirstElement = static_cast<std::uint32_t>(StartIndex),
                                   .ElementCount = static_cast<std::uint32_t>(elementCount),
                                   .BaseVertex = baseVertex,
                                   .InstanceCount = instanceCount,
                                   .Deform = deform};
    if (IndexBuffer) {
        const BufferState& indices = Access::Get(IndexBuffer);
        geometry.Indices = {indices.Buffer.get(), 0, indices.IndexSize};
    } else {
        geometry.FirstElement += static_cast<std::uint32_t>(baseVertex);
    }
    const bool clockwise = (FrontFace == Winding::Clockwise) != mirrored;
    device.Draw(geometry, clockwise ? Winding::Clockwise : Winding::CounterClockwise);
}

}  // namespace maquette::detail
