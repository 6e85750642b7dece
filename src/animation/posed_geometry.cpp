#include "maquette/animation/posed_geometry.hpp"

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "maquette/asset/model_data.hpp"
#include "maquette/core/exception.hpp"

namespace maquette {
namespace {

/// What moves one mesh's vertices to model space.
struct MeshPose {
    std::span<const float> MorphWeights;
    std::span<const AffineMatrix> Palette;  ///< Empty for a rigid mesh.
    AffineMatrix Placement;                 ///< Of a rigid mesh.
};

class VertexPoser {
public:
    VertexPoser(const VertexData& vertices, const MeshPose& pose)
        : pose_(pose), positions_(*vertices.Find(VertexElementUsage::Position)) {
        const std::size_t targets = std::min(vertices.MorphTargets.size(), pose.MorphWeights.size());
        for (std::size_t target = 0; target < targets; ++target) {
            const SharedArray<Vector3>& offsets = vertices.MorphTargets[target].Positions;
            const float weight = pose.MorphWeights[target];
            if (weight != 0 && !offsets.empty()) morphs_.push_back({offsets.data(), weight});
        }
        for (const int set : {0, 1}) {
            const VertexAttribute* joints = vertices.Find(VertexElementUsage::BlendIndices, set);
            const VertexAttribute* weights = vertices.Find(VertexElementUsage::BlendWeight, set);
            if (joints != nullptr && weights != nullptr) influences_.push_back({joints, weights});
        }
    }

    Vector3 GetPosition(std::uint32_t vertex) const {
        const Vector4 stored = positions_.Get(vertex);
        Vector3 position{stored.X, stored.Y, stored.Z};
        for (const Morph& morph : morphs_) position += morph.Offsets[vertex] * morph.Weight;
        if (pose_.Palette.empty()) return pose_.Placement.Transform(position);

        Vector3 skinned;
        for (const Influences& set : influences_) {
            const std::array<float, 4> joints = ToArray(set.Joints->Get(vertex));
            const std::array<float, 4> weights = ToArray(set.Weights->Get(vertex));
            const int count = std::min(GetComponentCount(set.Joints->Format), GetComponentCount(set.Weights->Format));
            for (std::size_t i = 0; i < static_cast<std::size_t>(count); ++i) {
                if (weights[i] == 0) continue;
                skinned += pose_.Palette[static_cast<std::size_t>(joints[i])].Transform(position) * weights[i];
            }
        }
        return skinned;
    }

private:
    struct Morph {
        const Vector3* Offsets;
        float Weight;
    };

    struct Influences {
        const VertexAttribute* Joints;
        const VertexAttribute* Weights;
    };

    static std::array<float, 4> ToArray(const Vector4& v) { return {v.X, v.Y, v.Z, v.W}; }

    const MeshPose& pose_;
    const VertexAttribute& positions_;
    std::vector<Morph> morphs_;
    std::vector<Influences> influences_;
};

/// How many triangles have the element at `position` as a corner.
std::uint64_t CountTrianglesAt(const PartData& part, std::uint64_t position) {
    if (part.PrimitiveType == PrimitiveType::TriangleList) return 1;
    if (part.PrimitiveType != PrimitiveType::TriangleStrip) return 0;
    const std::uint64_t first = position < 2 ? 0 : position - 2;
    return std::min<std::uint64_t>(position + 1, part.PrimitiveCount) - first;
}

class Measurer {
public:
    explicit Measurer(const ModelData& model) : model_(model) {}

    void Add(const PartData& part, const MeshPose& pose) {
        const VertexPoser poser(model_.VertexSets[static_cast<std::size_t>(part.Vertices)], pose);
        const IndexData* indices =
            part.Indices < 0 ? nullptr : &model_.IndexSets[static_cast<std::size_t>(part.Indices)];
        ++partNumber_;
        if (posed_.size() < part.NumVertices) posed_.resize(part.NumVertices);

        const std::uint64_t elements = GetElementCount(part.PrimitiveType, part.PrimitiveCount);
        for (std::uint32_t element = 0; element < elements; ++element) {
            const std::uint32_t position = part.StartIndex + element;
            const std::uint32_t index = indices != nullptr ? indices->Get(position) : position;
            PosedVertex& vertex = posed_[index];
            if (vertex.PartNumber != partNumber_) {
                vertex = {partNumber_, poser.GetPosition(part.VertexOffset + index)};
                Include(vertex.Position);
            }
            const auto corners = static_cast<double>(CountTrianglesAt(part, element));
            cornerSum_[0] += corners * vertex.Position.X;
            cornerSum_[1] += corners * vertex.Position.Y;
            cornerSum_[2] += corners * vertex.Position.Z;
        }
        if (IsTriangles(part.PrimitiveType)) triangles_ += part.PrimitiveCount;
    }

    GeometryMeasure Finish() const {
        GeometryMeasure measure{.Bounds = bounds_, .Triangles = triangles_};
        const auto mean = [&](double sum) { return static_cast<float>(sum / (3 * static_cast<double>(triangles_))); };
        if (triangles_ > 0) measure.Centroid = Vector3{mean(cornerSum_[0]), mean(cornerSum_[1]), mean(cornerSum_[2])};
        return measure;
    }

private:
    /// A vertex is posed at its first use by a part. The number spares clearing the whole table for each part.
    struct PosedVertex {
        std::uint64_t PartNumber = 0;
        Vector3 Position;
    };

    void Include(const Vector3& point) {
        if (!bounds_) bounds_ = BoundingBox{point, point};
        bounds_->Min = Vector3::Min(bounds_->Min, point);
        bounds_->Max = Vector3::Max(bounds_->Max, point);
    }

    const ModelData& model_;
    std::vector<PosedVertex> posed_;
    std::uint64_t partNumber_ = 0;
    std::optional<BoundingBox> bounds_;
    std::array<double, 3> cornerSum_{};
    std::uint64_t triangles_ = 0;
};

void CheckCounts(const ModelData& model, const AnimationSet& animations, std::size_t bones, std::size_t morphWeights) {
    const Skeleton& skeleton = animations.GetSkeleton();
    bool matches = std::cmp_equal(model.Bones.size(), skeleton.GetBoneCount()) &&
                   std::cmp_equal(model.Meshes.size(), skeleton.GetMeshCount()) &&
                   model.Skins.size() == animations.GetSkins().size();
    for (std::size_t skin = 0; matches && skin < model.Skins.size(); ++skin) {
        matches = model.Skins[skin].Joints.size() == animations.GetSkins()[skin].GetJoints().size();
    }
    if (!matches) throw ArgumentException("The AnimationSet was not made from this model.");
    if (bones < model.Bones.size() || std::cmp_less(morphWeights, skeleton.GetMorphWeightCount())) {
        throw ArgumentException("The pose has fewer bones or morph weights than the model.");
    }
}

}  // namespace

GeometryMeasure MeasureGeometry(const ModelData& model, const AnimationSet& animations,
                                std::span<const AffineMatrix> absolute, std::span<const float> morphWeights) {
    CheckCounts(model, animations, absolute.size(), morphWeights.size());
    std::vector<std::vector<AffineMatrix>> palettes;
    for (const Skin& skin : animations.GetSkins()) {
        skin.ComputePalette(absolute, palettes.emplace_back(skin.GetJoints().size()));
    }

    const Skeleton& skeleton = animations.GetSkeleton();
    Measurer measurer(model);
    for (int index = 0; index < skeleton.GetMeshCount(); ++index) {
        const MeshData& mesh = model.Meshes[static_cast<std::size_t>(index)];
        MeshPose pose{
            .MorphWeights = morphWeights.subspan(static_cast<std::size_t>(skeleton.GetMorphWeightOffset(index)),
                                                 static_cast<std::size_t>(skeleton.GetMorphWeightCount(index))),
            .Placement = absolute[static_cast<std::size_t>(mesh.Bone)]};
        if (mesh.Skin >= 0) pose.Palette = palettes[static_cast<std::size_t>(mesh.Skin)];
        const auto addParts = [&] {
            for (const PartData& part : std::span(model.Parts).subspan(mesh.FirstPart, mesh.PartCount)) {
                measurer.Add(part, pose);
            }
        };
        if (mesh.Instances.empty()) addParts();
        for (const InstanceData& instance : mesh.Instances) {
            pose.Placement =
                AffineMatrix::FromMatrix(instance.GetTransform()) * absolute[static_cast<std::size_t>(mesh.Bone)];
            addParts();
        }
    }
    return measurer.Finish();
}

}  // namespace maquette
