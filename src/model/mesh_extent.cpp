#include "model/mesh_extent.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "animation/bone_reach.hpp"

namespace maquette::detail {

/// The vertices that a part may use. XNA's pipeline gives all the meshes of a model one set.
struct VertexWindow {
    const VertexData* Vertices;
    std::uint32_t First;
    std::uint32_t End;

    auto operator<=>(const VertexWindow&) const = default;
};

namespace {

/// The distinct windows that a mesh draws from, under any variant.
std::vector<VertexWindow> GetWindows(const ModelData& model, const MeshData& mesh) {
    std::vector<VertexWindow> windows;
    const auto add = [&](const PartData& part, int set) {
        if (part.PrimitiveCount == 0) return;
        windows.push_back({&model.VertexSets[static_cast<std::size_t>(set)], part.VertexOffset,
                           part.VertexOffset + part.NumVertices});
    };
    for (const PartData& part : std::span(model.Parts).subspan(mesh.FirstPart, mesh.PartCount))
        add(part, part.Vertices);
    for (const VariantData& variant : model.Variants) {
        const auto getPart = [](const VariantPart& part) { return static_cast<std::uint32_t>(part.Part); };
        for (auto part = std::ranges::lower_bound(variant.Parts, mesh.FirstPart, {}, getPart);
             part != variant.Parts.end() && getPart(*part) < mesh.FirstPart + mesh.PartCount; ++part) {
            if (part->Vertices >= 0) add(model.Parts[getPart(*part)], part->Vertices);
        }
    }
    std::sort(windows.begin(), windows.end());
    windows.erase(std::unique(windows.begin(), windows.end()), windows.end());
    return windows;
}

Vector3 GetPosition(const VertexAttribute& positions, std::uint32_t vertex) {
    const Vector4 position = positions.Get(vertex);
    return {position.X, position.Y, position.Z};
}

template <class Visit>
void ForEachMorphed(const VertexWindow& window, std::span<const float> weights, const Visit& visit) {
    const VertexData& vertices = *window.Vertices;
    const VertexAttribute& positions = *vertices.Find(VertexElementUsage::Position);
    for (std::uint32_t vertex = window.First; vertex < window.End; ++vertex) {
        Vector3 position = GetPosition(positions, vertex);
        for (std::size_t target = 0; target < std::min(weights.size(), vertices.MorphTargets.size()); ++target) {
            const SharedArray<Vector3>& deltas = vertices.MorphTargets[target].Positions;
            if (weights[target] != 0 && !deltas.empty()) position += deltas[vertex] * weights[target];
        }
        visit(position);
    }
}

/// With no weights, before morphing.
BoundingBox MeasureWindow(const VertexWindow& window, std::span<const float> weights) {
    const bool morphed = std::ranges::any_of(weights, [](float weight) { return weight != 0; });
    if (!morphed && window.End - window.First == window.Vertices->Count) return window.Vertices->Bounds;
    BoundingBox box = EmptyBox;
    ForEachMorphed(window, weights, [&box](const Vector3& point) { box = Merge(box, {point, point}); });
    return box;
}

std::array<float, 4> ToArray(const Vector4& value) { return {value.X, value.Y, value.Z, value.W}; }

BoundingBox Grow(const BoundingBox& box, const BoundingBox& reach) {
    return {box.Min + reach.Min, box.Max + reach.Max};
}

}  // namespace

MeshExtent::MeshExtent(const ModelData& model, const MeshData& mesh) : morphDeltas_(mesh.MorphWeights.size()) {
    const std::vector<VertexWindow> windows = GetWindows(model, mesh);
    for (const VertexWindow& window : windows) {
        box_ = Merge(box_, MeasureWindow(window, {}));
        AddMorphTargets(*window.Vertices);
    }
    if (mesh.Skin >= 0) AddJoints(windows);
}

MeshExtent::MeshExtent() : box_(Vector3(-Unbounded), Vector3(Unbounded)) {}

void MeshExtent::FitAround(const BoundingSphere& sphere, std::span<const float> morphWeights, std::size_t jointCount) {
    const BoundingBox reach = GetMorphReach(morphWeights);
    joints_.resize(jointCount);
    box_ = Grow(BoundingBox::CreateFromSphere(sphere), {-reach.Max, -reach.Min});
    for (std::size_t joint = 0; joint < jointCount; ++joint) joints_[joint] = {box_, joint};
}

float MeshExtent::GetMorphTravel(std::span<const float> from, std::span<const float> to) const {
    float travel = 0;
    for (std::size_t target = 0; target < morphDeltas_.size(); ++target) {
        const BoundingBox& deltas = morphDeltas_[target];
        travel += std::abs(to[target] - from[target]) * Vector3::Max(deltas.Max, -deltas.Min).Length();
    }
    return travel;
}

BoundingBox MeshExtent::GetMorphed(std::span<const float> morphWeights) const {
    return Grow(box_, GetMorphReach(morphWeights));
}

BoundingBox MeshExtent::GetSkinned(std::span<const AffineMatrix> palette, std::span<const float> morphWeights) const {
    if (joints_.empty()) return EmptyBox;
    return animation_kernels::BoundJoints(joints_, GetMorphReach(morphWeights), palette.data());
}

void MeshExtent::AddMorphTargets(const VertexData& vertices) {
    for (std::size_t target = 0; target < vertices.MorphTargets.size(); ++target) {
        BoundingBox& deltas = morphDeltas_[target];
        for (const Vector3& delta : vertices.MorphTargets[target].Positions) deltas = Merge(deltas, {delta, delta});
    }
}

void MeshExtent::AddJoints(std::span<const VertexWindow> windows) {
    std::vector<BoundingBox> boxes;
    std::vector<double> totals;
    for (const VertexWindow& window : windows) {
        const VertexData* vertices = window.Vertices;
        const VertexAttribute& positions = *vertices->Find(VertexElementUsage::Position);
        for (int set = 0; const VertexAttribute* joints = vertices->Find(VertexElementUsage::BlendIndices, set);
             ++set) {
            const VertexAttribute& weights = *vertices->Find(VertexElementUsage::BlendWeight, set);
            for (std::uint32_t vertex = window.First; vertex < window.End; ++vertex) {
                const Vector3 position = GetPosition(positions, vertex);
                const std::array vertexJoints = ToArray(joints->Get(vertex));
                const std::array vertexWeights = ToArray(weights.Get(vertex));
                for (std::size_t influence = 0; influence < vertexJoints.size(); ++influence) {
                    if (vertexWeights[influence] == 0) continue;
                    const auto joint = static_cast<std::size_t>(vertexJoints[influence]);
                    if (joint >= boxes.size()) {
                        boxes.resize(joint + 1, EmptyBox);
                        totals.resize(joint + 1);
                    }
                    boxes[joint] = Merge(boxes[joint], {position, position});
                    totals[joint] += vertexWeights[influence];
                }
            }
        }
    }
    for (std::size_t joint = 0; joint < boxes.size(); ++joint) {
        if (!detail::IsEmpty(boxes[joint])) joints_.push_back({boxes[joint], joint});
        if (totals[joint] > totals[leadingJoint_]) leadingJoint_ = joint;
    }
}

BoundingBox MeshExtent::GetMorphReach(std::span<const float> morphWeights) const {
    BoundingBox reach;
    for (std::size_t target = 0; target < morphDeltas_.size(); ++target) {
        const Vector3 one = morphDeltas_[target].Min * morphWeights[target];
        const Vector3 other = morphDeltas_[target].Max * morphWeights[target];
        reach = Grow(reach, {Vector3::Min(one, other), Vector3::Max(one, other)});
    }
    return reach;
}

BoundingSphere ComputeSphere(const ModelData& model, const MeshData& mesh) {
    const std::vector<VertexWindow> windows = GetWindows(model, mesh);
    BoundingBox box = EmptyBox;
    for (const VertexWindow& window : windows) box = Merge(box, MeasureWindow(window, mesh.MorphWeights));
    if (IsEmpty(box)) return {};

    const Vector3 center = (box.Min + box.Max) / 2;
    float farthest = 0;
    for (const VertexWindow& window : windows) {
        ForEachMorphed(window, mesh.MorphWeights, [&](const Vector3& point) {
            farthest = std::max(farthest, Vector3::DistanceSquared(point, center));
        });
    }
    // The margin covers rounding, and the rule that a sphere excludes its surface.
    return {center, std::sqrt(farthest) * 1.000001F};
}

BoundingSphere TransformAround(const BoundingSphere& sphere, const Matrix& m) {
    BoundingSphere result;
    result.Center = Vector3::Transform(sphere.Center, m);
    result.Radius = sphere.Radius * BoundStretch(AffineMatrix::FromMatrix(m));
    return result;
}

}  // namespace maquette::detail
