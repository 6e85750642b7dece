#include "maquette/core/executor.hpp"

#include <oneapi/tbb/blocked_range.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>

namespace maquette {
namespace {

class SerialExecutor final : public Executor {
public:
    void ParallelFor(std::size_t count, std::size_t /*grain*/, Body body) const override {
        if (count > 0) body(0, count);
    }
};

class TbbExecutor final : public Executor {
public:
    void ParallelFor(std::size_t count, std::size_t grain, Body body) const override {
        grain = std::max<std::size_t>(grain, 1);
        if (count <= grain) {
            if (count > 0) body(0, count);
            return;
        }
        // While it waits, the caller must not pick up a task of an outer loop, which may want a lock that it holds.
        tbb::this_task_arena::isolate([&] {
            // With an inherited context, a failure in an outer loop would end this one early and silently.
            tbb::task_group_context context(tbb::task_group_context::isolated);
            using Range = tbb::blocked_range<std::size_t>;
            const auto run = [body](const Range& range) { body(range.begin(), range.end()); };
            tbb::parallel_for(Range(0, count, grain), run, context);
        });
    }
};

/// The instance is stateless and never destroyed, so that it also serves the destructors of static objects.
template <class Kind>
std::shared_ptr<const Executor> GetInstance() {
    static const Executor* const instance = new Kind;
    return {std::shared_ptr<const void>(), instance};
}

}  // namespace

std::shared_ptr<const Executor> Executor::Parallel() { return GetInstance<TbbExecutor>(); }

std::shared_ptr<const Executor> Executor::Serial() { return GetInstance<SerialExecutor>(); }

}  // namespace maquette
