// A small game on SDL2: the arrow keys move a character, whose clips cross-fade as it starts and stops.

#include <SDL.h>
#include <SDL_vulkan.h>

#include <iostream>
#include <maquette/graphics/vulkan_surface.hpp>
#include <maquette/maquette.hpp>

using namespace maquette;

namespace {

/// The surface's functions own the window, so it closes when the device lets go of them.
std::shared_ptr<WindowSurface> OpenWindow(const char* title, int width, int height) {
    if (SDL_Init(SDL_INIT_VIDEO) != 0) throw GraphicsException(SDL_GetError());
    SDL_Window* opened = SDL_CreateWindow(title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width, height,
                                          SDL_WINDOW_VULKAN | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    if (opened == nullptr) throw GraphicsException(SDL_GetError());
    const std::shared_ptr<SDL_Window> window(opened, [](SDL_Window* each) {
        SDL_DestroyWindow(each);
        SDL_Quit();
    });

    unsigned count = 0;
    SDL_Vulkan_GetInstanceExtensions(opened, &count, nullptr);
    std::vector<const char*> names(count);
    SDL_Vulkan_GetInstanceExtensions(opened, &count, names.data());

    auto surface = std::make_shared<WindowSurface>();
    surface->InstanceExtensions.assign(names.begin(), names.end());
    surface->Create = [window](VkInstance instance) {
        VkSurfaceKHR made = VK_NULL_HANDLE;
        if (!SDL_Vulkan_CreateSurface(window.get(), instance, &made)) throw GraphicsException(SDL_GetError());
        return made;
    };
    surface->GetSize = [window] {
        Point size;
        const bool minimised = (SDL_GetWindowFlags(window.get()) & SDL_WINDOW_MINIMIZED) != 0;
        if (!minimised) SDL_Vulkan_GetDrawableSize(window.get(), &size.X, &size.Y);
        return size;
    };
    return surface;
}

Vector3 ReadArrowKeys() {
    const Uint8* keys = SDL_GetKeyboardState(nullptr);
    return {static_cast<float>(keys[SDL_SCANCODE_RIGHT] - keys[SDL_SCANCODE_LEFT]), 0,
            static_cast<float>(keys[SDL_SCANCODE_DOWN] - keys[SDL_SCANCODE_UP])};
}

}  // namespace

int main(int argc, char** argv) try {
    if (argc != 5) throw ArgumentException("usage: window CONTENT_FOLDER MODEL_NAME IDLE_CLIP RUN_CLIP");
    GraphicsDevice device({.Surface = OpenWindow("Arrow keys run, Escape quits", 960, 540)});
    ContentManager content(device, argv[1]);
    const Model model = content.Load<Model>(argv[2]);
    const float size = model.GetBoundingSphere().value_or(BoundingSphere({}, 1)).Radius;
    const Matrix view = Matrix::CreateLookAt(Vector3(0, 4, 8) * size, Vector3::Up * size / 2, Vector3::Up);

    Scene scene(content);
    Object player = scene.Spawn(model);
    player.Play(argv[3]);
    float heading = 0;  // A model faces +Z.
    bool wasRunning = false;

    for (Uint64 last = SDL_GetTicks64();; SDL_Delay(1)) {
        for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
            if (event.type == SDL_QUIT || (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_ESCAPE)) return 0;
        }
        const Uint64 now = SDL_GetTicks64();
        const float seconds = std::min(static_cast<float>(now - std::exchange(last, now)) / 1000, 0.1F);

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
