#pragma once

// Effects that differ only in how they place a vertex. With identity matrices, model space is clip space.

#include <algorithm>
#include <memory>
#include <string>

#include "maquette/effects/render_parameters.hpp"
#include "maquette/fx/fx_effect.hpp"
#include "maquette/scene/scene.hpp"
#include "support/gpu.hpp"
#include "support/models.hpp"

namespace maquette::test {

inline constexpr const char* ByWorld = R"(
float4 Place(float4 p : POSITION) : POSITION { return Project(mul(p, World)); })";

inline constexpr const char* ByArray = R"(
float4x4 InstanceTransforms[4];
float4 Place(float4 p : POSITION, uint i : SV_InstanceID) : POSITION {
    return Project(mul(mul(p, World), InstanceTransforms[i]));
})";

inline constexpr const char* ByStream = R"(
float4 Place(float4 p : POSITION, float4x4 instance : BLENDWEIGHT) : POSITION {
    return Project(mul(p, mul(World, transpose(instance))));
})";

inline constexpr const char* OnePass = "technique Plain { pass { DRAW(Shade()) } }";

inline FxEffect MakePlacedEffect(const GraphicsDevice& device, const std::string& placing,
                                 const std::string& techniques = OnePass) {
    const std::string common = R"(
float4x4 World, View, Projection;
float4 DiffuseColor = 1;
float4 m7 : Tint = 1;
float4 Project(float4 p) { return mul(mul(p, View), Projection); }
float4 Shade() : COLOR { return DiffuseColor * m7; }
float4 Flat(uniform float4 color) : COLOR { return color; }
#define DRAW(shade) VertexShader = compile vs_3_0 Place(); PixelShader = compile ps_3_0 shade;
)";
    auto files = std::make_shared<MemorySource>();
    files->Add("test.fx", common + placing + "\n" + techniques);
    return {device, files, "test.fx"};
}

/// Gives every part the effect, unless that is null.
inline Model BuildWith(const GraphicsDevice& device, const ModelData& data, const Effect& effect) {
    Model model = BuildPlain(device, data);
    if (!effect) return model;
    for (const ModelMesh& mesh : model.GetMeshes()) {
        for (ModelMeshPart part : mesh.GetMeshParts()) part.SetEffect(effect);
    }
    return model;
}

template <class Draw>
Picture Photograph(GraphicsDevice& device, const Draw& draw) {
    device.Clear(Color::Black);
    draw();
    return Picture(device);
}

inline void DrawAt(const Model& model, std::span<const Matrix> worlds, std::string_view technique = "",
                   const RenderParameters& parameters = {}) {
    model.DrawInstanced(technique, worlds, Matrix::Identity, Matrix::Identity, parameters);
}

inline void DrawScene(Scene& scene) { scene.Draw(Matrix::Identity, Matrix::Identity); }

/// On a grid of five columns, a quarter of their size. None overlaps another.
inline std::vector<Matrix> MakeGrid(int count) {
    std::vector<Matrix> worlds;
    for (int index = 0; index < count; ++index) {
        const int row = index / 5 % 5;
        worlds.push_back(Matrix::CreateScale(0.25F, 0.25F, 1) *
                         Matrix::CreateTranslation(static_cast<float>(index % 5 - 2) * 0.375F,
                                                   static_cast<float>(row - 2) * 0.375F, 0));
    }
    return worlds;
}

inline std::vector<std::uint32_t> GetInstanceCounts(const GraphicsDevice& device) {
    std::vector<std::uint32_t> counts;
    for (const RecordedCommand& draw : GetDraws(device)) counts.push_back(draw.InstanceCount);
    return counts;
}

}  // namespace maquette::test
