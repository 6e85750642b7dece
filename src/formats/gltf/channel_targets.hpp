#pragma once

#include <optional>
#include <span>
#include <vector>

#include "formats/gltf/nodes.hpp"
#include "formats/gltf/pointers.hpp"
#include "formats/gltf/reading.hpp"

namespace maquette::formats::gltf {

/// What the file's things became in the model. Each has a range for each of the file's.
struct Placements {
    std::vector<Range> MeshesOfNode;
    std::vector<Range> Cameras;
    std::vector<Range> Lights;
};

/// Finds what the file's channels animate in the model. Borrows its arguments.
class ChannelTargets {
public:
    ChannelTargets(const Reading& reading, const Hierarchy& hierarchy, const Placements& placements)
        : reading_(reading), hierarchy_(&hierarchy), placements_(&placements) {}

    /// The property that the channel names, as a pointer even if it is a node and a path. Empty, and reported, if that
    /// is unknown or has no effect on the picture. Empty too if it is outside the scene.
    std::optional<Pointer> Resolve(const AnimationChannel& channel, const Place& place);

    /// The ChannelData::Target of each placement of a resolved property. It lasts until the next call.
    std::span<const int> List(const Pointer& pointer);

private:
    std::optional<Pointer> ReadPath(const AnimationChannel& channel, const Place& place) const;
    std::optional<Pointer> ReadPointer(std::string_view text, const Place& place) const;
    bool IsInScene(const Pointer& pointer) const;
    bool HasEffect(const Pointer& pointer);
    const std::vector<int>& GetWeightedMeshes(int mesh);

    Reading reading_;
    const Hierarchy* hierarchy_;
    const Placements* placements_;
    std::vector<std::vector<int>> weightedMeshes_;  ///< For each of the file's meshes, once a pointer names one.
    std::vector<int> targets_;
};

}  // namespace maquette::formats::gltf
