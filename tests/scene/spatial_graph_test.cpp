#include "scene/spatial_graph.hpp"

#include <gtest/gtest.h>
#include <hwy/highway.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <random>

#include "support/allocation_counter.hpp"

namespace maquette::detail {
namespace {

using Leaves = std::vector<SpatialGraph::Leaf>;

constexpr float Endless = std::numeric_limits<float>::infinity();

class SpatialGraphTest : public testing::Test {
protected:
    float Draw(float low, float high) { return std::uniform_real_distribution(low, high)(random); }
    std::uint32_t DrawBelow(std::uint32_t end) { return static_cast<std::uint32_t>(random() % end); }
    Vector3 DrawPoint(float reach) { return {Draw(-reach, reach), Draw(-reach, reach), Draw(-reach, reach)}; }

    /// On a ground 1,000 wide.
    BoundingBox DrawProp() {
        const Vector3 corner{Draw(-500, 500), 0, Draw(-500, 500)};
        return {corner, corner + Vector3::One};
    }

    BoundingBox DrawAnyBox() {
        const Vector3 corner = DrawPoint(50);
        BoundingBox box{corner, corner + Vector3(Draw(0, 6), Draw(0, 6), Draw(0, 6))};
        switch (DrawBelow(40)) {
            case 0: return {Vector3(-Unbounded), Vector3(Unbounded)};
            case 1: return {Vector3(-Endless), Vector3(Endless)};
            case 2: return {corner, corner};
            case 3: return {corner * 1e15F, corner * 1e15F};
            case 4: return {corner, Vector3(3e38F)};
            case 5: box.Max.Y = std::nanf(""); return box;
            case 6: return {Vector3(std::nanf("")), Vector3(std::nanf(""))};
            case 7:
            case 8: return {Vector3::Zero, Vector3::One};
            default: return box;
        }
    }

    void SpawnProps(std::uint32_t count) {
        for (std::uint32_t leaf = 0; leaf < count; ++leaf) graph.Set(leaf, DrawProp());
    }

    void Wait(int frames) {
        for (int frame = 0; frame < frames; ++frame) graph.Settle();
    }

    /// Looking down on a square in the middle of the ground.
    std::size_t CountTests(float width) {
        found.clear();
        return graph.Cull(ViewVolume(Matrix::CreateLookAt({0, 9, 0}, Vector3::Zero, {1, 0, 2}) *
                                     Matrix::CreateOrthographic(width, width, 1, 20)),
                          found);
    }

    template <typename Accepts>
    void ExpectFound(const std::map<std::uint32_t, BoundingBox>& boxes, Accepts accepts) {
        Leaves expected;
        for (const auto& [leaf, box] : boxes) {
            if (accepts(box)) expected.push_back(leaf);
        }
        std::ranges::sort(found);
        EXPECT_EQ(found, expected);
        found.clear();
    }

    void ExpectSearchesRight(const std::map<std::uint32_t, BoundingBox>& boxes) {
        const ViewVolume volume(Matrix::CreateLookAt(DrawPoint(80), DrawPoint(20), Vector3::Up) *
                                Matrix::CreatePerspectiveFieldOfView(Draw(0.2F, 2), 1.5F, 0.1F, Draw(20, 200)));
        graph.Cull(volume, found);
        ExpectFound(boxes, [&](const BoundingBox& box) { return volume.MaySee(box); });

        const BoundingBox region{DrawPoint(30) - Vector3(30), DrawPoint(30) + Vector3(30)};
        graph.FindOverlapping(region, found);
        ExpectFound(boxes, [&](const BoundingBox& box) {
            return !(box.Max.X < region.Min.X || box.Max.Y < region.Min.Y || box.Max.Z < region.Min.Z ||
                     box.Min.X > region.Max.X || box.Min.Y > region.Max.Y || box.Min.Z > region.Max.Z);
        });

        const Ray ray = DrawBelow(4) == 0 ? Ray({0, 1, 70}, Vector3::Forward) : Ray(DrawPoint(50), DrawPoint(1));
        const BoxRay path(ray, DrawBelow(2) == 0 ? Endless : 60);
        graph.FindAlong(path, found);
        ExpectFound(boxes, [&](const BoundingBox& box) { return path.Enter(box).has_value(); });
    }

    std::mt19937 random{8};
    SpatialGraph graph;
    Leaves found;
};

TEST_F(SpatialGraphTest, SearchesEqualBruteForceOnEachInstructionSet) {
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
        SCOPED_TRACE(hwy::TargetName(target));
        hwy::SetSupportedTargetsForTest(target);
        graph = {};
        std::map<std::uint32_t, BoundingBox> boxes;
        for (int round = 0; round < 40 && !HasFailure(); ++round) {
            const std::uint32_t changes = DrawBelow(5) == 0 ? 6000 : DrawBelow(300);
            const std::uint32_t removalsInFour = DrawBelow(5);
            for (std::uint32_t change = 0; change < changes; ++change) {
                const std::uint32_t leaf = changes == 6000 ? change : DrawBelow(6000);
                if (DrawBelow(4) < removalsInFour) {
                    graph.Remove(leaf);
                    boxes.erase(leaf);
                } else {
                    graph.Set(leaf, boxes[leaf] = DrawAnyBox());
                }
            }
            Wait(static_cast<int>(DrawBelow(3) * DrawBelow(SpatialGraph::FramesToRest)));
            ExpectSearchesRight(boxes);
            for (const auto& [leaf, box] : boxes) {
                if (!std::isnan(box.Max.Y)) {
                    ASSERT_TRUE(graph.GetBounds(leaf) == box) << leaf;
                }
            }
        }
    }
    hwy::SetSupportedTargetsForTest(0);
}

TEST_F(SpatialGraphTest, CullRoundsAsMaySeeDoes) {
    const Vector4 plane{0.3F, 0.7F, -0.9F, 0.1F};
    const ViewVolume volume(std::array{plane, plane, plane, plane, plane, plane});
    std::map<std::uint32_t, BoundingBox> boxes;
    for (std::uint32_t leaf = 0; leaf < 2000; ++leaf) {
        Vector3 point = DrawPoint(100);
        point.Z = (0.3F * point.X + 0.7F * point.Y + 0.1F) / 0.9F;
        graph.Set(leaf, boxes[leaf] = {point, point});
    }
    graph.Settle();
    graph.Cull(volume, found);
    ExpectFound(boxes, [&](const BoundingBox& box) { return volume.MaySee(box); });
}

TEST_F(SpatialGraphTest, CullingStillLeavesIsSublinearFromTheFirstFrame) {
    SpawnProps(100'000);
    graph.Settle();
    const std::size_t tests = CountTests(316);
    EXPECT_NEAR(static_cast<double>(found.size()), 10'000, 500);
    EXPECT_LT(tests, found.size() / 2);
    EXPECT_LT(CountTests(10), 400U);
    EXPECT_LE(graph.CountBytes(), 70U * 100'000);
}

TEST_F(SpatialGraphTest, LeavesThatStopReturnToTheTreeAFewAtATimeAndGiveMemoryBack) {
    constexpr std::uint32_t count = 20'000;
    SpawnProps(count);
    graph.Settle();
    SpawnProps(count);
    Wait(SpatialGraph::FramesToRest);
    EXPECT_EQ(CountTests(10), count);
    Wait(2);
    EXPECT_LT(CountTests(10), count);
    EXPECT_GT(CountTests(10), count * 9 / 10);
    Wait(1024);
    EXPECT_LT(CountTests(10), 500U);
    EXPECT_LE(graph.CountBytes(), 70U * count);

    for (std::uint32_t leaf = 100; leaf < count; ++leaf) graph.Remove(leaf);
    graph.Settle();
    EXPECT_LE(graph.CountBytes(), 8U * count);
}

TEST_F(SpatialGraphTest, SettingTheSameBoxLeavesALeafInTheTree) {
    SpawnProps(5000);
    graph.Settle();
    const std::size_t tests = CountTests(10);
    for (std::uint32_t leaf = 0; leaf < 5000; ++leaf) graph.Set(leaf, graph.GetBounds(leaf));
    EXPECT_EQ(CountTests(10), tests);
}

TEST_F(SpatialGraphTest, SteadyChangeAllocatesNothingAndKeepsTheTreeGood) {
    constexpr std::uint32_t count = 10'000;
    SpawnProps(count);
    graph.Set(count, {{-500, -1, -500}, {500, 0, 500}});
    found.reserve(count);
    std::size_t allocations = 0;
    for (int frame = 0; frame < 1200; ++frame) {
        if (frame == 60) allocations = test::CountAllocations();
        for (int change = 0; change < 20; ++change) graph.Set(DrawBelow(count), DrawProp());
        const std::uint32_t respawned = DrawBelow(count);
        graph.Remove(respawned);
        graph.Set(respawned, DrawProp());
        graph.Settle();
        CountTests(10);
    }
    EXPECT_EQ(test::CountAllocations(), allocations);
    Wait(2 * SpatialGraph::FramesToRest);
    EXPECT_LT(CountTests(10), 500U);
}

TEST_F(SpatialGraphTest, IdenticalBoxesAreAllFoundOrAllPassedOver) {
    for (const float x : {0.0F, 400.0F}) {
        for (std::uint32_t leaf = 0; leaf < 5000; ++leaf) graph.Set(leaf, {{x, 0, 0}, {x, 0, 0}});
        Wait(100);
        EXPECT_LE(CountTests(10), BoxBlock::Width);
        EXPECT_EQ(found.size(), x == 0 ? 5000U : 0U);
    }
}

TEST(BoxRayTest, MeetsFacesEdgesAndFlatBoxesWithinItsLength) {
    const BoundingBox flat{{0, 0, 0}, {1, 1, 0}};
    EXPECT_NEAR(BoxRay({{0.5F, 0.5F, 2}, Vector3::Forward}, 2).Enter(flat).value(), 2, 1e-4);
    EXPECT_TRUE(BoxRay({{0, 1, 2}, Vector3::Forward}, Endless).Enter(flat));
    EXPECT_TRUE(BoxRay({{-1, 0.5F, 0}, Vector3::Right}, Endless).Enter(flat));
    EXPECT_FALSE(BoxRay({{0.5F, 0.5F, 2}, Vector3::Forward}, 1.9F).Enter(flat));
    EXPECT_FALSE(BoxRay({{0.5F, 0.5F, 2}, Vector3::Backward}, Endless).Enter(flat));
    EXPECT_FALSE(BoxRay({{-0.1F, 0.5F, 2}, Vector3::Forward}, Endless).Enter(flat));
    EXPECT_FALSE(BoxRay({{1.1F, 0.5F, 2}, Vector3::Forward}, Endless).Enter(flat));
}

}  // namespace
}  // namespace maquette::detail
