#include "scene/wide_transform.hpp"

#include <gtest/gtest.h>

#include <array>
#include <bit>
#include <cmath>

#include "maquette/scene/scene.hpp"
#include "scene/object_access.hpp"
#include "support/dice.hpp"
#include "support/gpu.hpp"
#include "support/models.hpp"

namespace maquette::test {
namespace {

using detail::WideAffine;
using detail::WideMatrix;

AffineMatrix RollAffine(Dice& dice) {
    const auto roll = [&dice] { return Vector4{dice.Point(-3, 3), dice.Between(-100, 100)}; };
    return {roll(), roll(), roll()};
}

TEST(WideTransform, AgreesWithAffineMatrix) {
    Dice dice(3);
    for (int round = 0; round < 1000; ++round) {
        const AffineMatrix first = RollAffine(dice);
        const AffineMatrix second = RollAffine(dice);
        const BoundingBox box{dice.Point(-5, 1), dice.Point(1, 5)};
        const BoundingBox moved = WideMatrix::Load(first).Transform(box);
        EXPECT_LT(Vector3::Distance(moved.Min, first.Transform(box).Min), 1e-4F);
        EXPECT_LT(Vector3::Distance(moved.Max, first.Transform(box).Max), 1e-4F);

        AffineMatrix product;
        (WideAffine::Load(first) * WideAffine::Load(second)).Store(product);
        const AffineMatrix expected = first * second;
        EXPECT_LT(
            (product.X - expected.X).Length() + (product.Y - expected.Y).Length() + (product.Z - expected.Z).Length(),
            1e-3F);
        EXPECT_EQ(WideAffine::Load(first).Mirrors(), first.Determinant() < 0);
    }
}

TEST(WideTransform, StoresNoMatrixWithABadFieldAnywhere) {
    Dice dice(4);
    const AffineMatrix good = RollAffine(dice);
    AffineMatrix stored;
    EXPECT_TRUE(WideMatrix::Load(good.ToMatrix()).TryStore(stored));
    for (std::size_t field = 0; field < 16; ++field) {
        for (const float value : {NAN, INFINITY, -INFINITY, field % 4 == 3 ? 0.5F : NAN}) {
            auto fields = std::bit_cast<std::array<float, 16>>(Matrix::Identity);
            fields[field] = value;
            EXPECT_FALSE(WideMatrix::Load(std::bit_cast<Matrix>(fields)).TryStore(stored)) << field;
        }
    }
    EXPECT_EQ(stored, good);
}

// SetWorld has a form for AVX2, and SetTransform does not.
TEST(WideTransform, EveryWayOfMovingAnObjectLeavesItsBoundsInTheGraph) {
    const GraphicsDevice device = MakeRecordingDevice();
    ModelData data = MakeSquareModel();
    AddSquare(data, Green, 1, AddBone(data, "Arm", 0, {1, 2, 3}));
    Scene scene(device);
    Object object = scene.Spawn(Model(device, data));
    const detail::SpatialGraph& graph = detail::ObjectAccess::GetStore(object).GetGraph();
    Dice dice(5);
    for (int round = 0; round < 400; ++round) {
        const Matrix world = RollAffine(dice).ToMatrix();
        dice.OneIn(2) ? object.SetWorld(world) : object.SetTransform(world);
        EXPECT_EQ(object.GetWorld(), world);
        for (const int mesh : {0, 1}) {
            const BoundingBox held = graph.GetBounds(static_cast<std::uint32_t>(mesh));
            const BoundingBox expected = object.GetMesh(mesh).GetBounds().value();
            EXPECT_LT(Vector3::Distance(held.Min, expected.Min) + Vector3::Distance(held.Max, expected.Max), 1e-4F);
        }
    }
}

}  // namespace
}  // namespace maquette::test
