#pragma once

#include <gtest/gtest.h>

#include <array>
#include <cmath>
#include <vector>

#include "effects/effect_state.hpp"
#include "maquette/asset/environment_data.hpp"
#include "maquette/effects/pbr_effect.hpp"
#include "support/gpu.hpp"

namespace maquette::test {

inline constexpr float Pi = 3.14159265F;
inline constexpr Vector4 Soot{0, 0, 0, 1};
/// Lambert's surface: white, with no specular reflection.
inline constexpr PbrMaterial Matte{.Metallic = 0, .Specular = 0};
inline constexpr PbrMaterial BlackGloss{.BaseColor = Soot, .Metallic = 0, .Roughness = 0};

/// The direction `degrees` from +Z towards +X.
inline Vector3 Lean(float degrees) { return {std::sin(degrees * Pi / 180), 0, std::cos(degrees * Pi / 180)}; }

/// It makes a white matte surface that faces it show as 1.
inline Light SunFrom(const Vector3& direction) { return {.Direction = -direction, .Intensity = Pi}; }

inline testing::AssertionResult Shows(const Vector4& actual, const Vector3& expected, float tolerance = 0.003F) {
    const auto near = [tolerance](float left, float right) { return std::abs(left - right) <= tolerance; };
    if (near(actual.X, expected.X) && near(actual.Y, expected.Y) && near(actual.Z, expected.Z)) {
        return testing::AssertionSuccess();
    }
    return testing::AssertionFailure() << actual << " is not near " << expected;
}

inline testing::AssertionResult Shows(const Vector4& actual, float grey, float tolerance = 0.003F) {
    return Shows(actual, Vector3(grey, grey, grey), tolerance);
}

/// Measures the linear light of a square at Z = 0.5, which fills the view of an orthographic camera on +Z.
/// It starts in an even white surround.
class PbrBench : public testing::Test {
protected:
    static constexpr int Side = 17;

    PbrBench() {
        Subject.SetToneMapping(ToneMapping::Linear);
        Subject.SetEnvironment(MakeSurround(1));
    }

    Environment MakeSurround(float light) const {
        const std::vector texels(8, Vector3(light, light, light));
        return {Device, FilterEnvironment(4, 2, texels, {.CubeSize = 16})};
    }

    /// In the dark but for these.
    void LightWith(const std::vector<Light>& lights) {
        Subject.SetEnvironment(MakeSurround(0));
        Subject.SetLights(lights);
    }

    Texture2D MakeRow(const std::vector<Vector4>& texels, bool mipMap = false) const {
        Texture2D texture(Device, static_cast<int>(texels.size()), 1, mipMap, SurfaceFormat::Vector4);
        texture.SetData(texels);
        return texture;
    }

    void SetMap(PbrMap slot, const Vector4& texel) {
        Subject.SetMap(slot, {MakeRow({texel}), SamplerState::PointClamp});
    }

    /// Every pixel, by rows from the top. The normal turns from `left` to `right`.
    std::vector<Vector4> Draw(const PbrMaterial& material, const Vector3& left, const Vector3& right) {
        const std::array<Vertex, 4> corners = {{{{-1, 1, 0.5F}, left, {0, 0}, Tangent},
                                                {{1, 1, 0.5F}, right, {1, 0}, Tangent},
                                                {{-1, -1, 0.5F}, left, {0, 1}, Tangent},
                                                {{1, -1, 0.5F}, right, {1, 1}, Tangent}}};
        using Format = VertexElementFormat;
        using Usage = VertexElementUsage;
        const VertexDeclaration declaration({{0, Format::Vector3, Usage::Position, 0},
                                             {12, Format::Vector3, Usage::Normal, 0},
                                             {24, Format::Vector2, Usage::TextureCoordinate, 0},
                                             {32, Format::Vector4, HasTangents ? Usage::Tangent : Usage::Binormal, 0}});
        Subject.SetMaterial(material);
        Device.SetRenderTarget(target_);
        Device.Clear(ClearOptions::Target, Background, 1, 0);
        const detail::EffectState& state = detail::Access::Get(Subject);
        state.Apply(state.GetCurrentPasses()[0], Context);
        Device.DrawUserPrimitives(PrimitiveType::TriangleStrip, corners, 0, 2, declaration);
        Device.SetRenderTarget(nullptr);
        std::vector<Vector4> pixels(std::size_t{Side} * Side);
        target_.GetData(pixels);
        return pixels;
    }

    /// The middle pixel.
    Vector4 Measure(const PbrMaterial& material, const Vector3& normal = Vector3::Backward) {
        return Draw(material, normal, normal)[Side * Side / 2];
    }

    GraphicsDevice Device = MakeValidatedDevice();
    PbrEffect Subject{Device};
    detail::DrawContext Context;
    Vector4 Background;
    Vector4 Tangent{1, 0, 0, 1};
    bool HasTangents = true;

private:
    struct Vertex {
        Vector3 Position;
        Vector3 Normal;
        Vector2 Uv;
        Vector4 Tangent;
    };

    RenderTarget2D target_{Device, Side, Side, false, SurfaceFormat::Vector4};
};

}  // namespace maquette::test
