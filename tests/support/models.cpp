#include "support/models.hpp"

namespace maquette::test {

ModelData MakeEmptyModel() { return {.File = "test-model", .Bones = {{"Root"}}}; }

int AddBone(ModelData& model, const char* name, int parent, const Vector3& translation) {
    model.Bones.push_back({.Name = name, .Parent = parent, .Translation = translation});
    return static_cast<int>(model.Bones.size() - 1);
}

std::size_t AddSquare(ModelData& model, const Vector4& color, float halfSide, int bone) {
    const float side = halfSide;
    VertexData vertices{.Count = 4, .Bounds = {{-side, -side, 0.5F}, {side, side, 0.5F}}};
    AddAttribute<Vector3>(vertices, VertexElementUsage::Position, VertexElementFormat::Vector3,
                          {{-side, side, 0.5F}, {-side, -side, 0.5F}, {side, -side, 0.5F}, {side, side, 0.5F}});
    AddAttribute<Vector2>(vertices, VertexElementUsage::TextureCoordinate, VertexElementFormat::Vector2,
                          {{0, 0}, {0, 1}, {1, 1}, {1, 0}});
    model.Meshes.push_back({.Name = "Square" + std::to_string(model.Meshes.size()),
                            .Bone = bone,
                            .FirstPart = static_cast<std::uint32_t>(model.Parts.size()),
                            .PartCount = 1});
    model.Parts.push_back({.Vertices = static_cast<int>(model.VertexSets.size()),
                           .Indices = static_cast<int>(model.IndexSets.size()),
                           .Material = static_cast<int>(model.Materials.size()),
                           .NumVertices = 4,
                           .PrimitiveCount = 2});
    model.VertexSets.push_back(std::move(vertices));
    model.IndexSets.push_back({.Data = ToBytes<std::uint16_t>({0, 1, 2, 0, 2, 3})});
    model.Materials.push_back({.Pbr = {.BaseColor = color, .Metallic = 0}});
    if (color.W < 1) model.Materials.back().Pbr.AlphaMode = AlphaMode::Blend;
    return model.Meshes.size() - 1;
}

ModelData MakeSquareModel(float halfSide) {
    ModelData model = MakeEmptyModel();
    AddSquare(model, Red, halfSide);
    return model;
}

ModelData MakePuppet() {
    ModelData model = MakeSquareModel();
    const int joint = AddBone(model, "Joint", 0);
    VertexData& vertices = model.VertexSets[0];
    // Joint 1, and not 0, so that a palette read from the wrong place shows.
    AddConstant(vertices, VertexElementUsage::BlendIndices, VertexElementFormat::Byte4, Color(1, 0, 0, 0));
    AddConstant(vertices, VertexElementUsage::BlendWeight, VertexElementFormat::Vector4, Vector4(1, 0, 0, 0));
    vertices.MorphTargets.push_back({.Positions = std::vector(4, Vector3(0, 0.5F, 0))});
    model.Skins.push_back({"Skin", {0, joint}, std::vector(2, Matrix::Identity)});
    model.Meshes[0].Skin = 0;
    model.Meshes[0].MorphWeights = {0};

    const SharedArray<float> times = std::vector<float>{0, 1};
    const ChannelData slide{.Target = joint, .Times = times, .Values = std::vector<float>{0, 0, 0, 1, 0, 0}};
    const ChannelData rise{.Kind = ChannelKind::MorphWeights, .Times = times, .Values = times};
    model.Clips = {{"Slide", 1, {slide}}, {"Rise", 1, {rise}}};
    return model;
}

Model BuildPlain(const GraphicsDevice& device, const ModelData& data) {
    Model model(device, data);
    for (const ModelMesh& mesh : model.GetMeshes()) {
        for (PbrEffect effect : mesh.GetEffects()) effect.SetToneMapping(ToneMapping::None);
    }
    return model;
}

PbrEffect GetEffect(const Model& model, int mesh) { return model.GetMeshes()[mesh].GetMeshParts()[0].GetEffect(); }

void DrawFlat(const Model& model, const Matrix& world) { model.Draw(world, Matrix::Identity, Matrix::Identity); }

}  // namespace maquette::test
