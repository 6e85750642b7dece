// A model whose bones are one long chain, through every call that walks them. Work that grew with the square of the
// length would take minutes, and recursion would overflow the small stack. To see time and memory grow in proportion,
// run one case at each length under /usr/bin/time.

#include <gtest/gtest.h>
#include <pthread.h>

#include <functional>
#include <numeric>
#include <string>
#include <tuple>

#include "maquette/scene/debug_lines.hpp"
#include "maquette/scene/scene.hpp"
#include "support/gpu.hpp"
#include "support/models.hpp"

namespace maquette::test {
namespace {

enum class Chain {
    Bones,         ///< With one mesh, on the last.
    Joints,        ///< Of one skin, which has a triangle for each.
    Placements,    ///< Each bone has the same mesh.
    Meshes,        ///< Each bone has its own vertices, indices and material.
    Directionals,  ///< Each bone has a light, and the last a mesh.
};

/// Each bone is this far along X from its parent, and the clip doubles that in a second. Sums of it are exact.
constexpr float Link = 1;

void AddSkinnedStrip(ModelData& data) {
    const auto count = static_cast<std::uint32_t>(data.Bones.size());
    std::vector<Vector3> positions;
    std::vector<Vector4> joints;
    std::vector<Matrix> inverseBinds;
    for (std::uint32_t joint = 0; joint < count; ++joint) {
        const float x = static_cast<float>(joint) * Link;
        positions.insert(positions.end(), {{x - 0.25F, -0.25F, 0.5F}, {x + 0.25F, -0.25F, 0.5F}, {x, 0.25F, 0.5F}});
        joints.insert(joints.end(), 3, {static_cast<float>(joint), 0, 0, 0});
        inverseBinds.push_back(Matrix::CreateTranslation(-x, 0, 0));
    }
    VertexData vertices{.Count = 3 * count, .Bounds = BoundingBox::CreateFromPoints(positions)};
    AddAttribute(vertices, VertexElementUsage::Position, VertexElementFormat::Vector3, std::move(positions));
    AddAttribute(vertices, VertexElementUsage::BlendIndices, VertexElementFormat::Vector4, std::move(joints));
    AddConstant(vertices, VertexElementUsage::BlendWeight, VertexElementFormat::Vector4, Vector4::UnitX);
    data.VertexSets.push_back(std::move(vertices));
    data.Materials.emplace_back();
    data.Parts.push_back({.NumVertices = 3 * count, .PrimitiveCount = count});
    data.Meshes.push_back({.Skin = 0, .PartCount = 1});
    data.Skins.push_back({.Joints = std::vector<int>(count), .InverseBindMatrices = std::move(inverseBinds)});
    std::iota(data.Skins[0].Joints.begin(), data.Skins[0].Joints.end(), 0);
}

ModelData MakeChain(Chain chain, int length) {
    ModelData data = MakeEmptyModel();
    ClipData& clip = data.Clips.emplace_back(ClipData{"Stretch", 1});
    for (int bone = 1; bone < length; ++bone) {
        AddBone(data, std::to_string(bone).c_str(), bone - 1, {Link, 0, 0});
        clip.Channels.push_back({.Target = bone,
                                 .Times = std::vector<float>{0, 1},
                                 .Values = std::vector<float>{Link, 0, 0, 2 * Link, 0, 0}});
    }
    if (chain == Chain::Joints) {
        AddSkinnedStrip(data);
        return data;
    }
    AddSquare(data, Red, 0.25F, length - 1);
    for (int bone = 0; bone < length - 1; ++bone) {
        if (chain == Chain::Placements) data.Meshes.push_back({.Bone = bone, .PartCount = 1});
        if (chain == Chain::Meshes) AddSquare(data, Red, 0.25F, bone);
        if (chain == Chain::Directionals) data.Lights.push_back({.Bone = bone});
    }
    return data;
}

/// Too small for even three bytes a bone.
void RunOnSmallStack(std::function<void()> action) {
    pthread_attr_t attributes;
    ASSERT_EQ(pthread_attr_init(&attributes), 0);
    ASSERT_EQ(pthread_attr_setstacksize(&attributes, std::size_t{256} << 10), 0);
    const auto run = [](void* argument) -> void* {
        EXPECT_NO_THROW((*static_cast<std::function<void()>*>(argument))());
        return nullptr;
    };
    pthread_t thread{};
    ASSERT_EQ(pthread_create(&thread, &attributes, run, &action), 0);
    pthread_join(thread, nullptr);
    pthread_attr_destroy(&attributes);
}

class LongChain : public testing::TestWithParam<std::tuple<Chain, int>> {
protected:
    void DrawDirectly(const Model& model) {
        const std::size_t meshes = model.GetMeshes().size();
        for (ModelSkin skin : model.GetSkins()) skin.UpdatePalette();
        DrawFlat(model);
        EXPECT_EQ(GetDraws(Device).size(), meshes);
        Device.Present();

        for (const ModelMesh& mesh : model.GetMeshes()) mesh.Draw();
        EXPECT_EQ(GetDraws(Device).size(), meshes);
        Device.Present();
        EXPECT_GE(model.GetBoundingSphere().value().Center.X, End / 4);

        for (ModelBone bone : model.GetBones()) bone.SetVisible(false);
        DrawFlat(model);
        EXPECT_TRUE(GetDraws(Device).empty());
    }

    void DrawInScene(const Model& model) {
        Scene scene(Device, {.Executor = Executor::Serial()});
        Object object = scene.Spawn(model);
        const Matrix projection = Matrix::CreateOrthographic(8 * End, 2, -1, 1);
        const auto check = [&](float end) {
            scene.Draw(Matrix::Identity, projection);
            Device.Present();
            EXPECT_EQ(scene.GetStatistics().VisibleMeshes, model.GetMeshes().size());
            EXPECT_EQ(object.GetBone(Length - 1).GetWorld().GetTranslation().X, end);
            EXPECT_EQ(scene.Raycast({{end, 0, 2}, Vector3::Forward}).value().Distance, 1.5F);
            EXPECT_FALSE(scene.Raycast({{end + Link, 0, 2}, Vector3::Forward}));
        };
        check(End);

        object.Play("Stretch", {.FadeIn = 0.5F, .Loop = false});
        scene.Update(0.25F);
        scene.Draw(Matrix::Identity, projection);
        Device.Present();
        scene.Update(1);
        check(2 * End);
        EXPECT_EQ(scene.FindMeshes(object.GetBounds().value()).size(), model.GetMeshes().size());
        DebugLines(Device).AddSkeleton(object, Color::White);
    }

    const int Length = std::get<int>(GetParam());
    const float End = static_cast<float>(Length - 1) * Link;
    GraphicsDevice Device = MakeRecordingDevice();
};

TEST_P(LongChain, IsBuiltDrawnAnimatedPickedAndReleased) {
    RunOnSmallStack([this] {
        const Model model(Device, MakeChain(std::get<Chain>(GetParam()), Length));
        DrawInScene(model);
        DrawDirectly(model.Clone());
    });
}

std::string NameCase(const testing::TestParamInfo<LongChain::ParamType>& info) {
    constexpr const char* names[] = {"Bones", "Joints", "Placements", "Meshes", "Directionals"};
    return names[static_cast<int>(std::get<Chain>(info.param))] + std::to_string(std::get<int>(info.param));
}

INSTANTIATE_TEST_SUITE_P(, LongChain,
                         testing::Combine(testing::Values(Chain::Bones, Chain::Joints, Chain::Placements, Chain::Meshes,
                                                          Chain::Directionals),
                                          testing::Values(25'000, 100'000)),
                         NameCase);

}  // namespace
}  // namespace maquette::test
