// A small game on SDL2: the arrow keys move a character, whose clips cross-fade as it starts and stops.
//
//     window CONTENT_FOLDER MODEL_NAME IDLE_CLIP RUN_CLIP

#include <cmath>
#include <iostream>
#include <maquette/maquette.hpp>
#include <utility>

#include "sdl_window.hpp"

using namespace maquette;

namespace {

Vector3 ReadArrowKeys() {
    const Uint8* keys = SDL_GetKeyboardState(nullptr);
    return {static_cast<float>(keys[SDL_SCANCODE_RIGHT] - keys[SDL_SCANCODE_LEFT]), 0,
            static_cast<float>(keys[SDL_SCANCODE_DOWN] - keys[SDL_SCANCODE_UP])};
}

}  // namespace

int main(int argc, char** argv) try {
    if (argc != 5) throw ArgumentException("usage: window CONTENT_FOLDER MODEL_NAME IDLE_CLIP RUN_CLIP");

    SdlWindow window("Arrow keys run, Escape quits", 960, 540);
    GraphicsDevice device({.Surface = window.MakeSurface()});
    ContentManager content(device, argv[1]);
    const Model model = content.Load<Model>(argv[2]);
    const float size = model.GetBoundingSphere().value_or(BoundingSphere({}, 1)).Radius;
    const Matrix view = Matrix::CreateLookAt(Vector3(0, 4, 8) * size, Vector3::Up * size / 2, Vector3::Up);

    Scene scene(content);
    Object player = scene.Spawn(model);
    player.Play(argv[3]);
    float heading = 0;  // A model faces +Z.
    bool wasRunning = false;

    while (window.NextFrame()) {
        const float seconds = window.GetElapsed();
        const Vector3 wish = ReadArrowKeys();
        const bool isRunning = wish != Vector3::Zero;
        if (isRunning != std::exchange(wasRunning, isRunning)) player.Play(argv[isRunning ? 4 : 3], {.FadeIn = 0.25F});
        if (isRunning) {
            heading += MathHelper::WrapAngle(std::atan2(wish.X, wish.Z) - heading) * (1 - std::exp(-12 * seconds));
            const Vector3 place = player.GetPosition() + Vector3::Normalize(wish) * (3 * size * seconds);
            const Vector3 inField = Vector3::Clamp(place, Vector3(-3 * size), Vector3(3 * size));
            player.SetWorld(Matrix::CreateRotationY(heading) * Matrix::CreateTranslation(inField));
        }
        scene.Update(seconds);

        const float aspect = device.GetViewport().GetAspectRatio();
        device.Clear(Color::CornflowerBlue);
        scene.Draw(view, Matrix::CreatePerspectiveFieldOfView(0.7F, aspect, size, size * 30));
        device.Present();
    }
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
