#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "maquette/math/quaternion.hpp"
#include "maquette/math/vector3.hpp"

// The skeleton. Lengths are metres; the character stands on y = 0 and faces +Z, so its left is +X.
// No joint is rotated at rest.
namespace maquette::modeling::character {

/// Parents come first. The right side's joints follow the left's, in the same order.
enum Joint : std::uint8_t {
    // clang-format off
    Root, Hips, Chest, Head, Tail1, Tail2, Tail3, Tail4, Scarf1, Scarf2, Scarf3,
    LeftEar, LeftArm, LeftForearm, LeftThigh, LeftShin, LeftFoot,
    RightEar, RightArm, RightForearm, RightThigh, RightShin, RightFoot,
    JointCount,
    // clang-format on
};

enum class Side : std::uint8_t { Left, Right };

/// The morph targets.
enum Expression : std::uint8_t { Squint, Grin, ExpressionCount };
inline constexpr std::array<std::string_view, ExpressionCount> ExpressionNames{"Squint", "Grin"};
using ExpressionWeights = std::array<float, ExpressionCount>;

struct JointInfo {
    std::string_view Name;
    Joint Parent = Root;  ///< The root's is itself.
    Vector3 Position;     ///< At rest, in model space.
};

JointInfo GetJoint(Joint joint);

/// From the parent to the joint, at rest.
Vector3 GetRestOffset(Joint joint);

/// The counterpart on `side` of a joint of the left side. A joint of the middle is its own counterpart.
Joint OnSide(Side side, Joint joint);

/// Degrees. Positive pitch tips +Y forward, yaw turns to the left, and roll raises the left side.
struct Angles {
    float Pitch = 0;
    float Yaw = 0;
    float Roll = 0;
};

/// One frame, as a change from the rest pose.
struct Pose {
    Pose();

    /// Rolls, then pitches, then yaws a joint. For the right side, give the left's joint and angles: both are mirrored.
    void Turn(Joint joint, const Angles& angles, Side side = Side::Left);

    /// Bends a leg to bring its ankle to a point in model space, or as near as it reaches, with the toes tipped down by
    /// `pitch` degrees. Pose the hips first.
    void PlaceFoot(Side side, const Vector3& ankle, float pitch);

    std::array<Vector3, JointCount> Moves;
    std::array<Quaternion, JointCount> Rotations;
    std::array<Vector3, JointCount> Scales;
    ExpressionWeights Face{};
};

}  // namespace maquette::modeling::character
