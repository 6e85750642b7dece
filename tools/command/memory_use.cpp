#include "memory_use.hpp"

#include <algorithm>
#include <set>
#include <utility>

namespace maquette::command {
namespace {

/// Gives the size of an array the first time that it is shown it, and 0 after that.
class ArrayTally {
public:
    std::uint64_t Take(const void* start, std::uint64_t bytes) {
        return seen_.emplace(reinterpret_cast<std::uintptr_t>(start), bytes).second ? bytes : 0;
    }

    template <class T>
    std::uint64_t Take(const SharedArray<T>& array) {
        return Take(array.data(), array.size() * sizeof(T));
    }

private:
    std::set<std::pair<std::uintptr_t, std::uint64_t>> seen_;
};

std::uint64_t MeasureMipChain(Point size) {
    std::uint64_t texels = 1;
    for (; size.X > 1 || size.Y > 1; size = Point(std::max(size.X / 2, 1), std::max(size.Y / 2, 1))) {
        texels += static_cast<std::uint64_t>(size.X) * static_cast<std::uint64_t>(size.Y);
    }
    return texels * sizeof(Color);
}

}  // namespace

MemoryUse MeasureMemory(const ModelData& model, std::span<const std::optional<Point>> imageSizes) {
    MemoryUse use;
    ArrayTally tally;
    for (const VertexData& vertices : model.VertexSets) {
        for (const VertexAttribute& attribute : vertices.Attributes) {
            // Not the size of its data, which also spans the attributes that are interleaved with it.
            const auto each = static_cast<std::uint64_t>(GetSize(attribute.Format));
            use.Vertices += tally.Take(attribute.Data.data(), each * vertices.Count);
        }
        for (const MorphTargetData& target : vertices.MorphTargets) {
            use.MorphTargets += tally.Take(target.Positions) + tally.Take(target.Normals) + tally.Take(target.Tangents);
        }
    }
    for (const IndexData& indices : model.IndexSets) use.Indices += tally.Take(indices.Data);
    for (const MeshData& mesh : model.Meshes) use.Instances += tally.Take(mesh.Instances);
    for (const SkinData& skin : model.Skins) use.Animation += tally.Take(skin.InverseBindMatrices);
    for (const ClipData& clip : model.Clips) {
        for (const ChannelData& channel : clip.Channels) {
            use.Animation += tally.Take(channel.Times) + tally.Take(channel.Values);
        }
    }
    for (const std::optional<Point>& size : imageSizes) {
        if (size) use.Textures += MeasureMipChain(*size);
    }
    return use;
}

}  // namespace maquette::command
