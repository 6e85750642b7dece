#pragma once

#include "maquette/math/bounding_box.hpp"
#include "maquette/math/matrix.hpp"
#include "maquette/math/vector2.hpp"

namespace maquette::viewer {

/// A camera that turns about a point. Each change sets a goal, which Update glides to.
///
/// Places and movements on the picture are in heights of it, from its middle, with +Y up.
class OrbitCamera {
public:
    static constexpr float FieldOfView = 0.6F;
    /// From the front, a little to the right and above.
    static constexpr float HomeYaw = 0.44F;
    static constexpr float HomePitch = 0.26F;

    /// What there is to see. It bounds the zoom and places the far plane.
    void SetSubject(const BoundingBox& subject);

    void Orbit(float yaw, float pitch) { SetAngles(goal_.Yaw + yaw, goal_.Pitch + pitch); }
    /// Turns the short way round.
    void TurnTo(float yaw, float pitch);
    /// What is at the target's depth follows the movement.
    void Pan(const Vector2& movement);
    /// Multiplies the distance. What is at `anchor`, at the target's depth, stays there.
    void Zoom(float factor, const Vector2& anchor = {});
    /// Keeps the angles.
    void Frame(const BoundingBox& box, float aspectRatio);
    /// Stands at once where this view does, though upright.
    void Adopt(const Matrix& view);

    void Update(float seconds);
    void Arrive() { now_ = goal_; }
    bool IsMoving() const { return now_ != goal_; }

    Matrix GetView() const;
    Matrix GetProjection(float aspectRatio) const;

private:
    struct Place {
        Vector3 Target;
        float Yaw = HomeYaw;
        float Pitch = HomePitch;
        float Distance = 4;

        Matrix GetTurn() const;
        Vector3 GetEye() const { return Target + GetTurn().GetBackward() * Distance; }
        bool operator==(const Place&) const = default;
    };

    void SetAngles(float yaw, float pitch);
    float LimitDistance(float distance) const;

    Place now_;
    Place goal_;
    Vector3 center_;
    float radius_ = 1;
};

}  // namespace maquette::viewer
