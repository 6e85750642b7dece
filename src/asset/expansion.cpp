#include "asset/expansion.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace maquette {
namespace {

/// Files of this size, with their head start, get the whole limit.
std::uint64_t GetWholeShareBytes(Expansion kind) { return kind == Expansion::Images ? 8 << 20 : 16 << 20; }

std::uint64_t GetHeadStart(Expansion kind) { return kind == Expansion::Images ? 1 << 20 : 512 << 10; }

}  // namespace

ExpansionLimit::ExpansionLimit(const Limits& limits, Expansion kind, std::uint64_t fileBytes)
    : most_(limits.MaxExpandedBytes), bytes_(most_), fileBytes_(fileBytes) {
    if (fileBytes >= GetWholeShareBytes(kind) - GetHeadStart(kind)) return;
    // A limit below the default is a plain cap, and leaves the ratio alone.
    const std::uint64_t ratio = std::max(most_, Limits{}.MaxExpandedBytes) / GetWholeShareBytes(kind);
    bytes_ = std::min(most_, ratio * (fileBytes + GetHeadStart(kind)));
}

std::string ExpansionLimit::Describe() const {
    if (bytes_ == most_) return fmt::format("the {} bytes of Limits::MaxExpandedBytes", most_);
    return fmt::format("{} bytes, which is the share of Limits::MaxExpandedBytes ({}) that {} bytes of files get",
                       bytes_, most_, fileBytes_);
}

}  // namespace maquette
