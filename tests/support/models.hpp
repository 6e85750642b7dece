#pragma once

// Small models for the tests that draw. With identity matrices, model space is clip space.

#include <vector>

#include "maquette/asset/model_data.hpp"
#include "maquette/effects/pbr_effect.hpp"
#include "maquette/model/model.hpp"

namespace maquette::test {

template <class T>
void AddAttribute(VertexData& vertices, VertexElementUsage usage, VertexElementFormat format, std::vector<T> values,
                  int usageIndex = 0) {
    const auto stride = static_cast<std::uint32_t>(values.size() * sizeof(T) / vertices.Count);
    vertices.Attributes.push_back(
        {usage, static_cast<std::uint8_t>(usageIndex), format, stride, ToBytes(std::move(values))});
}

/// Gives every vertex the same value.
template <class T>
void AddConstant(VertexData& vertices, VertexElementUsage usage, VertexElementFormat format, const T& value,
                 int usageIndex = 0) {
    AddAttribute(vertices, usage, format, std::vector<T>(vertices.Count, value), usageIndex);
}

/// A model with only its root bone.
ModelData MakeEmptyModel();

/// Returns the new bone's index.
int AddBone(ModelData& model, const char* name, int parent, const Vector3& translation = {});

/// Adds a mesh of one square that faces +Z at a depth of 0.5, with UVs and a material of its own. It has no normals, so
/// it is drawn unlit, in exactly `color`. Returns the index of the mesh, which is also that of its part, vertex set
/// and material if the model has only squares.
std::size_t AddSquare(ModelData& model, const Vector4& color, float halfSide = 0.25F, int bone = 0);

/// A red square on the root.
ModelData MakeSquareModel(float halfSide = 0.25F);

/// A red square, skinned wholly to bone 1, "Joint". In one second the clip "Slide" moves that bone 1 along X, and the
/// clip "Rise" takes the weight of a morph target, which moves the square 0.5 along Y, from 0 to 1.
ModelData MakePuppet();

/// Builds it with tone mapping off, so that the colours 0 and 1 come out as 0 and 255.
Model BuildPlain(const GraphicsDevice& device, const ModelData& data);

PbrEffect GetEffect(const Model& model, int mesh = 0);

/// Draws with identity matrices.
void DrawFlat(const Model& model, const Matrix& world = Matrix::Identity);

inline constexpr Vector4 Red{1, 0, 0, 1};
inline constexpr Vector4 Green{0, 1, 0, 1};
inline constexpr Vector4 Blue{0, 0, 1, 1};
inline constexpr Vector4 White{1, 1, 1, 1};

}  // namespace maquette::test
