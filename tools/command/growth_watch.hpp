#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>

namespace maquette::command {

/// Says when a device has gathered enough memory to be worth replacing. It keeps a pipeline for each kind of material,
/// and lavapipe holds megabytes for each, some of which only the device's end releases.
class GrowthWatch {
public:
    static constexpr std::int64_t MostBytes = std::int64_t{384} << 20;

    void Note(std::int64_t residentBytes) {
        least_ = std::min(least_, residentBytes);
        hasGrown_ = residentBytes - least_ > MostBytes;
    }

    /// Whether the last size noted is over MostBytes above the least.
    bool HasGrown() const { return hasGrown_; }

private:
    std::int64_t least_ = std::numeric_limits<std::int64_t>::max();
    bool hasGrown_ = false;
};

}  // namespace maquette::command
