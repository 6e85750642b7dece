#include "mesh.hpp"

#include "modeling/curves.hpp"
#include "modeling/surface.hpp"

namespace maquette::modeling::character {
namespace {

Patch WithExpression(const Surface& surface, const ExpressionWeights& face) {
    return [&surface, face](float u, float v) { return surface(u, v, face); };
}

void AddWeights(std::span<const SkinStop> stops, float v, Side side, Mesh& mesh) {
    while (stops.size() > 1 && v >= stops[1].V) stops = stops.subspan(1);
    const float next = stops.size() > 1 ? Ease(stops[0].V, stops[1].V, v) : 0;
    // glTF wants joint 0 wherever the weight is 0.
    const auto choose = [&](std::size_t stop, float weight) {
        return weight > 0 ? OnSide(side, stops[stop].Joint) : Root;
    };
    mesh.Joints.push_back({choose(0, 1 - next), choose(1, next), 0, 0});
    mesh.Weights.emplace_back(1 - next, next, 0, 0);
}

void AddVertex(const Shape& shape, const Tile& tile, float u, float v, Side side, Mesh& mesh) {
    const Vector3 mirror(side == Side::Left ? 1 : -1, 1, 1);
    const Vector3 position = shape.Surface(u, v, {});
    const Vector3 normal = GetNormal(WithExpression(shape.Surface, {}), u, v);
    mesh.Positions.push_back(position * mirror);
    mesh.Normals.push_back(normal * mirror);
    mesh.TextureCoordinates.push_back(tile.Corner + tile.Size * Vector2(u, v));
    AddWeights(shape.Skin, v, side, mesh);
    for (std::size_t target = 0; target < mesh.Targets.size(); ++target) {
        ExpressionWeights face{};
        face.at(target) = 1;
        mesh.Targets[target].Positions.push_back((shape.Surface(u, v, face) - position) * mirror);
        mesh.Targets[target].Normals.push_back((GetNormal(WithExpression(shape.Surface, face), u, v) - normal) *
                                               mirror);
    }
}

void AddShape(const Shape& shape, const Tile& tile, Side side, Mesh& mesh) {
    for (int row = 0; row <= shape.Rows; ++row) {
        for (int column = 0; column <= shape.Columns; ++column) {
            AddVertex(shape, tile, Ratio(column, shape.Columns), Ratio(row, shape.Rows), side, mesh);
        }
    }
    AddGridTriangles(mesh.Positions, shape.Columns, shape.Rows, side == Side::Right, mesh.Indices);
}

}  // namespace

Grid::Grid(const Shape& shape) : columns_(shape.Columns), rows_(shape.Rows) {
    for (int row = 0; row <= rows_; ++row) {
        for (int column = 0; column <= columns_; ++column) {
            points_.push_back(shape.Surface(Ratio(column, columns_), Ratio(row, rows_), {}));
        }
    }
}

const Vector3& Grid::At(int column, int row) const {
    const int index = row * (columns_ + 1) + column;
    return points_[static_cast<std::size_t>(index)];
}

Vector3 Grid::Interpolate(float u, float v) const {
    const float x = u * static_cast<float>(columns_);
    const float y = v * static_cast<float>(rows_);
    const int column = std::min(static_cast<int>(x), columns_ - 1);
    const int row = std::min(static_cast<int>(y), rows_ - 1);
    const float right = x - static_cast<float>(column);
    const float down = y - static_cast<float>(row);
    const Vector3& corner = right > down ? At(column + 1, row) : At(column, row + 1);
    return At(column, row) * (1 - std::max(right, down)) + corner * std::abs(right - down) +
           At(column + 1, row + 1) * std::min(right, down);
}

Mesh Tessellate(const Part& part, std::span<const Tile> tiles) {
    Mesh mesh;
    if (part.Morphs) mesh.Targets.resize(ExpressionCount);
    for (std::size_t index = 0; index < part.Shapes.size(); ++index) {
        const Shape& shape = part.Shapes[index];
        AddShape(shape, tiles[index], Side::Left, mesh);
        if (shape.Paired) AddShape(shape, tiles[index], Side::Right, mesh);
    }
    return mesh;
}

}  // namespace maquette::modeling::character
