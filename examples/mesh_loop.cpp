// XNA's hand-written loop over meshes and effects, on the right, beside Model::Draw on the left. For an opaque model
// the two pictures are the same. The loop is the place to set each effect's own values.
//
//     mesh_loop CONTENT_FOLDER MODEL_NAME OUT.png

#include <iostream>
#include <maquette/maquette.hpp>

using namespace maquette;

void DrawByHand(const Model& model, const Matrix& world, const Matrix& view, const Matrix& projection) {
    std::vector<Matrix> transforms(model.GetBones().size());
    model.CopyAbsoluteBoneTransformsTo(transforms);

    for (const ModelMesh& mesh : model.GetMeshes()) {
        const ModelBone bone = mesh.GetParentBone();
        for (IEffectMatrices effect : mesh.GetEffects()) {
            effect.SetWorld(transforms[bone ? static_cast<std::size_t>(bone.GetIndex()) : 0] * world);
            effect.SetView(view);
            effect.SetProjection(projection);
        }
        mesh.Draw();
    }
}

int main(int argc, char** argv) try {
    if (argc != 4) throw ArgumentException("usage: mesh_loop CONTENT_FOLDER MODEL_NAME OUT.png");

    GraphicsDevice device({.Width = 1280, .Height = 640});
    const Model model = ContentManager(device, argv[1]).Load<Model>(argv[2]);
    const BoundingSphere around = model.GetBoundingSphere().value_or(BoundingSphere({}, 1));
    const float size = around.Radius;
    const Matrix world = Matrix::CreateTranslation(-around.Center) * Matrix::CreateRotationY(0.5F);
    const Matrix view = Matrix::CreateLookAt({0, size, size * 3}, Vector3::Zero, Vector3::Up);
    const Matrix projection = Matrix::CreatePerspectiveFieldOfView(0.65F, 1, size, size * 5);

    device.Clear(Color::CornflowerBlue);
    device.SetViewport({0, 0, 640, 640});
    model.Draw(world, view, projection);
    device.SetViewport({640, 0, 640, 640});
    DrawByHand(model, world, view, projection);
    WriteFileAtomically(argv[3], EncodePng(device.GetBackBufferImage()));
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
