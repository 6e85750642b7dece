// How much of a white surround a surface reflects. The normal is +Z, and the view lies in the XZ plane.

#include <algorithm>
#include <cmath>
#include <numbers>
#include <vector>

#include "effects/environment/bake_lighting.hpp"
#include "maquette/math/detail/packed.hpp"

namespace maquette::baking {
namespace {

constexpr int TableSize = 64;
constexpr float Pi = std::numbers::pi_v<float>;

struct SplitSum {
    float Scale = 0;
    float Bias = 0;
};

/// GGX with height-correlated Smith masking and Schlick's Fresnel term. It samples the visible normals, as Dupuy and
/// Benyoub 2023, "Sampling Visible GGX Normals with Spherical Caps", so that no weight passes 1.
SplitSum IntegrateGgx(const Vector3& view, float alpha) {
    constexpr int samples = 2048;
    const auto getLambda = [alpha](float cosine) {
        return 0.5F * (std::sqrt(1 + alpha * alpha * (1 / (cosine * cosine) - 1)) - 1);
    };
    const float viewLambda = getLambda(view.Z);
    const Vector3 stretched = Vector3::Normalize({alpha * view.X, 0, view.Z});
    SplitSum sum;
    for (int index = 0; index < samples; ++index) {
        const float turn = 2 * Pi * static_cast<float>(std::fmod(index * std::numbers::phi, 1.0));
        const float rise = (static_cast<float>(index) + 0.5F) / samples * (1 + stretched.Z);
        const float ring = std::sqrt(1 - (rise - stretched.Z) * (rise - stretched.Z));
        const Vector3 half =
            Vector3::Normalize({alpha * (ring * std::cos(turn) + stretched.X), alpha * ring * std::sin(turn), rise});
        const float vDotH = Vector3::Dot(view, half);
        const float nDotL = 2 * vDotH * half.Z - view.Z;
        if (nDotL <= 0) continue;
        const float weight = (1 + viewLambda) / (1 + viewLambda + getLambda(nDotL));
        const float fresnel = std::pow(std::max(1 - vDotH, 0.0F), 5.0F);
        sum.Scale += weight * (1 - fresnel);
        sum.Bias += weight * fresnel;
    }
    return {sum.Scale / samples, sum.Bias / samples};
}

/// The fit of Estevez and Kulla 2017, as KHR_materials_sheen gives it.
float GetSheenLambda(float cosine, float alpha) {
    const auto mix = [alpha](float rough, float smooth) { return std::lerp(rough, smooth, (1 - alpha) * (1 - alpha)); };
    const auto fit = [&mix](float x) {
        return mix(21.5473F, 25.3245F) / (1 + mix(3.82987F, 3.32435F) * std::pow(x, mix(0.19823F, 0.16801F))) +
               mix(-1.97760F, -1.27393F) * x + mix(-4.32054F, -4.85967F);
    };
    return std::exp(cosine < 0.5F ? fit(cosine) : 2 * fit(0.5F) - fit(1 - cosine));
}

/// The midpoint rule over half of the hemisphere, with its rings crowded to the horizon, where sheen is.
float IntegrateSheen(const Vector3& view, float alpha) {
    constexpr int rings = 48;
    constexpr int spokes = 32;
    const float viewLambda = GetSheenLambda(view.Z, alpha);
    float sum = 0;
    for (int ring = 0; ring < rings; ++ring) {
        const float root = (static_cast<float>(ring) + 0.5F) / rings;
        const float nDotL = root * root;
        const float sine = std::sqrt(1 - nDotL * nDotL);
        float distribution = 0;
        for (int spoke = 0; spoke < spokes; ++spoke) {
            const float turn = Pi * (static_cast<float>(spoke) + 0.5F) / spokes;
            const Vector3 half = view + Vector3(sine * std::cos(turn), sine * std::sin(turn), nDotL);
            distribution += std::pow((half.X * half.X + half.Y * half.Y) / half.LengthSquared(), 0.5F / alpha);
        }
        sum += distribution * 2 * root / (4 * view.Z * (1 + viewLambda + GetSheenLambda(nDotL, alpha)));
    }
    // The fit lets a smooth sheen, seen edge on, reflect more than it receives.
    return std::min(sum * (2 + 1 / alpha) / (rings * spokes), 1.0F);
}

}  // namespace

EnvironmentMap MakeAlbedoTable() {
    std::vector<std::uint16_t> halves;
    for (int row = 0; row < TableSize; ++row) {
        const float roughness = static_cast<float>(row) / (TableSize - 1);
        const float alpha = std::max(roughness * roughness, 1e-6F);
        for (int column = 0; column < TableSize; ++column) {
            const float root = static_cast<float>(column) / (TableSize - 1);
            const float nDotV = std::max(root * root, 1e-4F);
            const Vector3 view(std::sqrt(1 - nDotV * nDotV), 0, nDotV);
            const SplitSum ggx = IntegrateGgx(view, alpha);
            for (const float value : {ggx.Scale, ggx.Bias, IntegrateSheen(view, alpha), 1.0F}) {
                halves.push_back(static_cast<std::uint16_t>(detail::PackHalf(value)));
            }
        }
    }
    return {.Width = TableSize, .Height = TableSize, .Texels = std::move(halves)};
}

}  // namespace maquette::baking
