#include <algorithm>
#include <cmath>
#include <map>
#include <tuple>

#include "asset/levels_of_detail.hpp"
#include "asset/validation.hpp"

namespace maquette::validation {
namespace {

constexpr std::int64_t Unscanned = -1;

void CheckAttribute(const Subject& subject, const VertexData& vertices, const VertexAttribute& attribute) {
    if (attribute.Usage > VertexElementUsage::TessellateFactor || !IsValid(attribute.Format)) {
        subject.Fail("invalid-vertices", "its usage or its format is unknown");
    }
    if (vertices.Find(attribute.Usage, attribute.UsageIndex) != &attribute) {
        subject.Fail("invalid-vertices", "an earlier attribute has the same usage and usage index");
    }
    if (vertices.Count == 0) return;
    const auto size = static_cast<std::uint64_t>(GetSize(attribute.Format));
    if (attribute.Stride < size) {
        subject.Fail("invalid-vertices", "its stride, {}, is less than the {} bytes of a value", attribute.Stride,
                     size);
    }
    const std::uint64_t needed = std::uint64_t{vertices.Count - 1} * attribute.Stride + size;
    if (needed > attribute.Data.size()) {
        subject.Fail("invalid-vertices", "{} vertices need {} bytes, but it has {}", vertices.Count, needed,
                     attribute.Data.size());
    }
}

void CheckVertexSet(const Subject& subject, const VertexData& vertices) {
    if (vertices.Find(VertexElementUsage::Position) == nullptr) subject.Fail("invalid-vertices", "it has no positions");
    for (std::size_t index = 0; index < vertices.Attributes.size(); ++index) {
        CheckAttribute({subject.Model, "attribute", index, {}, &subject}, vertices, vertices.Attributes[index]);
    }
    const BoundingBox& bounds = vertices.Bounds;
    subject.CheckFinite("the box around its positions", bounds);
    if (bounds.Min.X > bounds.Max.X || bounds.Min.Y > bounds.Max.Y || bounds.Min.Z > bounds.Max.Z) {
        subject.Fail("invalid-vertices", "the minimum of its bounds is above the maximum");
    }
    for (std::size_t index = 0; index < vertices.MorphTargets.size(); ++index) {
        const Subject targetSubject{subject.Model, "morph target", index, {}, &subject};
        const MorphTargetData& target = vertices.MorphTargets[index];
        for (const std::size_t count : {target.Positions.size(), target.Normals.size(), target.Tangents.size()}) {
            if (count == 0 || count == vertices.Count) continue;
            targetSubject.Fail("invalid-morph-target", "it has {} values for {} vertices", count, vertices.Count);
        }
        targetSubject.CheckAllFinite("a position", target.Positions);
    }
}

void CheckIndexSet(const Subject& subject, const IndexData& indices) {
    if (indices.ElementSize > IndexElementSize::ThirtyTwoBits) {
        subject.Fail("invalid-indices", "its element size is unknown");
    }
    if (std::uint64_t{indices.GetCount()} * static_cast<unsigned>(GetSize(indices.ElementSize)) !=
        indices.Data.size()) {
        subject.Fail("invalid-indices", "its {} bytes are not a whole number of indices below 2^32",
                     indices.Data.size());
    }
}

std::uint32_t FindLargestIndex(const IndexData& indices, std::size_t first, std::size_t last) {
    const int size = GetSize(indices.ElementSize);
    const auto bytes = static_cast<std::size_t>(size);
    return scans::FindMaximum({indices.Data.data() + first * bytes, (last - first) * bytes}, size);
}

/// Tests windows of index sets against a limit, at a cost that does not multiply when parts share or overlap them.
class IndexScanner {
public:
    explicit IndexScanner(const std::vector<IndexData>& sets) : sets_(sets), largest_(sets.size(), Unscanned) {}

    bool AreBelow(std::size_t set, std::size_t first, std::size_t last, std::uint32_t limit) {
        const IndexData& indices = sets_[set];
        if (largest_[set] == Unscanned) largest_[set] = FindLargestIndex(indices, 0, indices.GetCount());
        if (largest_[set] < limit) return true;

        const std::vector<std::uint32_t>& blocks = GetBlockMaxima(set);
        while (first < last) {
            const std::size_t end = std::min(last, (first / BlockSize + 1) * BlockSize);
            if (blocks[first / BlockSize] >= limit && FindLargestIndex(indices, first, end) >= limit) return false;
            first = end;
        }
        return true;
    }

private:
    static constexpr std::size_t BlockSize = 4096;

    const std::vector<std::uint32_t>& GetBlockMaxima(std::size_t set) {
        std::vector<std::uint32_t>& blocks = blockMaxima_[set];
        const std::size_t count = sets_[set].GetCount();
        for (std::size_t first = blocks.size() * BlockSize; first < count; first += BlockSize) {
            blocks.push_back(FindLargestIndex(sets_[set], first, std::min(first + BlockSize, count)));
        }
        return blocks;
    }

    const std::vector<IndexData>& sets_;
    std::vector<std::int64_t> largest_;
    std::map<std::size_t, std::vector<std::uint32_t>> blockMaxima_;  // Only of sets whose parts differ in their limit.
};

template <class T>
std::uint32_t FindLargestOfFours(const VertexAttribute& attribute, std::uint32_t count) {
    using Four = std::array<T, 4>;
    if (attribute.Stride == sizeof(Four)) {
        return scans::FindMaximum({attribute.Data.data(), count * sizeof(Four)}, sizeof(T));
    }
    T largest = 0;
    for (std::size_t vertex = 0; vertex < count; ++vertex) {
        const auto four = scans::LoadUnaligned<Four>(attribute.Data.data() + vertex * attribute.Stride);
        largest = std::max(largest, std::max(std::max(four[0], four[1]), std::max(four[2], four[3])));
    }
    return largest;
}

std::uint32_t FindLargestJoint(const Subject& subject, const VertexAttribute& joints, std::uint32_t count) {
    const ComponentType type = GetComponentType(joints.Format);
    if (type == ComponentType::Byte) return FindLargestOfFours<std::uint8_t>(joints, count);
    if (type == ComponentType::UShort) return FindLargestOfFours<std::uint16_t>(joints, count);
    std::uint32_t largest = 0;
    for (std::uint32_t vertex = 0; vertex < count; ++vertex) {
        const Vector4 four = joints.Get(vertex);
        for (const float joint : {four.X, four.Y, four.Z, four.W}) {
            if (joint < 0 || joint >= 0x1p31F || joint != std::floor(joint)) {
                subject.Fail("joint-out-of-range", "vertex {} uses {}, which is not a joint's index", vertex, joint);
            }
            largest = std::max(largest, static_cast<std::uint32_t>(joint));
        }
    }
    return largest;
}

/// How many joints a skin must have to draw these vertices.
std::int64_t CountJointsNeeded(const Subject& subject, const VertexData& vertices) {
    std::int64_t needed = 0;
    for (const int set : {0, 1}) {
        const VertexAttribute* joints = vertices.Find(VertexElementUsage::BlendIndices, set);
        const VertexAttribute* weights = vertices.Find(VertexElementUsage::BlendWeight, set);
        if (set == 1 && joints == nullptr && weights == nullptr) break;
        if (joints == nullptr || weights == nullptr || GetComponentCount(joints->Format) != 4 ||
            GetComponentCount(weights->Format) != 4) {
            subject.Fail("invalid-skin", "it is skinned, but its vertices lack four joints and four weights in set {}",
                         set);
        }
        if (vertices.Count == 0) continue;
        needed = std::max(needed, std::int64_t{FindLargestJoint(subject, *joints, vertices.Count)} + 1);
    }
    return needed;
}

void CheckMeshDetails(const Subject& subject, const MeshData& mesh) {
    subject.CheckAllFinite("a morph weight", mesh.MorphWeights);
    if (!mesh.MorphTargetNames.empty() && mesh.MorphTargetNames.size() != mesh.MorphWeights.size()) {
        subject.Fail("invalid-morph-target", "it has {} names for {} morph weights", mesh.MorphTargetNames.size(),
                     mesh.MorphWeights.size());
    }
    if (mesh.Skin != -1 && !mesh.Instances.empty()) subject.Fail("invalid-skin", "it is skinned, but has instances");
    subject.CheckAllFinite("an instance", mesh.Instances);
    if (mesh.VisibilityBone != -1) subject.CheckReference("bone", mesh.VisibilityBone, subject.Model.Bones.size());
    if (!mesh.HasParentBone && mesh.Bone != 0) {
        subject.Fail("invalid-mesh", "it has no parent bone, so its bone should be 0, not {}", mesh.Bone);
    }
    if (!mesh.Sphere) return;
    subject.CheckFinite("its bounding sphere", *mesh.Sphere);
    if (mesh.Sphere->Radius < 0) subject.Fail("invalid-mesh", "the radius of its bounding sphere is negative");
}

class MeshChecker {
public:
    explicit MeshChecker(const ModelData& model)
        : model_(model),
          indices_(model.IndexSets),
          partChecked_(model.Parts.size()),
          smallestSkins_(model.Variants.empty() ? 0 : model.Parts.size(), -1),
          jointsNeeded_(model.Skins.empty() ? 0 : model.VertexSets.size(), Unscanned) {}

    void CheckMesh(std::size_t index) {
        const MeshData& mesh = model_.Meshes[index];
        const Subject subject{model_, "mesh", index, mesh.Name};
        subject.CheckReference("bone", mesh.Bone, model_.Bones.size());
        if (mesh.Skin != -1) {
            subject.CheckReference("skin", mesh.Skin, model_.Skins.size());
            if (mesh.Bone != model_.Root) subject.Fail("invalid-skin", "it is skinned, but does not hang on the root");
        }
        if (std::uint64_t{mesh.FirstPart} + mesh.PartCount > model_.Parts.size()) {
            subject.Fail("reference-out-of-range", "its {} parts from {} are out of range: the model has {}",
                         mesh.PartCount, mesh.FirstPart, model_.Parts.size());
        }
        CheckMeshDetails(subject, mesh);
        for (std::size_t part = 0; part < mesh.PartCount; ++part) {
            const Subject partSubject{model_, "part", part, {}, &subject};
            CheckPartOnce(partSubject, mesh.FirstPart + part);
            CheckPlacement(partSubject, mesh, mesh.FirstPart + part);
        }
    }

    void CheckPartOnce(const Subject& subject, std::size_t index) {
        if (partChecked_[index]) return;
        partChecked_[index] = true;
        const PartData& part = model_.Parts[index];
        subject.CheckReference("vertex set", part.Vertices, model_.VertexSets.size());
        subject.CheckReference("material", part.Material, model_.Materials.size());
        if (part.PrimitiveType > PrimitiveType::PointList || part.FrontFace > Winding::Clockwise) {
            subject.Fail("invalid-part", "its topology or its winding is unknown");
        }
        const std::uint32_t vertexCount = model_.VertexSets[static_cast<std::size_t>(part.Vertices)].Count;
        if (std::uint64_t{part.VertexOffset} + part.NumVertices > vertexCount) {
            subject.Fail("invalid-part", "its {} vertices from {} are out of range: the set has {}", part.NumVertices,
                         part.VertexOffset, vertexCount);
        }
        const std::uint64_t end = part.StartIndex + GetElementCount(part.PrimitiveType, part.PrimitiveCount);
        if (part.Indices != -1) {
            CheckIndices(subject, part, end);
        } else if (end > part.NumVertices) {
            subject.Fail("invalid-part", "its {} primitives need {} vertices, but it has {}", part.PrimitiveCount, end,
                         part.NumVertices);
        }
        if (!part.Levels.empty()) CheckLevels(subject, part);
    }

    /// After every mesh and part.
    void CheckVariant(std::size_t index) {
        const Subject subject{model_, "variant", index, model_.Variants[index].Name};
        int previous = -1;
        for (const VariantPart& entry : model_.Variants[index].Parts) {
            subject.CheckReference("part", entry.Part, model_.Parts.size());
            if (entry.Part <= previous)
                subject.Fail("invalid-variant", "part {} is repeated or out of order", entry.Part);
            previous = entry.Part;
            const Subject partSubject{model_, "part", static_cast<std::size_t>(entry.Part), {}, &subject};
            partSubject.CheckReference("material", entry.Material, model_.Materials.size());
            if (entry.Vertices != -1) CheckVariantVertices(partSubject, entry);
        }
    }

private:
    void CheckLevels(const Subject& subject, const PartData& part) {
        if (!IsTriangles(part.PrimitiveType) || part.PrimitiveCount == 0) {
            subject.Fail("invalid-level", "it has levels of detail, but no triangles");
        }
        if (part.Levels.size() > MostStoredLevels) {
            subject.Fail("invalid-level", "it has {} levels of detail, and may have {}", part.Levels.size(),
                         MostStoredLevels);
        }
        float least = 0;
        for (std::size_t index = 0; index < part.Levels.size(); ++index) {
            const LevelData& level = part.Levels[index];
            const Subject levelSubject{model_, "level", index, {}, &subject};
            levelSubject.CheckFinite("its error", level.Error);
            if (level.Error < least)
                levelSubject.Fail("invalid-level", "its error, {}, is below {}", level.Error, least);
            least = level.Error;
            const PartData window{.Indices = level.Indices,
                                  .NumVertices = part.NumVertices,
                                  .StartIndex = level.StartIndex,
                                  .PrimitiveCount = level.PrimitiveCount};
            CheckIndices(levelSubject, window,
                         level.StartIndex + GetElementCount(window.PrimitiveType, level.PrimitiveCount));
        }
    }

    void CheckVariantVertices(const Subject& subject, const VariantPart& entry) {
        subject.CheckReference("vertex set", entry.Vertices, model_.VertexSets.size());
        const auto part = static_cast<std::size_t>(entry.Part);
        const auto set = static_cast<std::size_t>(entry.Vertices);
        const auto describe = [](const VertexData& vertices) {
            return std::tuple(vertices.Count, vertices.MorphTargets.size(),
                              vertices.Find(VertexElementUsage::BlendIndices, 0) != nullptr,
                              vertices.Find(VertexElementUsage::BlendIndices, 1) != nullptr);
        };
        if (describe(model_.VertexSets[set]) !=
            describe(model_.VertexSets[static_cast<std::size_t>(model_.Parts[part].Vertices)])) {
            subject.Fail("invalid-variant",
                         "vertex set {} differs from the part's own in count, skinning or morph targets", set);
        }
        if (smallestSkins_[part] != -1) CheckJoints(subject, set, smallestSkins_[part]);
    }

    void CheckIndices(const Subject& subject, const PartData& part, std::uint64_t end) {
        subject.CheckReference("index set", part.Indices, model_.IndexSets.size());
        const auto set = static_cast<std::size_t>(part.Indices);
        const IndexData& indices = model_.IndexSets[set];
        if (end > indices.GetCount()) {
            subject.Fail("invalid-part", "its {} primitives need {} indices, but the set has {}", part.PrimitiveCount,
                         end, indices.GetCount());
        }
        if (indices_.AreBelow(set, part.StartIndex, end, part.NumVertices)) return;
        std::uint32_t position = part.StartIndex;
        while (indices.Get(position) < part.NumVertices) ++position;
        subject.Fail("index-out-of-range", "index {}, at position {}, is out of range: there are {} vertices",
                     indices.Get(position), position, part.NumVertices);
    }

    /// What a part must have to be drawn with this mesh's weights and skin.
    void CheckPlacement(const Subject& subject, const MeshData& mesh, std::size_t part) {
        const auto set = static_cast<std::size_t>(model_.Parts[part].Vertices);
        const VertexData& vertices = model_.VertexSets[set];
        if (!vertices.MorphTargets.empty() && vertices.MorphTargets.size() != mesh.MorphWeights.size()) {
            subject.Fail("invalid-morph-target", "it has {} morph targets, but its mesh has {} weights",
                         vertices.MorphTargets.size(), mesh.MorphWeights.size());
        }
        if (mesh.Skin == -1) return;
        CheckJoints(subject, set, mesh.Skin);
        if (smallestSkins_.empty()) return;
        int& smallest = smallestSkins_[part];
        if (smallest == -1 || CountJoints(mesh.Skin) < CountJoints(smallest)) smallest = mesh.Skin;
    }

    void CheckJoints(const Subject& subject, std::size_t set, int skin) {
        if (jointsNeeded_[set] == Unscanned) jointsNeeded_[set] = CountJointsNeeded(subject, model_.VertexSets[set]);
        if (static_cast<std::size_t>(jointsNeeded_[set]) > CountJoints(skin)) {
            subject.Fail("joint-out-of-range", "a vertex's joint, {}, is out of range: skin {} has {}",
                         jointsNeeded_[set] - 1, skin, CountJoints(skin));
        }
    }

    std::size_t CountJoints(int skin) const { return model_.Skins[static_cast<std::size_t>(skin)].Joints.size(); }

    const ModelData& model_;
    IndexScanner indices_;
    std::vector<bool> partChecked_;
    std::vector<int> smallestSkins_;          // For each part, if there are variants: of the skins that draw it, or -1.
    std::vector<std::int64_t> jointsNeeded_;  // For each vertex set.
};

}  // namespace

void CheckGeometry(const ModelData& model) {
    for (std::size_t set = 0; set < model.VertexSets.size(); ++set) {
        CheckVertexSet({model, "vertex set", set}, model.VertexSets[set]);
    }
    for (std::size_t set = 0; set < model.IndexSets.size(); ++set) {
        CheckIndexSet({model, "index set", set}, model.IndexSets[set]);
    }
    // Meshes go first, so that a bad part is named by a mesh that the user knows.
    MeshChecker checker(model);
    for (std::size_t mesh = 0; mesh < model.Meshes.size(); ++mesh) checker.CheckMesh(mesh);
    for (std::size_t part = 0; part < model.Parts.size(); ++part) checker.CheckPartOnce({model, "part", part}, part);
    for (std::size_t variant = 0; variant < model.Variants.size(); ++variant) checker.CheckVariant(variant);
}

}  // namespace maquette::validation
