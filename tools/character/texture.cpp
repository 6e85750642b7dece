#include "texture.hpp"

#include "maquette/core/exception.hpp"
#include "mesh.hpp"
#include "modeling/curves.hpp"

namespace maquette::modeling::character {
namespace {

/// Texels round each tile that repeat its edge, so that filtering does not reach a neighbour.
constexpr int Margin = 8;

float ToUnit(int texel, int size) {
    return std::clamp((static_cast<float>(texel - Margin) + 0.5F) / static_cast<float>(size - 2 * Margin), 0.0F, 1.0F);
}

void PaintTile(const Shape& shape, int left, int top, Image& image) {
    const Grid grid(shape);
    for (int y = 0; y < shape.TileHeight; ++y) {
        for (int x = 0; x < shape.TileWidth; ++x) {
            const float u = ToUnit(x, shape.TileWidth);
            const float v = ToUnit(y, shape.TileHeight);
            const int index = (top + y) * image.Width + left + x;
            image.Pixels[static_cast<std::size_t>(index)] = Color(shape.Painter({u, v, grid.Interpolate(u, v)}));
        }
    }
}

}  // namespace

Atlas PaintAtlas(const Part& part) {
    const int size = part.TextureSize;
    const auto toCoordinates = [size](int x, int y) {
        return Vector2(static_cast<float>(x), static_cast<float>(y)) / static_cast<float>(size);
    };
    Atlas atlas{.Image = {.Width = size, .Height = size}};
    atlas.Image.Pixels.resize(static_cast<std::size_t>(size) * static_cast<std::size_t>(size));

    int left = 0;
    int top = 0;
    int bottom = 0;
    for (const Shape& shape : part.Shapes) {
        if (left + shape.TileWidth > size) {
            left = 0;
            top = bottom;
        }
        bottom = std::max(bottom, top + shape.TileHeight);
        if (bottom > size || shape.TileWidth > size) {
            throw InvalidOperationException("The shapes of " + std::string(part.Name) + " do not fit its texture.");
        }
        PaintTile(shape, left, top, atlas.Image);
        atlas.Tiles.push_back({toCoordinates(left + Margin, top + Margin),
                               toCoordinates(shape.TileWidth - 2 * Margin, shape.TileHeight - 2 * Margin)});
        left += shape.TileWidth;
    }
    return atlas;
}

}  // namespace maquette::modeling::character
