// Four objects that blend from standing to running, and a fifth that waves as it runs.
//
//     blending CONTENT_FOLDER MODEL_NAME SLOW_CLIP FAST_CLIP GESTURE_CLIP UPPER_BODY_BONE OUT.png

#include <iostream>
#include <maquette/maquette.hpp>

using namespace maquette;

int main(int argc, char** argv) try {
    if (argc != 8) {
        throw ArgumentException(
            "usage: blending CONTENT_FOLDER MODEL_NAME SLOW_CLIP FAST_CLIP GESTURE_CLIP UPPER_BODY_BONE OUT.png");
    }
    GraphicsDevice device({.Width = 1280, .Height = 480});
    ContentManager content(device, argv[1]);
    Model model = content.Load<Model>(argv[2]);
    model.SetEvents(argv[5], {{"Hello", 0.25F}});
    const BoundingSphere around = model.GetBoundingSphere().value_or(BoundingSphere({}, 1));
    const float size = around.Radius;

    Scene scene(content);
    const auto spawn = [&](float place) {
        return scene.Spawn(model, Matrix::CreateRotationY(0.6F) * Matrix::CreateTranslation(place * size * 1.3F, 0, 0));
    };
    for (const float place : {0.0F, 1.0F, 2.0F, 3.0F}) {
        const ObjectAnimator animator = spawn(place - 2).GetAnimator();
        animator->PlayBlend({{argv[3]}, {argv[4]}});
        animator->SetBlendWeights({3 - place, place});  // A game sets these each frame, from its speed.
    }

    Object greeter = spawn(2);
    greeter.Play(argv[4]);
    const int upperBody = greeter.GetAnimator()->AddLayer({.Mask = {{argv[6]}}});
    greeter.Play(argv[5], {.FadeIn = 0.2F, .Layer = upperBody});

    for (int frame = 0; frame < 32; ++frame) {
        scene.Update(1.0F / 60);
        for (const ObjectEvent& fired : scene.GetEvents()) std::cout << fired.Event.Name << '\n';
    }

    const Matrix view = Matrix::CreateLookAt(around.Center + Vector3(0, 1, 9) * size, around.Center, Vector3::Up);
    device.Clear(Color::CornflowerBlue);
    scene.Draw(view, Matrix::CreatePerspectiveFieldOfView(0.3F, 1280.0F / 480, size, size * 20));
    WriteFileAtomically(argv[7], EncodePng(device.GetBackBufferImage()));
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
