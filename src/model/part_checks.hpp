#pragma once

#include "model/model_graph.hpp"

namespace maquette::detail {

/// Where a part is, or is about to be.
struct PartSite {
    const MeshNode* Mesh = nullptr;            ///< Null while it is in no mesh, where it may be incomplete.
    const backend::Backend* Device = nullptr;  ///< Its model's. Null while it is in no model.
    bool HasNoBones = false;
};

/// Throws ArgumentException, naming the mesh, unless a part there may have this geometry and effect.
void CheckPart(const MeshPartGeometry& geometry, const Effect& effect, const PartSite& site);

}  // namespace maquette::detail
