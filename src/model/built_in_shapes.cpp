// The box, the sphere and the plane.

#include <fmt/core.h>

#include <cmath>
#include <numbers>

#include "maquette/model/mesh_model.hpp"

namespace maquette {
namespace {

using ShapeTriangles = ProceduralMeshModel::Triangles;

constexpr int MostDivisions = 4096;

void CheckShapeLengths(const char* what, std::initializer_list<float> lengths) {
    for (const float length : lengths) {
        if (std::isfinite(length) && length > 0) continue;
        throw ArgumentOutOfRangeException(fmt::format("{} must be finite and above 0, not {}.", what, length));
    }
}

void CheckDivisions(const char* what, int count, int least) {
    if (count >= least && count <= MostDivisions) return;
    throw ArgumentOutOfRangeException(
        fmt::format("{} must be from {} to {}, not {}.", what, least, MostDivisions, count));
}

/// Adds the vertices that `place` gives for each texture coordinate, and the triangles between them that have an area.
/// From the front, U runs to the right and V downwards.
template <class Place>
void AddSheet(ShapeTriangles& shape, int columns, int rows, const Place& place) {
    const auto first = static_cast<std::uint32_t>(shape.Vertices.size());
    for (int row = 0; row <= rows; ++row) {
        for (int column = 0; column <= columns; ++column) {
            shape.Vertices.push_back(place(Vector2(static_cast<float>(column) / static_cast<float>(columns),
                                                   static_cast<float>(row) / static_cast<float>(rows))));
        }
    }
    const auto differ = [&shape](std::uint32_t left) {
        return shape.Vertices[left].Position != shape.Vertices[left + 1].Position;
    };
    for (int row = 0; row < rows; ++row) {
        for (int column = 0; column < columns; ++column) {
            const std::uint32_t top = first + static_cast<std::uint32_t>(row * (columns + 1) + column);
            const std::uint32_t bottom = top + static_cast<std::uint32_t>(columns + 1);
            if (differ(top)) shape.Indices.insert(shape.Indices.end(), {top, top + 1, bottom});
            if (differ(bottom)) shape.Indices.insert(shape.Indices.end(), {top + 1, bottom + 1, bottom});
        }
    }
}

/// One face of a box of that size.
void AddFace(ShapeTriangles& shape, const Vector3& size, const Vector3& normal, const Vector3& right, int divisions) {
    const Vector3 up = Vector3::Cross(normal, right);
    AddSheet(shape, divisions, divisions, [&](const Vector2& uv) {
        const Vector3 position = (normal / 2 + right * (uv.X - 0.5F) + up * (0.5F - uv.Y)) * size;
        return VertexPositionNormalTangentTexture(position, normal, Vector4(right, 1), uv);
    });
}

}  // namespace

std::shared_ptr<ProceduralMeshModel> ProceduralMeshModel::CreateBox(const GraphicsDevice& device, const Vector3& size) {
    CheckShapeLengths("A box's size", {size.X, size.Y, size.Z});
    ShapeTriangles shape;
    for (const float sign : {1.0F, -1.0F}) {
        AddFace(shape, size, {sign, 0, 0}, {0, 0, -sign}, 1);
        AddFace(shape, size, {0, sign, 0}, {1, 0, 0}, 1);
        AddFace(shape, size, {0, 0, sign}, {sign, 0, 0}, 1);
    }
    return std::make_shared<ProceduralMeshModel>(device, shape);
}

std::shared_ptr<ProceduralMeshModel> ProceduralMeshModel::CreateSphere(const GraphicsDevice& device, float radius,
                                                                       int segments) {
    CheckShapeLengths("A sphere's radius", {radius});
    CheckDivisions("A sphere's segments", segments, 3);
    constexpr float pi = std::numbers::pi_v<float>;
    ShapeTriangles shape;
    AddSheet(shape, segments, (segments + 1) / 2, [radius](const Vector2& uv) {
        // The seam and the poles must close exactly, whatever the sine of pi rounds to.
        const float longitude = uv.X < 1 ? 2 * pi * uv.X : 0;
        const float ring = uv.Y < 1 ? std::sin(pi * uv.Y) : 0;
        const Vector3 normal(-std::sin(longitude) * ring, std::cos(pi * uv.Y), -std::cos(longitude) * ring);
        const Vector4 east(-std::cos(longitude), 0, std::sin(longitude), 1);
        return VertexPositionNormalTangentTexture(normal * radius, normal, east, uv);
    });
    return std::make_shared<ProceduralMeshModel>(device, shape);
}

std::shared_ptr<ProceduralMeshModel> ProceduralMeshModel::CreatePlane(const GraphicsDevice& device, const Vector2& size,
                                                                      int divisions) {
    CheckShapeLengths("A plane's size", {size.X, size.Y});
    CheckDivisions("A plane's divisions", divisions, 1);
    ShapeTriangles shape;
    AddFace(shape, {size.X, 0, size.Y}, {0, 1, 0}, {1, 0, 0}, divisions);
    return std::make_shared<ProceduralMeshModel>(device, shape);
}

}  // namespace maquette
