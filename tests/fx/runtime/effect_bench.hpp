#pragma once

#include <gtest/gtest.h>

#include <array>
#include <memory>
#include <string>

#include "maquette/effects/render_parameters.hpp"
#include "maquette/fx/fx_effect.hpp"
#include "maquette/graphics/vertex_types.hpp"
#include "support/gpu.hpp"
#include "support/models.hpp"

namespace maquette::test {

/// Compiles small effects and gives the colour that they draw in the middle of the target.
class EffectBench : public testing::Test {
protected:
    /// `declarations`, and the shaders Place and Shade. The expressions may read `position` and `uv`.
    static std::string WriteShaders(const std::string& declarations, const std::string& color,
                                    const std::string& placed = "position") {
        return declarations + "\nfloat4 Place(float4 position : POSITION, inout float2 uv : TEXCOORD0) : POSITION {" +
               " return " + placed + "; }\nfloat4 Shade(float2 uv : TEXCOORD0) : COLOR { return " + color + "; }\n";
    }

    /// Those, with one technique.
    static std::string Write(const std::string& declarations, const std::string& color,
                             const std::string& placed = "position") {
        return WriteShaders(declarations, color, placed) + "technique Main { pass Only { " + Shaders + " } }\n";
    }

    FxEffect Load(const std::string& text) {
        Files->Add("effect.fx", text);
        return {Device, Files, "effect.fx"};
    }

    Texture2D MakeTexture(Color color) const {
        Texture2D texture(Device, 1, 1);
        texture.SetData(std::array{color});
        return texture;
    }

    template <class Draw>
    Color Capture(const Draw& draw) {
        Device.Clear(Color::Black);
        draw();
        return Picture(Device).Center();
    }

    /// A small triangle around the origin, with the device's own draw.
    void DrawTriangle() {
        const std::array<VertexPositionTexture, 3> corners = {
            {{{-0.25F, -0.25F, 0.5F}, {0, 0}}, {{0, 0.25F, 0.5F}, {0, 0}}, {{0.25F, -0.25F, 0.5F}, {0, 0}}}};
        Device.DrawUserPrimitives(PrimitiveType::TriangleList, corners, 0, 1);
    }

    Color Show(const Effect& effect) {
        return Capture([&] {
            for (const EffectPass& pass : effect.GetCurrentTechnique().GetPasses()) {
                pass.Apply();
                DrawTriangle();
            }
        });
    }

    Color Show(const Model& model, const RenderParameters& parameters = {}) {
        return Capture([&] {
            model.DrawInstanced("", {&Matrix::Identity, 1}, Matrix::Identity, Matrix::Identity, parameters);
        });
    }

    /// Gives the model's first part another effect.
    static Model Dress(const Model& model, const Effect& effect) {
        model.GetMeshes()[0].GetMeshParts()[0].SetEffect(effect);
        return model;
    }

    Model MakeSquare(const Vector4& color = Red) const {
        ModelData data = MakeEmptyModel();
        AddSquare(data, color);
        return BuildPlain(Device, data);
    }

    template <class Call>
    static std::string GetRefusal(const Call& call) {
        try {
            call();
        } catch (const InvalidOperationException& error) {
            return error.what();
        }
        return "no error";
    }

    static constexpr const char* Shaders =
        "VertexShader = compile vs_3_0 Place(); PixelShader = compile ps_3_0 Shade();";
    GraphicsDevice Device = MakeValidatedDevice({.Width = 32, .Height = 16});
    std::shared_ptr<MemorySource> Files = std::make_shared<MemorySource>();
};

}  // namespace maquette::test
