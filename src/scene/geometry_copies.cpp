#include "scene/geometry_copies.hpp"

#include <algorithm>
#include <utility>

#include "model/part_levels.hpp"

namespace maquette::detail {
namespace {

/// Building a tree takes about as long as this many scans of its triangles.
constexpr int ScansInATreesTime = 24;

Bytes ReadBack(const BufferState& buffer, std::size_t offset, std::size_t size) {
    std::vector<std::byte> bytes(size);
    buffer.Backend->ReadBuffer(*buffer.Buffer, offset, bytes);
    return bytes;
}

std::optional<VertexAttribute> FindAttribute(const VertexDeclaration& declaration, const Bytes& bytes,
                                             VertexElementUsage usage, int usageIndex = 0) {
    const VertexElement* element = declaration.Find(usage, usageIndex);
    if (element == nullptr) return std::nullopt;
    const auto offset = static_cast<std::size_t>(element->Offset);
    return VertexAttribute{.Format = element->Format,
                           .Stride = static_cast<std::uint32_t>(declaration.GetVertexStride()),
                           .Data = bytes.Slice(offset, bytes.size() - offset)};
}

TriangleCopy ReadTriangles(const PartGeometry& part, std::size_t vertexCount) {
    const auto count = static_cast<std::uint32_t>(part.PrimitiveCount);
    const auto start = static_cast<std::size_t>(part.StartIndex);
    IndexData indices;
    if (part.IndexBuffer) {
        const BufferState& buffer = Access::Get(part.IndexBuffer);
        const auto size = static_cast<std::size_t>(GetSize(buffer.IndexSize));
        indices = {buffer.IndexSize, ReadBack(buffer, start * size, GetElementCount(part.PrimitiveType, count) * size)};
    }
    const auto getVertex = [&](std::uint32_t element) {
        return static_cast<std::size_t>(part.VertexOffset) +
               (indices.Data.empty() ? start + element : indices.Get(element));
    };

    TriangleCopy copy{.FirstVertex = static_cast<std::uint32_t>(vertexCount)};
    copy.Corners.reserve(count);
    const std::uint32_t step = part.PrimitiveType == PrimitiveType::TriangleList ? 3 : 1;
    for (std::uint32_t triangle = 0; triangle < count; ++triangle) {
        std::array corners{getVertex(triangle * step), getVertex(triangle * step + 1), getVertex(triangle * step + 2)};
        if (std::ranges::max(corners) >= vertexCount) corners = {};
        copy.Corners.push_back({static_cast<std::uint32_t>(corners[0]), static_cast<std::uint32_t>(corners[1]),
                                static_cast<std::uint32_t>(corners[2])});
        copy.FirstVertex = std::min(copy.FirstVertex, std::ranges::min(copy.Corners.back()));
        copy.EndVertex = std::max(copy.EndVertex, std::ranges::max(copy.Corners.back()) + 1);
    }
    return copy;
}

}  // namespace

void VertexCopy::Refresh(const BufferState& buffer) {
    const std::uint64_t writes = buffer.Writes;
    if (writes_ == writes) return;
    const VertexDeclaration& declaration = buffer.Declaration.value();
    const Bytes bytes = ReadBack(buffer, 0, buffer.Size);
    std::vector<std::pair<VertexAttribute, VertexAttribute>> sets;
    for (const int set : {0, 1}) {
        const auto joints = FindAttribute(declaration, bytes, VertexElementUsage::BlendIndices, set);
        const auto weights = FindAttribute(declaration, bytes, VertexElementUsage::BlendWeight, set);
        if (joints && weights) sets.emplace_back(*joints, *weights);
    }
    const auto positions = FindAttribute(declaration, bytes, VertexElementUsage::Position);
    const auto count = static_cast<std::uint32_t>(positions ? buffer.ElementCount : 0);
    positions_.resize(count);
    influences_.clear();
    influences_.reserve(4 * sets.size() * count);
    for (std::uint32_t vertex = 0; vertex < count; ++vertex) {
        const Vector4 position = positions->Get(vertex);
        positions_[vertex] = {position.X, position.Y, position.Z};
        for (const auto& [jointSet, weightSet] : sets) {
            const Vector4 joints = jointSet.Get(vertex);
            Vector4 weights = weightSet.Get(vertex);
            if (GetComponentCount(weightSet.Format) < 4) weights.W = 0;
            for (const auto lane : {&Vector4::X, &Vector4::Y, &Vector4::Z, &Vector4::W}) {
                const bool isIndex = joints.*lane >= 0 && joints.*lane < 1e9F;
                influences_.push_back({isIndex ? static_cast<std::uint32_t>(joints.*lane) : UINT32_MAX, weights.*lane});
            }
        }
    }
    writes_ = writes;
}

void VertexCopy::AddMorphs(const MorphBuffer& morphs) {
    if (!morphs_.empty()) return;
    const backend::MorphStream& stream = morphs.Stream;
    const std::size_t count = stream.VertexCount;
    const std::size_t kinds = 1U + (stream.HasNormals ? 1U : 0U) + (stream.HasTangents ? 1U : 0U);
    std::vector<Vector3> deltas(stream.TargetCount * kinds * count);
    Access::Get(morphs.Vertices).Backend->ReadBuffer(*morphs.Deltas, 0, std::as_writable_bytes(std::span(deltas)));
    morphs_.resize(stream.TargetCount * count);
    for (std::size_t target = 0; target < stream.TargetCount; ++target) {
        std::copy_n(&deltas[target * kinds * count], count, &morphs_[target * count]);
    }
}

void VertexCopy::Pose(const VertexMotion& pose, std::uint32_t first, std::uint32_t end,
                      std::span<Vector3> posed) const {
    const std::size_t count = positions_.size();
    std::copy(positions_.begin() + first, positions_.begin() + end, posed.begin() + first);
    for (std::size_t target = 0; target < std::min(pose.MorphWeights.size(), morphs_.size() / count); ++target) {
        const float weight = pose.MorphWeights[target];
        if (weight == 0) continue;
        for (std::size_t vertex = first; vertex < end; ++vertex) {
            posed[vertex] += morphs_[target * count + vertex] * weight;
        }
    }
    if (pose.Palette.empty() || influences_.empty()) return;
    const std::size_t each = influences_.size() / count;
    for (std::size_t vertex = first; vertex < end; ++vertex) {
        Vector3 skinned;
        for (const auto& [joint, weight] : std::span(influences_).subspan(vertex * each, each)) {
            if (weight == 0) continue;
            skinned +=
                (joint < pose.Palette.size() ? pose.Palette[joint].Transform(posed[vertex]) : posed[vertex]) * weight;
        }
        posed[vertex] = skinned;
    }
}

GeometryCopies::Copy GeometryCopies::Get(const PartGeometry& part) {
    const PartGeometry& level = GetFinestLevel(part);
    const std::shared_ptr<BufferState>& vertices = Access::Share(level.VertexBuffer);
    BufferEntry& buffer = buffers_[vertices.get()];
    if (buffer.Buffer.expired()) buffer = {.Buffer = vertices};
    buffer.Vertices.Refresh(*vertices);
    if (level.IsMorphed()) buffer.Vertices.AddMorphs(*level.Morphs);

    const std::shared_ptr<BufferState>& indices = Access::Share(level.IndexBuffer);
    std::shared_ptr<const void> owner = indices ? indices : vertices;
    if (part.Levels) owner = part.Levels;
    const Window window{level.PrimitiveType, level.VertexOffset, level.StartIndex, level.PrimitiveCount};
    const std::tuple source{window, vertices->Writes, indices ? indices->Writes : 0};
    PartEntry& entry = buffer.Parts[{owner.get(), part.Levels ? Window() : window}];
    const bool isNew = entry.Owner.expired();
    const bool sameIndices = !entry.Indices.owner_before(indices) && !indices.owner_before(entry.Indices);
    if (isNew || !sameIndices || entry.Source != source) {
        const std::size_t count = buffer.Vertices.GetPositions().size();
        entry = {owner, indices, source, count > 0 ? ReadTriangles(level, count) : TriangleCopy()};
        // One click does not repay a tree, and what has been written to will probably change again.
        entry.Triangles.ScansBeforeTree = isNew && vertices->Writes == 0 ? 1 : ScansInATreesTime;
    }
    return {buffer.Vertices, entry.Triangles};
}

void GeometryCopies::Trim() {
    if (buffers_.empty()) return;
    auto entry = buffers_.upper_bound(lastTrimmed_);
    for (std::size_t turns = std::min<std::size_t>(buffers_.size(), 16); turns > 0; --turns) {
        if (entry == buffers_.end()) entry = buffers_.begin();
        lastTrimmed_ = entry->first;
        std::erase_if(entry->second.Parts, [](const auto& part) { return part.second.Owner.expired(); });
        entry = entry->second.Buffer.expired() ? buffers_.erase(entry) : std::next(entry);
    }
}

const PartGeometry& GetFinestLevel(const PartGeometry& part) {
    return part.Levels ? part.Levels->Get().front().Geometry : part;
}

}  // namespace maquette::detail
