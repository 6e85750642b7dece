// A photo studio: soft boxes in a grey room whose floor sweeps up into its walls.

#include <algorithm>
#include <cmath>
#include <numbers>

#include "effects/environment/bake_lighting.hpp"

namespace maquette::baking {
namespace {

/// Angles are in degrees. The azimuth turns from +Z, where the camera is, to its right.
struct SoftBox {
    float Azimuth;
    float Elevation;
    float Width;
    float Height;
    Vector3 Light;  ///< At its centre.
};

constexpr SoftBox SoftBoxes[] = {
    {-44, 38, 42, 36, {6.5F, 6.15F, 5.6F}},  // The key.
    {64, 14, 34, 46, {0.8F, 0.92F, 1.12F}},  // The fill.
    {136, 16, 11, 54, {5.6F, 5.7F, 5.9F}},   // The right rim.
    {-132, 12, 8, 50, {3.8F, 3.75F, 3.6F}},  // The left rim.
    {180, 66, 36, 18, {2.4F, 2.4F, 2.4F}},   // Overhead, for glossy tops to reflect.
};

float ToRadians(float degrees) { return degrees * std::numbers::pi_v<float> / 180; }

float SmoothStep(float from, float to, float value) {
    const float share = std::clamp((value - from) / (to - from), 0.0F, 1.0F);
    return share * share * (3 - 2 * share);
}

Vector3 GetDirection(float azimuth, float elevation) {
    const float level = std::cos(ToRadians(elevation));
    return {level * std::sin(ToRadians(azimuth)), std::sin(ToRadians(elevation)), level * std::cos(ToRadians(azimuth))};
}

/// 1 along `axis`, and about a third at `spread` degrees from it.
float GetGlow(const Vector3& direction, const Vector3& axis, float spread) {
    return std::exp((Vector3::Dot(direction, axis) - 1) / (1 - std::cos(ToRadians(spread))));
}

/// A rounded rectangle with a feathered edge, which is brightest in the middle as a lamp behind cloth is.
float GetCover(const SoftBox& box, const Vector3& direction) {
    constexpr float feather = 0.022F;
    constexpr float corner = 0.06F;
    const float depth = Vector3::Dot(direction, GetDirection(box.Azimuth, box.Elevation));
    if (depth < 0.1F) return 0;
    const float x = std::abs(Vector3::Dot(direction, GetDirection(box.Azimuth + 90, 0))) / depth;
    const float y = std::abs(Vector3::Dot(direction, GetDirection(box.Azimuth, box.Elevation + 90))) / depth;
    const float halfWidth = std::tan(ToRadians(box.Width / 2));
    const float halfHeight = std::tan(ToRadians(box.Height / 2));
    const float outside = std::hypot(std::max(x - halfWidth + corner, 0.0F), std::max(y - halfHeight + corner, 0.0F));
    const float fromMiddle = std::hypot(x / halfWidth, y / halfHeight);
    return SmoothStep(corner + feather, corner - feather, outside) / (1 + 0.45F * fromMiddle * fromMiddle);
}

Vector3 GetRoom(const Vector3& direction) {
    // The walls darken towards the ceiling, which sets the boxes off. They are lit behind the camera, for the flat
    // metal that faces it, and behind the subject.
    float wall = 0.09F + 0.11F * SmoothStep(0.85F, 0, direction.Y);
    wall += 0.4F * GetGlow(direction, GetDirection(-8, 8), 34);
    wall += 0.36F * GetGlow(direction, GetDirection(180, 14), 36);
    // The floor is dim where it meets them, which draws a horizon on metal, and bright below the subject.
    float floor = 0.08F + 0.13F * SmoothStep(0, -0.85F, direction.Y);
    floor += 0.17F * GetGlow(direction, GetDirection(-10, -32), 36);
    floor += 0.14F * GetGlow(direction, GetDirection(180, -24), 36);
    return Vector3::Lerp(Vector3(1.02F, 1, 0.97F) * floor, Vector3(0.97F, 1, 1.05F) * wall,
                         SmoothStep(-0.12F, 0.03F, direction.Y));
}

}  // namespace

Vector3 GetStudioLight(const Vector3& direction) {
    Vector3 light = GetRoom(direction);
    for (const SoftBox& box : SoftBoxes) {
        const float spill = 0.025F * GetGlow(direction, GetDirection(box.Azimuth, box.Elevation), box.Width * 0.8F);
        light += box.Light * (GetCover(box, direction) + spill);
    }
    return light;
}

}  // namespace maquette::baking
