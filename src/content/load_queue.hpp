#pragma once

#include <any>
#include <future>
#include <memory>
#include <thread>
#include <vector>

namespace maquette::detail {

/// Runs loads in the order given, on a few threads that it starts when they are needed. Safe on any thread.
class LoadQueue {
public:
    using Task = std::packaged_task<std::any()>;

    LoadQueue();
    LoadQueue(const LoadQueue&) = delete;
    LoadQueue& operator=(const LoadQueue&) = delete;
    /// Drops the tasks that have not begun, and waits for the others.
    ~LoadQueue();

    /// If no thread can be started, it runs the task itself.
    void Add(Task task);

private:
    struct Backlog;

    std::shared_ptr<Backlog> backlog_;
    std::vector<std::thread> workers_;  // Guarded by the backlog's mutex.
};

/// Every future keeps the queue going. A task must not, or the queue could never end.
struct PendingLoad {
    std::shared_ptr<LoadQueue> Queue;
    std::shared_future<std::any> Result;
};

}  // namespace maquette::detail
