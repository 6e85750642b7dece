// Shows a model in an SDL2 window, and plays its first clip.

#include <SDL.h>
#include <SDL_vulkan.h>

#include <cstdio>
#include <filesystem>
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

void Show(const std::filesystem::path& path) {
    GraphicsDevice device({.Surface = OpenWindow(path.c_str(), 960, 540)});
    ContentManager content(device, path.has_parent_path() ? path.parent_path().string() : ".");
    const Model model = content.Load<Model>(path.filename().string());
    Scene scene(content);
    Object object = scene.Spawn(model);
    if (!model.GetAnimations()->GetClips().empty()) object.Play(0);

    const auto bounds = BoundingSphere::CreateFromBoundingBox(object.GetBounds().value_or(BoundingBox()));
    const float radius = bounds.Radius > 0 ? bounds.Radius : 1;
    const Vector3 eye = bounds.Center + Vector3(1.4F, 0.8F, 2) * radius;
    const Matrix view = Matrix::CreateLookAt(eye, bounds.Center, Vector3::Up);

    for (Uint64 last = SDL_GetTicks64();;) {
        for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
            if (event.type == SDL_QUIT) return;
        }
        const Uint64 now = SDL_GetTicks64();
        scene.Update(static_cast<float>(now - last) / 1000);
        last = now;

        const float aspect = device.GetViewport().GetAspectRatio();
        device.Clear(Color::CornflowerBlue);
        scene.Draw(view, Matrix::CreatePerspectiveFieldOfView(MathHelper::PiOver4, aspect, radius / 10, radius * 10));
        device.Present();
    }
}

}  // namespace

int main(int argumentCount, char** arguments) {
    if (argumentCount != 2) {
        std::fputs("Usage: window MODEL\n", stderr);
        return 2;
    }
    try {
        Show(arguments[1]);
        return 0;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "window: %s\n", error.what());
        return 1;
    }
}
