#include "scene/skeleton_outline.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace maquette::detail {
namespace {

// As shares of the diagonal of the object's bounds.
constexpr float JointRadius = 0.006F;
constexpr float WidestBoneRadius = 0.012F;

struct OutlinePen {
    void Line(const Vector3& from, const Vector3& to) const {
        Lines.emplace_back(from, Color);
        Lines.emplace_back(to, Color);
    }

    void Cross(const Vector3& center, float radius) const {
        for (const Vector3& axis : {Vector3::UnitX, Vector3::UnitY, Vector3::UnitZ}) {
            Line(center - axis * radius, center + axis * radius);
        }
    }

    /// An octahedron that is widest near the parent. It twists with the parent's `frame`.
    void Bone(const Vector3& parent, const Vector3& child, const Matrix& frame, float widest) const {
        const float length = Vector3::Distance(parent, child);
        if (!(length > 0)) return;
        const Vector3 along = (child - parent) / length;
        Vector3 side = Vector3::Cross(along, frame.GetRight());
        if (const Vector3 other = Vector3::Cross(along, frame.GetUp()); other.LengthSquared() > side.LengthSquared()) {
            side = other;
        }
        if (!(side.LengthSquared() > 0)) return Line(parent, child);

        side *= std::min(length * 0.1F, widest) / side.Length();
        const Vector3 waist = Vector3::Lerp(parent, child, 0.15F);
        const Vector3 up = Vector3::Cross(along, side);
        const std::array corners = {waist + side, waist + up, waist - side, waist - up};
        for (std::size_t corner = 0; corner < corners.size(); ++corner) {
            Line(parent, corners[corner]);
            Line(corners[corner], child);
            Line(corners[corner], corners[(corner + 1) % corners.size()]);
        }
    }

    std::vector<VertexPositionColor>& Lines;
    maquette::Color Color;
};

}  // namespace

bool SkeletonOutline::ChooseJoints(const Blueprint& blueprint) {
    const AnimationSet& animations = *blueprint.GetAnimations();
    const std::span<const int> parents = animations.GetSkeleton().GetParents();
    const bool isSkinned = !animations.GetSkins().empty();
    joints_.assign(parents.size(), {.IsShown = !isSkinned});
    for (const Skin& skin : animations.GetSkins()) {
        for (const int bone : skin.GetJoints()) joints_[static_cast<std::size_t>(bone)].IsShown = true;
    }
    for (std::size_t bone = 0; bone < joints_.size(); ++bone) {
        if (parents[bone] < 0) continue;
        const Joint& parent = joints_[static_cast<std::size_t>(parents[bone])];
        joints_[bone].Parent = parent.IsShown ? parents[bone] : parent.Parent;
    }
    return isSkinned;
}

void SkeletonOutline::FindBody(const Blueprint& blueprint) {
    for (const Blueprint::Mesh& mesh : blueprint.GetMeshes()) {
        if (mesh.Skin < 0) continue;
        const Skin& skin = blueprint.GetAnimations()->GetSkins()[static_cast<std::size_t>(mesh.Skin)];
        for (const MeshExtent::JointBox& moved : mesh.Extent->GetJointBoxes()) {
            if (moved.Joint >= skin.GetJoints().size()) continue;
            Joint& joint = joints_[static_cast<std::size_t>(skin.GetJoints()[moved.Joint])];
            joint.IsInBody = joint.CarriesBody = true;
        }
    }
    for (Joint& joint : joints_) {
        if (joint.Parent >= 0) joint.IsInBody |= joints_[static_cast<std::size_t>(joint.Parent)].IsInBody;
    }
    for (std::size_t bone = joints_.size(); bone-- > 0;) {
        const Joint& joint = joints_[bone];
        if (joint.Parent >= 0) joints_[static_cast<std::size_t>(joint.Parent)].CarriesBody |= joint.CarriesBody;
    }
}

void SkeletonOutline::Add(ObjectStore& objects, std::uint32_t slot, Color color,
                          std::vector<VertexPositionColor>& lines) {
    objects.Settle(slot);
    const ModelPose& pose = objects.Pose(slot);
    const AffineMatrix& world = objects.GetWorld(slot);
    const bool isSkinned = ChooseJoints(objects.GetBlueprint(slot));
    FindBody(objects.GetBlueprint(slot));

    BoundingBox bounds = IsEmpty(pose.Bounds) ? EmptyBox : world.Transform(pose.Bounds);
    for (std::size_t bone = 0; bone < joints_.size(); ++bone) {
        Joint& joint = joints_[bone];
        joint.Position = world.Transform(pose.Bones[bone].Transform(Vector3::Zero));
        if (!joint.IsShown) continue;
        bounds = {Vector3::Min(bounds.Min, joint.Position), Vector3::Max(bounds.Max, joint.Position)};
    }
    const float size = Vector3::Distance(bounds.Min, bounds.Max);

    const OutlinePen pen{lines, color};
    for (const Joint& joint : joints_) {
        if (!joint.IsShown) continue;
        pen.Cross(joint.Position, size * JointRadius * (isSkinned ? 1.0F : 2.0F));
        if (joint.Parent < 0) continue;
        const auto parent = static_cast<std::size_t>(joint.Parent);
        // A rig's controls hang from its root, and lines to them all would hide the body's bones.
        if (joints_[parent].IsInBody) {
            pen.Bone(joints_[parent].Position, joint.Position, (pose.Bones[parent] * world).ToMatrix(),
                     size * WidestBoneRadius);
        } else if (!isSkinned || joint.CarriesBody) {
            pen.Line(joints_[parent].Position, joint.Position);
        }
    }
}

}  // namespace maquette::detail
