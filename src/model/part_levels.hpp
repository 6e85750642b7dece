#pragma once

#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "model/part_geometry.hpp"

namespace maquette::detail {

/// The levels of detail of a part, as they stand.
class PartLevels {
public:
    struct Level {
        PartGeometry Geometry;  ///< With the part's morph targets and samplers, and no levels of its own.
        float Error = 0;        ///< A length in mesh space.
    };

    /// What messages call the part's mesh, and its model's device. Either may be unknown.
    struct Site {
        std::string_view Mesh;
        const backend::Backend* Device = nullptr;
    };

    /// Levels that are known to be good.
    explicit PartLevels(std::vector<Level> levels) : levels_(std::move(levels)) {}
    /// What `source` gives now, with the morph targets and samplers of `part`. Throws ArgumentException.
    PartLevels(std::shared_ptr<MeshModel> source, const PartGeometry& part, const Site& site);

    /// At least one and at most 32, finest first. The errors never fall. One may have no primitives.
    std::span<const Level> Get() const { return levels_; }
    /// Null for a file's own levels.
    const std::shared_ptr<MeshModel>& GetSource() const { return source_; }
    /// The source's.
    const BoundingBox& GetBounds() const { return bounds_; }
    bool IsChanging() const { return changing_; }

    /// Reads a changing source again. Throws ArgumentException, and changes nothing, if that breaks its rules.
    void Refresh(const Site& site);
    /// A copy with the morph targets and samplers of `part`. A file's levels take its vertex buffer too.
    std::shared_ptr<PartLevels> CopyFor(const PartGeometry& part) const;

private:
    void Read(const Site& site);

    std::vector<Level> levels_;
    std::shared_ptr<MeshModel> source_;
    BoundingBox bounds_;
    bool changing_ = false;
    // What a scene takes a part to be when it spawns it.
    bool triangles_ = false;
    bool weighted_ = false;
};

}  // namespace maquette::detail
