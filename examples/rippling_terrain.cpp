// Adds a kind of geometry: a terrain that ripples, with levels of detail of its own. Built-in shapes stand on it.
//
//     rippling_terrain OUT.png

#include <cmath>
#include <iostream>
#include <maquette/maquette.hpp>

using namespace maquette;

namespace {

class RipplingTerrain final : public MeshModel {
public:
    explicit RipplingTerrain(const GraphicsDevice& device)
        : vertices_(Side * Side), buffer_(device, VertexPositionNormalTexture::GetVertexDeclaration(), Side * Side) {
        // Each level skips more of the same vertices.
        for (const int step : {1, 2, 4, 8}) {
            std::vector<int> indices;
            for (int row = 0; row < Side - 1; row += step) {
                for (int column = 0; column < Side - 1; column += step) {
                    const int back = row * Side + column;
                    const int front = back + step * Side;
                    indices.insert(indices.end(), {back, back + step, front, back + step, front + step, front});
                }
            }
            // How far a wave sags below a chord as long as a cell's diagonal.
            const float phase = WaveNumber * Spacing * static_cast<float>(step);
            levels_.push_back({{.VertexBuffer = buffer_,
                                .IndexBuffer = IndexBuffer(device, indices),
                                .NumVertices = Side * Side,
                                .PrimitiveCount = static_cast<int>(indices.size() / 3)},
                               step == 1 ? 0 : Height * phase * phase / 4});
        }
        Update(0);
    }

    std::span<const MeshLevel> GetLevels() const override { return levels_; }
    BoundingBox GetBounds() const override { return {{-Reach, -Height, -Reach}, {Reach, Height, Reach}}; }
    bool IsChanging() const override { return true; }

private:
    static constexpr int Side = 129;
    static constexpr float Reach = 5;
    static constexpr float Spacing = 2 * Reach / (Side - 1);
    static constexpr float Height = 0.12F;
    static constexpr float WaveNumber = 5;

    void OnUpdate(double time) override {
        for (std::size_t index = 0; index < vertices_.size(); ++index) {
            const std::size_t row = index / Side;
            const Vector2 cell(static_cast<float>(index % Side), static_cast<float>(row));
            const Vector2 at = cell * Spacing - Vector2(Reach);
            const float distance = std::sqrt(at.LengthSquared() + 0.01F);
            const auto phase = static_cast<float>(distance * WaveNumber - time * 3);
            const Vector2 slope = at * (Height * WaveNumber * std::cos(phase) / distance);
            vertices_[index] = {
                {at.X, Height * std::sin(phase), at.Y}, Vector3::Normalize({-slope.X, 1, -slope.Y}), cell / (Side - 1)};
        }
        buffer_.SetData(vertices_);
    }

    std::vector<VertexPositionNormalTexture> vertices_;
    VertexBuffer buffer_;
    std::vector<MeshLevel> levels_;
};

}  // namespace

int main(int argc, char** argv) try {
    if (argc != 2) throw ArgumentException("usage: rippling_terrain OUT.png");

    GraphicsDevice device({.Width = 1280, .Height = 720});
    const auto paint = [&device](const Vector3& color) {
        return PbrEffect(device, {.BaseColor = {color, 1}, .Metallic = 0, .Roughness = 0.35F});
    };
    BasicEffect stock(device);
    stock.EnableDefaultLighting();

    Scene scene(device);
    scene.Spawn(Model(device, std::make_shared<RipplingTerrain>(device), paint({0.05F, 0.4F, 0.15F})));
    scene.Spawn(Model(device, ProceduralMeshModel::CreateSphere(device, 0.7F), paint({0.9F, 0.25F, 0.03F})),
                Matrix::CreateTranslation(-1.5F, 0.8F, 1));
    scene.Spawn(Model(device, ProceduralMeshModel::CreateBox(device), stock),
                Matrix::CreateRotationY(0.9F) * Matrix::CreateTranslation(1.5F, 0.6F, 1));

    const Matrix view = Matrix::CreateLookAt({0, 5, 9.5F}, {0, -0.6F, 0}, Vector3::Up);
    const Matrix projection = Matrix::CreatePerspectiveFieldOfView(0.7F, device.GetViewport().GetAspectRatio(), 1, 30);
    for (int frame = 0; frame < 3; ++frame) {
        scene.Update(0.1F);
        device.Clear(Color::CornflowerBlue);
        scene.Draw(view, projection);
        device.Present();
    }
    WriteFileAtomically(argv[1], EncodePng(device.GetBackBufferImage()));
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
