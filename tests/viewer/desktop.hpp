#pragma once

#include <gtest/gtest.h>
#include <sys/types.h>

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "maquette/asset/image.hpp"
#include "support/files.hpp"

namespace maquette::test {

/// Asks again and again, for as long as a very slow machine may need. Returns whether it became true.
bool WaitUntil(const std::function<bool()>& condition);

/// An X server of its own, and one program on it, with the validation layer on. Both end with it, or with the process.
class Desktop {
public:
    Desktop(int width, int height);
    Desktop(const Desktop&) = delete;
    Desktop& operator=(const Desktop&) = delete;
    ~Desktop();

    /// In `folder`. Waits for its window, and puts the mouse in the middle of the screen.
    void Start(const std::vector<std::string>& command, const std::filesystem::path& folder);
    /// Runs xdotool. "WINDOW" stands for the program's.
    void Send(std::vector<std::string> words) const;
    /// As a file manager does, by the XDND protocol.
    void Drop(const std::filesystem::path& file) const;

    Image Capture() const;
    /// Waits for the screen to satisfy `condition`, and leaves it in Screen. A failure saves it, and says where.
    testing::AssertionResult Shows(const std::function<bool(const Image&)>& condition);
    /// Waits for half a second in which the program's main thread uses next to no CPU time, and captures Screen.
    testing::AssertionResult Rests();

    /// Waits for the program to end, and gives its status, or -1.
    int GetStatus();
    std::string GetOutput() const;
    std::string GetErrors() const;

    Image Screen;

private:
    struct Connection;

    TemporaryFolder logs_;
    std::unique_ptr<Connection> connection_;
    std::vector<std::string> environment_;
    pid_t server_ = 0;
    pid_t program_ = 0;
    unsigned long window_ = 0;
    int width_;
    int height_;
};

}  // namespace maquette::test
