#include <gtest/gtest.h>

#include <algorithm>

#include "effects/environment/baked_lighting.hpp"
#include "effects/environment_state.hpp"
#include "support/allocation_counter.hpp"
#include "support/environments.hpp"
#include "support/gpu.hpp"

namespace maquette::test {
namespace {

constexpr double Pi = std::numbers::pi;

double GetSheenLambda(double cosine, double alpha) {
    const double smooth = (1 - alpha) * (1 - alpha);
    const auto fit = [smooth](double x) {
        return std::lerp(21.5473, 25.3245, smooth) /
                   (1 + std::lerp(3.82987, 3.32435, smooth) * std::pow(x, std::lerp(0.19823, 0.16801, smooth))) +
               std::lerp(-1.97760, -1.27393, smooth) * x + std::lerp(-4.32054, -4.85967, smooth);
    };
    return std::exp(cosine < 0.5 ? fit(cosine) : 2 * fit(0.5) - fit(1 - cosine));
}

/// The BRDFs as glTF writes them, summed over an even grid of light directions.
Vector3 IntegrateAlbedo(double nDotV, double roughness) {
    constexpr int steps = 200;
    const double alpha = roughness * roughness;
    const double squared = alpha * alpha;
    Vector3 sum;
    for (int ring = 0; ring < steps; ++ring) {
        const double polar = Pi / 2 * (ring + 0.5) / steps;
        const double nDotL = std::cos(polar);
        const double visibility = 0.5 / (nDotL * std::sqrt(nDotV * nDotV * (1 - squared) + squared) +
                                         nDotV * std::sqrt(nDotL * nDotL * (1 - squared) + squared));
        const double sheenVisibility =
            1 / ((1 + GetSheenLambda(nDotV, alpha) + GetSheenLambda(nDotL, alpha)) * 4 * nDotV * nDotL);
        for (int spoke = 0; spoke < steps; ++spoke) {
            const double vDotL =
                std::sqrt(1 - nDotV * nDotV) * std::sin(polar) * std::cos(Pi * (spoke + 0.5) / steps) + nDotV * nDotL;
            const double vDotH = std::sqrt((1 + vDotL) / 2);
            const double nDotH = (nDotV + nDotL) / (2 * vDotH);
            const double ggx = visibility * squared / (Pi * std::pow(nDotH * nDotH * (squared - 1) + 1, 2));
            const double sheen =
                sheenVisibility * (2 + 1 / alpha) * std::pow(std::abs(1 - nDotH * nDotH), 0.5 / alpha) / (2 * Pi);
            const double fresnel = std::pow(1 - vDotH, 5);
            const double weight = nDotL * std::sin(polar) * Pi * Pi / (steps * steps);
            sum += Vector3(static_cast<float>(weight * ggx * (1 - fresnel)), static_cast<float>(weight * ggx * fresnel),
                           static_cast<float>(weight * sheen));
        }
    }
    return sum;
}

TEST(AlbedoTable, AgreesWithDirectIntegration) {
    const EnvironmentMap table = detail::GetBakedAlbedoTable();
    ASSERT_EQ(table.Width, 64);
    for (const int row : {25, 40, 63}) {
        for (const int column : {25, 45, 63}) {
            const Vector3 expected = IntegrateAlbedo(std::pow(column / 63.0, 2), row / 63.0);
            EXPECT_LT(Vector3::Distance(GetTexel(table.GetTexels(), row * 64 + column), expected), 0.003F)
                << row << ' ' << column;
        }
    }
}

TEST(AlbedoTable, AMirrorIsSchlicksCurveAndNothingGainsEnergy) {
    const EnvironmentMap table = detail::GetBakedAlbedoTable();
    for (int texel = 0; texel < 64 * 64; ++texel) {
        const Vector3 albedo = GetTexel(table.GetTexels(), texel);
        ASSERT_TRUE(albedo.X >= 0 && albedo.Y >= 0 && albedo.X + albedo.Y < 1.0005F) << texel;
        ASSERT_TRUE(albedo.Z >= 0 && albedo.Z <= 1) << texel;
        if (texel >= 64) continue;
        const double fresnel = std::pow(1 - std::pow(texel / 63.0, 2), 5);
        EXPECT_NEAR(albedo.X, 1 - fresnel, 0.002);
        EXPECT_NEAR(albedo.Y, fresnel, 0.002);
    }
    // Seen from above, the roughest surface reflects 1 - ln 2.
    EXPECT_NEAR(GetTexel(table.GetTexels(), 64 * 64 - 1).X, 1 - std::numbers::ln2, 0.001);
}

TEST(Studio, ShowsFormFromTheUpperLeftAndIsNowhereBlack) {
    const EnvironmentMaps studio = detail::GetBakedStudio();
    const auto isDimmer = [](const CubeTexel& left, const CubeTexel& right) { return left.Light.Y < right.Light.Y; };
    const auto [shade, peak] = std::ranges::minmax(ListTexels(studio.Diffuse), isDimmer);
    EXPECT_NEAR(peak.Light.Y, 1, 0.05F);
    EXPECT_TRUE(peak.Direction.X < 0 && peak.Direction.Y > 0 && peak.Direction.Z > 0);
    EXPECT_NEAR(shade.Light.Y, 0.25F, 0.05F);
    EXPECT_GT(std::ranges::min(ListTexels(studio.Specular), isDimmer).Light.Y, 0.08F);
}

TEST(Environment, BindsTheDevicesOneStudioWithoutAllocating) {
    const GraphicsDevice device = MakeRecordingDevice();
    const Environment studio = Environment::Studio(device);
    EXPECT_EQ(Environment::Studio(device), studio);
    detail::AppliedPass pass;
    const std::size_t before = CountAllocations();
    const detail::EnvironmentBlock block = detail::BindEnvironment(device, {}, pass, 3);
    EXPECT_EQ(CountAllocations(), before);
    EXPECT_EQ(block.LastSpecularLevel, 4);
    EXPECT_FALSE(device.GetTexture(2));
    EXPECT_EQ(TextureCube(device.GetTexture(4)).GetSize(), 128);
    EXPECT_EQ(pass.Options.Slots[6].Sampler, SamplerState::LinearClamp);
}

TEST(Environment, RefusesWhatItCannotUse) {
    const GraphicsDevice device = MakeRecordingDevice();
    EXPECT_THROW(Environment(device, {}), ArgumentNullException);

    const Matrix& same = Matrix::Identity;
    const Environment studio = Environment::Studio(device);
    EXPECT_THROW(studio.DrawBackground(MakeRecordingDevice(), same, same), ArgumentException);
    EXPECT_THROW(studio.DrawBackground(device, same, same, ToneMapping::Aces, -1), ArgumentOutOfRangeException);
}

Vector3 GetCompassLight(const Vector3& direction) { return Vector3(2) + direction; }

/// The colour of each direction tells which it is.
Environment MakeCompass(const GraphicsDevice& device, float brightness = 1) {
    const auto light = [brightness](const Vector3& direction) { return GetCompassLight(direction) * brightness; };
    return {device, FilterEnvironment(128, 64, PaintPanorama(128, light), {.CubeSize = 16})};
}

TEST(Background, ShowsEachPixelItsOwnDirectionUnderAnyProjection) {
    constexpr int width = 15;
    constexpr int height = 9;
    constexpr float aspect = float{width} / height;
    GraphicsDevice device = MakeValidatedDevice();
    const RenderTarget2D target(device, width, height, false, SurfaceFormat::Vector4);
    const Environment compass = MakeCompass(device, 1e5F);

    const Matrix perspective = Matrix::CreatePerspectiveFieldOfView(MathHelper::PiOver4, aspect, 1, 10);
    Matrix infinite = perspective;
    infinite.M33 = infinite.M43 = -1;
    // The middle pixel sees the panorama's seam, a pole, and neither.
    for (const Vector3& forward : {Vector3(-1, 0, 0), Vector3(0, 1, 0), Vector3(0.48F, -0.6F, 0.64F)}) {
        const Vector3 eye(500, -20, 70);
        const Matrix view = Matrix::CreateLookAt(eye, eye + forward, {0, 0, 1});
        for (const Matrix& projection : {perspective, infinite, Matrix::CreateOrthographic(7 * aspect, 7, -1, 10)}) {
            device.SetRenderTarget(target);
            compass.DrawBackground(device, view, projection, ToneMapping::Linear, 1e-5F);
            device.SetRenderTarget(nullptr);
            std::vector<Vector4> pixels(std::size_t{width} * height);
            target.GetData(pixels);
            const float step = std::tan(MathHelper::Pi / 8) / height;
            auto pixel = pixels.begin();
            for (int y = height - 1; y > -height; y -= 2) {
                for (int x = 1 - width; x < width; x += 2) {
                    const Vector3 ray(static_cast<float>(x) * step, static_cast<float>(y) * step, -1);
                    const Vector3 direction = Vector3::Normalize(Vector3::TransformNormal(ray, Matrix::Invert(view)));
                    // The first row of texels is 0.025 from the pole.
                    ASSERT_LT(Vector4::Distance(*pixel++, Vector4(GetCompassLight(direction), 1)),
                              direction.Y > 0.9995F ? 0.03F : 0.005F);
                }
            }
        }
    }
}

TEST(Background, LiesBehindEverythingWhateverTheStatesAndKeepsThem) {
    GraphicsDevice device = MakeValidatedDevice();
    const Environment grey(device, FilterEnvironment(1, 1, std::vector{Vector3(0.25F)}, {.CubeSize = 16}));
    const Matrix projection = Matrix::CreatePerspectiveFieldOfView(1, 1, 1, 10);
    const RasterizerState rasterizer{CullMode::CullClockwiseFace, FillMode::WireFrame};
    const Texture2D texture(device, 1, 1);
    device.SetRasterizerState(rasterizer);
    device.SetBlendState(BlendState::Additive);
    device.SetDepthStencilState(DepthStencilState::None);
    device.SetTexture(0, texture);

    device.Clear(ClearOptions::Target | ClearOptions::DepthBuffer, Color::Red, 0.9999F, 0);
    grey.DrawBackground(device, Matrix::Identity, projection);
    EXPECT_EQ(Picture(device).CountOtherThan(Color::Red), 0);

    device.Clear(Color::Red);
    grey.DrawBackground(device, Matrix::Identity, projection, ToneMapping::None, 2);
    const Picture picture(device);
    EXPECT_TRUE(IsNear(picture.Center(), Color(188, 188, 188, 255)));  // 0.5 in sRGB.
    EXPECT_EQ(picture.CountOtherThan(picture.Center()), 0);

    EXPECT_EQ(device.GetRasterizerState(), rasterizer);
    EXPECT_EQ(device.GetBlendState(), BlendState::Additive);
    EXPECT_EQ(device.GetDepthStencilState(), DepthStencilState::None);
    EXPECT_EQ(device.GetTexture(0), texture);
}

}  // namespace
}  // namespace maquette::test
