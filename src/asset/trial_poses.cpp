#include "asset/trial_poses.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

namespace maquette::levels {
namespace {

/// In radians. About what a joint does in a walk.
constexpr float TrialBend = 0.5F;

template <class Visit>
void ForEachInfluence(const VertexData& vertices, std::uint32_t vertex, const Visit& visit) {
    for (const int set : {0, 1}) {
        const VertexAttribute* joints = vertices.Find(VertexElementUsage::BlendIndices, set);
        if (joints == nullptr) return;
        const auto indices = std::bit_cast<std::array<float, 4>>(joints->Get(vertex));
        const auto weights =
            std::bit_cast<std::array<float, 4>>(vertices.Find(VertexElementUsage::BlendWeight, set)->Get(vertex));
        for (std::size_t slot = 0; slot < weights.size(); ++slot) {
            if (weights[slot] != 0) visit(static_cast<std::size_t>(indices[slot]), weights[slot]);
        }
    }
}

std::size_t FindHeaviestJoint(const ModelData& model, const MeshData& mesh, std::size_t jointCount) {
    std::vector<double> totals(jointCount);
    for (const PartData& part : std::span(model.Parts).subspan(mesh.FirstPart, mesh.PartCount)) {
        const VertexData& vertices = model.VertexSets[static_cast<std::size_t>(part.Vertices)];
        for (std::uint32_t vertex = 0; vertex < part.NumVertices; ++vertex) {
            ForEachInfluence(vertices, part.VertexOffset + vertex,
                             [&totals](std::size_t joint, float weight) { totals[joint] += weight; });
        }
    }
    return static_cast<std::size_t>(std::ranges::max_element(totals) - totals.begin());
}

/// For each bone, what bending the joints about an axis does to it in model space. A joint bends the other way from
/// the one before it, so that a chain stays about where it was.
std::vector<Matrix> BendJoints(const ModelData& model, const SkinData& skin, std::span<const Matrix> absolute,
                               const Vector3& axis) {
    std::vector<bool> isJoint(model.Bones.size());
    for (const int joint : skin.Joints) isJoint[static_cast<std::size_t>(joint)] = true;
    std::vector<Matrix> moves(model.Bones.size(), Matrix::Identity);
    std::vector<float> angles(model.Bones.size(), TrialBend);
    for (std::size_t bone = 0; bone < moves.size(); ++bone) {
        if (const int parent = model.Bones[bone].Parent; parent >= 0) {
            moves[bone] = moves[static_cast<std::size_t>(parent)];
            angles[bone] = angles[static_cast<std::size_t>(parent)];
        }
        if (!isJoint[bone]) continue;
        angles[bone] = -angles[bone];
        const Vector3 pivot(absolute[bone].M41, absolute[bone].M42, absolute[bone].M43);
        moves[bone] = Matrix::CreateTranslation(-pivot) * Matrix::CreateFromAxisAngle(axis, angles[bone]) *
                      Matrix::CreateTranslation(pivot) * moves[bone];
    }
    return moves;
}

float FindLongestRow(const Matrix& m) {
    return std::max({Vector3(m.M11, m.M12, m.M13).Length(), Vector3(m.M21, m.M22, m.M23).Length(),
                     Vector3(m.M31, m.M32, m.M33).Length()});
}

}  // namespace

TrialPoses::TrialPoses(const ModelData& model, const MeshData& mesh, std::span<const Matrix> absolute) {
    const SkinData& skin = model.Skins[static_cast<std::size_t>(mesh.Skin)];
    std::vector<Matrix> rest(skin.Joints.size());
    for (std::size_t joint = 0; joint < rest.size(); ++joint) {
        rest[joint] = skin.InverseBindMatrices[joint] * absolute[static_cast<std::size_t>(skin.Joints[joint])];
    }
    const float scale = FindLongestRow(rest[FindHeaviestJoint(model, mesh, rest.size())]);
    // A skin that has no size at rest tells nothing of its poses.
    if (!std::isnormal(scale)) return;
    const Matrix toMeshUnits = Matrix::CreateScale(1 / scale);

    for (Matrix& joint : palettes_.emplace_back(rest)) joint *= toMeshUnits;
    for (const Vector3& axis : {Vector3::UnitX, Vector3::UnitY, Vector3::UnitZ}) {
        const std::vector<Matrix> moves = BendJoints(model, skin, absolute, axis);
        std::vector<Matrix>& palette = palettes_.emplace_back(rest);
        for (std::size_t joint = 0; joint < palette.size(); ++joint) {
            palette[joint] *= moves[static_cast<std::size_t>(skin.Joints[joint])] * toMeshUnits;
        }
    }
}

std::vector<std::vector<Vector3>> TrialPoses::Apply(const PartSurface& surface) const {
    std::vector poses(palettes_.size(), std::vector<Vector3>(surface.Positions.size()));
    for (std::uint32_t vertex = 0; vertex < surface.Positions.size(); ++vertex) {
        ForEachInfluence(surface.Vertices, surface.Locate(vertex), [&](std::size_t joint, float weight) {
            for (std::size_t pose = 0; pose < poses.size(); ++pose) {
                poses[pose][vertex] += Vector3::Transform(surface.Positions[vertex], palettes_[pose][joint]) * weight;
            }
        });
    }
    return poses;
}

}  // namespace maquette::levels
