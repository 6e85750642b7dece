// Draws a crowd that stretches into the distance, with levels of detail, and prints what they save.
//
//     levels_of_detail CONTENT_FOLDER MODEL_NAME CLIP OUT.png

#include <iostream>
#include <maquette/maquette.hpp>

using namespace maquette;

int main(int argc, char** argv) try {
    if (argc != 5) throw ArgumentException("usage: levels_of_detail CONTENT_FOLDER MODEL_NAME CLIP OUT.png");

    GraphicsDevice device({.Width = 1280, .Height = 720});
    // A game would make them once instead: maquette convert model.glb model.cnb --lods 5
    ContentManager content(device, argv[1], {.LevelsOfDetail = 5});
    const Model model = content.Load<Model>(argv[2]);
    const BoundingSphere around = model.GetBoundingSphere().value_or(BoundingSphere({}, 1));
    const float size = around.Radius;

    Scene scene(content);
    for (int row = 0; row < 30; ++row) {
        for (int column = -2; column <= 2; ++column) {
            const Vector3 place(static_cast<float>(column) * 1.6F, 0, static_cast<float>(row) * -5.0F);
            scene.Spawn(model, Matrix::CreateTranslation(place * size))
                .Play(argv[3], {.StartTime = static_cast<float>(row * 5 + column + 2) * 0.003F});
        }
    }
    scene.Update(0.1F);

    const Matrix view = Matrix::CreateLookAt(around.Center + Vector3(3, 3, 6) * size,
                                             around.Center + Vector3(0, 0, -4) * size, Vector3::Up);
    const Matrix projection =
        Matrix::CreatePerspectiveFieldOfView(0.7F, device.GetViewport().GetAspectRatio(), size, size * 200);
    // 0 always gives the finest level. The default is 1.
    for (const float pixels : {0.0F, 1.0F}) {
        scene.SetPixelError(pixels);
        device.Clear(Color::CornflowerBlue);
        scene.Draw(view, projection);
        device.Present();
        std::cout << "pixel error " << pixels << ": " << scene.GetStatistics().Triangles << " triangles\n";
    }
    WriteFileAtomically(argv[4], EncodePng(device.GetBackBufferImage()));
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
