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
    explicit Workload(const Setting& setting)
        : First(MakeItems<Matrix>(setting.Scaled(MatrixCount), 1)),
          Second(MakeItems<Matrix>(First.size(), 2)),
          Products(First.size()),
          Points(MakeItems<Vector3>(setting.Scaled(PointCount), 3)),
          Moved(Points.size()),
          Peer(First, Second, Points) {}

    std::vector<Matrix> First;
    std::vector<Matrix> Second;
    std::vector<Matrix> Products;
    std::vector<Vector3> Points;
    std::vector<Vector3> Moved;
    GlmBatch Peer;
};

void MultiplyOurs(Workload& work) {
    for (int pass = 0; pass < Passes; ++pass) Matrix::Multiply(work.First, work.Second, work.Products);
}

void MultiplyPeer(Workload& work) {
    for (int pass = 0; pass < Passes; ++pass) work.Peer.Multiply();
}

void CheckProducts(const Workload& work) {
    RequireSame(work.Products, [&](std::size_t i) { return work.Peer.GetProduct(i); });
}

void TransformOurs(Workload& work) {
    for (int pass = 0; pass < Passes; ++pass) Vector3::Transform(work.Points, work.First.front(), work.Moved);
}

void TransformPeer(Workload& work) {
    for (int pass = 0; pass < Passes; ++pass) work.Peer.TransformPoints();
}

void CheckPoints(const Workload& work) {
    RequireSame(work.Moved, [&](std::size_t i) { return work.Peer.GetPoint(i); });
}

auto Compare(void (*ours)(Workload&), void (*peer)(Workload&), void (*check)(const Workload&)) {
    return [=](const Setting& setting) {
        const auto work = std::make_shared<Workload>(setting);
        return Comparison{.Ours = {.Run = [=] { ours(*work); }},
                          .Peers = {{"GLM intrinsics", [=] { peer(*work); }}},
                          .Check = [=] { check(*work); },
                          .Runs = 25};
    };
}

}  // namespace

void AddMathBenchmarks(Suite& suite) {
    suite.Benchmarks.push_back({"math_multiply", Compare(MultiplyOurs, MultiplyPeer, CheckProducts), 1.2});
    suite.Benchmarks.push_back({"math_points", Compare(TransformOurs, TransformPeer, CheckPoints), 1.5});
}

}  // namespace maquette::bench
