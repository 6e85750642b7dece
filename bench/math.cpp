#include <fmt/core.h>

#include <array>
#include <bit>
#include <cmath>
#include <random>

#include "harness.hpp"
#include "math_glm.hpp"

namespace maquette::bench {
namespace {

// Each side's inputs and results fit in a first-level cache of 32 KiB.
constexpr std::size_t MatrixCount = 128;
constexpr std::size_t PointCount = 1000;
constexpr int Passes = 10000;

template <class T>
using FloatsOf = std::array<float, sizeof(T) / sizeof(float)>;

template <class T>
std::vector<T> MakeItems(std::size_t count, unsigned seed) {
    std::mt19937 random(seed);
    std::vector<T> items(count);
    for (T& item : items) {
        FloatsOf<T> fields{};
        for (float& field : fields) field = std::uniform_real_distribution<float>(-1, 1)(random);
        item = std::bit_cast<T>(fields);
    }
    return items;
}

template <class T, class GetTheirs>
void RequireSame(const std::vector<T>& ours, GetTheirs getTheirs) {
    for (std::size_t i = 0; i < ours.size(); ++i) {
        for (const float error : std::bit_cast<FloatsOf<T>>(ours[i] - getTheirs(i))) {
            Require(std::abs(error) < 2e-6F, fmt::format("item {} differs from GLM's by {}", i, error));
        }
    }
}

struct Workload {
    std::vector<Matrix> First = MakeItems<Matrix>(MatrixCount, 1);
    std::vector<Matrix> Second = MakeItems<Matrix>(MatrixCount, 2);
    std::vector<Matrix> Products = std::vector<Matrix>(MatrixCount);
    std::vector<Vector3> Points = MakeItems<Vector3>(PointCount, 3);
    std::vector<Vector3> Moved = std::vector<Vector3>(PointCount);
    GlmBatch Peer{First, Second, Points};
};

template <class Pass>
std::function<void()> Repeat(Pass pass) {
    return [pass] {
        for (int i = 0; i < Passes; ++i) pass();
    };
}

Comparison PrepareMultiply() {
    const auto work = std::make_shared<Workload>();
    return {.PeerName = "GLM intrinsics",
            .Ours = Repeat([work] { Matrix::Multiply(work->First, work->Second, work->Products); }),
            .Peer = Repeat([work] { work->Peer.Multiply(); }),
            .Check = [work] { RequireSame(work->Products, [&](std::size_t i) { return work->Peer.GetProduct(i); }); },
            .Runs = 25};
}

Comparison PreparePoints() {
    const auto work = std::make_shared<Workload>();
    return {.PeerName = "GLM intrinsics",
            .Ours = Repeat([work] { Vector3::Transform(work->Points, work->First.front(), work->Moved); }),
            .Peer = Repeat([work] { work->Peer.TransformPoints(); }),
            .Check = [work] { RequireSame(work->Moved, [&](std::size_t i) { return work->Peer.GetPoint(i); }); },
            .Runs = 25};
}

}  // namespace

void AddMathBenchmarks(std::vector<Benchmark>& benchmarks) {
    benchmarks.push_back({"math_multiply", PrepareMultiply});
    benchmarks.push_back({"math_points", PreparePoints});
}

}  // namespace maquette::bench
