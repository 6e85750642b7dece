#include "render_camera.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <vector>

#include "maquette/math/math_helper.hpp"

namespace maquette::command {
namespace {

constexpr float Margin = 1.06F;

/// Unit length, at any scale.
Vector3 ToUnit(const Vector3& vector) {
    return Vector3::Normalize(vector / std::max({std::abs(vector.X), std::abs(vector.Y), std::abs(vector.Z)}));
}

/// A view from the origin with +Y up. Straight down, -Z is up; straight up, +Z is.
Matrix LookAlong(const Vector3& direction) {
    const Vector3 forward = ToUnit(direction);
    const bool vertical = std::hypot(forward.X, forward.Z) < 1e-6F;
    return Matrix::CreateLookAt({}, forward, vertical ? Vector3(0, 0, forward.Y) : Vector3::Up);
}

/// In degrees.
struct Angles {
    float Right;
    float Up;
    float FieldOfView;
};

/// From the front, a little to the right and above.
constexpr Angles PortraitAngles{25, 15, 30};
/// Higher, so that the rows show, and wider, so that the nearest copies are large.
constexpr Angles CrowdAngles{42, 30, 66};

Vector3 GetForward(const Angles& angles) {
    const float right = MathHelper::ToRadians(angles.Right);
    const float up = MathHelper::ToRadians(angles.Up);
    return -Vector3(std::sin(right) * std::cos(up), std::sin(up), std::cos(right) * std::cos(up));
}

/// The corners of the boxes. Something with no size, or nothing at all, is given room around it.
std::vector<Vector3> GetCorners(std::span<const BoundingBox> boxes) {
    std::vector<Vector3> corners;
    const auto add = [&corners](const BoundingBox& box) {
        for (const Vector3& corner : box.GetCorners()) corners.push_back(corner);
    };
    for (const BoundingBox& box : boxes) add(box);
    const Vector3 first = corners.empty() ? Vector3() : corners.front();
    if (std::all_of(corners.begin(), corners.end(), [&first](const Vector3& corner) { return corner == first; })) {
        const Vector3 room(std::max(1.0F, first.Length() / 100));
        add({first - room, first + room});
    }
    return corners;
}

/// Where along one axis an eye at `eyeZ` sees the points' two extremes equally far from the middle of the picture.
float CenterEye(std::span<const Vector3> points, float Vector3::*axis, float eyeZ) {
    float eye = points.front().*axis;
    // Newton's method. The function is piecewise linear, so a few steps reach the right piece.
    for (int step = 0; step < 8; ++step) {
        const auto slope = [&](const Vector3& point) { return (point.*axis - eye) / (eyeZ - point.Z); };
        const auto [low, high] = std::minmax_element(
            points.begin(), points.end(), [&](const Vector3& a, const Vector3& b) { return slope(a) < slope(b); });
        eye += (slope(*low) + slope(*high)) / (1 / (eyeZ - low->Z) + 1 / (eyeZ - high->Z));
    }
    return eye;
}

/// The nearest eye, in the space of `turn`, that sees every point. The slopes are the tangents of the half angles.
Vector3 FitEye(std::vector<Vector3> points, const Matrix& turn, float slopeX, float slopeY) {
    // Each side of the view is pushed in until it touches a point. Opposite sides meet in a line, and the eye goes as
    // far back as the farther of the two lines.
    Vector4 reach(std::numeric_limits<float>::lowest());
    for (Vector3& p : points) {
        p = Vector3::Transform(p, turn);
        reach = Vector4::Max(reach, {p.X + p.Z * slopeX, -p.X + p.Z * slopeX, p.Y + p.Z * slopeY, -p.Y + p.Z * slopeY});
    }
    const BoundingBox all = BoundingBox::CreateFromPoints(points);
    const Vector3 size = all.Max - all.Min;
    const float back = std::max({(reach.X + reach.Y) / (2 * slopeX), (reach.Z + reach.W) / (2 * slopeY),
                                 all.Max.Z + std::max({size.X, size.Y, size.Z}) / 20});
    return {CenterEye(points, &Vector3::X, back), CenterEye(points, &Vector3::Y, back), back};
}

}  // namespace

Camera FrameCamera(const CameraFlags& flags, std::span<const BoundingBox> boxes, bool isCrowd,
                   const std::optional<BoundingBox>& ground, float aspectRatio) {
    std::vector<Vector3> corners = GetCorners(boxes);
    const Angles& angles = isCrowd && !flags.Eye ? CrowdAngles : PortraitAngles;
    const float fieldOfView = MathHelper::ToRadians(flags.FieldOfView.value_or(angles.FieldOfView));

    Vector3 forward = flags.Forward.value_or(GetForward(angles));
    if (flags.Eye && !flags.Forward) {
        const BoundingBox all = BoundingBox::CreateFromPoints(corners);
        const Vector3 toCenter = (all.Min + all.Max) / 2 - *flags.Eye;
        forward = toCenter == Vector3() ? Vector3::Forward : toCenter;
    }
    const Matrix turn = LookAlong(forward);
    const float slope = std::tan(fieldOfView / 2) / Margin;
    const Matrix view = flags.Eye
                            ? Matrix::CreateTranslation(-*flags.Eye) * turn
                            : turn * Matrix::CreateTranslation(-FitEye(corners, turn, slope * aspectRatio, slope));

    if (ground) {
        for (const Vector3& corner : ground->GetCorners()) corners.push_back(corner);
    }
    float nearest = std::numeric_limits<float>::max();
    float farthest = 0;
    for (const Vector3& corner : corners) {
        const float distance = -Vector3::Transform(corner, view).Z;
        nearest = std::min(nearest, distance);
        farthest = std::max(farthest, distance);
    }
    const float farPlane = farthest > 0 ? farthest * 1.02F : 1;
    // With the eye among the things drawn, this is as near as a 24-bit depth buffer can bear.
    const float nearPlane = std::max(nearest * 0.98F, farPlane / 20000);
    return {view, Matrix::CreatePerspectiveFieldOfView(fieldOfView, aspectRatio, nearPlane, farPlane)};
}

}  // namespace maquette::command
