#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <functional>

#include "maquette/graphics/vertex_types.hpp"
#include "maquette/scene/scene.hpp"
#include "support/gpu.hpp"
#include "support/models.hpp"

namespace maquette::test {
namespace {

/// Whether `action` throws an ArgumentException whose message holds each of the names.
testing::AssertionResult Refuses(const std::function<void()>& action, std::initializer_list<std::string_view> names) {
    try {
        action();
    } catch (const ArgumentException& error) {
        for (const std::string_view name : names) {
            if (std::string_view(error.what()).find(name) != std::string_view::npos) continue;
            return testing::AssertionFailure() << name << " is not in: " << error.what();
        }
        return testing::AssertionSuccess();
    }
    return testing::AssertionFailure() << "nothing was thrown";
}

/// A green square, clockwise as in XNA.
ModelMeshPart MakePart(const GraphicsDevice& device) {
    const auto corner = [](float x, float y) { return VertexPositionColor({x, y, 0.5F}, Color::Lime); };
    const std::array vertices = {corner(-0.25F, 0.25F), corner(0.25F, 0.25F), corner(0.25F, -0.25F),
                                 corner(-0.25F, -0.25F)};
    PbrEffect effect(device);
    effect.SetToneMapping(ToneMapping::None);
    return {VertexBuffer(device, vertices), IndexBuffer(device, std::array<std::uint16_t, 6>{0, 1, 2, 0, 2, 3}),
            effect};
}

class HandBuilt : public testing::Test {
protected:
    GraphicsDevice Device = MakeRecordingDevice();
    ModelBone Hip{"Hip"};
    ModelBone Knee{"Knee"};
    ModelMeshPart Part = MakePart(Device);
    ModelMesh Shin{"Shin", {Part}};
};

TEST(HandBuiltModel, BonesInAnyOrderPlaceDirectDrawsAndObjectsAlike) {
    GraphicsDevice device = MakeValidatedDevice();
    ModelBone root("Root", Matrix::CreateRotationZ(3.14159265F / 2));
    ModelBone arm("Arm", Matrix::CreateTranslation(0.5F, 0, 0));
    const ModelBone hand("Hand", Matrix::CreateTranslation(0, 0.5F, 0));
    root.AddChild(arm);
    arm.AddChild(hand);
    const Model model(device, {hand, root, arm}, {ModelMesh("Glove", {MakePart(device)})}, {hand}, 1);
    EXPECT_EQ(model.GetRoot(), root);
    EXPECT_EQ(arm.GetIndex(), 2);

    device.Clear(Color::Black);
    DrawFlat(model);
    const Picture direct(device);
    EXPECT_EQ(direct.AtClip(-0.5F, 0.5F), Color::Lime);
    Scene scene(device);
    const Object object = scene.Spawn(model);
    device.Clear(Color::Black);
    scene.Draw(Matrix::Identity, Matrix::Identity);
    EXPECT_EQ(Picture(device).DistanceTo(direct), 0);
    EXPECT_LT(Vector3::Distance(object.GetBone(0).GetWorld().GetTranslation(), {-0.5F, 0.5F, 0}), 1e-6F);
}

TEST(HandBuiltModel, AnObjectKeepsThePaletteThatItsEffectHad) {
    GraphicsDevice device = MakeValidatedDevice();
    PbrEffect effect(device);
    const MeshPartGeometry skinned = Model(device, MakePuppet()).GetMeshes()[0].GetMeshParts()[0].GetGeometry();
    const Model model(device, {ModelBone("Root")}, {ModelMesh("Skin", {ModelMeshPart(skinned, effect)})});
    Scene scene(device);
    for (const float x : {-0.5F, 0.5F}) {
        effect.SetBoneTransforms(std::array{Matrix::Identity, Matrix::CreateTranslation(x, 0, 0)});
        scene.Spawn(model);
    }
    scene.Draw(Matrix::Identity, Matrix::Identity);
    const Picture picture(device);
    EXPECT_EQ(picture.AtClip(-0.5F, 0).A, 255);
    EXPECT_EQ(picture.AtClip(0.5F, 0).A, 255);
    EXPECT_EQ(picture.Center().A, 0);
}

TEST(HandBuiltModel, OwnsItsGraphAndAnyNodeKeepsItAll) {
    const GraphicsDevice device = MakeRecordingDevice();
    auto witness = std::make_shared<int>();
    const std::weak_ptr<int> watched = witness;
    ModelBone leaf("Leaf");
    {
        ModelBone trunk("Trunk");
        trunk.AddChild(leaf);
        ModelMesh mesh("Bark", {MakePart(device)});
        mesh.SetTag(std::exchange(witness, nullptr));
        Model(device, {trunk, leaf}, {mesh});
    }
    EXPECT_EQ(leaf.GetParent().GetName(), "Trunk");
    EXPECT_FALSE(watched.expired());
    leaf = {};
    EXPECT_TRUE(watched.expired());
}

TEST(HandBuiltModel, ALongChainIsLinkedAndReleasedWithoutRecursion) {
    std::vector<ModelBone> bones{ModelBone("Top")};
    while (bones.size() < 100'000) {
        const ModelBone link("", Matrix::CreateTranslation(1, 0, 0));
        bones.back().AddChild(link);
        bones.push_back(link);
    }
    std::reverse(bones.begin(), bones.end());
    std::vector<Matrix> absolute(bones.size());
    Model(MakeRecordingDevice(), bones, {}).CopyAbsoluteBoneTransformsTo(absolute);
    EXPECT_EQ(absolute[0].M41, 99'999);
}

TEST_F(HandBuilt, NoBonesMeansNoRootWhateverTheIndex) {
    const Model model(Device, {}, {}, {}, 7);
    EXPECT_FALSE(model.GetRoot());
    EXPECT_FALSE(model.GetBoundingSphere());
    DrawFlat(model);
    EXPECT_FALSE(Scene(Device).Spawn(model).GetBounds());
}

TEST_F(HandBuilt, AMeshWithoutABoneHangsOnBoneZeroAndNotOnTheRoot) {
    Hip.SetTransform(Matrix::CreateTranslation(1, 2, 3));
    const Model model(Device, {Hip, Knee}, {Shin}, {}, 1);
    DrawFlat(model, Matrix::CreateScale(2));
    EXPECT_FALSE(Shin.GetParentBone());
    EXPECT_EQ(GetEffect(model).GetWorld().GetTranslation(), Vector3(2, 4, 6));
}

TEST_F(HandBuilt, ACycleIsRefused) {
    Hip.AddChild(Knee);
    EXPECT_TRUE(Refuses([&] { Knee.AddChild(Hip); }, {"Hip", "Knee", "cycle"}));
    ModelBone alone("Alone");
    EXPECT_TRUE(Refuses([&] { alone.AddChild(alone); }, {"Alone", "cycle"}));
    EXPECT_FALSE(Hip.GetParent());
}

TEST_F(HandBuilt, ASecondParentIsRefused) {
    Hip.AddChild(Knee);
    EXPECT_TRUE(Refuses([&] { ModelBone("Spine").AddChild(Knee); }, {"Knee", "Spine", "Hip"}));
    EXPECT_TRUE(Refuses([&] { Hip.AddChild(Knee); }, {"Knee"}));
    EXPECT_EQ(Hip.GetChildren().size(), 1);
}

TEST_F(HandBuilt, AForeignBoneIsRefused) {
    Hip.AddChild(Knee);
    ModelBone stranger("Stranger");
    EXPECT_TRUE(Refuses([&] { Model(Device, {Hip}, {}); }, {"Knee"}));
    EXPECT_TRUE(Refuses([&] { Model(Device, {Knee}, {}); }, {"Hip"}));
    EXPECT_TRUE(Refuses([&] { Model(Device, {Hip, Knee}, {Shin}, {stranger}); }, {"Stranger", "Shin"}));

    // The refusals took nothing.
    const Model model(Device, {Hip, Knee}, {Shin});
    EXPECT_TRUE(Refuses([&] { Knee.AddChild(stranger); }, {"Stranger"}));
    EXPECT_TRUE(Refuses([&] { stranger.AddChild(Hip); }, {"Stranger"}));
    EXPECT_TRUE(Refuses([&] { Shin.SetParentBone(stranger); }, {"Stranger", "Shin"}));
    EXPECT_TRUE(Refuses([&] { Shin.SetParentBone(model.Clone().GetRoot()); }, {"Hip", "Shin"}));
}

TEST_F(HandBuilt, ANodeIsInOneModelOnce) {
    EXPECT_TRUE(Refuses([&] { Model(Device, {Hip, Hip}, {}); }, {"Hip", "twice"}));
    EXPECT_TRUE(Refuses([&] { Model(Device, {Hip, {}}, {}); }, {"Bone 1", "null"}));
    EXPECT_TRUE(Refuses([&] { ModelMesh("Calf", {Part}); }, {"Calf", "already"}));
    const Model model(Device, {Hip}, {Shin});
    EXPECT_TRUE(Refuses([&] { Model(Device, {Hip}, {}); }, {"Hip", "another model"}));
    EXPECT_TRUE(Refuses([&] { Model(Device, {Knee}, {Shin}); }, {"Shin", "another model"}));
}

TEST_F(HandBuilt, ABadRootIndexOrListOfParentsIsRefused) {
    EXPECT_THROW(Model(Device, {Hip, Knee}, {}, {}, 2), ArgumentOutOfRangeException);
    EXPECT_TRUE(Refuses([&] { Model(Device, {Hip}, {}, {}, -1); }, {"rootBoneIndex", "-1"}));
    EXPECT_TRUE(Refuses([&] { Model(Device, {Hip}, {Shin}, {Hip, Hip}); }, {"meshParentBones"}));
}

TEST_F(HandBuilt, APartOutsideItsBuffersIsRefused) {
    const MeshPartGeometry before = Part.GetGeometry();
    EXPECT_TRUE(Refuses([&] { Part.SetPrimitiveCount(3); }, {"Shin", "9 indices"}));
    EXPECT_TRUE(Refuses([&] { Part.SetPrimitiveCount(INT32_MAX); }, {"Shin"}));
    EXPECT_TRUE(Refuses([&] { Part.SetStartIndex(1); }, {"Shin", "indices"}));
    EXPECT_TRUE(Refuses([&] { Part.SetVertexOffset(1); }, {"Shin", "vertices"}));
    EXPECT_TRUE(Refuses([&] { Part.SetNumVertices(5); }, {"Shin", "5 vertices"}));
    EXPECT_TRUE(Refuses([&] { Part.SetStartIndex(-1); }, {"Shin", "negative"}));
    EXPECT_TRUE(Refuses([&] { Part.SetVertexBuffer({}); }, {"Shin", "no vertex buffer"}));
    EXPECT_TRUE(Refuses([&] { Part.SetIndexBuffer({}); }, {"Shin", "6 vertices"}));
    const IndexBuffer stray(Device, std::array<std::uint16_t, 6>{0, 1, 2, 0, 2, 4});
    EXPECT_TRUE(Refuses([&] { Part.SetIndexBuffer(stray); }, {"Shin", "5 vertices"}));
    EXPECT_EQ(Part.GetGeometry(), before);
}

TEST_F(HandBuilt, ADrawWithAnIndexBeyondItsVerticesThrows) {
    IndexBuffer indices(Device, IndexElementSize::ThirtyTwoBits, 3000);
    Device.SetVertexBuffers({{Part.GetVertexBuffer()}});
    Device.SetIndices(indices);
    Part.GetEffect().GetCurrentTechnique().GetPasses()[0].Apply();
    const auto draw = [this](int start, int count) {
        Device.DrawIndexedPrimitives(PrimitiveType::PointList, 0, 0, 4, start, count);
    };
    for (const int position : {0, 255, 256, 1000, 2999}) {
        indices.SetData(position * 4, std::array{4});
        EXPECT_THROW(draw(0, 3000), ArgumentOutOfRangeException) << position;
        EXPECT_THROW(draw(position, 1), ArgumentOutOfRangeException) << position;
        if (position > 0) draw(0, position);
        if (position < 2999) draw(position + 1, 2999 - position);
        indices.SetData(position * 4, std::array{3});
    }
    EXPECT_EQ(GetDraws(Device).size(), 8);
}

TEST_F(HandBuilt, APartIsFilledInInAnyOrderAndCheckedWhenItJoinsAMesh) {
    ModelMeshPart part(MeshPartGeometry{});
    part.SetPrimitiveCount(1);
    part.SetStartIndex(3);
    part.SetEffect(Part.GetEffect());
    part.SetVertexBuffer(Part.GetVertexBuffer());
    part.SetNumVertices(4);
    EXPECT_TRUE(Refuses([&] { ModelMesh("Half", {part}); }, {"Half"}));
    part.SetIndexBuffer(Part.GetIndexBuffer());

    const ModelMesh half("Half", {part});
    EXPECT_EQ(half.GetEffects()[0], Part.GetEffect());
    half.Draw();
    EXPECT_EQ(GetDraws(Device).at(0).FirstElement, 3);
    EXPECT_EQ(GetDraws(Device).at(0).ElementCount, 3);
}

TEST_F(HandBuilt, ADrawableMeshWithNoBoneAtAllIsRefused) {
    EXPECT_TRUE(Refuses([&] { Model(Device, {}, {Shin}); }, {"Shin", "no bone"}));
    Part.SetPrimitiveCount(0);
    const Model model(Device, {}, {Shin});
    DrawFlat(model);
    EXPECT_TRUE(Refuses([&] { Part.SetPrimitiveCount(1); }, {"Shin", "no bone"}));
}

TEST_F(HandBuilt, WhatAnotherDeviceMadeIsRefused) {
    const GraphicsDevice other = MakeRecordingDevice();
    EXPECT_TRUE(Refuses([&] { Part.SetEffect(PbrEffect(other)); }, {"Shin", "GraphicsDevice"}));
    EXPECT_TRUE(Refuses([&] { Part.SetIndexBuffer(MakePart(other).GetIndexBuffer()); }, {"Shin", "GraphicsDevice"}));
    EXPECT_TRUE(Refuses([&] { Model(other, {Hip}, {Shin}); }, {"Shin", "GraphicsDevice"}));
}

TEST_F(HandBuilt, BonesOfOneModelCanBeLinkedLater) {
    Knee.SetTransform(Matrix::CreateTranslation(0, 1, 0));
    const Model model(Device, {Hip, Knee}, {});
    Knee.AddChild(Hip);
    std::array<Matrix, 2> absolute;
    model.CopyAbsoluteBoneTransformsTo(absolute);
    EXPECT_EQ(absolute[0], Knee.GetTransform());
}

TEST_F(HandBuilt, ASceneCullsAMeshByItsSphereOnceItHasOne) {
    Knee.SetTransform(Matrix::CreateTranslation(-50, 0, 0));
    const Model model(Device, {Hip, Knee}, {Shin});
    const auto isVisible = [&] {
        Scene scene(Device);
        scene.Spawn(model, Matrix::CreateTranslation(50, 0, 0));
        scene.Draw(Matrix::Identity, Matrix::Identity);
        return scene.GetStatistics().VisibleObjects == 1;
    };
    EXPECT_TRUE(isVisible());
    Shin.SetBoundingSphere({{0, 0, 0.5F}, 0.4F});
    EXPECT_FALSE(isVisible());
    Shin.SetParentBone(Knee);
    EXPECT_TRUE(isVisible());
}

}  // namespace
}  // namespace maquette::test
