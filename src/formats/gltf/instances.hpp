#pragma once

#include <array>
#include <map>
#include <optional>

#include "formats/gltf/reading.hpp"

namespace maquette::formats::gltf {

/// Reads EXT_mesh_gpu_instancing. Nodes with the same accessors share their instances.
class InstanceReader {
public:
    explicit InstanceReader(const Reading& reading) : reading_(reading) {}

    /// For a node that has the extension. Nothing if it is to be drawn plainly, and an empty array if not at all.
    std::optional<SharedArray<InstanceData>> Read(const Node& node, const Place& place);

private:
    std::uint32_t CountInstances(const Instancing& instancing, const Place& place) const;
    std::vector<InstanceData> Decode(const Instancing& instancing, std::uint32_t count, const Place& place) const;

    Reading reading_;
    std::map<std::array<int, 4>, SharedArray<InstanceData>> decoded_;
};

}  // namespace maquette::formats::gltf
