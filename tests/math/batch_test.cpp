#include <hwy/highway.h>

#include <functional>
#include <limits>
#include <random>
#include <vector>

#include "maquette/core/exception.hpp"
#include "math/samples.hpp"

namespace maquette::test {
namespace {

/// The items come from one drawn seed, since drawing each float is slow.
template <class T>
std::vector<T> AnyItems(std::size_t count) {
    std::minstd_rand random(AnyIndex(1000000));
    std::vector<T> items(count);
    for (T& item : items) {
        FloatsOf<T> fields{};
        for (float& field : fields) field = std::uniform_real_distribution<float>(-4, 4)(random);
        item = std::bit_cast<T>(fields);
    }
    return items;
}

template <class T>
bool AreNear(const std::vector<T>& a, const std::vector<T>& b) {
    return std::equal(a.begin(), a.end(), b.begin(), b.end(),
                      [](const T& x, const T& y) { return IsNear(x, y, 2e-5F); });
}

/// Runs `batch` on any count of items: into another array, in place, and moved either way within one array.
template <class T>
void CheckBatch(const std::function<void(std::span<const T>, std::span<T>)>& batch,
                const std::function<T(const T&)>& single) {
    const std::size_t count = AnyIndex(50), room = 20;
    const std::vector<T> items = AnyItems<T>(count + room);
    const std::size_t from = AnyIndex(room + 1);
    const std::vector<T> source(items.begin() + from, items.begin() + from + count);

    for (const std::size_t to : {from, std::size_t{0}, room}) {
        std::vector<T> expected = items, apart = items, within = items;
        for (std::size_t i = 0; i < count; ++i) expected[to + i] = single(source[i]);
        batch(source, std::span(apart).subspan(to));
        batch(std::span(within).subspan(from, count), std::span(within).subspan(to));
        RC_ASSERT(AreNear(apart, expected) && within == apart);
    }
}

template <class T>
void CheckVectors() {
    const auto matrix = Any<Matrix>();
    const Quaternion rotation = AnyRotation();
    CheckBatch<T>([&](std::span<const T> from, std::span<T> to) { T::Transform(from, matrix, to); },
                  [&](const T& value) { return T::Transform(value, matrix); });
    CheckBatch<T>([&](std::span<const T> from, std::span<T> to) { T::Transform(from, rotation, to); },
                  [&](const T& value) { return T::Transform(value, rotation); });
    if constexpr (!std::is_same_v<T, Vector4>) {
        CheckBatch<T>([&](std::span<const T> from, std::span<T> to) { T::TransformNormal(from, matrix, to); },
                      [&](const T& value) { return T::TransformNormal(value, matrix); });
    }
}

void CheckManyByOne() {
    const auto matrix = Any<Matrix>();
    CheckBatch<Matrix>([&](std::span<const Matrix> from, std::span<Matrix> to) { Matrix::Multiply(from, matrix, to); },
                       [&](const Matrix& value) { return value * matrix; });

    std::vector<Matrix> items = AnyItems<Matrix>(3);
    const std::vector<Matrix> expected{items[0] * items[0], items[1] * items[0], items[2] * items[0]};
    Matrix::Multiply(items, items[0], items);
    RC_ASSERT(AreNear(items, expected));
}

/// The three spans lie anywhere in one array: apart, overlapping or the same.
void CheckManyByMany() {
    const std::size_t count = AnyIndex(5), first = AnyIndex(6), second = AnyIndex(6), to = AnyIndex(6);
    std::vector<Matrix> items = AnyItems<Matrix>(10), expected = items;
    for (std::size_t i = 0; i < count; ++i) expected[to + i] = items[first + i] * items[second + i];
    const std::span all(items);
    Matrix::Multiply(all.subspan(first, count), all.subspan(second, count), all.subspan(to));
    RC_ASSERT(AreNear(items, expected));
}

void CheckPointsAreIndependent() {
    const auto matrix = Any<Matrix>();
    std::vector<Vector3> points(37, Any<Vector3>());
    const int bad = 1 + AnyIndex(36);
    points[bad] = Vector3(std::numeric_limits<float>::quiet_NaN());
    Vector3::Transform(points, matrix, points);
    points.erase(points.begin() + bad);
    RC_ASSERT(points == std::vector(36, points.front()));
}

void CheckOnEachInstructionSet(void (*property)()) {
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
        SCOPED_TRACE(hwy::TargetName(target));
        hwy::SetSupportedTargetsForTest(target);
        CheckProperty(property);
    }
    hwy::SetSupportedTargetsForTest(0);
}

TEST(Batch, VectorsMatchTheSingleFormWhereverTheyLie) {
    for (const auto property : {CheckVectors<Vector2>, CheckVectors<Vector3>, CheckVectors<Vector4>}) {
        CheckOnEachInstructionSet(property);
    }
}

TEST(Batch, ProductsMatchTheOperatorWhereverTheyLie) {
    CheckOnEachInstructionSet(CheckManyByOne);
    CheckOnEachInstructionSet(CheckManyByMany);
}

TEST(Batch, APointsResultDependsOnNeitherItsPlaceNorItsNeighbours) {
    CheckOnEachInstructionSet(CheckPointsAreIndependent);
}

TEST(Batch, ProductsRefuseSpansThatDoNotMatchBeforeWriting) {
    const std::vector<Matrix> one(1, Matrix::Identity), three(3, Matrix::Identity);
    std::vector<Matrix> destination(2);
    EXPECT_THROW(Matrix::Multiply(one, three, destination), ArgumentException);
    EXPECT_THROW(Matrix::Multiply(three, three, destination), ArgumentException);
    EXPECT_THROW(Matrix::Multiply(three, Matrix::Identity, destination), ArgumentException);
    EXPECT_EQ(destination, std::vector<Matrix>(2));
}

}  // namespace
}  // namespace maquette::test
