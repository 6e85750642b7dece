#include <cstdint>
#include <limits>
#include <vector>

#include "maquette/core/exception.hpp"
#include "math/samples.hpp"

namespace maquette::test {
namespace {

struct Parts {
    explicit Parts(const Matrix& matrix) { Exact = matrix.Decompose(Scale, Rotation, Translation); }
    Matrix Recompose() const { return Compose(Scale, Rotation, Translation); }

    Vector3 Scale;
    Quaternion Rotation;
    Vector3 Translation;
    bool Exact = false;
};

float GetDepth(float distance, const Matrix& projection) {
    const Vector4 clip = Vector4::Transform(Vector3::Forward * distance, projection);
    return clip.Z / clip.W;
}

TEST(Matrix, TimesItsInverseIsTheIdentity) {
    CheckProperty([] {
        const Matrix general = Any<Matrix>(-1, 1) + Matrix::Identity * 5;
        RC_ASSERT(IsNear(general * Matrix::Invert(general), Matrix::Identity));
        const Matrix placement = AnyPlacement();
        RC_ASSERT(IsNear(Matrix::Invert(placement) * placement, Matrix::Identity));
    });
}

TEST(Matrix, InvertsAScaleWhoseDeterminantIsTooSmallForAFloat) {
    EXPECT_FLOAT_EQ(Matrix::Invert(Matrix::CreateScale(1e-20F)).M22, 1e20F);
    EXPECT_FALSE(std::isfinite(Matrix::Invert(Matrix::CreateScale(1, 0, 1)).M22));
    EXPECT_EQ(Matrix::CreateScale(2, -3, 4).Determinant(), -24);
}

TEST(Matrix, ResultsMayBeInputs) {
    CheckProperty([] {
        const Matrix original = AnyPlacement();
        Matrix matrix = original;
        Matrix::Transpose(matrix, matrix);
        RC_ASSERT(matrix == Matrix::Transpose(original));
        Matrix::Invert(matrix, matrix);
        RC_ASSERT(matrix == Matrix::Invert(Matrix::Transpose(original)));

        const auto a = Any<Vector3>(), b = Any<Vector3>();
        Vector3 vector = a;
        Vector3::Cross(vector, b, vector);
        Vector3::Transform(vector, original, vector);
        RC_ASSERT(vector == Vector3::Transform(Vector3::Cross(a, b), original));

        Plane plane(a, 1);
        Plane::Transform(plane, original, plane);
        RC_ASSERT(plane == Plane::Transform(Plane(a, 1), original));
    });
}

TEST(Matrix, LookAtIsTheInverseOfTheCamerasWorld) {
    const Vector3 eye(3, 4, 5), target(1, -1, 0);
    EXPECT_TRUE(
        IsNear(Matrix::CreateWorld(eye, target - eye, Vector3::Up) * Matrix::CreateLookAt(eye, target, Vector3::Up),
               Matrix::Identity));
}

TEST(Matrix, BillboardsFallBackWhenTheCameraGivesNoDirection) {
    EXPECT_EQ(Matrix::CreateBillboard({}, {0, 0, -5}, Vector3::Up), Matrix::Identity);
    EXPECT_EQ(Matrix::CreateBillboard({}, {}, Vector3::Up, Vector3::Left).GetForward(), Vector3::Left);
    EXPECT_EQ(Matrix::CreateConstrainedBillboard({}, {0, 5, 0}, Vector3::Up, {}, Vector3::Left).GetBackward(),
              Vector3::Left);
    EXPECT_EQ(Matrix::CreateConstrainedBillboard({}, {0, 0, 5}, Vector3::UnitZ).GetBackward(), Vector3::Right);
}

TEST(Matrix, ReflectsAndFlattensOntoAnUnnormalisedPlane) {
    const Plane floor(0, 2, 0, -2);
    EXPECT_EQ(Vector3::Transform({1, 4, 2}, Matrix::CreateReflection(floor)), Vector3(1, -2, 2));
    EXPECT_EQ(Vector4::Transform(Vector3(1, 4, 2), Matrix::CreateShadow({1, 1, 0}, floor)), Vector4(-2, 1, 2, 1));
}

TEST(Projection, DepthRunsFromZeroToOne) {
    for (const Matrix& projection : {Matrix::CreatePerspectiveFieldOfView(1, 2, 2, 10),
                                     Matrix::CreatePerspective(3, 4, 2, 10), Matrix::CreateOrthographic(3, 4, 2, 10)}) {
        EXPECT_NEAR(GetDepth(2, projection), 0, 1e-6);
        EXPECT_NEAR(GetDepth(10, projection), 1, 1e-6);
    }
}

TEST(Projection, InfiniteIsTheLimitOfAFarPlane) {
    const Matrix infinite = Matrix::CreateInfinitePerspectiveFieldOfView(1, 2, 0.5F);
    EXPECT_TRUE(IsNear(infinite, Matrix::CreatePerspectiveFieldOfView(1, 2, 0.5F, 1e6F)));
    EXPECT_EQ(GetDepth(0.5F, infinite), 0);
    EXPECT_EQ(GetDepth(1e30F, infinite), 1);
}

TEST(Projection, RefusesImpossiblePlanesAndAngles) {
    EXPECT_THROW(Matrix::CreatePerspective(1, 1, 0, 1), ArgumentOutOfRangeException);
    EXPECT_THROW(Matrix::CreatePerspectiveOffCenter(0, 1, 0, 1, 2, 2), ArgumentOutOfRangeException);
    EXPECT_THROW(Matrix::CreatePerspectiveFieldOfView(MathHelper::Pi, 1, 1, 2), ArgumentOutOfRangeException);
    EXPECT_THROW(Matrix::CreateInfinitePerspectiveFieldOfView(0, 1, 1), ArgumentOutOfRangeException);
    EXPECT_THROW(Matrix::CreateInfinitePerspectiveFieldOfView(1, 1, std::nanf("")), ArgumentOutOfRangeException);
}

TEST(Decompose, RecomposesAnyPlacementWithAtMostOneNegativeScale) {
    CheckProperty([] {
        const Matrix matrix = AnyPlacement();
        const Parts parts(matrix);
        RC_ASSERT(parts.Exact && IsNear(parts.Rotation.Length(), 1.0F) && IsNear(parts.Recompose(), matrix));
        const int negatives = int{parts.Scale.X < 0} + int{parts.Scale.Y < 0} + int{parts.Scale.Z < 0};
        RC_ASSERT(negatives == int{matrix.Determinant() < 0});
    });
}

TEST(Decompose, APlainMirrorKeepsItsAxisAndHasNoRotation) {
    for (const Vector3& scale : {Vector3(-1, 2, 3), Vector3(1, -2, 3), Vector3(1, 2, -3), Vector3(1e-30F, -1e30F, 1)}) {
        const Parts parts(Matrix::CreateScale(scale));
        EXPECT_TRUE(parts.Exact);
        EXPECT_EQ(parts.Scale, scale);
        EXPECT_EQ(parts.Rotation, Quaternion::Identity);
    }
}

TEST(Decompose, AZeroScaleFailsButStillRecomposes) {
    const Quaternion rotation = Quaternion::CreateFromYawPitchRoll(1, 2, 3);
    for (const Vector3& scale : {Vector3(0, 2, 3), Vector3(2, 0, -3), Vector3(0, 2, 0), Vector3::Zero}) {
        const Matrix matrix = Compose(scale, rotation, {4, 5, 6});
        const Parts parts(matrix);
        EXPECT_FALSE(parts.Exact);
        EXPECT_NEAR(parts.Rotation.Length(), 1, 1e-6);
        EXPECT_TRUE(IsNear(parts.Recompose(), matrix)) << scale;
    }
    EXPECT_EQ(Parts(Matrix::CreateScale(0)).Rotation, Quaternion::Identity);
}

TEST(Decompose, ShearProjectionAndNaNFailWithFiniteParts) {
    const Matrix sheared({1, 0, 0, 0}, {1, 1, 0, 0}, Vector4::UnitZ, Vector4::UnitW);
    const Matrix collinear(Vector4::UnitY, Vector4::UnitY, Vector4::UnitY, Vector4::UnitW);
    for (const Matrix& matrix :
         {sheared, collinear, Matrix::CreatePerspective(1, 1, 1, 2), Matrix::Identity * std::nanf(""),
          Matrix::CreateTranslation(std::numeric_limits<float>::infinity(), 0, 0)}) {
        const Parts parts(matrix);
        EXPECT_FALSE(parts.Exact) << matrix;
        EXPECT_NEAR(parts.Rotation.Length(), 1, 1e-6);
        EXPECT_TRUE(std::isfinite(parts.Scale.Length() + parts.Translation.Length()));
    }
    EXPECT_TRUE(IsNear(Parts(sheared).Recompose().GetUp(), sheared.GetUp()));
}

TEST(Quaternion, AgreesWithMatricesAndUndoesItself) {
    CheckProperty([] {
        const Quaternion first = AnyRotation(), second = AnyRotation();
        const Quaternion both = Quaternion::Concatenate(first, second);
        const Matrix matrix = Matrix::CreateFromQuaternion(first) * Matrix::CreateFromQuaternion(second);
        const auto point = Any<Vector3>();
        RC_ASSERT(IsNear(Vector3::Transform(point, both), Vector3::Transform(point, matrix)));
        const Quaternion recovered = Quaternion::CreateFromRotationMatrix(matrix);
        RC_ASSERT(IsNear(recovered, both) || IsNear(recovered, -both));
        RC_ASSERT(IsNear(both * 3 * Quaternion::Inverse(both * 3), Quaternion::Identity));
    });
}

TEST(Quaternion, BlendsAlongTheShorterArc) {
    const auto turn = [](float angle) { return Quaternion::CreateFromAxisAngle(Vector3::Up, angle); };
    EXPECT_TRUE(IsNear(Quaternion::Slerp(turn(0), -turn(2), 0.25F), turn(0.5F)));
    EXPECT_TRUE(IsNear(Quaternion::Lerp(turn(0), -turn(2), 0.5F), turn(1)));
    EXPECT_TRUE(IsNear(Quaternion::Slerp(turn(1), turn(1), 0.3F), turn(1)));
    EXPECT_TRUE(IsNear(Vector3::Transform(Vector3::Right, turn(MathHelper::PiOver2)), Vector3::Forward));
}

TEST(SpanTransform, WorksInPlaceAndAcrossAnOverlap) {
    std::vector<Vector2> points{{1, 0}, {2, 0}, {3, 0}};
    const Matrix raise = Matrix::CreateTranslation(0, 1, 0);
    Vector2::Transform(points, raise, points);
    Vector2::Transform(points, 0, raise, points, 1, 2);
    EXPECT_EQ(points, (std::vector<Vector2>{{1, 1}, {1, 2}, {2, 2}}));
    Vector2::TransformNormal(points, 1, raise, points, 0, 2);
    EXPECT_EQ(points, (std::vector<Vector2>{{1, 2}, {2, 2}, {2, 2}}));
}

TEST(SpanTransform, RefusesAnOverrunBeforeWriting) {
    const std::vector<Vector3> source(3, Vector3::One);
    std::vector<Vector3> destination(2);
    EXPECT_THROW(Vector3::Transform(source, Matrix::Identity, destination), ArgumentException);
    EXPECT_THROW(Vector3::Transform(source, 2, Quaternion::Identity, destination, 0, 2), ArgumentException);
    EXPECT_THROW(Vector3::TransformNormal(source, 1, Matrix::Identity, destination, 1, SIZE_MAX), ArgumentException);
    EXPECT_EQ(destination, std::vector<Vector3>(2));
}

}  // namespace
}  // namespace maquette::test
