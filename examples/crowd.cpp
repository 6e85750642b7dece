// A crowd of 2,500, each at its own moment of a clip. Only those in view are posed, and they share a few draws.
//
//     crowd CONTENT_FOLDER MODEL_NAME CLIP OUT.png

#include <iostream>
#include <maquette/maquette.hpp>

using namespace maquette;

int main(int argc, char** argv) try {
    if (argc != 5) throw ArgumentException("usage: crowd CONTENT_FOLDER MODEL_NAME CLIP OUT.png");

    GraphicsDevice device({.Width = 1280, .Height = 720});
    ContentManager content(device, argv[1]);
    const Model model = content.Load<Model>(argv[2]);
    const float size = model.GetBoundingSphere().value_or(BoundingSphere({}, 1)).Radius;

    Scene scene(content);
    for (int row = -25; row < 25; ++row) {
        for (int column = -25; column < 25; ++column) {
            const Vector3 place(static_cast<float>(column), 0, static_cast<float>(row));
            Object runner = scene.Spawn(model, Matrix::CreateTranslation(place * size * 2));
            runner.Play(argv[3], {.StartTime = place.X * 0.37F + place.Z * 0.61F});
        }
    }
    scene.Update(1.0F / 60);

    const Matrix view = Matrix::CreateLookAt(Vector3(3, 7, 9) * size, Vector3::Zero, Vector3::Up);
    device.Clear(Color::CornflowerBlue);
    scene.Draw(view, Matrix::CreatePerspectiveFieldOfView(0.55F, 16.0F / 9, size, size * 100));

    const SceneStatistics frame = scene.GetStatistics();
    std::cout << frame.Objects << " objects, " << frame.VisibleObjects << " in view, " << frame.PosedObjects
              << " posed, " << frame.DrawCalls << " draws\n";
    WriteFileAtomically(argv[4], EncodePng(device.GetBackBufferImage()));
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
