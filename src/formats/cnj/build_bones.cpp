#include "formats/cnj/build_bones.hpp"

#include "formats/cnj/vocabulary.hpp"

#include <set>
#include <utility>
#include <vector>

namespace maquette::formats::cnj {
namespace {

/// The first is the only root, and is the identity.
std::vector<Matrix> ComposeBones(const std::vector<BoneData>& bones) {
    std::vector<Matrix> absolute{Matrix::Identity};
    for (const BoneData& bone : std::span(bones).subspan(1)) {
        absolute.push_back(bone.GetTransform() * absolute[static_cast<std::size_t>(bone.Parent)]);
    }
    return absolute;
}

/// Whether they differ by no more than rounding, as a product that another build computed may.
bool DifferByRounding(const Matrix& a, const Matrix& b) {
    using Rows = std::array<Vector4, 4>;
    return std::ranges::equal(std::bit_cast<Rows>(a), std::bit_cast<Rows>(b), [](const Vector4& x, const Vector4& y) {
        return x == y || Vector4::Distance(x, y) <= 1e-5F * y.Length();
    });
}

/// Whether the bones that the joints are said to be would pose just as the skeleton does. Parents come first.
bool BonesFitSkeleton(const SkeletonDescription& skeleton, const std::vector<BoneData>& bones) {
    if (skeleton.Bones.size() != skeleton.Parents.size()) return false;
    std::vector<bool> isJoint(bones.size());
    for (const int bone : skeleton.Bones) {
        if (bone == -1) continue;
        const auto index = static_cast<std::size_t>(bone);
        if (index >= bones.size() || isJoint[index]) return false;
        isJoint[index] = true;
    }
    std::vector<bool> isBelowJoint(bones.size());
    for (std::size_t bone = 1; bone < bones.size(); ++bone) {
        const auto parent = static_cast<std::size_t>(bones[bone].Parent);
        isBelowJoint[bone] = isJoint[parent] || isBelowJoint[parent];
    }

    const std::vector<Matrix> absolute = ComposeBones(bones);
    for (std::size_t joint = 0; joint < skeleton.Bones.size(); ++joint) {
        const int parentJoint = skeleton.Parents[joint];
        if (skeleton.Bones[joint] == -1) {
            if (parentJoint == -1) return false;
            continue;
        }
        const auto index = static_cast<std::size_t>(skeleton.Bones[joint]);
        const int parent = bones[index].Parent;
        if (!DifferByRounding(bones[index].GetTransform(), skeleton.BindPose[joint])) return false;
        if (parentJoint != -1) {
            if (parent == -1 || parent != skeleton.Bones[static_cast<std::size_t>(parentJoint)]) return false;
            continue;
        }
        const Matrix& prefix = skeleton.RootPrefixes.empty() ? Matrix::Identity : skeleton.RootPrefixes[joint];
        if (isBelowJoint[index] || !DifferByRounding(absolute[static_cast<std::size_t>(std::max(parent, 0))], prefix))
            return false;
    }
    return true;
}

/// The bone that moves the skinned meshes.
int FindSkinAnchor(LoadContext& context, const ModelData& model) {
    std::set<std::size_t> bones;
    for (const MeshData& mesh : model.Meshes) {
        if (mesh.Skin != -1) bones.insert(static_cast<std::size_t>(mesh.Bone));
    }
    if (bones.size() < 2) return bones.empty() ? 0 : static_cast<int>(*bones.begin());

    const std::vector<Matrix> absolute = ComposeBones(model.Bones);
    const std::size_t first = *bones.begin();
    for (const std::size_t bone : bones) {
        if (absolute[bone] == absolute[first]) continue;
        context.Warn("skin-placement-differs", At("bones", bone),
                     "its skinned mesh follows {}, which places another mesh of the skeleton elsewhere",
                     Quote(model.Bones[first].Name));
    }
    return absolute[first] == Matrix::Identity ? 0 : static_cast<int>(first);
}

void RequireEarlierParent(const LoadContext& context, int parent, int least, const Place& place) {
    if (parent < least || parent >= place.Index) {
        context.Fail("invalid-hierarchy", place, "its parent, {}, is not one of those before it", parent);
    }
}

}  // namespace

int AddBone(LoadContext& context, ModelData& model, std::string name, int parent, const Matrix& transform) {
    context.CheckCount(model.Bones.size() + 1, {"bones"});
    context.Spend(1, sizeof(BoneData) + name.size(), {"bones"});
    BoneData& bone = model.Bones.emplace_back(BoneData{std::move(name), parent});
    if (transform != Matrix::Identity) {
        bone.ExactTransform = transform;
        transform.Decompose(bone.Scale, bone.Rotation, bone.Translation);
    }
    return static_cast<int>(model.Bones.size() - 1);
}

void AddBones(LoadContext& context, const ModelDescription& description, ModelData& model) {
    for (std::size_t index = 0; index < description.Bones.size(); ++index) {
        const BoneDescription& bone = description.Bones[index];
        const bool isRoot = index == 0;
        if (!isRoot) RequireEarlierParent(context, bone.Parent, 0, At("bones", index));
        AddBone(context, model, bone.Name.empty() ? "Root" : bone.Name, isRoot ? -1 : bone.Parent,
                isRoot ? Matrix::Identity : bone.Transform);
    }
}

void AddSkin(LoadContext& context, const SkeletonDescription& skeleton, ModelData& model) {
    const int anchor = FindSkinAnchor(context, model);
    for (MeshData& mesh : model.Meshes) {
        if (mesh.Skin != -1) mesh.Bone = 0;
    }
    for (std::size_t joint = 0; joint < skeleton.Parents.size(); ++joint) {
        RequireEarlierParent(context, skeleton.Parents[joint], -1, At("skeleton.joints", joint));
    }
    const bool usesBones = !skeleton.Bones.empty() && anchor == 0 && BonesFitSkeleton(skeleton, model.Bones);
    if (!skeleton.Bones.empty() && !usesBones) {
        context.Inform("joints-added", {SkeletonBonesKey},
                       "these bones do not match the skeleton, so its {} joints are added as bones",
                       skeleton.Parents.size());
    }

    SkinData skin{.InverseBindMatrices = skeleton.InverseBindPose};
    for (std::size_t joint = 0; joint < skeleton.Parents.size(); ++joint) {
        if (usesBones && skeleton.Bones[joint] != -1) {
            skin.Joints.push_back(skeleton.Bones[joint]);
            continue;
        }
        const int parentJoint = skeleton.Parents[joint];
        int parent = anchor;
        if (parentJoint != -1) {
            parent = skin.Joints[static_cast<std::size_t>(parentJoint)];
        } else if (!skeleton.RootPrefixes.empty() && skeleton.RootPrefixes[joint] != Matrix::Identity) {
            parent = AddBone(context, model, fmt::format("Joint{}Prefix", joint), anchor, skeleton.RootPrefixes[joint]);
        }
        skin.Joints.push_back(AddBone(context, model, fmt::format("Joint{}", joint), parent, skeleton.BindPose[joint]));
    }
    model.Skins.push_back(std::move(skin));
}

}  // namespace maquette::formats::cnj
