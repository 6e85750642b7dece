// A sword that follows a hand, and a head that turns while the clip plays.
//
//     attachment CONTENT_FOLDER MODEL_NAME CLIP HAND_BONE HEAD_BONE OUT.png

#include <iostream>
#include <maquette/maquette.hpp>

using namespace maquette;

int main(int argc, char** argv) try {
    if (argc != 7) {
        throw ArgumentException("usage: attachment CONTENT_FOLDER MODEL_NAME CLIP HAND_BONE HEAD_BONE OUT.png");
    }
    GraphicsDevice device({.Width = 1280, .Height = 720});
    ContentManager content(device, argv[1]);
    const Model model = content.Load<Model>(argv[2]);
    const BoundingSphere around = model.GetBoundingSphere().value_or(BoundingSphere({}, 1));
    const float size = around.Radius;

    PbrEffect gold(device);
    gold.SetMaterial({.BaseColor = {1, 0.8F, 0.1F, 1}, .Metallic = 0.5F, .Roughness = 0.4F});
    const Model bar(device, ProceduralMeshModel::CreateBox(device, Vector3(size)), gold);

    Scene scene(content);
    for (const float step : {-1.0F, 0.0F, 1.0F}) {
        Object knight = scene.Spawn(model, Matrix::CreateTranslation(step * size * 1.6F, 0, 0));
        knight.Play(argv[3], {.StartTime = 0.25F + step * 0.2F});
        knight.GetBone(argv[5]).SetOffset(Matrix::CreateRotationY(-step * 0.6F));

        // A child's transform is relative to its parent.
        Object blade = scene.Spawn(bar, Matrix::CreateScale(0.9F, 0.07F, 0.02F) *
                                            Matrix::CreateTranslation(size * 0.5F, -size * 0.1F, size * 0.05F));
        blade.SetParent(knight.GetBone(argv[4]));
        Object guard =
            scene.Spawn(bar, Matrix::CreateScale(0.05F, 4, 2) * Matrix::CreateTranslation(-size * 0.3F, 0, 0));
        guard.SetParent(blade);
    }
    scene.Update(1.0F / 60);

    const Matrix view = Matrix::CreateLookAt(around.Center + Vector3(0, 1, 5.5F) * size, around.Center, Vector3::Up);
    device.Clear(Color::CornflowerBlue);
    scene.Draw(view, Matrix::CreatePerspectiveFieldOfView(0.6F, 16.0F / 9, size, size * 20));
    WriteFileAtomically(argv[6], EncodePng(device.GetBackBufferImage()));
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
