#pragma once

#include <cstddef>
#include <map>
#include <tuple>
#include <utility>
#include <vector>

#include "maquette/asset/clip_data.hpp"

namespace maquette {

/// Finds a channel whose clip already animates the same property of the same target. Take the clips one at a time.
class ChannelClaims {
public:
    explicit ChannelClaims(std::size_t boneCount) : transforms_(boneCount * 3) {}

    /// False if the property is taken. The channel's target must be in range.
    bool Claim(const ChannelData& channel, std::size_t clip) {
        std::size_t& last =
            channel.Kind <= ChannelKind::Scale
                ? transforms_[static_cast<std::size_t>(channel.Target) * 3 + static_cast<std::size_t>(channel.Kind)]
                : others_[{channel.Kind, channel.Target, channel.Map}];
        return std::exchange(last, clip + 1) != clip + 1;
    }

private:
    // One more than the last clip that animated each. Nearly all channels are of the first sort.
    std::vector<std::size_t> transforms_;
    std::map<std::tuple<ChannelKind, int, PbrMap>, std::size_t> others_;
};

}  // namespace maquette
