#pragma once

// Drawing in clip space with exact colours, through programs that belong to these tests.

#include <array>
#include <vector>

#include "graphics/backend.hpp"
#include "support/gpu.hpp"

namespace maquette::test {

inline constexpr PrimitiveType Triangles = PrimitiveType::TriangleList;

struct Vertex {
    Vector3 Position;
    Color Tint;
    Vector3 Coordinate;

    static VertexDeclaration GetVertexDeclaration();
};

/// A strip of two clockwise triangles: top left, top right, bottom left, bottom right.
using Quad = std::array<Vertex, 4>;

/// What multiplies the vertex colour: nothing, or the texture in slot 0, 1 or 2.
enum class Source { Vertices, Flat, Volume, Cube };

/// The program needs Position0, and adds Position1 to it.
void Apply(GraphicsDevice& device, Source source = Source::Vertices, Color tint = Color::White, bool srgb = false);
/// A program with no constants. Target n gets the vertex colour with its channels moved n places towards red.
backend::ProgramDescription DescribeFourOutputs();
void ApplyFourOutputs(GraphicsDevice& device);

/// Off screen, under validation, without multisampling.
GraphicsDevice MakeCanvas(int width = 8, int height = 8);

Quad MakeQuad(Color color, float depth = 0.5F);
/// One of `count` columns of equal width.
Quad MakeColumn(int index, int count, Color color, float depth = 0.5F);
/// The same, wound counter-clockwise.
Quad Reverse(Quad quad);

/// With the pass that was applied last.
void Draw(GraphicsDevice& device, const Quad& quad);
/// Applies the plain pass and covers the viewport.
void Fill(GraphicsDevice& device, Color color, float depth = 0.5F);

/// The top row of the back buffer.
std::vector<Color> ReadRow(GraphicsDevice& device);
/// The top left texel of a level.
Color ReadTexel(const Texture2D& texture, int level = 0);

struct Lookup {
    Vector3 Coordinate{0.5F, 0.5F, 0.5F};
    SamplerState Sampler = SamplerState::PointClamp;
    Vector2 Footprint;  ///< How much of the texture one pixel covers, which chooses the level.
    bool Srgb = false;
};

/// What a shader reads, unrounded and unclamped.
Vector4 Sample(GraphicsDevice& device, Source source, const Texture& texture, const Lookup& lookup = {});

}  // namespace maquette::test
