#include "memory_use.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "maquette/formats/image_codec.hpp"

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

std::uint64_t MeasureTexture(const TextureData& texture, const ImageData& image) {
    const bool isDxt = texture.Format >= SurfaceFormat::Dxt1 && texture.Format <= SurfaceFormat::Dxt5;
    // The author of an XNB or CNB texture chose its levels.
    const bool isCompiled = DetectImageType(image.Encoded).starts_with("application/");
    if (texture.Levels > 1 || isDxt || isCompiled) return texture.Texels.size();

    const auto countTexels = [&](int level) {
        const auto side = [level](int size) { return static_cast<std::uint64_t>(std::max(size >> level, 1)); };
        return side(texture.Width) * side(texture.Height) * side(texture.Depth);
    };
    std::uint64_t texels = 1;
    for (int level = 0; countTexels(level) > 1; ++level) texels += countTexels(level);
    return texture.Texels.size() / countTexels(0) * texels;
}

}  // namespace

MemoryUse MeasureMemory(const ModelData& model, std::span<const std::optional<TextureData>> textures) {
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
    for (std::size_t index = 0; index < textures.size(); ++index) {
        const std::optional<TextureData>& texture = textures[index];
        if (texture) use.Textures += MeasureTexture(*texture, model.Images[index]);
    }
    return use;
}

}  // namespace maquette::command
