#include "progress_bar.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <string>

#include "console.hpp"
#include "text.hpp"

namespace maquette::command {
namespace {

std::string DescribeTimeLeft(double exactSeconds) {
    const long seconds = std::lround(std::ceil(exactSeconds));
    if (seconds < 3600) return fmt::format("{}:{:02} left", seconds / 60, seconds % 60);
    return fmt::format("{}:{:02}:{:02} left", seconds / 3600, seconds / 60 % 60, seconds % 60);
}

/// As much of the name's end as is sure to fit. Any letter beyond ASCII may take two columns.
std::string FitEnd(std::string_view name, std::size_t columns) {
    std::vector<Letter> letters = SplitLetters(name);
    std::ranges::reverse(letters);
    std::string end;
    std::size_t used = 0;
    for (const Letter& letter : letters) {
        used += letter.CodePoint < 0x80 ? 1 : 2;
        if (used > columns) break;
        end.insert(0, letter.Bytes);
    }
    return end;
}

}  // namespace

void ProgressBar::Show(double done, std::string_view name) {
    const std::size_t width = GetTerminalWidth();
    if (width == 0 || total_ == 0) return;
    const double fraction = std::clamp(done / static_cast<double>(total_), 0.0, 1.0);
    const std::size_t cells = std::min<std::size_t>(width / 4, 24);
    const std::string filled(static_cast<std::size_t>(fraction * static_cast<double>(cells)), '#');
    std::string line = fmt::format("[{:-<{}}] {}/{}  ", filled, cells, static_cast<std::size_t>(done), total_);
    if (fraction > 0) {
        const std::chrono::duration<double> spent = std::chrono::steady_clock::now() - start_;
        line += DescribeTimeLeft(spent.count() * (1 - fraction) / fraction) + "  ";
    }
    // A line that wrapped could not be rewritten.
    line.resize(std::min(line.size(), width - 1));
    line += FitEnd(name, width - 1 - line.size());
    std::fprintf(stderr, "\r%s\x1b[K", line.c_str());
    isShown_ = true;
}

void ProgressBar::Hide() {
    if (isShown_) std::fputs("\r\x1b[K", stderr);
    isShown_ = false;
}

}  // namespace maquette::command
