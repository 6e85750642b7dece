#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "maquette/math/matrix.hpp"
#include "model/mesh_instances.hpp"

namespace maquette::detail {

/// Orders the instances of one part into runs, for a direct draw. It keeps its memory from one to the next.
class InstanceDraws {
public:
    struct Run {
        std::span<const Matrix> Worlds;
        bool Mirrored = false;
    };
    /// For a part that blends.
    struct Viewer {
        Matrix View;
        Vector3 Center;  ///< The point of the mesh that counts.
    };

    /// Puts a mesh's GPU instances, or the mesh if that is null, at each of `worlds`. They take one run, or two if some
    /// mirror, which a world does only if `worldsMirror`. With `viewer` they go from back to front instead, and a run
    /// ends wherever the mirroring changes. The runs last until the next call.
    std::span<const Run> Arrange(const MeshInstances* instances, std::span<const Matrix> worlds, bool worldsMirror,
                                 const Viewer* viewer);

private:
    struct Entry {
        float Order;
        std::uint32_t World;
        std::uint32_t Instance;
        bool Mirrored;
    };

    std::vector<Entry> entries_;
    std::vector<Matrix> worlds_;
    std::vector<Run> runs_;
};

}  // namespace maquette::detail
