#pragma once

#include <chrono>
#include <cstddef>
#include <string_view>

namespace maquette::command {

/// A line on standard error that shows how far the work is, and the time left. It prints only on a terminal.
class ProgressBar {
public:
    explicit ProgressBar(std::size_t total) : total_(total) {}
    ProgressBar(const ProgressBar&) = delete;
    ProgressBar& operator=(const ProgressBar&) = delete;
    ~ProgressBar() { Hide(); }

    /// `done` counts the finished items, and the fraction of the one that `name` names.
    void Show(double done, std::string_view name);
    /// Call it before printing anything else.
    void Hide();

private:
    std::size_t total_;
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
    bool isShown_ = false;
};

}  // namespace maquette::command
