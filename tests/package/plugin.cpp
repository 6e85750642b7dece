#include "plugin.hpp"

#include <algorithm>
#include <maquette/maquette.hpp>
#include <vector>

using namespace maquette;

long DrawCharacter(const std::string& folder, const std::string& effect, bool isRecording) {
    constexpr int Size = 64;
    GraphicsDevice device(
        {.Width = Size, .Height = Size, .Backend = isRecording ? GraphicsBackend::Recording : GraphicsBackend::Vulkan});
    ContentManager content(device, folder);
    if (!effect.empty()) content.Load<Effect>(effect);

    Scene scene(content);
    Object character = scene.Spawn(content.Load<Model>("character"));
    character.Play("Run");
    scene.Update(0.1F);
    device.Clear(Color::Blue);
    scene.Draw(Matrix::CreateLookAt({0, 0.5F, 3}, {0, 0.5F, 0}, Vector3::Up),
               Matrix::CreatePerspectiveFieldOfView(0.6F, 1, 0.1F, 10));
    device.Present();
    if (isRecording) return 0;

    std::vector<Color> pixels(std::size_t{Size} * Size);
    device.GetBackBufferData(pixels);
    return std::ranges::count_if(pixels, [](Color pixel) { return pixel != Color::Blue; });
}
