#include "shapes.hpp"

#include "modeling/curves.hpp"

namespace maquette::modeling::character {

Vector3 Sweep::operator()(float u, float v, const ExpressionWeights& /*face*/) const {
    // De Casteljau's construction, over centre and radius together, gives the point and the tangent.
    const float t = std::clamp((v - Cap) / (1 - 2 * Cap), 0.0F, 1.0F);
    std::array<Vector4, 4> points;
    for (std::size_t i = 0; i < points.size(); ++i) points[i] = Vector4(Controls[i].Center, Controls[i].Radius);
    for (std::size_t count = 3; count >= 2; --count) {
        for (std::size_t i = 0; i < count; ++i) points[i] = Mix(points[i], points[i + 1], t);
    }
    const Vector4 ball = Mix(points[0], points[1], t);
    const Vector4 change = points[1] - points[0];
    const Vector3 velocity(change.X, change.Y, change.Z);

    // The skin touches each ball along a circle, whose latitude depends on how fast the ball grows.
    float latitude = -std::asin(std::clamp(change.W / velocity.Length(), -0.95F, 0.95F));
    if (v < Cap) latitude = Mix(-Pi / 2, latitude, v / Cap);
    if (v > 1 - Cap) latitude = Mix(Pi / 2, latitude, (1 - v) / Cap);

    const Vector3 along = Vector3::Normalize(velocity);
    const Vector3 across = Vector3::Normalize(Vector3::Cross(Seam, along));
    const Vector3 outward = Vector3::Cross(along, across) * (Thickness * Cos(u)) + across * Sin(u);
    return Vector3(ball.X, ball.Y, ball.Z) + (outward * std::cos(latitude) + along * std::sin(latitude)) * ball.W;
}

}  // namespace maquette::modeling::character
