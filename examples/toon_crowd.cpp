// An animated crowd in a two-pass toon effect. effects/toon.fx knows nothing of skins, morph targets or instances: the
// renderer poses its vertices, and hands it each part's texture.
//
//     toon_crowd CONTENT_FOLDER MODEL_NAME CLIP EFFECT_FOLDER OUT.png

#include <array>
#include <cmath>
#include <iostream>
#include <maquette/maquette.hpp>

using namespace maquette;

/// Invisible but for the shadows on it.
Model MakeGround(const GraphicsDevice& device, float reach) {
    const std::array<VertexPositionNormalTexture, 3> corners = {{{{-reach, 0, -reach}, Vector3::Up, {}},
                                                                 {{reach, 0, -reach}, Vector3::Up, {}},
                                                                 {{0, 0, reach}, Vector3::Up, {}}}};
    ShadowCatcherEffect effect(device);
    effect.SetOpacity(0.22F);
    return {device, {ModelBone("Root")}, {ModelMesh("Ground", {{VertexBuffer(device, corners), {}, effect}})}};
}

int main(int argc, char** argv) try {
    if (argc != 6) throw ArgumentException("usage: toon_crowd CONTENT_FOLDER MODEL_NAME CLIP EFFECT_FOLDER OUT.png");

    GraphicsDevice device({.Width = 1280, .Height = 640});
    const Model model = ContentManager(device, argv[1]).Load<Model>(argv[2]);
    const Effect toon = ContentManager(device, argv[4]).Load<Effect>("toon");
    const float size = model.GetBoundingSphere().value_or(BoundingSphere({}, 1)).Radius;

    // An object takes the effects as they stand, so they are set up before the first Spawn.
    const Vector3 sunlight(0.7F, -0.9F, -0.6F);
    RenderParameters{{"LightDirection", sunlight}, {"OutlineWidth", size * 0.012F}}.ApplyTo(toon);
    for (const ModelMesh& mesh : model.GetMeshes()) {
        for (ModelMeshPart part : mesh.GetMeshParts()) part.SetEffect(toon);
    }

    Scene scene(device);
    scene.AddLight({.Direction = sunlight, .CastsShadows = true});
    scene.Spawn(MakeGround(device, size * 40));
    for (float row = 0, phase = 0; const int count : {1, 2, 5, 6, 7}) {
        for (int place = 0; place < count; ++place) {
            const float across = static_cast<float>(2 * place - count + 1) * (count == 2 ? 1.1F : 0.85F);
            const Matrix world = Matrix::CreateRotationY(0.3F * std::sin(phase * 7) - 0.15F) *
                                 Matrix::CreateTranslation(across * size, 0, -row * size);
            scene.Spawn(model, world).Play(argv[3], {.StartTime = phase});
            phase += 0.137F;
        }
        row += 1.5F;
    }
    scene.Update(0.15F);

    const Matrix view = Matrix::CreateLookAt(Vector3(0, 2.3F, 5) * size, Vector3(0, 0.7F, -1.2F) * size, Vector3::Up);
    device.Clear(Color(255, 233, 191));
    scene.Draw(view, Matrix::CreatePerspectiveFieldOfView(0.48F, 2, size, size * 30));
    WriteFileAtomically(argv[5], EncodePng(device.GetBackBufferImage()));
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
