#pragma once

#include "model/model_graph.hpp"

namespace maquette::detail {

/// Where a part is, or is about to be.
struct PartSite {
    const MeshNode* Mesh = nullptr;            ///< Null while it is in no mesh, where it may be incomplete.
    const backend::Backend* Device = nullptr;  ///< Its model's. Null while it is in no model.
    bool HasNoBones = false;
};

/// What messages call some geometry.
struct PartName {
    std::string_view Noun;
    std::string_view Mesh;  ///< May be empty.

    std::string ToString() const;
};

/// Throws ArgumentException unless the geometry can be drawn on `device`, or on any one device if that is null.
void CheckLevel(const MeshPartGeometry& geometry, const PartName& name, const backend::Backend* device);

/// Throws ArgumentException, naming the mesh, unless a part there may have this geometry and effect.
void CheckPart(const MeshPartGeometry& geometry, const Effect& effect, const PartSite& site);

}  // namespace maquette::detail
