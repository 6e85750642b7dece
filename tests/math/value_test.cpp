#include <climits>
#include <limits>
#include <locale>
#include <sstream>
#include <unordered_set>

#include "math/operation_table.hpp"
#include "math/samples.hpp"

namespace maquette::test {
namespace {

static_assert(Vector3::Cross(Vector3::Right, Vector3::Up) == Vector3::Backward);
static_assert(Vector3::Transform(Vector3::One, Matrix::CreateScale(2) * Matrix::CreateTranslation(1, 0, 0)) ==
              Vector3{3, 2, 2});
static_assert(Quaternion::Identity * Quaternion{1, 0, 0, 0} == Quaternion{1, 0, 0, 0});
static_assert(Color(1.0F, 0.0F, 0.0F) == Color::Red && Color::CornflowerBlue.GetPackedValue() == 0xFFED9564);
static_assert(std::is_trivially_copyable_v<BoundingFrustum>);

template <class T>
void CheckEqualityAndHash() {
    RC_ASSERT(std::bit_cast<FloatsOf<T>>(T()) == FloatsOf<T>{});
    const auto hash = [](const FloatsOf<T>& fields) { return std::hash<T>()(std::bit_cast<T>(fields)); };
    auto zero = Any<FloatsOf<T>>();
    const std::size_t index = *rc::gen::resize(rc::kNominalSize, rc::gen::inRange<std::size_t>(0, zero.size()));
    auto negativeZero = zero, tiny = zero;
    zero[index] = 0;
    negativeZero[index] = -0.0F;
    tiny[index] = 1e-30F;
    RC_ASSERT(std::bit_cast<T>(zero).Equals(std::bit_cast<T>(negativeZero)) && hash(zero) == hash(negativeZero));
    RC_ASSERT(!std::bit_cast<T>(zero).Equals(std::bit_cast<T>(tiny)) && hash(zero) != hash(tiny));
}

TEST(MathValue, DefaultsAreZeroAndHashesAgreeWithExactEquality) {
    for (const auto property :
         {CheckEqualityAndHash<Vector2>, CheckEqualityAndHash<Vector3>, CheckEqualityAndHash<Vector4>,
          CheckEqualityAndHash<Quaternion>, CheckEqualityAndHash<Matrix>, CheckEqualityAndHash<Plane>,
          CheckEqualityAndHash<Ray>, CheckEqualityAndHash<BoundingBox>, CheckEqualityAndHash<BoundingSphere>}) {
        CheckProperty(property);
    }
    EXPECT_NE(Vector2(NaN), Vector2(NaN));
}

TEST(MathValue, ServesAsAKey) {
    EXPECT_EQ((std::unordered_set<Point>{{1, 2}, {2, 1}, {1, 2}}.size()), 2U);
    EXPECT_NE(std::hash<Rectangle>()({1, 2, 3, 4}), std::hash<Rectangle>()({4, 3, 2, 1}));
    EXPECT_EQ(std::hash<Color>()(Color::Aqua), Color::Cyan.GetHashCode());
    EXPECT_EQ(std::hash<BoundingFrustum>()(BoundingFrustum(-Matrix())), BoundingFrustum().GetHashCode());
}

TEST(MathValue, PrintsSevenDigitsInXnaShapes) {
    EXPECT_EQ(Vector4(1.0F / 3, -0.0F, 1e7F, 1e-5F).ToString(), "{X:0.3333333 Y:0 Z:1E+07 W:1E-05}");
    EXPECT_EQ(Vector3(NaN, Infinity, -Infinity).ToString(), "{X:NaN Y:Infinity Z:-Infinity}");
    EXPECT_EQ(Color::Red.ToString(), "{R:255 G:0 B:0 A:255}");
    EXPECT_EQ(Matrix::CreateTranslation(5, 6, 7).ToString(),
              "{ {M11:1 M12:0 M13:0 M14:0} {M21:0 M22:1 M23:0 M24:0} "
              "{M31:0 M32:0 M33:1 M34:0} {M41:5 M42:6 M43:7 M44:1} }");
    EXPECT_TRUE(BoundingFrustum(Matrix::Identity).ToString().starts_with("{Near:{Normal:{X:0 Y:0 Z:-1} D:0} Far:{"));
}

TEST(MathValue, PrintsTheSameInADecimalCommaLocale) {
    struct Comma : std::numpunct<char> {
        char do_decimal_point() const override { return ','; }
        std::string do_grouping() const override { return "\3"; }
    };
    const std::locale previous = std::locale::global(std::locale(std::locale::classic(), new Comma));
    std::ostringstream stream;
    stream << Vector2(1234.5F, 2) << Point(1000, 0);
    std::locale::global(previous);
    EXPECT_EQ(stream.str(), "{X:1234.5 Y:2}{X:1000 Y:0}");
}

template <class T>
void CheckAliasedArithmetic() {
    const T a = Any<T>(0.5F, 4), b = Any<T>(0.5F, 4);
    using Binary = void (*)(const T&, const T&, T&);
    for (const Binary operation : std::array<Binary, 4>{T::Add, T::Subtract, T::Multiply, T::Divide}) {
        T apart, left = a, right = b;
        operation(a, b, apart);
        operation(left, b, left);
        operation(a, right, right);
        RC_ASSERT(left == apart && right == apart);
    }
    T value = a;
    RC_ASSERT((value *= value) == a * a);
    RC_ASSERT((value += b) == a * a + b);
    RC_ASSERT(((value = a) -= b) == a - b);
    RC_ASSERT(((value = a) /= b) == a / b);
    RC_ASSERT(((value = a) *= 3) == a * 3);
    RC_ASSERT(((value = a) /= 3) == a / 3);
}

TEST(MathValue, ArithmeticMayWriteOverItsInputs) {
    for (const auto property :
         {CheckAliasedArithmetic<Vector2>, CheckAliasedArithmetic<Vector3>, CheckAliasedArithmetic<Vector4>,
          CheckAliasedArithmetic<Quaternion>, CheckAliasedArithmetic<Matrix>}) {
        CheckProperty(property);
    }
}

TEST(MathValue, EveryOutputFormMayWriteOverAnyInput) {
    CheckProperty([] {
        static const OperationTable table = MakeOperationTable();
        // Any type reads its fields from the front of a datum. Each argument's numbers lie above those of the one
        // before, so that a projection's near plane comes before its far plane.
        Arguments arguments(6);
        float least = 0.5F;
        for (Datum& argument : arguments) {
            argument = ToDatum(Any<Matrix>(least, least + 1.9F));
            least += 2;
        }
        for (const auto& [name, operation] : table) {
            if (!operation.HasOutputForm) continue;
            const Results results = operation.Run(arguments);
            const auto isRight = [&](const Datum& result) {
                const auto isSame = [](double a, double b) { return a == b || (std::isnan(a) && std::isnan(b)); };
                const Datum& expected = results.front();
                return result.Words == expected.Words &&
                       std::equal(result.Numbers.begin(), result.Numbers.end(), expected.Numbers.begin(),
                                  expected.Numbers.end(), isSame);
            };
            if (results.size() < 2 || !std::all_of(results.begin(), results.end(), isRight)) RC_FAIL(name);
        }
    });
}

TEST(MathHelper, InterpolationMeetsItsEndsAndOnlySmoothStepClamps) {
    EXPECT_EQ(MathHelper::Lerp(2, 4, 2), 6);
    EXPECT_EQ(MathHelper::SmoothStep(2, 4, 2), 4);
    EXPECT_EQ(MathHelper::SmoothStep(0, 32, 0.25F), 5);
    EXPECT_EQ(MathHelper::Hermite(0.1F, 7, 0.7F, 9, 1), 0.7F);
    EXPECT_EQ(Vector2::CatmullRom({0, 0}, {1, 1}, {2, 4}, {3, 9}, 0.5F), Vector2(1.5F, 2.25F));
    EXPECT_EQ(Vector2::Barycentric({1, 1}, {5, 1}, {1, 9}, 0.5F, 0.25F), Vector2(3, 3));
    EXPECT_EQ(Vector3::Clamp({-5, 0.5F, 5}, Vector3::Zero, Vector3::One), Vector3(0, 0.5F, 1));
}

TEST(MathHelper, WrapsAnglesToAboveMinusPi) {
    EXPECT_EQ(MathHelper::WrapAngle(-MathHelper::Pi), MathHelper::Pi);
    EXPECT_EQ(MathHelper::WrapAngle(MathHelper::Pi), MathHelper::Pi);
    EXPECT_NEAR(MathHelper::WrapAngle(MathHelper::ToRadians(630)), -MathHelper::PiOver2, 1e-5);
}

TEST(Color, ClampsAndRoundsHalvesToEven) {
    EXPECT_EQ(Color(0.5F, 2.5F / 255, 3.5F / 255), Color(128, 2, 4));
    EXPECT_EQ(Color(NaN, Infinity, -Infinity, 1e30F), Color(0, 255, 0, 255));
    EXPECT_EQ(Color(-1, 256, INT_MAX, INT_MIN), Color(0, 255, 255, 0));
}

TEST(Color, BlendsRoundDown) {
    EXPECT_EQ(Color::Lerp(Color::Black, Color::White, 0.5F), Color(127, 127, 127));
    EXPECT_EQ(Color::Lerp(Color::Black, Color::Gray, 2), Color::Gray);
    Color color = Color::Red;
    EXPECT_EQ(color *= 0.5F, Color(127, 0, 0, 127));
    EXPECT_EQ(Color::FromNonPremultiplied(INT_MAX, 255, 3, 128), Color(255, 128, 1, 128));
}

TEST(Color, EveryLevelSurvivesAVector) {
    for (int level = 0; level < 256; ++level) {
        const Color color(level, 255 - level, 0, level);
        EXPECT_EQ(Color(color.ToVector4()), color);
    }
}

TEST(Rectangle, ExcludesItsRightAndBottomEdges) {
    constexpr Rectangle area(1, 2, 3, 4);
    EXPECT_TRUE(area.Contains(1, 2));
    EXPECT_FALSE(area.Contains(4, 2));
    EXPECT_FALSE(area.Contains(1, 6));
    EXPECT_FALSE(area.Intersects({4, 2, 1, 1}));
    EXPECT_EQ(Rectangle::Intersect(area, {4, 2, 1, 1}), Rectangle::Empty);
    EXPECT_EQ(Rectangle::Union(area, {4, 0, 1, 1}), Rectangle(1, 0, 4, 6));
}

TEST(Rectangle, WrapsOnOverflow) { EXPECT_EQ(Rectangle(1, 0, INT_MAX, 0).GetRight(), INT_MIN); }

}  // namespace
}  // namespace maquette::test
