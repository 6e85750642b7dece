#include <vector>

#include "maquette/core/exception.hpp"
#include "math/samples.hpp"

namespace maquette::test {
namespace {

constexpr BoundingBox UnitBox(Vector3::Zero, Vector3::One);

/// From the origin down -Z, as wide and as high as twice its depth.
BoundingFrustum MakeFrustum(float nearPlane, float farPlane, const Matrix& view = Matrix::Identity) {
    return BoundingFrustum(view * Matrix::CreatePerspective(2 * nearPlane, 2 * nearPlane, nearPlane, farPlane));
}

TEST(Plane, HoldsItsPointsAfterAnyTransform) {
    CheckProperty([] {
        const Matrix matrix = AnyPlacement();
        const Plane plane = Plane::Transform(Plane(Vector3::UnitX, Vector3::UnitY, Vector3::UnitZ), matrix);
        RC_ASSERT(IsNear(plane.DotCoordinate(Vector3::Transform(Vector3::UnitY, matrix)), 0.0F));
        RC_ASSERT(plane.DotCoordinate(Vector3::Transform(Vector3::One, matrix)) > 0);
    });
}

TEST(Ray, GivesTheEntryInLengthsOfItsDirection) {
    const Ray ray({0, 0, 5}, {0, 0, -2});
    EXPECT_EQ(ray.Intersects(UnitBox), 2);
    EXPECT_EQ(ray.Intersects(BoundingSphere({}, 3)), 1);
    EXPECT_EQ(ray.Intersects(Plane(Vector3::UnitZ, 1)), 3);
    EXPECT_FLOAT_EQ(ray.Intersects(MakeFrustum(1, 10)).value(), 3);
}

TEST(Ray, HitsAtZeroFromInsideAndMissesWhatIsBehindOrBeside) {
    const Ray ray({0.5F, 0.5F, 0.5F}, Vector3::Backward);
    EXPECT_EQ(ray.Intersects(UnitBox), 0);
    EXPECT_EQ(ray.Intersects(BoundingSphere({}, 1)), 0);
    EXPECT_FALSE(ray.Intersects(BoundingSphere({0, 0, -5}, 1)));
    EXPECT_FALSE(ray.Intersects(BoundingBox({1, 0, 2}, {2, 1, 3})));
    EXPECT_FALSE(ray.Intersects(Plane(Vector3::Up, 0)));
    EXPECT_FALSE(ray.Intersects(MakeFrustum(1, 10)));
}

TEST(Ray, TellsAHitFromAMissOnASmallFarSphere) {
    const Ray ray({}, Vector3::Forward);
    EXPECT_TRUE(ray.Intersects(BoundingSphere({0.09F, 0, -1e4F}, 0.1F)));
    EXPECT_FALSE(ray.Intersects(BoundingSphere({0.11F, 0, -1e4F}, 0.1F)));
}

TEST(BoundingVolume, ABoxHasItsSurfaceAndASphereDoesNot) {
    EXPECT_EQ(UnitBox.Contains(Vector3::One), ContainmentType::Contains);
    EXPECT_EQ(UnitBox.Contains(BoundingBox(Vector3::One, Vector3(2))), ContainmentType::Intersects);
    const BoundingSphere sphere({}, 1);
    EXPECT_EQ(sphere.Contains(Vector3::Up), ContainmentType::Disjoint);
    EXPECT_FALSE(sphere.Intersects(BoundingSphere({2, 0, 0}, 1)));
}

TEST(BoundingVolume, RefusesNoPointsANegativeRadiusAndTooFewCorners) {
    EXPECT_THROW(BoundingBox::CreateFromPoints({}), ArgumentException);
    EXPECT_THROW(BoundingSphere::CreateFromPoints({}), ArgumentException);
    EXPECT_THROW(BoundingSphere(Vector3::Zero, -1), ArgumentException);
    std::array<Vector3, 7> corners;
    EXPECT_THROW(UnitBox.GetCorners(corners), ArgumentOutOfRangeException);
    EXPECT_THROW(MakeFrustum(1, 2).GetCorners(corners), ArgumentOutOfRangeException);
}

TEST(BoundingVolume, HoldsItsPointsBeforeAndAfterATransform) {
    CheckProperty([] {
        const auto points = Any<std::array<Vector3, 9>>();
        const Matrix matrix = AnyPlacement();
        const BoundingBox box = BoundingBox::CreateFromPoints(points);
        const BoundingSphere sphere = BoundingSphere::CreateFromPoints(points), moved = sphere.Transform(matrix);
        for (const Vector3& point : points) {
            RC_ASSERT(box.Contains(point) == ContainmentType::Contains);
            RC_ASSERT(Vector3::Distance(point, sphere.Center) <= sphere.Radius + 1e-5F);
            RC_ASSERT(Vector3::Distance(Vector3::Transform(point, matrix), moved.Center) <= moved.Radius + 1e-4F);
        }
    });
}

TEST(BoundingFrustum, HasOutwardPlanesAndOrderedCorners) {
    const BoundingFrustum frustum = MakeFrustum(1, 10);
    EXPECT_TRUE(IsNear(frustum.GetNear(), Plane(Vector3::Backward, 1)));
    EXPECT_TRUE(IsNear(frustum.GetFar(), Plane(Vector3::Forward, -10)));
    EXPECT_TRUE(IsNear(frustum.GetCorners()[0], {-1, 1, -1}));
    EXPECT_TRUE(IsNear(frustum.GetCorners()[6], {10, -10, -10}));
}

TEST(BoundingFrustum, OnlyIntersectsSeesThatAVolumeOffAnEdgeIsClear) {
    const BoundingFrustum frustum = MakeFrustum(1, 10);
    const BoundingSphere sphere({11, 0, -10}, 0.9F);
    const BoundingBox box({10.5F, -1, -12}, {12, 1, -9});
    EXPECT_EQ(frustum.Contains(sphere), ContainmentType::Intersects);
    EXPECT_EQ(frustum.Contains(box), ContainmentType::Intersects);
    EXPECT_FALSE(frustum.Intersects(sphere));
    EXPECT_FALSE(frustum.Intersects(box));
    EXPECT_TRUE(frustum.Intersects(BoundingSphere(sphere.Center, 1.1F)));
    EXPECT_TRUE(frustum.Intersects(BoundingBox({-99, -0.1F, -5}, {99, 0.1F, -4.9F})));
}

TEST(BoundingFrustum, ExactTestsMatchThoseOfTheBoxThatAnOrthographicOneIs) {
    CheckProperty([] {
        const BoundingFrustum frustum(Matrix::CreateOrthographic(4, 2, -3, 3));
        const BoundingBox same({-2, -1, -3}, {2, 1, 3});
        const auto center = Any<Vector3>();
        const float gap = Vector3::Distance(center, Vector3::Clamp(center, same.Min, same.Max));
        RC_ASSERT(frustum.Intersects(BoundingSphere(center, gap + 0.001F)));
        if (gap > 0.001F) RC_ASSERT(!frustum.Intersects(BoundingSphere(center, gap - 0.001F)));
        const BoundingBox box(center, center + Any<Vector3>(0, 3));
        RC_ASSERT(frustum.Intersects(box) == same.Intersects(box));
    });
}

TEST(BoundingFrustum, ContainsItselfAndMeetsOneWithTheSameSides) {
    CheckProperty([] {
        const Matrix view = Compose(Vector3::One, AnyRotation(), {3, -20, 100});
        const BoundingFrustum frustum = MakeFrustum(0.1F, 10, view);
        RC_ASSERT(frustum.Contains(frustum) == ContainmentType::Contains);
        RC_ASSERT(frustum.Contains(MakeFrustum(9, 100, view)) == ContainmentType::Intersects);
        RC_ASSERT(frustum.Contains(MakeFrustum(11, 100, view)) == ContainmentType::Disjoint);
    });
}

TEST(BoundingFrustum, AnInfiniteOneHasNoFarLimit) {
    const BoundingFrustum frustum(Matrix::CreateInfinitePerspectiveFieldOfView(MathHelper::PiOver2, 1, 1));
    EXPECT_EQ(frustum.GetFar(), Plane(0, 0, 0, -1e30F));
    EXPECT_EQ(frustum.Contains(BoundingSphere({0, 0, -1e9F}, 1)), ContainmentType::Contains);
    EXPECT_EQ(frustum.Contains(UnitBox), ContainmentType::Disjoint);
    EXPECT_EQ(frustum.Contains(frustum), ContainmentType::Contains);
    EXPECT_EQ(MakeFrustum(0.5F, 50).Contains(frustum), ContainmentType::Intersects);
    EXPECT_TRUE(frustum.Intersects(BoundingBox({-1e4F, -1e4F, -501}, {1e4F, 1e4F, -500})));
    EXPECT_TRUE(frustum.Intersects(BoundingSphere({501, 501, -500}, 0.85F)));
    EXPECT_FALSE(frustum.Intersects(BoundingSphere({501, 501, -500}, 0.78F)));
    EXPECT_EQ(frustum.Intersects(Plane(Vector3::Forward, -1e9F)), PlaneIntersectionType::Intersecting);
    EXPECT_EQ(frustum.Intersects(Plane(Vector3::Forward, 0)), PlaneIntersectionType::Front);
    EXPECT_EQ(frustum.GetCorners()[4].ToString(), "{X:-Infinity Y:Infinity Z:-Infinity}");
    EXPECT_TRUE(std::isinf(BoundingSphere::CreateFromFrustum(frustum).Radius));
}

}  // namespace
}  // namespace maquette::test
