// One model with a different effect on each part: a planet, its air, its rings and a moon. One call draws three of
// them.
//
//     part_effects EFFECT_FOLDER OUT.png

#include <array>
#include <cmath>
#include <cstdint>
#include <iostream>
#include <maquette/maquette.hpp>
#include <numbers>

using namespace maquette;

/// Turns an outline about the Y axis. `outline` goes from 0 to 1, and gives a distance from the axis and a height.
ModelMeshPart Revolve(const Effect& effect, Vector2 (*outline)(float)) {
    constexpr int steps = 96;
    std::vector<VertexPositionTexture> vertices;
    std::vector<std::uint16_t> indices;
    for (int row = 0; row <= steps; ++row) {
        for (int column = 0; column <= steps; ++column) {
            const Vector2 uv = Vector2(static_cast<float>(column), static_cast<float>(row)) / steps;
            const Vector2 point = outline(uv.Y);
            const float angle = uv.X * 2 * std::numbers::pi_v<float>;
            vertices.emplace_back(Vector3(point.X * std::sin(angle), point.Y, point.X * std::cos(angle)), uv);
            if (row == steps || column == steps) continue;
            for (const int corner : {0, 1, steps + 2, 0, steps + 2, steps + 1}) {
                indices.push_back(static_cast<std::uint16_t>(row * (steps + 1) + column + corner));
            }
        }
    }
    const GraphicsDevice device = effect.GetGraphicsDevice();
    return {VertexBuffer(device, vertices), IndexBuffer(device, indices), effect};
}

Vector2 Ball(float along) {
    return {std::sin(along * std::numbers::pi_v<float>), std::cos(along * std::numbers::pi_v<float>)};
}

Model MakePlanet(ContentManager& content) {
    const ModelMesh planet("Planet",
                           {Revolve(content.Load<Effect>("clouds"), Ball),
                            Revolve(content.Load<Effect>("air"), [](float at) { return Ball(at) * 1.09F; }),
                            Revolve(content.Load<Effect>("rings"), [](float at) { return Vector2(1.3F + at, 0); })});
    const ModelMesh moon("Moon", {Revolve(content.Load<Effect>("rock"), Ball)});

    ModelBone root("Planet");
    const ModelBone orbit("Orbit", Matrix::CreateScale(0.2F) * Matrix::CreateTranslation(-1.5F, 1.4F, 0));
    root.AddChild(orbit);
    return {content.GetGraphicsDevice(), {root, orbit}, {planet, moon}, {root, orbit}};
}

int main(int argc, char** argv) try {
    if (argc != 3) throw ArgumentException("usage: part_effects EFFECT_FOLDER OUT.png");

    GraphicsDevice device({.Width = 1280, .Height = 640});
    ContentManager content(device, argv[1]);
    const Model planet = MakePlanet(content);

    const auto place = [](float scale, float pitch, float roll, const Vector3& position) {
        return Matrix::CreateScale(scale) * Matrix::CreateRotationX(pitch) * Matrix::CreateRotationZ(roll) *
               Matrix::CreateTranslation(position);
    };
    const std::array worlds = {place(1.15F, 0.36F, 0.3F, {-0.6F, -0.05F, 0}), place(0.42F, 0.6F, -0.5F, {3.5F, -1, -2}),
                               place(0.25F, -0.3F, 0.1F, {4, 1.7F, -5})};
    // Each effect takes the values that it has a semantic for.
    const RenderParameters parameters{{"ToSun", Vector3::Normalize({-0.8F, 0.25F, 0.5F})}, {"Time", 4.0F}};

    device.Clear(Color(9, 10, 26));
    planet.DrawInstanced("", worlds, Matrix::CreateLookAt({0, 0, 9}, Vector3::Zero, Vector3::Up),
                         Matrix::CreatePerspectiveFieldOfView(0.42F, 2, 1, 30), parameters);
    WriteFileAtomically(argv[2], EncodePng(device.GetBackBufferImage()));
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
