#include "formats/cnj/build_bones.hpp"

#include <set>
#include <utility>
#include <vector>

namespace maquette::formats::cnj {
namespace {

/// The bone that moves the skinned meshes.
int FindSkinAnchor(LoadContext& context, const ModelData& model) {
    std::set<std::size_t> bones;
    for (const MeshData& mesh : model.Meshes) {
        if (mesh.Skin != -1) bones.insert(static_cast<std::size_t>(mesh.Bone));
    }
    if (bones.size() < 2) return bones.empty() ? 0 : static_cast<int>(*bones.begin());

    std::vector<Matrix> absolute{Matrix::Identity};
    for (std::size_t bone = 1; bone <= *bones.rbegin(); ++bone) {
        absolute.push_back(model.Bones[bone].GetTransform() *
                           absolute[static_cast<std::size_t>(model.Bones[bone].Parent)]);
    }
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
    SkinData skin{.InverseBindMatrices = skeleton.InverseBindPose};
    for (std::size_t joint = 0; joint < skeleton.Parents.size(); ++joint) {
        const int parentJoint = skeleton.Parents[joint];
        RequireEarlierParent(context, parentJoint, -1, At("skeleton.joints", joint));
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
