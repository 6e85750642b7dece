// Picks from a running crowd with rays through pixels. The runner under the cursor turns green, and a sweep of rays
// leaves a bead wherever it meets a posed triangle.
//
//     picking CONTENT_FOLDER MODEL_NAME CLIP OUT.png

#include <iostream>
#include <maquette/maquette.hpp>

using namespace maquette;

Ray GetRayThrough(const Vector2& pixel, const Viewport& viewport, const Matrix& view, const Matrix& projection) {
    const Vector3 front = viewport.Unproject({pixel, 0}, projection, view, Matrix::Identity);
    const Vector3 back = viewport.Unproject({pixel, 1}, projection, view, Matrix::Identity);
    return {front, back - front};
}

int main(int argc, char** argv) try {
    if (argc != 5) throw ArgumentException("usage: picking CONTENT_FOLDER MODEL_NAME CLIP OUT.png");

    GraphicsDevice device({.Width = 1280, .Height = 640});
    ContentManager content(device, argv[1]);
    const Model model = content.Load<Model>(argv[2]);
    const BoundingSphere sphere = model.GetBoundingSphere().value_or(BoundingSphere({}, 1));
    const float size = sphere.Radius;

    Scene scene(content);
    for (const float place : {-1.0F, 0.0F, 1.0F}) {
        const Matrix world = Matrix::CreateRotationY(0.4F) * Matrix::CreateTranslation(1.4F * size * place, 0, 0);
        scene.Spawn(model, world).Play(argv[3], {.StartTime = 0.2F * (place + 1)});
    }
    scene.Update(0.1F);

    const Vector3 target = Vector3::Up * sphere.Center.Y;
    const Matrix view = Matrix::CreateLookAt(target + Vector3(0, 0.6F, 4) * size, target, Vector3::Up);
    const Matrix projection = Matrix::CreatePerspectiveFieldOfView(0.52F, 2, size, size * 10);
    const Viewport viewport = device.GetViewport();

    if (std::optional<RayHit> hit = scene.Raycast(GetRayThrough({640, 320}, viewport, view, projection))) {
        std::cout << "Triangle " << hit->Triangle << " of " << hit->Mesh.GetName() << ", " << hit->Distance
                  << " away\n";
        hit->Object.SetTag("Tint", Color::Lime);
    }

    BasicEffect paint(device);
    paint.SetDiffuseColor({1, 0, 1});
    const Model bead(device, ProceduralMeshModel::CreateSphere(device, size / 70, 12), paint);
    const auto isRunner = [](const ObjectMesh& mesh) { return mesh.GetObject().GetClip() >= 0; };
    for (int step = 0; step < 80; ++step) {
        const Vector2 pixel(16 * static_cast<float>(step), 520 - 4 * static_cast<float>(step));
        if (const auto hit = scene.Raycast(GetRayThrough(pixel, viewport, view, projection), size * 10, isRunner)) {
            scene.Spawn(bead, Matrix::CreateTranslation(hit->Position + hit->Normal * size / 140));
        }
    }

    device.Clear(Color::CornflowerBlue);
    scene.Draw(view, projection);
    WriteFileAtomically(argv[4], EncodePng(device.GetBackBufferImage()));
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
