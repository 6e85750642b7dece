#include "orbit_camera.hpp"

#include <algorithm>
#include <cmath>

#include "maquette/math/math_helper.hpp"

namespace maquette::viewer {

Matrix OrbitCamera::Place::GetTurn() const { return Matrix::CreateRotationX(-Pitch) * Matrix::CreateRotationY(Yaw); }

void OrbitCamera::SetSubject(const BoundingBox& subject) {
    center_ = (subject.Min + subject.Max) / 2;
    const float radius = (subject.Max - subject.Min).Length() / 2;
    radius_ = std::isnormal(radius) ? radius : 1;
}

void OrbitCamera::SetAngles(float yaw, float pitch) {
    goal_.Yaw = yaw;
    goal_.Pitch = std::clamp(pitch, -MathHelper::PiOver2, MathHelper::PiOver2);
}

void OrbitCamera::TurnTo(float yaw, float pitch) {
    SetAngles(now_.Yaw + std::remainder(yaw - now_.Yaw, MathHelper::TwoPi), pitch);
}

float OrbitCamera::LimitDistance(float distance) const { return std::clamp(distance, radius_ / 10000, radius_ * 200); }

void OrbitCamera::Pan(const Vector2& movement) {
    const Matrix turn = goal_.GetTurn();
    const float height = 2 * std::tan(FieldOfView / 2) * goal_.Distance;
    goal_.Target -= (turn.GetRight() * movement.X + turn.GetUp() * movement.Y) * height;
}

void OrbitCamera::Zoom(float factor, const Vector2& anchor) {
    const float distance = LimitDistance(goal_.Distance * factor);
    Pan(anchor * (distance / goal_.Distance - 1));
    goal_.Distance = distance;
}

void OrbitCamera::Frame(const BoundingBox& box, float aspectRatio) {
    constexpr float margin = 1.12F;
    const float slope = std::tan(FieldOfView / 2) / margin;
    const Matrix toView = Matrix::Transpose(goal_.GetTurn());
    goal_.Target = (box.Min + box.Max) / 2;
    float distance = 0;
    for (const Vector3& corner : box.GetCorners()) {
        const Vector3 seen = Vector3::TransformNormal(corner - goal_.Target, toView);
        distance = std::max(distance, seen.Z + std::max(std::abs(seen.X) / aspectRatio, std::abs(seen.Y)) / slope);
    }
    goal_.Distance = LimitDistance(distance > 0 ? distance * 1.02F : radius_);
}

void OrbitCamera::Adopt(const Matrix& view) {
    const Matrix placement = Matrix::Invert(view);
    const Vector3 back = placement.GetBackward();
    const Vector3 eye = placement.GetTranslation();
    if (!std::isfinite(back.LengthSquared() + eye.LengthSquared())) return;
    SetAngles(std::atan2(back.X, back.Z), std::asin(std::clamp(back.Y, -1.0F, 1.0F)));
    goal_.Distance = LimitDistance(std::max(Vector3::Dot(eye - center_, back), radius_ / 10));
    goal_.Target = eye - back * goal_.Distance;
    Arrive();
}

void OrbitCamera::Update(float seconds) {
    constexpr float timeConstant = 0.06F;
    const float share = 1 - std::exp(-seconds / timeConstant);
    const Place before = now_;
    now_.Target = Vector3::Lerp(now_.Target, goal_.Target, share);
    now_.Yaw = std::lerp(now_.Yaw, goal_.Yaw, share);
    now_.Pitch = std::lerp(now_.Pitch, goal_.Pitch, share);
    now_.Distance = std::lerp(now_.Distance, goal_.Distance, share);

    const float left =
        std::abs(now_.Yaw - goal_.Yaw) + std::abs(now_.Pitch - goal_.Pitch) +
        ((now_.Target - goal_.Target).Length() + std::abs(now_.Distance - goal_.Distance)) / goal_.Distance;
    // Far from the origin, a step may be too small for a float to take.
    if (left < 0.0005F || (seconds > 0 && now_ == before)) Arrive();
}

Matrix OrbitCamera::GetView() const {
    return Matrix::CreateTranslation(-now_.GetEye()) * Matrix::Transpose(now_.GetTurn());
}

Matrix OrbitCamera::GetProjection(float aspectRatio) const {
    // Clips and shadows reach well beyond the subject.
    const float farPlane = (now_.GetEye() - center_).Length() + now_.Distance + radius_ * 50;
    return Matrix::CreatePerspectiveFieldOfView(FieldOfView, aspectRatio, now_.Distance / 40, farPlane);
}

}  // namespace maquette::viewer
