#include "formats/xnb/skeleton.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "asset/array_scans.hpp"
#include "formats/xnb/stored_model.hpp"

namespace maquette::formats::xnb {
namespace {

bool AreNear(const Matrix& a, const Matrix& b) {
    using Cells = std::array<float, 16>;
    return std::ranges::equal(std::bit_cast<Cells>(a), std::bit_cast<Cells>(b),
                              [](float x, float y) { return std::abs(x - y) <= 1e-5F * (1 + std::abs(y)); });
}

/// The pipeline lists bones and joints in one depth-first order, but bones include every other node of the scene.
class JointMatcher {
public:
    JointMatcher(const StoredAnimations& animations, const ModelData& model)
        : animations_(animations), bones_(model.Bones), hasMesh_(bones_.size()) {
        for (const MeshData& mesh : model.Meshes) hasMesh_[static_cast<std::size_t>(mesh.Bone)] = true;
    }

    /// A bone for each joint, in the same hierarchy, or none.
    std::vector<int> Match() {
        const auto hasName = [&](std::size_t joint, std::size_t bone) {
            return animations_.Names[joint] == bones_[bone].Name;
        };
        const auto hasPose = [&](std::size_t joint, std::size_t bone) {
            return AreNear(animations_.BindPose[joint], bones_[bone].GetTransform());
        };
        // A processor that scales or turns the scene changes the bones after the skeleton has been taken from them.
        const auto isFree = [&](std::size_t /*joint*/, std::size_t bone) { return !hasMesh_[bone]; };
        const bool hasNames = animations_.Names.size() == animations_.Parents.size();
        if ((hasNames && Search(hasName)) || Search(hasPose) || Search(isFree)) return matches_;
        return {};
    }

private:
    /// Later starts go first, since the nodes above a skeleton can look like its root.
    template <class Fits>
    bool Search(Fits fits) {
        const std::size_t jointCount = animations_.Parents.size();
        // Enough for every start in any real model, and linear in the size of one that is made to be slow.
        std::size_t steps = 64 * bones_.size() + (1U << 20);
        for (std::size_t start = bones_.size(); start-- > 0;) {
            if (bones_.size() - start < jointCount || !fits(0, start)) continue;
            if (steps < bones_.size()) return false;
            steps -= bones_.size();
            matches_.clear();
            for (std::size_t bone = start; bone < bones_.size() && matches_.size() < jointCount; ++bone) {
                const int parent = animations_.Parents[matches_.size()];
                const bool isPlaced = parent < 0 || bones_[bone].Parent == matches_[static_cast<std::size_t>(parent)];
                if (isPlaced && fits(matches_.size(), bone)) matches_.push_back(static_cast<int>(bone));
            }
            if (matches_.size() == jointCount && AreRootsIndependent()) return true;
        }
        return false;
    }

    /// Whether no root joint is below another joint, which would move it.
    bool AreRootsIndependent() const {
        std::vector<bool> isMoved(bones_.size());
        std::size_t joint = 0;
        for (std::size_t bone = 0; joint < matches_.size(); ++bone) {
            const int parent = bones_[bone].Parent;
            isMoved[bone] = parent >= 0 && isMoved[static_cast<std::size_t>(parent)];
            if (static_cast<std::size_t>(matches_[joint]) != bone) continue;
            if (isMoved[bone] && animations_.Parents[joint] < 0) return false;
            isMoved[bone] = true;
            ++joint;
        }
        return true;
    }

    const StoredAnimations& animations_;
    const std::vector<BoneData>& bones_;
    std::vector<bool> hasMesh_;
    std::vector<int> matches_;
};

/// Empty if a root joint is below bones that flatten it, which nothing can undo.
std::vector<PlacedJoint> CorrectRoots(const StoredAnimations& animations, const std::vector<BoneData>& bones,
                                      const std::vector<int>& matches) {
    std::vector<Matrix> absolute(bones.size());
    const auto above = [&](const BoneData& bone) {
        return bone.Parent < 0 ? Matrix::Identity : absolute[static_cast<std::size_t>(bone.Parent)];
    };
    for (std::size_t bone = 0; bone < bones.size(); ++bone)
        absolute[bone] = bones[bone].GetTransform() * above(bones[bone]);

    std::vector<PlacedJoint> joints;
    for (std::size_t joint = 0; joint < matches.size(); ++joint) {
        joints.push_back({matches[joint]});
        const Matrix parent = above(bones[static_cast<std::size_t>(matches[joint])]);
        if (animations.Parents[joint] >= 0 || AreNear(parent, Matrix::Identity)) continue;
        const Matrix inverse = Matrix::Invert(parent);
        if (!scans::AreFinite(std::as_bytes(std::span(&inverse, 1)))) return {};
        joints.back().Correction = inverse;
    }
    return joints;
}

std::vector<PlacedJoint> AppendJoints(LoadContext& context, const StoredAnimations& animations, ModelData& model) {
    const std::size_t count = animations.Parents.size();
    context.CheckCount(model.Bones.size() + count, {"bones"});
    context.Spend(count, sizeof(BoneData), {"bones"});
    context.Inform("joints-added", {}, "no bones match the skeleton, so its {} joints are added as bones", count);
    const auto first = static_cast<int>(model.Bones.size());
    std::vector<PlacedJoint> joints;
    for (std::size_t joint = 0; joint < count; ++joint) {
        const int parent = animations.Parents[joint];
        joints.push_back({static_cast<int>(model.Bones.size())});
        model.Bones.push_back(
            {.Name = joint < animations.Names.size() ? animations.Names[joint] : fmt::format("Joint{}", joint),
             .Parent = parent < 0 ? -1 : first + parent});
        SetBoneTransform(model.Bones.back(), animations.BindPose[joint]);
    }
    return joints;
}

}  // namespace

std::vector<PlacedJoint> PlaceJoints(LoadContext& context, const StoredAnimations& animations, ModelData& model) {
    std::vector<PlacedJoint> joints = CorrectRoots(animations, model.Bones, JointMatcher(animations, model).Match());
    if (joints.empty()) return AppendJoints(context, animations, model);

    std::size_t movedCount = 0;
    for (std::size_t joint = 0; joint < joints.size(); ++joint) {
        BoneData& bone = model.Bones[static_cast<std::size_t>(joints[joint].Bone)];
        const Matrix rest = animations.BindPose[joint] * joints[joint].Correction.value_or(Matrix::Identity);
        if (AreNear(rest, bone.GetTransform())) continue;
        SetBoneTransform(bone, rest);
        ++movedCount;
    }
    if (movedCount > 0)
        context.Inform("bones-rebound", {}, "{} bones were moved to the skeleton's bind pose", movedCount);
    return joints;
}

}  // namespace maquette::formats::xnb
