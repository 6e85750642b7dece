#pragma once

// A finely divided sheet, for the tests of levels of detail.

#include <cmath>

#include "support/models.hpp"

namespace maquette::test {

inline constexpr std::uint32_t SheetCells = 24;
inline constexpr std::uint32_t SheetTriangles = SheetCells * SheetCells * 2;

/// What `function` gives for each vertex's X and Y, which run from -1 to 1.
template <class Function>
auto MapSheet(const Function& function) {
    std::vector<decltype(function(0.0F, 0.0F))> values;
    for (std::uint32_t row = 0; row <= SheetCells; ++row) {
        for (std::uint32_t column = 0; column <= SheetCells; ++column) {
            values.push_back(function(static_cast<float>(column) * 2 / SheetCells - 1,
                                      static_cast<float>(row) * 2 / SheetCells - 1));
        }
    }
    return values;
}

inline float GetHill(float x, float y) { return std::cos(x * 1.5F) * std::cos(y * 1.5F); }

/// A red mesh, "Sheet", with only positions. It faces +Z, and a hill of this height rises in its middle.
inline ModelData MakeSheetModel(float height = 0.5F) {
    VertexData vertices{.Count = (SheetCells + 1) * (SheetCells + 1), .Bounds = {{-1, -1, 0}, {1, 1, height}}};
    AddAttribute(vertices, VertexElementUsage::Position, VertexElementFormat::Vector3,
                 MapSheet([height](float x, float y) { return Vector3(x, y, GetHill(x, y) * height); }));
    std::vector<std::uint32_t> indices;
    for (std::uint32_t cell = 0; cell < SheetCells * SheetCells; ++cell) {
        const std::uint32_t low = cell + cell / SheetCells;
        const std::uint32_t high = low + SheetCells + 1;
        indices.insert(indices.end(), {low, low + 1, high, low + 1, high + 1, high});
    }
    return {.File = "sheet",
            .Bones = {{"Root"}},
            .Meshes = {{.Name = "Sheet", .PartCount = 1}},
            .Parts = {{.Indices = 0, .NumVertices = vertices.Count, .PrimitiveCount = SheetTriangles}},
            .VertexSets = {vertices},
            .IndexSets = {{IndexElementSize::ThirtyTwoBits, ToBytes(std::move(indices))}},
            .Materials = {{.Pbr = {.BaseColor = Red, .Metallic = 0}}}};
}

/// Binds the sheet's left half to the bone "Left", and its right to that one's child "Right". Both are at the origin,
/// and the skin makes the sheet `scale` times as large.
inline void SkinSheet(ModelData& model, float scale = 1) {
    model.Bones.push_back({.Name = "Left", .Parent = 0});
    model.Bones.push_back({.Name = "Right", .Parent = 1});
    model.Skins = {{.Joints = {1, 2}, .InverseBindMatrices = std::vector(2, Matrix::CreateScale(scale))}};
    model.Meshes[0].Skin = 0;
    AddConstant(model.VertexSets[0], VertexElementUsage::BlendIndices, VertexElementFormat::Byte4,
                std::array<std::uint8_t, 4>{0, 1, 0, 0});
    AddAttribute(model.VertexSets[0], VertexElementUsage::BlendWeight, VertexElementFormat::Vector4,
                 MapSheet([](float x, float) { return x > 0 ? Vector4(0, 1, 0, 0) : Vector4(1, 0, 0, 0); }));
}

}  // namespace maquette::test
