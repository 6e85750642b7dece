#include <gtest/gtest.h>

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <thread>

#include "maquette/core/executor.hpp"
#include "maquette/core/report.hpp"
#include "maquette/core/shared_array.hpp"
#include "support/load_failure.hpp"

namespace maquette {
namespace {

TEST(Executor, CoversEachIndexOnce) {
    for (const auto& executor : {Executor::Serial(), Executor::Parallel()}) {
        for (const std::size_t count : {0U, 1U, 7U, 1000U}) {
            for (const std::size_t grain : {0U, 1U, 64U}) {
                std::vector<std::atomic<int>> visits(count);
                executor->ParallelFor(count, grain, [&](std::size_t first, std::size_t last) {
                    EXPECT_LT(first, last);
                    for (; first < last; ++first) ++visits.at(first);
                });
                EXPECT_EQ(std::count(visits.begin(), visits.end(), 1), count);
            }
        }
    }
}

TEST(Executor, RunsALoopWithinTheGrainAsOneCallOnTheCallingThread) {
    std::vector<std::thread::id> threads;
    Executor::Parallel()->ParallelFor(64, 64,
                                      [&](std::size_t, std::size_t) { threads.push_back(std::this_thread::get_id()); });
    EXPECT_EQ(threads, std::vector{std::this_thread::get_id()});
}

TEST(Executor, RethrowsWhatTheBodyThrows) {
    const auto body = [](std::size_t, std::size_t last) {
        if (last == 100) throw KeyNotFoundException("gone");
    };
    EXPECT_THROW(Executor::Parallel()->ParallelFor(100, 1, body), KeyNotFoundException);
    EXPECT_THROW(Executor::Serial()->ParallelFor(100, 1, body), KeyNotFoundException);
}

TEST(Executor, FinishesAnInnerLoopEvenIfTheOuterOneFails) {
    const auto executor = Executor::Parallel();
    const auto outer = [&](std::size_t outerFirst, std::size_t) {
        std::atomic<std::size_t> done = 0;
        executor->ParallelFor(500, 1, [&](std::size_t first, std::size_t last) { done += last - first; });
        EXPECT_EQ(done, 500U);
        if (outerFirst > 8) throw InvalidOperationException("stop");
    };
    for (int round = 0; round < 20; ++round) {
        EXPECT_THROW(executor->ParallelFor(64, 1, outer), InvalidOperationException);
    }
}

TEST(SharedArray, SliceSharesStorageAndOutlivesItsSource) {
    SharedArray<int> whole = std::vector{1, 2, 3, 4};
    const SharedArray<int> slice = whole.Slice(1, 2);
    EXPECT_EQ(slice.data(), whole.data() + 1);
    whole = {};
    EXPECT_EQ(std::vector(slice.begin(), slice.end()), (std::vector{2, 3}));
    EXPECT_EQ(slice.AsBytes().size(), 2 * sizeof(int));
}

TEST(SharedArray, RefusesASlicePastTheEnd) {
    const SharedArray<int> array = std::vector{1, 2};
    EXPECT_TRUE(array.Slice(2, 0).empty());
    EXPECT_THROW(array.Slice(3, 0), ArgumentOutOfRangeException);
    EXPECT_THROW(array.Slice(1, SIZE_MAX), ArgumentOutOfRangeException);
}

TEST(ContentLoadException, MessageNamesFilePlaceCauseAndCode) {
    EXPECT_STREQ(ContentLoadException("code", "a.glb", "nodes[1]", "bad").what(), "a.glb: nodes[1]: bad [code]");
    EXPECT_STREQ(ContentLoadException("code", "a.glb", "", "bad").what(), "a.glb: bad [code]");
}

TEST(Report, RefusesItsFirstWarningButNoInformation) {
    Report report;
    report.Add(Severity::Info, "note", "a", "fine");
    EXPECT_NO_THROW(report.RefuseWarnings("m.glb"));
    report.Add(Severity::Warning, "first", "b", "mended");
    report.Add(Severity::Warning, "second", "c", "mended");
    const ContentLoadException failure = test::CatchLoadFailure([&] { report.RefuseWarnings("m.glb"); });
    EXPECT_EQ(failure.GetCode(), "first");
    EXPECT_EQ(failure.GetPlace(), "b");
    EXPECT_EQ(report.Find("second"), &report[2]);
    EXPECT_EQ(report.Find("third"), nullptr);
    EXPECT_THROW(report[3], ArgumentOutOfRangeException);
}

TEST(GraphicsException, SaysWhichFailureItIs) {
    EXPECT_EQ(GraphicsException("No driver.").GetFailure(), GraphicsFailure::Other);
    const GraphicsException lost(GraphicsFailure::DeviceLost, "Gone.");
    EXPECT_EQ(lost.GetFailure(), GraphicsFailure::DeviceLost);
    EXPECT_STREQ(lost.what(), "Gone.");
}

TEST(SharedArray, IsEmptyOnceMovedFrom) {
    std::vector<SharedArray<int>> arrays{std::vector{1, 2}, {}};
    arrays[1] = std::move(arrays[0]);
    const SharedArray<int> last(std::move(arrays[1]));
    EXPECT_TRUE(arrays[0].empty() && arrays[1].empty());
    EXPECT_EQ(last[1], 2);
}

}  // namespace
}  // namespace maquette
