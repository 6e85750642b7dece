#include "rig.hpp"

#include "modeling/curves.hpp"

namespace maquette::modeling::character {
namespace {

using MathHelper::ToRadians;

constexpr int SideSize = RightEar - LeftEar;

constexpr std::array<JointInfo, RightEar> MiddleAndLeft{{
    {"Base", Root, {0, 0, 0}},
    {"Hips", Root, {0, 0.31F, 0}},
    {"Chest", Hips, {0, 0.42F, 0}},
    {"Head", Chest, {0, 0.6F, 0}},
    {"Tail1", Hips, {0, 0.29F, -0.12F}},
    {"Tail2", Tail1, {0, 0.28F, -0.26F}},
    {"Tail3", Tail2, {0, 0.35F, -0.38F}},
    {"Tail4", Tail3, {0, 0.48F, -0.46F}},
    {"Scarf1", Chest, {0.1F, 0.56F, -0.115F}},
    {"Scarf2", Scarf1, {0.15F, 0.5F, -0.17F}},
    {"Scarf3", Scarf2, {0.19F, 0.43F, -0.2F}},
    {"LeftEar", Head, {0.18F, 0.94F, -0.01F}},
    {"LeftArm", Chest, {0.115F, 0.5F, 0.01F}},
    {"LeftForearm", LeftArm, {0.205F, 0.425F, 0.01F}},
    {"LeftThigh", Hips, {0.085F, 0.28F, 0}},
    {"LeftShin", LeftThigh, {0.085F, 0.17F, 0}},
    {"LeftFoot", LeftShin, {0.085F, 0.06F, 0}},
}};

constexpr std::array<std::string_view, SideSize> RightNames{"RightEar",   "RightArm",  "RightForearm",
                                                            "RightThigh", "RightShin", "RightFoot"};

Quaternion AboutX(float radians) { return Quaternion::CreateFromAxisAngle({1, 0, 0}, radians); }
Quaternion AboutZ(float radians) { return Quaternion::CreateFromAxisAngle({0, 0, 1}, radians); }

}  // namespace

JointInfo GetJoint(Joint joint) {
    if (joint < RightEar) return MiddleAndLeft.at(joint);
    const JointInfo& left = MiddleAndLeft.at(joint - SideSize);
    return {RightNames.at(joint - RightEar), OnSide(Side::Right, left.Parent), left.Position * Vector3(-1, 1, 1)};
}

Vector3 GetRestOffset(Joint joint) { return GetJoint(joint).Position - GetJoint(GetJoint(joint).Parent).Position; }

Joint OnSide(Side side, Joint joint) {
    return side == Side::Right && joint >= LeftEar ? static_cast<Joint>(joint + SideSize) : joint;
}

Pose::Pose() {
    Rotations.fill({0, 0, 0, 1});
    Scales.fill({1, 1, 1});
}

void Pose::Turn(Joint joint, const Angles& angles, Side side) {
    const float sign = side == Side::Left ? 1 : -1;
    Rotations[OnSide(side, joint)] = Quaternion::CreateFromYawPitchRoll(
        ToRadians(sign * angles.Yaw), ToRadians(angles.Pitch), ToRadians(sign * angles.Roll));
}

void Pose::PlaceFoot(Side side, const Vector3& ankle, float pitch) {
    const Joint thigh = OnSide(side, LeftThigh);
    const Joint shin = OnSide(side, LeftShin);
    const Vector3 fromHips = ankle - GetJoint(Hips).Position - Moves[Hips];
    const Vector3 reach = Vector3::Transform(fromHips, Quaternion::Inverse(Rotations[Hips])) - GetRestOffset(thigh);

    // Thigh and shin are equally long, so with the line from hip to ankle they form an isosceles triangle.
    const float bend = std::acos(std::min(reach.Length() / (2 * GetRestOffset(shin).Length()), 1.0F));
    const float splay = std::atan2(reach.X, -reach.Y);
    const float swing = std::atan2(-reach.Z, std::hypot(reach.X, reach.Y));
    Rotations[thigh] = AboutZ(splay) * AboutX(swing - bend);
    Rotations[shin] = AboutX(2 * bend);
    const Quaternion leg = Rotations[Hips] * Rotations[thigh] * Rotations[shin];
    Rotations[OnSide(side, LeftFoot)] = Quaternion::Inverse(leg) * AboutX(ToRadians(pitch));
}

}  // namespace maquette::modeling::character
