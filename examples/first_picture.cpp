// Draws a model twice, directly and as an animated object, and saves the picture. It needs no display.
//
//     first_picture CONTENT_FOLDER MODEL_NAME CLIP OUT.png

#include <iostream>
#include <maquette/maquette.hpp>

using namespace maquette;

int main(int argc, char** argv) try {
    if (argc != 5) throw ArgumentException("usage: first_picture CONTENT_FOLDER MODEL_NAME CLIP OUT.png");

    GraphicsDevice device({.Width = 1280, .Height = 720});
    ContentManager content(device, argv[1]);
    const Model model = content.Load<Model>(argv[2]);
    const BoundingSphere around = model.GetBoundingSphere().value_or(BoundingSphere({}, 1));
    const float size = around.Radius;

    Scene scene(content);
    Object runner = scene.Spawn(model, Matrix::CreateTranslation(size, 0, 0));
    runner.Play(argv[3], {.FadeIn = 0.2F});
    scene.Update(0.5F);

    const Matrix view = Matrix::CreateLookAt(around.Center + Vector3(0, size, size * 4), around.Center, Vector3::Up);
    const Matrix projection =
        Matrix::CreatePerspectiveFieldOfView(0.6F, device.GetViewport().GetAspectRatio(), size, size * 10);
    device.Clear(Color::CornflowerBlue);
    model.Draw(Matrix::CreateTranslation(-size, 0, 0), view, projection);
    scene.Draw(view, projection);
    device.Present();
    WriteFileAtomically(argv[4], EncodePng(device.GetBackBufferImage()));
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
