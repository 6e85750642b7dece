#include <gtest/gtest.h>

#include <algorithm>
#include <limits>

#include "support/environments.hpp"

namespace maquette::test {
namespace {

constexpr float Pi = std::numbers::pi_v<float>;

/// The largest distance of a texel of the level from what `expected` gives for its direction.
template <class Expected>
float GetWorstError(const EnvironmentMap& cube, int level, const Expected& expected) {
    float worst = 0;
    for (const CubeTexel& texel : ListTexels(cube, level)) {
        const float error = Vector3::Distance(texel.Light, expected(texel.Direction));
        if (std::isnan(error)) return error;
        worst = std::max(worst, error);
    }
    return worst;
}

/// The mean cosine under a lobe, which weighs light by the cosine of its angle from the axis.
template <class Lobe>
float GetMeanCosine(const Lobe& lobe) {
    double weighted = 0;
    double total = 0;
    for (int step = 0; step < 20000; ++step) {
        const double cosine = (step + 0.5) / 20000;
        weighted += lobe(cosine) * cosine;
        total += lobe(cosine);
    }
    return static_cast<float>(weighted / total);
}

/// One pixel of a black panorama.
struct Sun {
    Sun(int x, int y, float radiance) : Direction(GetPanoramaDirection(x, y, 256, 128)) {
        std::vector<Vector3> pixels(std::size_t{256} * 128);
        pixels[static_cast<std::size_t>(y) * 256 + static_cast<std::size_t>(x)] = Vector3(radiance);
        Data = GetMaps(FilterEnvironment(256, 128, pixels, {.CubeSize = 32}));
        Flux = radiance * (Pi / 128) * (Pi / 128) * std::hypot(Direction.X, Direction.Z);
    }

    Vector3 Direction;
    float Flux = 0;
    EnvironmentMaps Data;
};

TEST(FilterEnvironment, AConstantFiltersToItselfAtEveryLevel) {
    const Vector3 light(0.25F, 1, 3);
    for (const int side : {1, 12, 600}) {
        const std::vector pixels(static_cast<std::size_t>(side) * 3, light);
        const EnvironmentMaps data = GetMaps(FilterEnvironment(side, 3, pixels, {.CubeSize = 16}));
        EXPECT_EQ(data.Scale, 1);
        EXPECT_EQ(GetTexel(data.Panorama.GetTexels(), side), light);
        for (const EnvironmentMap& cube : {data.Diffuse, data.Specular, data.Sheen}) {
            for (int level = 0; level < cube.Levels; ++level) {
                EXPECT_EQ(GetWorstError(cube, level, [&](const Vector3&) { return light; }), 0) << side << ' ' << level;
            }
        }
    }
}

// Any lobe scales a linear function of direction by its mean cosine.
TEST(FilterEnvironment, EachLevelHasTheLobeOfItsRoughness) {
    const auto ramp = [](float slope) {
        return [slope](const Vector3& direction) { return Vector3(1) + direction * slope; };
    };
    const EnvironmentMaps data = GetMaps(FilterEnvironment(128, 64, PaintPanorama(128, ramp(1)), {.CubeSize = 64}));
    EXPECT_LT(GetWorstError(data.Diffuse, 0, ramp(2.0F / 3)), 0.004F);
    EXPECT_LT(GetWorstError(data.Specular, 0, ramp(1)), 0.006F);
    ASSERT_EQ(data.Specular.Levels, 4);
    for (int level = 1; level < 4; ++level) {
        const double alpha = std::pow(1 - std::sqrt(1 - level / 3.0), 2);
        const float slope = GetMeanCosine(
            [alpha](double cosine) { return cosine / std::pow((1 + cosine) / 2 * (alpha * alpha - 1) + 1, 2); });
        EXPECT_LT(GetWorstError(data.Specular, level, ramp(slope)), 0.008F) << level;
    }
    ASSERT_EQ(data.Sheen.Levels, 3);
    for (int level = 1; level < 3; ++level) {
        const double alpha = std::pow(level / 2.0, 2);
        const float slope =
            GetMeanCosine([alpha](double cosine) { return cosine * std::pow((1 - cosine) / 2, 0.5 / alpha); });
        EXPECT_LT(GetWorstError(data.Sheen, level, ramp(slope)), 0.008F) << level;
    }
}

TEST(FilterEnvironment, ASunLandsWhereTheMappingSaysAndKeepsItsEnergy) {
    // On a face, on the panorama's seam, at a corner of the cube, and near both poles.
    for (const Sun& sun : {Sun(192, 60, 1e4F), Sun(0, 64, 1e4F), Sun(160, 39, 1e4F), Sun(70, 3, 1e4F),
                           Sun(20, 120, 1e4F), Sun(100, 50, 3e7F)}) {
        for (int level = 0; level < sun.Data.Specular.Levels; ++level) {
            float flux = 0;
            Vector3 center;
            for (const CubeTexel& texel : ListTexels(sun.Data.Specular, level)) {
                flux += texel.Light.X * sun.Data.Scale * texel.SolidAngle;
                center += texel.Direction * texel.Light.X * texel.SolidAngle;
            }
            EXPECT_NEAR(flux / sun.Flux, 1, 0.02F) << level;
            EXPECT_LT(Vector3::Distance(Vector3::Normalize(center), sun.Direction), 0.03F) << level;
        }
        const float peak = sun.Flux / Pi / sun.Data.Scale;
        const auto lambert = [&](const Vector3& normal) {
            return Vector3(peak * std::max(Vector3::Dot(normal, sun.Direction), 0.0F));
        };
        EXPECT_LT(GetWorstError(sun.Data.Diffuse, 0, lambert) / peak, 0.02F);
    }
}

TEST(FilterEnvironment, TheBrightestFloatLeavesEveryTexelFinite) {
    const EnvironmentMaps data = Sun(9, 40, std::numeric_limits<float>::max()).Data;
    for (const EnvironmentMap& map : {data.Panorama, data.Diffuse, data.Specular, data.Sheen}) {
        EXPECT_EQ(*std::max_element(map.Texels.begin(), map.Texels.end()), detail::PackHalf(65504));
    }
}

TEST(FilterEnvironment, BadTexelsCountAsBlackOnAnyExecutor) {
    std::vector pixels(32, Vector3(2));
    pixels[3] = pixels[20] = {0, 0, 0};
    const EnvironmentMaps clean =
        GetMaps(FilterEnvironment(8, 4, pixels, {.CubeSize = 16, .Executor = Executor::Serial()}));
    constexpr float infinity = std::numeric_limits<float>::infinity();
    pixels[3] = {std::numeric_limits<float>::quiet_NaN(), infinity, -5};
    pixels[20] = Vector3(-infinity);
    const EnvironmentMaps data = GetMaps(FilterEnvironment(8, 4, pixels, {.CubeSize = 16}));
    EXPECT_EQ(data.Scale, 1);
    for (const auto map :
         {&EnvironmentMaps::Panorama, &EnvironmentMaps::Diffuse, &EnvironmentMaps::Specular, &EnvironmentMaps::Sheen}) {
        EXPECT_TRUE(std::ranges::equal((data.*map).Texels, (clean.*map).Texels));
    }
}

TEST(FilterEnvironment, RefusesWrongSizes) {
    const std::vector<Vector3> pixels(8);
    EXPECT_THROW(FilterEnvironment(4, 3, pixels), ArgumentException);
    EXPECT_THROW(FilterEnvironment(-4, -2, pixels), ArgumentException);
    EXPECT_THROW(FilterEnvironment(0, 0, {}), ArgumentException);
    for (const int size : {-16, 8, 48, 2048}) {
        EXPECT_THROW(FilterEnvironment(4, 2, pixels, {.CubeSize = size}), ArgumentOutOfRangeException);
    }
    const EnvironmentMap map{.Width = 2, .Height = 1, .Texels = std::vector<std::uint16_t>(8)};
    EXPECT_EQ(map.GetTexels().size(), 8U);
    EXPECT_THROW(map.GetTexels(1), ArgumentOutOfRangeException);
    EXPECT_THROW(map.GetTexels(0, 1), ArgumentOutOfRangeException);
}

}  // namespace
}  // namespace maquette::test
