// One model in many looks. Those in the back row differ only in their tints, so they share their draws.
//
//     tags CONTENT_FOLDER MODEL_NAME OUT.png

#include <array>
#include <iostream>
#include <maquette/maquette.hpp>

using namespace maquette;

Texture2D MakeStripes(const GraphicsDevice& device, Color one, Color other) {
    Image image{1, 64, std::vector<Color>(64)};
    for (std::size_t row = 0; row < image.Pixels.size(); ++row) image.Pixels[row] = row / 4 % 2 == 0 ? one : other;
    return {device, image};
}

int main(int argc, char** argv) try {
    if (argc != 4) throw ArgumentException("usage: tags CONTENT_FOLDER MODEL_NAME OUT.png");

    GraphicsDevice device({.Width = 1280, .Height = 640});
    ContentManager content(device, argv[1]);
    const Model model = content.Load<Model>(argv[2]);
    const BoundingSphere around = model.GetBoundingSphere().value_or(BoundingSphere({}, 1));

    Scene scene(content);
    const auto spawn = [&](float across, float back) {
        return scene.Spawn(model, Matrix::CreateRotationY(0.5F) *
                                      Matrix::CreateTranslation(Vector3(across, 0, -back) * around.Radius));
    };

    const std::array teams = {Color::White, Color::LightGreen, Color::SkyBlue, Color::Violet, Color::Gray};
    for (std::size_t index = 0; index < 10; ++index) {
        Object member = spawn(static_cast<float>(index) - 4.5F, 4);
        member.SetTag("Tint", teams[index % teams.size()]);
        member.SetTag("Number", static_cast<int>(index));  // No effect wants it, so it is only data.
    }

    // A string would name an asset instead: SetTag("tAlbedo", "textures/arctic.png").
    spawn(-2.4F, 0).SetTag("tAlbedo", MakeStripes(device, Color::White, Color::SteelBlue));

    Object statue = spawn(-0.8F, 0);
    statue.SetTag("tAlbedo", MakeStripes(device, Color::Gold, Color::Gold));
    statue.SetTag("Metallic", 1);
    statue.SetTag("Roughness", 0.3);

    Object ghost = spawn(0.8F, 0);
    ghost.SetTag("AlphaMode", static_cast<int>(AlphaMode::Blend));
    ghost.SetTag("Tint", Vector4(1, 1, 1, 0.35F));

    BasicEffect clay(device);
    clay.EnableDefaultLighting();
    Object cast = spawn(2.4F, 0);
    cast.SetEffect(clay);
    cast.SetTag("DiffuseColor", Color::MediumSeaGreen);

    const Vector3 target = around.Center + Vector3(0, 0, -1.5F) * around.Radius;
    device.Clear(Color(52, 58, 72));
    scene.Draw(Matrix::CreateLookAt(target + Vector3(0, 3.6F, 8.5F) * around.Radius, target, Vector3::Up),
               Matrix::CreatePerspectiveFieldOfView(0.45F, 2, around.Radius, around.Radius * 30));
    std::cout << scene.GetObjectCount() << " objects in " << scene.GetStatistics().DrawCalls << " draws\n";
    WriteFileAtomically(argv[3], EncodePng(device.GetBackBufferImage()));
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
