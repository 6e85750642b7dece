#include "formats/xnb/assemble_model.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "asset/array_scans.hpp"

namespace maquette::formats::xnb {
namespace {

/// The index that each bone gets when parents come first, and bones otherwise keep their order.
std::vector<int> RankBones(const LoadContext& context, const std::vector<BoneData>& bones) {
    constexpr int unseen = -1;
    constexpr int waiting = -2;
    std::vector<int> ranks(bones.size(), unseen);
    std::vector<std::size_t> chain;
    int next = 0;
    for (std::size_t first = 0; first < bones.size(); ++first) {
        for (auto bone = static_cast<int>(first); bone >= 0; bone = bones[chain.back()].Parent) {
            int& rank = ranks[static_cast<std::size_t>(bone)];
            if (rank == waiting) context.Fail("node-cycle", At("bones", bone), "the bone is its own ancestor");
            if (rank != unseen) break;
            rank = waiting;
            chain.push_back(static_cast<std::size_t>(bone));
        }
        for (; !chain.empty(); chain.pop_back()) ranks[chain.back()] = next++;
    }
    return ranks;
}

class ModelAssembler {
public:
    ModelAssembler(ObjectReader& reader, TagBinder& binder, ModelData& model)
        : reader_(reader),
          context_(reader.GetContext()),
          stored_(reader.GetContents().Model),
          shared_(reader.GetContents().Shared),
          binder_(binder),
          model_(model),
          vertexSets_(shared_.size(), -1),
          indexSets_(shared_.size(), -1),
          materials_(shared_.size(), -1) {}

    void Assemble() {
        AddBones();
        for (std::size_t mesh = 0; mesh < stored_.Meshes.size(); ++mesh)
            AddMesh(stored_.Meshes[mesh], At("meshes", mesh));
    }

private:
    void AddBones() {
        if (stored_.Bones.empty()) {
            context_.Inform("root-added", {}, "the model has no bones, so it is given a root");
            stored_.Bones.push_back({.Name = "Root"});
        }
        const std::vector<int> ranks = RankBones(context_, stored_.Bones);
        if (!std::ranges::is_sorted(ranks)) {
            context_.Inform("bones-reordered", {},
                            "some bones come before their parents, so their indices have changed");
        }
        const auto rankOf = [&ranks](int bone) { return bone < 0 ? -1 : ranks[static_cast<std::size_t>(bone)]; };
        model_.Bones.resize(ranks.size());
        for (std::size_t index = 0; index < ranks.size(); ++index) {
            BoneData& bone = model_.Bones[static_cast<std::size_t>(ranks[index])];
            bone = std::move(stored_.Bones[index]);
            bone.Parent = rankOf(bone.Parent);
        }
        model_.Root = std::max(rankOf(stored_.Root), 0);
        for (StoredMesh& stored : stored_.Meshes) {
            if (stored.Mesh.HasParentBone) stored.Mesh.Bone = rankOf(stored.Mesh.Bone);
        }
    }

    void AddMesh(StoredMesh& stored, const Place& place) {
        const bool isLegacy = reader_.GetInput().IsLegacy();
        MeshData mesh = std::move(stored.Mesh);
        mesh.Tags = binder_.Bind(mesh.Tags, place);
        mesh.FirstPart = static_cast<std::uint32_t>(model_.Parts.size());
        const int ownIndices = stored.IndexBuffer.IsNull() ? -1 : AddIndices(stored.IndexBuffer, place);
        const int ownVertices = isLegacy ? AddCommonVertices(stored, place) : -1;

        for (std::size_t index = 0; index < stored.Parts.size(); ++index) {
            const Place partPlace = place.With("parts", static_cast<std::int64_t>(index));
            const StoredPart& source = stored.Parts[index];
            PartData part = source.Window;
            if (part.PrimitiveCount == 0 && (isLegacy ? stored.VertexBuffer : shared_[source.VertexBuffer]).IsNull()) {
                context_.Warn("primitive-empty", partPlace, "it has no vertices, and is left out");
                continue;
            }
            if (!isLegacy) {
                part.Vertices = GetSharedVertices(source.VertexBuffer, partPlace);
            } else if (ownVertices >= 0) {
                part.Vertices = ownVertices;
            } else {
                part.Vertices = AddLegacyVertices(stored, source, part.VertexOffset, part.NumVertices, partPlace);
                part.VertexOffset = 0;
            }
            part.Indices = isLegacy ? ownIndices : GetSharedIndices(source.IndexBuffer, partPlace);
            part.Material = GetMaterial(source.Effect, partPlace);
            part.Tags = binder_.Bind(part.Tags, partPlace);
            RepairVertexRange(part, partPlace);
            model_.Parts.push_back(std::move(part));
        }
        mesh.PartCount = static_cast<std::uint32_t>(model_.Parts.size()) - mesh.FirstPart;
        model_.Meshes.push_back(std::move(mesh));
    }

    template <class T>
    static int Append(std::vector<T>& items, T item) {
        items.push_back(std::move(item));
        return static_cast<int>(items.size() - 1);
    }

    int AddIndices(const TagValue& buffer, const Place& place) {
        const auto& indices = reader_.Require<IndexData>(buffer, "an index buffer", place);
        indicesToScan_ += 2 * std::uint64_t{indices.GetCount()};
        return Append(model_.IndexSets, indices);
    }

    int GetSharedIndices(std::uint32_t id, const Place& place) {
        if (indexSets_[id] < 0 && !shared_[id].IsNull()) indexSets_[id] = AddIndices(shared_[id], place);
        return indexSets_[id];
    }

    int GetSharedVertices(std::uint32_t id, const Place& place) {
        if (vertexSets_[id] < 0) {
            const auto& buffer = reader_.Require<StoredVertices>(shared_[id], "a vertex buffer", place);
            vertexSets_[id] = Append(model_.VertexSets, ViewVertices(context_, buffer.Declaration, buffer.Data, place));
        }
        return vertexSets_[id];
    }

    /// One set for all the parts of a mesh of XNA 3, or -1 if they see its buffer in different ways.
    int AddCommonVertices(const StoredMesh& mesh, const Place& place) {
        if (mesh.Parts.empty() || mesh.VertexBuffer.IsNull()) return -1;
        const StoredPart& first = mesh.Parts[0];
        std::uint64_t count = 0;
        for (const StoredPart& part : mesh.Parts) {
            if (part.Declaration != first.Declaration || part.StreamOffset != first.StreamOffset) return -1;
            count = std::max(count, std::uint64_t{part.Window.VertexOffset} + part.Window.NumVertices);
        }
        return AddLegacyVertices(mesh, first, 0, count, place);
    }

    int AddLegacyVertices(const StoredMesh& mesh, const StoredPart& part, std::uint64_t first, std::uint64_t count,
                          const Place& place) {
        const Bytes& buffer = reader_.Require<StoredVertices>(mesh.VertexBuffer, "a vertex buffer", place).Data;
        const StoredDeclaration& declaration = stored_.Declarations[part.Declaration];
        const std::uint64_t start = part.StreamOffset + first * declaration.Stride;
        const std::uint64_t size = count * declaration.Stride;
        if (start + size > buffer.size()) {
            context_.Fail("span-out-of-range", place, "its vertices end at byte {} of a buffer of {}", start + size,
                          buffer.size());
        }
        context_.Spend(size, 1, place);  // Windows may overlap, and each is scanned and uploaded.
        return Append(model_.VertexSets, ViewVertices(context_, declaration, buffer.Slice(start, size), place));
    }

    int GetMaterial(std::uint32_t id, const Place& place) {
        if (materials_[id] >= 0) return materials_[id];
        MaterialData material{.Stock = StockMaterial()};
        if (shared_[id].IsNull()) {
            context_.Warn("material-repaired", place, "it has no effect, and is given a BasicEffect");
        } else {
            material = reader_.Require<MaterialData>(shared_[id], "an effect", place);
            material.Tags = binder_.Bind(material.Tags, place);
        }
        if (!material.CustomEffect.empty() && customEffects_.insert(material.CustomEffect).second) {
            context_.Warn("custom-effect", place,
                          "the effect {} is compiled for Direct3D or MonoGame, so a stock effect stands in for it; its "
                          "parameters and textures are kept as tags",
                          Quote(material.CustomEffect));
        }
        return materials_[id] = Append(model_.Materials, std::move(material));
    }

    /// NumVertices was only a hint to XNA, so a game drew well with one that its own processor had left wrong.
    void RepairVertexRange(PartData& part, const Place& place) {
        if (part.Indices < 0) return;
        const IndexData& indices = model_.IndexSets[static_cast<std::size_t>(part.Indices)];
        const std::uint32_t vertexCount = model_.VertexSets[static_cast<std::size_t>(part.Vertices)].Count;
        const std::uint64_t count = GetElementCount(part.PrimitiveType, part.PrimitiveCount);
        // What cannot be repaired, or only at a cost beyond the file's size, is left for validation to judge.
        if (part.StartIndex + count > indices.GetCount() || part.VertexOffset > vertexCount || count > indicesToScan_)
            return;
        indicesToScan_ -= count;

        const int size = GetSize(indices.ElementSize);
        const auto bytes = static_cast<std::size_t>(size);
        const std::uint32_t largest =
            scans::FindMaximum(indices.Data.Slice(part.StartIndex * bytes, count * bytes), size);
        const std::uint32_t available = vertexCount - part.VertexOffset;
        if (largest >= available || (largest < part.NumVertices && part.NumVertices <= available) || count == 0) return;
        context_.Warn("part-repaired", place, "it claims {} vertices, but its indices use {}", part.NumVertices,
                      largest + 1);
        part.NumVertices = largest + 1;
    }

    ObjectReader& reader_;
    LoadContext& context_;
    StoredModel& stored_;
    const std::vector<TagValue>& shared_;
    TagBinder& binder_;
    ModelData& model_;
    // By shared id: what the resource has become, or -1.
    std::vector<int> vertexSets_;
    std::vector<int> indexSets_;
    std::vector<int> materials_;
    std::set<std::string> customEffects_;
    std::uint64_t indicesToScan_ = 0;
};

}  // namespace

void AssembleModel(ObjectReader& reader, TagBinder& binder, ModelData& model) {
    ModelAssembler(reader, binder, model).Assemble();
}

}  // namespace maquette::formats::xnb
