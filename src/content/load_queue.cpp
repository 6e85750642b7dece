#include "content/load_queue.hpp"

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <system_error>
#include <utility>

#include "maquette/content/content_future.hpp"

namespace maquette::detail {

struct LoadQueue::Backlog {
    /// An empty task once the queue has ended.
    Task Take() {
        std::unique_lock lock(Mutex);
        ++Idle;
        Changed.wait(lock, [this] { return HasEnded || !Tasks.empty(); });
        --Idle;
        if (HasEnded) return {};
        Task task = std::move(Tasks.front());
        Tasks.pop_front();
        return task;
    }

    void Work() {
        while (true) {
            Task task = Take();
            if (!task.valid()) return;
            task();
        }
    }

    std::mutex Mutex;
    std::condition_variable Changed;
    std::deque<Task> Tasks;
    std::size_t Idle = 0;
    bool HasEnded = false;
};

LoadQueue::LoadQueue() : backlog_(std::make_shared<Backlog>()) {}

LoadQueue::~LoadQueue() {
    {
        const std::lock_guard lock(backlog_->Mutex);
        backlog_->HasEnded = true;
    }
    backlog_->Changed.notify_all();
    for (std::thread& worker : workers_) {
        // A worker gets here if what it released was a game's object that held the last future.
        if (worker.get_id() == std::this_thread::get_id()) {
            worker.detach();
        } else {
            worker.join();
        }
    }
}

void LoadQueue::Add(Task task) {
    // Each load spreads its own decoding over the cores, so a few are enough to hide the waits for files.
    const std::size_t mostWorkers = std::clamp(std::thread::hardware_concurrency() / 2, 2U, 4U);
    std::unique_lock lock(backlog_->Mutex);
    if (backlog_->Tasks.size() >= backlog_->Idle && workers_.size() < mostWorkers) {
        try {
            workers_.emplace_back(&Backlog::Work, backlog_);
        } catch (const std::system_error&) {
            if (workers_.empty()) {
                lock.unlock();
                return task();
            }
        }
    }
    backlog_->Tasks.push_back(std::move(task));
    backlog_->Changed.notify_one();
}

bool AnyFuture::IsReady() const {
    return GetState().Result.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
}

const std::any& AnyFuture::Wait() const { return GetState().Result.get(); }

}  // namespace maquette::detail
