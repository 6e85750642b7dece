#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "formats/gltf/pointers.hpp"
#include "formats/gltf/reading.hpp"

namespace maquette::formats::gltf {

/// A copy to change, paid for.
std::vector<float> CopyFloats(LoadContext& context, const SharedArray<float>& floats, const Place& place);

/// One of the file's channels, with its property found and its times read.
struct ChannelRequest {
    const Pointer& Property;
    bool IsFromPointer;  ///< And not from a node and a path.
    const AnimationSampler& Sampler;
    const SharedArray<float>& Times;  ///< At least one.
    std::size_t Width;                ///< The floats in a value: at least one.
    const formats::Place& Place;
};

/// The channel, in the model's units and without its target. Empty, and reported, if its values cannot be played.
std::optional<ChannelData> ReadChannelValues(const Reading& reading, const ChannelRequest& request);

}  // namespace maquette::formats::gltf
