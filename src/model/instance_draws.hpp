#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "effects/effect_state.hpp"
#include "model/mesh_instances.hpp"

namespace maquette::detail {

/// Turns a mesh's GPU instances into the draws of one part, for a direct draw. It keeps its memory from one to the
/// next.
class InstanceDraws {
public:
    struct Run {
        backend::FrameSlice Records;
        std::uint32_t Count = 0;
        bool Mirrored = false;  ///< By the instances' own transforms.
    };

    /// Uploads the instances, each followed by `world`. They take one run, or two if some mirror. With `camera` they go
    /// from back to front instead, and a run ends wherever the mirroring changes.
    std::span<const Run> Upload(DeviceState& device, const MeshInstances& instances, const AffineMatrix& world,
                                const EffectTransforms* camera);

private:
    struct Entry {
        float Order;
        std::uint32_t Instance;
        bool Mirrored;
    };

    void Sort(const MeshInstances& instances, const EffectTransforms* camera);

    std::vector<Entry> entries_;
    std::vector<Run> runs_;
};

}  // namespace maquette::detail
