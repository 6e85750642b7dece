#include "graphics/canvas.hpp"

#include "graphics/device_state.hpp"

namespace maquette::test {
namespace {

constexpr std::uint32_t VertexCode[] = {
#include "canvas.vert.inc"
};
constexpr std::uint32_t FragmentCode[] = {
#include "canvas.frag.inc"
};
constexpr std::uint32_t FourOutputsCode[] = {
#include "four_outputs.frag.inc"
};

std::vector<backend::ProgramInput> GetInputs() {
    return {{VertexElementUsage::Position},
            {VertexElementUsage::Color},
            {VertexElementUsage::TextureCoordinate},
            {VertexElementUsage::Position, 1}};
}

backend::ProgramDescription DescribeCanvas() {
    using backend::TextureKind;
    return {VertexCode,
            FragmentCode,
            GetInputs(),
            {TextureKind::Flat, TextureKind::Volume, TextureKind::Cube},
            sizeof(Vector4)};
}

detail::AppliedPass& Begin(GraphicsDevice& device, backend::ProgramDescription (*describe)()) {
    detail::DeviceState& state = detail::Access::Get(device);
    detail::AppliedPass& pass = state.BeginPass();
    pass.Program = state.GetProgram(describe);
    pass.Options.EffectName = "Canvas";
    pass.Options.RequiredInputs = 1;
    return pass;
}

}  // namespace

VertexDeclaration Vertex::GetVertexDeclaration() {
    return {{0, VertexElementFormat::Vector3, VertexElementUsage::Position},
            {12, VertexElementFormat::Color, VertexElementUsage::Color},
            {16, VertexElementFormat::Vector3, VertexElementUsage::TextureCoordinate}};
}

void Apply(GraphicsDevice& device, Source source, Color tint, bool srgb) {
    detail::AppliedPass& pass = Begin(device, DescribeCanvas);
    pass.Options.Features = static_cast<std::uint32_t>(source);
    for (detail::AppliedPass::Slot& slot : pass.Options.Slots) slot.Srgb = srgb;
    pass.SetConstants(tint.ToVector4());
}

backend::ProgramDescription DescribeFourOutputs() { return {VertexCode, FourOutputsCode, GetInputs(), {}, 0, 4}; }

void ApplyFourOutputs(GraphicsDevice& device) { Begin(device, DescribeFourOutputs); }

GraphicsDevice MakeCanvas(int width, int height) {
    return MakeValidatedDevice({.Width = width, .Height = height, .MultiSampleCount = 0});
}

Quad MakeQuad(Color color, float depth) { return MakeColumn(0, 1, color, depth); }

Quad MakeColumn(int index, int count, Color color, float depth) {
    const float width = 2 / static_cast<float>(count);
    const float left = static_cast<float>(index) * width - 1;
    return {{{{left, 1, depth}, color, {0, 0, 0}},
             {{left + width, 1, depth}, color, {1, 0, 0}},
             {{left, -1, depth}, color, {0, 1, 0}},
             {{left + width, -1, depth}, color, {1, 1, 0}}}};
}

Quad Reverse(Quad quad) {
    std::swap(quad[1], quad[2]);
    return quad;
}

void Draw(GraphicsDevice& device, const Quad& quad) {
    device.DrawUserPrimitives(PrimitiveType::TriangleStrip, quad, 0, 2);
}

void Fill(GraphicsDevice& device, Color color, float depth) {
    Apply(device);
    Draw(device, MakeQuad(color, depth));
}

std::vector<Color> ReadRow(GraphicsDevice& device) {
    std::vector<Color> row(static_cast<std::size_t>(device.GetBackBufferWidth()));
    device.GetBackBufferData({0, 0, device.GetBackBufferWidth(), 1}, row);
    return row;
}

Color ReadTexel(const Texture2D& texture, int level) {
    std::array<Color, 1> texel;
    texture.GetData(level, Rectangle(0, 0, 1, 1), texel);
    return texel[0];
}

Vector4 Sample(GraphicsDevice& device, Source source, const Texture& texture, const Lookup& lookup) {
    const int slot = static_cast<int>(source) - 1;
    const RenderTarget2D target(device, 1, 1, false, SurfaceFormat::Vector4);
    device.SetRenderTarget(target);
    device.SetTexture(slot, texture);
    device.SetSamplerState(slot, lookup.Sampler);
    Quad quad = MakeQuad(Color::White);
    for (Vertex& vertex : quad) {
        const Vector3 fromCenter = vertex.Coordinate - Vector3(0.5F, 0.5F, 0);
        vertex.Coordinate = lookup.Coordinate + fromCenter * Vector3(lookup.Footprint.X, lookup.Footprint.Y, 0);
    }
    Apply(device, source, Color::White, lookup.Srgb);
    Draw(device, quad);
    device.SetTexture(slot, {});
    device.SetRenderTarget(nullptr);
    std::array<Vector4, 1> result;
    target.GetData(result);
    return result[0];
}

}  // namespace maquette::test
