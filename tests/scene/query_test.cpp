#include <gtest/gtest.h>

#include <cmath>
#include <limits>

#include "maquette/effects/stock_effects.hpp"
#include "maquette/graphics/vertex_types.hpp"
#include "maquette/model/mesh_model.hpp"
#include "maquette/scene/scene.hpp"
#include "scene/placing.hpp"
#include "scene/scene_state.hpp"
#include "support/allocation_counter.hpp"
#include "support/dice.hpp"
#include "support/gpu.hpp"
#include "support/models.hpp"

namespace maquette::test {
namespace {

class Query : public testing::Test {
protected:
    /// Down the Z axis, from 10.
    std::optional<RayHit> CastAt(float x, float y) const { return scene.Raycast({{x, y, 10}, Vector3::Forward}); }
    float GetDistanceAt(float x, float y) const { return CastAt(x, y).value_or(RayHit{.Distance = -1}).Distance; }

    Model Build(const std::vector<ModelMeshPart>& parts) const {
        return {device, {ModelBone("Root")}, {ModelMesh("Mesh", parts)}};
    }

    static std::vector<VertexPositionColor> MakeTriangle(float z) {
        return {{{-1, -1, z}, Color::Red}, {{0, 1, z}, Color::Red}, {{1, -1, z}, Color::Red}};
    }

    /// Squares of side 1 from the origin, two triangles each, on the slope z = x / 8.
    Model MakeSlope(std::uint32_t side) const {
        std::vector<VertexPositionColor> vertices;
        std::vector<std::uint32_t> indices;
        for (std::uint32_t y = 0; y <= side; ++y) {
            for (std::uint32_t x = 0; x <= side; ++x) {
                vertices.push_back(
                    {Vector3(static_cast<float>(x), static_cast<float>(y), static_cast<float>(x) / 8), {}});
                const std::uint32_t at = y * (side + 1) + x;
                if (x == side || y == side) continue;
                indices.insert(indices.end(), {at, at + 1, at + side + 1, at + 1, at + side + 2, at + side + 1});
            }
        }
        return Build({{VertexBuffer(device, vertices), IndexBuffer(device, indices), BasicEffect(device)}});
    }

    GraphicsDevice device = MakeRecordingDevice();
    Scene scene{device};
};

TEST_F(Query, ARayNamesTheNearestTriangleFromEitherSide) {
    const Model square(device, MakeSquareModel(1));
    const Object back = scene.Spawn(square);
    const Object front = scene.Spawn(square, At(0, 0, 2));

    RayHit hit = scene.Raycast({{0.5F, 0.5F, 10}, {0, 0, -7}}).value();
    EXPECT_EQ(hit.Object, front);
    EXPECT_EQ(hit.Mesh, front.GetMesh(0));
    EXPECT_EQ(hit.Triangle, 1);
    EXPECT_EQ(hit.Distance, 7.5F);
    EXPECT_EQ(hit.Position, Vector3(0.5F, 0.5F, 2.5F));
    EXPECT_EQ(hit.Normal, Vector3::Backward);

    hit = scene.Raycast({{-0.5F, -0.5F, -1}, Vector3::Backward}).value();
    EXPECT_EQ(hit.Object, back);
    EXPECT_EQ(hit.Triangle, 0);
    EXPECT_EQ(hit.Normal, Vector3::Forward);

    EXPECT_TRUE(scene.Raycast({{0, 0, 10}, Vector3::Forward}, 7.5F));
    EXPECT_FALSE(scene.Raycast({{0, 0, 10}, Vector3::Forward}, 7.4F));
    EXPECT_FALSE(scene.Raycast({{0, 0, 10}, Vector3::Backward}));
}

TEST_F(Query, TheFilterMayRefuseMeshesCastRaysAndRemoveObjects) {
    const Model square(device, MakeSquareModel(1));
    std::vector<Object> layers;
    layers.reserve(4);
    for (const float z : {3.0F, 2.0F, 1.0F, 0.0F}) layers.push_back(scene.Spawn(square, At(0, 0, z)));
    const auto accept = [&](const ObjectMesh& mesh) {
        EXPECT_EQ(CastAt(0, 0).value().Object, layers[0]);
        if (mesh.GetObject() == layers[1]) {
            scene.Remove(layers[1]);
            scene.Remove(layers[2]);
        }
        return mesh.GetObject() != layers[0];
    };
    EXPECT_EQ(scene.Raycast({{0, 0, 10}, Vector3::Forward}, 100, accept).value().Object, layers[3]);
}

TEST_F(Query, AHitThatTheFilterThenRemovesIsNotReturned) {
    const Model square(device, MakeSquareModel(1));
    // The ray enters the bounds of the slope first, and meets it behind the second.
    const Object slope = scene.Spawn(MakeSlope(32), At(-8, -8));
    const Object refused = scene.Spawn(square, At(0, 0, 2));
    const Object back = scene.Spawn(square, At(0, 0, -3));
    const auto accept = [&](const ObjectMesh& mesh) {
        if (mesh.GetObject() == refused) scene.Remove(slope);
        return mesh.GetObject() != refused;
    };
    EXPECT_EQ(scene.Raycast({{0, 0, 10}, Vector3::Forward}, 100, accept).value().Object, back);
}

TEST_F(Query, AllFollowClipsAndBoneOverridesWithNoDraw) {
    Object puppet = scene.Spawn(Model(device, MakePuppet()));
    puppet.Play("Slide");
    scene.Update(0.75F);
    EXPECT_TRUE(scene.FindMeshes(BoundingSphere({0, 0, 0.5F}, 0.2F)).empty());
    EXPECT_EQ(scene.FindMeshes(BoundingSphere({0.75F, 0, 0.5F}, 0.2F)), std::vector{puppet.GetMesh(0)});
    EXPECT_FALSE(CastAt(0, 0));
    EXPECT_TRUE(CastAt(0.75F, 0));

    puppet.GetBone("Joint").SetTransform(At(0, 50));
    EXPECT_TRUE(CastAt(0, 50));
    EXPECT_FALSE(CastAt(0.75F, 0));

    scene.Spawn(Model(device, MakeSquareModel()), At(5, 0)).SetParent(puppet.GetBone("Joint"));
    EXPECT_TRUE(CastAt(5, 50));
    puppet.SetVisible(false);
    EXPECT_FALSE(CastAt(5, 50));
    EXPECT_TRUE(scene.FindMeshes(BoundingSphere({}, std::numeric_limits<float>::infinity())).empty());
}

TEST_F(Query, WhatTheModelHidesIsNotFound) {
    ModelData data = MakeSquareModel();
    data.Bones[0].Visible = false;
    scene.Spawn(Model(device, data));
    EXPECT_FALSE(CastAt(0, 0));
    EXPECT_TRUE(scene.FindMeshes(BoundingSphere({}, 9)).empty());
}

TEST_F(Query, RaysMeetFlattenedTinyAndVastObjects) {
    const Model square(device, MakeSquareModel(1));
    Object object = scene.Spawn(square, Matrix::CreateScale(1, 1, 0));
    EXPECT_EQ(GetDistanceAt(0.5F, 0), 10);
    EXPECT_EQ(CastAt(0.5F, 0).value().Normal, Vector3::Backward);
    object.SetWorld(Matrix::CreateScale(0));
    EXPECT_FALSE(CastAt(0, 0));
    for (const float scale : {1e-15F, 1e15F}) {
        object.SetWorld(Matrix::CreateScale(scale));
        const RayHit hit = scene.Raycast({Vector3(0.5F, 0, 2) * scale, Vector3::Forward}).value();
        EXPECT_FLOAT_EQ(hit.Distance, 1.5F * scale);
        EXPECT_EQ(hit.Normal, Vector3::Backward);
    }
}

TEST_F(Query, RaysMeetQuantisedVertices) {
    ModelData data = MakeSquareModel();
    VertexData& vertices = data.VertexSets[0];
    vertices.Attributes.erase(vertices.Attributes.begin());
    AddAttribute<std::int16_t>(vertices, VertexElementUsage::Position, MakeVertexElementFormat(ComponentType::Short, 3),
                               {-3, 3, 2, -3, -3, 2, 3, -3, 2, 3, 3, 2});
    vertices.Bounds = {{-3, -3, 2}, {3, 3, 2}};
    scene.Spawn(Model(device, data));
    EXPECT_EQ(GetDistanceAt(-2.9F, 2.9F), 8);
}

TEST_F(Query, PartsKeepTheirIndicesBesideOnesThatAreNotDrawn) {
    const VertexBuffer vertices(device, MakeTriangle(0));
    const ModelMeshPart empty(MeshPartGeometry{.VertexBuffer = vertices}, BasicEffect(device));
    scene.Spawn(Build({empty, {vertices, {}, BasicEffect(device)}}));
    EXPECT_EQ(CastAt(0, 0).value().Part, 1);
}

TEST_F(Query, ShapesFindAMeshOfUnknownExtentFromAnywhere) {
    const Object object = scene.Spawn(Build({{VertexBuffer(device, MakeTriangle(0)), {}, BasicEffect(device)}}));
    const std::vector all{object.GetMesh(0)};
    EXPECT_EQ(scene.FindMeshes(BoundingSphere({900, 0, 0}, 1)), all);
    EXPECT_EQ(scene.FindMeshes(BoundingFrustum(Matrix::CreatePerspectiveFieldOfView(1, 1, 5, 9))), all);
}

TEST_F(Query, RaysNoticeWritesToBuffers) {
    for (const GraphicsDevice& each : {device, MakeValidatedDevice()}) {
        device = each;
        scene = Scene(device);
        VertexBuffer vertices(device, MakeTriangle(0));
        IndexBuffer indices(device, std::vector<std::uint16_t>{0, 1, 2});
        scene.Spawn(Build({{vertices, indices, BasicEffect(device)}}));
        EXPECT_EQ(GetDistanceAt(0, 0), 10);
        vertices.SetData(MakeTriangle(0.5F));
        EXPECT_EQ(GetDistanceAt(0, 0), 9.5F);
        indices.SetData(std::vector<std::uint16_t>{0, 1, 60000});
        EXPECT_FALSE(CastAt(0, 0));
    }
}

TEST_F(Query, RaysMeetAProceduralMeshAsItIsNow) {
    // Each second adds a triangle, 3 along X from the last, and lifts them all by 1.
    const auto grow = [](double time, ProceduralMeshModel::Triangles& triangles) {
        triangles = {};
        for (int count = 0; count < static_cast<int>(time); ++count) {
            for (const VertexPositionColor& corner : MakeTriangle(static_cast<float>(time))) {
                triangles.Indices.push_back(static_cast<std::uint32_t>(triangles.Vertices.size()));
                triangles.Vertices.emplace_back().Position =
                    corner.Position + Vector3(3, 0, 0) * static_cast<float>(count);
            }
        }
    };
    scene.Spawn(Model(device, std::make_shared<ProceduralMeshModel>(device, grow)));
    EXPECT_FALSE(CastAt(0, 0));
    for (int second = 1; second < 8; ++second) {
        scene.Update(1);
        const RayHit hit = CastAt(3 * static_cast<float>(second - 1), 0).value();
        EXPECT_EQ(hit.Triangle, second - 1);
        EXPECT_EQ(hit.Position.Z, static_cast<float>(second));
    }
}

TEST_F(Query, AProceduralMeshMayCastARayWhileItIsUpdated) {
    Object wall = scene.Spawn(Model(device, MakeSquareModel(1)));
    const auto follow = [&](double /*time*/, ProceduralMeshModel::Triangles& triangles) {
        const float z = 10 - GetDistanceAt(0, 0);
        triangles.Vertices.clear();
        for (const VertexPositionColor& corner : MakeTriangle(z)) {
            triangles.Vertices.emplace_back().Position = corner.Position + Vector3(5, 0, 0);
        }
        triangles.Indices = {0, 1, 2};
    };
    scene.Spawn(Model(device, std::make_shared<ProceduralMeshModel>(device, follow)));
    wall.SetPosition({0, 0, 3});
    scene.Update(0.1F);
    EXPECT_FLOAT_EQ(GetDistanceAt(5, 0), 6.5F);
}

TEST_F(Query, CopiesAreMadeOnlyForRaysAndGoWithTheirBuffers) {
    const detail::GeometryCopies& copies = detail::Access::Get(scene).Queries.Picker.GetCopies();
    const Object object = scene.Spawn(Model(device, MakeSquareModel()));
    EXPECT_EQ(scene.FindMeshes(BoundingSphere({}, 9)).size(), 1U);
    EXPECT_FALSE(CastAt(5, 5));
    EXPECT_EQ(copies.CountBuffers(), 0U);
    EXPECT_TRUE(CastAt(0, 0));
    EXPECT_EQ(copies.CountBuffers(), 1U);
    scene.Remove(object);
    scene.Update(0);
    EXPECT_EQ(copies.CountBuffers(), 0U);
}

TEST_F(Query, ALargeMeshHasNoCracksAndItsRaysAllocateNothing) {
    constexpr int side = 60;
    scene.Spawn(MakeSlope(side));
    Dice dice(1);
    for (int count = 0; count < 500; ++count) {
        const int x = 1 + dice.Below(side - 1);
        const int y = 1 + dice.Below(side - 1);
        const Vector3 corner(static_cast<float>(x), static_cast<float>(y), static_cast<float>(x) / 8);
        const RayHit hit = CastAt(corner.X + 0.75F, corner.Y + 0.75F).value();
        EXPECT_EQ(hit.Triangle, 2 * (y * side + x) + 1);
        EXPECT_NEAR(hit.Position.Z, (corner.X + 0.75F) / 8, 1e-5);

        const Vector3 eye = dice.Point(20, 50);
        for (const Vector3& aim : {corner, corner + Vector3(0, 0.5F, 0), corner + Vector3(0.5F, 0.5F, 0.0625F)}) {
            EXPECT_LT(Vector3::Distance(scene.Raycast({eye, aim - eye}).value().Position, aim), 1e-3);
        }
    }
    const std::size_t allocations = CountAllocations();
    EXPECT_TRUE(CastAt(5, 5));
    EXPECT_EQ(CountAllocations(), allocations);
}

TEST_F(Query, AreSublinearInASceneThatIsNotDrawn) {
    const Model square(device, MakeSquareModel());
    const BoundingBox probe(Vector3(-1), Vector3(1));
    const auto countTestsAfter = [&](int queries) {
        for (int query = 0; query < queries; ++query) EXPECT_EQ(scene.FindMeshes(probe).size(), 1);
        std::vector<std::uint32_t> found;
        return detail::Access::Get(scene).Objects->GetGraph().FindOverlapping(probe, found);
    };
    std::vector<Object> objects;
    objects.reserve(10000);
    for (int x = 0; x < 500; x += 5) {
        for (int y = 0; y < 500; y += 5) {
            objects.push_back(scene.Spawn(square, At(static_cast<float>(x), static_cast<float>(y))));
        }
    }
    EXPECT_LT(countTestsAfter(20), 200);

    for (Object& object : objects) object.SetPosition(object.GetPosition() + Vector3(0.1F));
    EXPECT_GT(countTestsAfter(1), 9000);
    EXPECT_LT(countTestsAfter(5000), 500);
}

TEST_F(Query, BadRaysAndShapesThrow) {
    const float nan = std::nanf("");
    EXPECT_THROW(scene.Raycast({{}, {}}), ArgumentException);
    EXPECT_THROW(scene.Raycast({{nan, 0, 0}, Vector3::Up}), ArgumentException);
    EXPECT_THROW(scene.Raycast({{}, {0, 1, nan}}), ArgumentException);
    EXPECT_THROW(scene.Raycast({{}, Vector3::Up}, nan), ArgumentOutOfRangeException);
    EXPECT_THROW(scene.Raycast({{}, Vector3::Up}, -1), ArgumentOutOfRangeException);
    EXPECT_THROW(scene.FindMeshes(BoundingSphere({0, nan, 0}, 1)), ArgumentException);
    BoundingSphere sphere;
    sphere.Radius = nan;
    EXPECT_THROW(scene.FindMeshes(sphere), ArgumentException);
    EXPECT_THROW(scene.FindMeshes(BoundingBox({}, {1, nan, 1})), ArgumentException);
    EXPECT_THROW(scene.FindMeshes(BoundingBox(Vector3::One, {})), ArgumentException);
    EXPECT_THROW(scene.FindMeshes(BoundingFrustum(At(nan, 0))), ArgumentException);
}

}  // namespace
}  // namespace maquette::test
