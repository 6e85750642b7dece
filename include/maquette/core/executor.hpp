#pragma once

#include <cstddef>
#include <memory>

namespace maquette {

/// Runs the library's parallel loops. Implement it to put them on a game's own job system.
class Executor {
public:
    /// A loop's body: called with the half-open range of indices to work on. It only borrows the callable.
    class Body {
    public:
        template <class Callable>
        Body(const Callable& callable)
            : callable_(&callable), call_([](const void* target, std::size_t first, std::size_t last) {
                  (*static_cast<const Callable*>(target))(first, last);
              }) {}

        void operator()(std::size_t first, std::size_t last) const { call_(callable_, first, last); }

    private:
        const void* callable_;
        void (*call_)(const void*, std::size_t, std::size_t);
    };

    virtual ~Executor() = default;

    /// Calls `body` on ranges that cover [0, count) once, and returns when all have finished. A range of `grain`
    /// indices or fewer is not worth splitting. If the body throws, one of its exceptions is rethrown.
    /// It is called from several threads at once, and from inside a body. While it waits, the calling thread must not
    /// run the body of another loop, which may want a lock that this caller holds.
    virtual void ParallelFor(std::size_t count, std::size_t grain, Body body) const = 0;

    /// Uses every core.
    static std::shared_ptr<const Executor> Parallel();
    /// Uses only the calling thread.
    static std::shared_ptr<const Executor> Serial();
};

}  // namespace maquette
